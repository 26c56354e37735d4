import type { SessionStore } from '@terret/kernel';
import type { LogRecord, SessionEvent, Summary } from '@terret/protocol';
import type { Dispatch, LiveText } from '../work/dispatch.ts';

export interface FollowOptions {
  after: number;
  signal: AbortSignal;
  /** Ends the events once all are read and this holds. */
  until?: ((summary: Summary) => boolean) | undefined;
}

/** Pieces of live text, and their characters, that wait for a reader. Past either, the reply comes only whole. */
const pieceLimit = 1000;
const lengthLimit = 65_536;

/** Puts live text in its place among the records. What it lets through is always a start of the reply. */
class TextBuffer {
  #pieces: LiveText[] = [];
  #length = 0;
  #open: { seq: number; request: number; offset: number } | undefined;

  add(piece: LiveText): void {
    if (this.#pieces.length >= pieceLimit || this.#length + piece.text.length > lengthLimit) return;
    this.#pieces.push(piece);
    this.#length += piece.text.length;
  }

  pass({ kind, data, seq }: LogRecord): void {
    if (kind === 'request' && data.thread === 'main') this.#open = { seq, request: data.request, offset: 0 };
    if (kind === 'response' && data.request === this.#open?.request) this.#open = undefined;
  }

  /** The text that can follow record `seq`. */
  take(seq: number): string {
    let taken = '';
    for (const { request, offset, text } of this.#pieces) {
      if (request !== this.#open?.seq || offset !== this.#open.offset) continue;
      this.#open.offset += text.length;
      taken += text;
    }
    this.#pieces = this.#pieces.filter(({ request }) => request > seq);
    this.#length = this.#pieces.reduce((sum, { text }) => sum + text.length, 0);
    return taken;
  }
}

/** A session's records, read at the reader's pace, with the live text of whichever worker has it. */
export async function* follow(
  store: SessionStore,
  dispatch: Dispatch,
  id: string,
  options: FollowOptions,
): AsyncGenerator<SessionEvent> {
  const done = new AbortController();
  const buffer = new TextBuffer();
  let wake = (): void => {};
  const unsubscribe = dispatch.subscribe(id, (piece) => {
    buffer.add(piece);
    wake();
  });
  let seq = options.after;
  const signal = AbortSignal.any([options.signal, done.signal]);
  const records = store.tail(id, { after: seq, signal })[Symbol.asyncIterator]();
  let head = 0;
  async function hasEnded(): Promise<boolean> {
    if (!options.until || seq < head) return false;
    const info = await store.describe(id);
    head = info?.head.seq ?? 0;
    return !info || (seq >= head && options.until(info.summary));
  }

  try {
    while (!(await hasEnded())) {
      let arrived = false;
      const next = records.next();
      const arrive = (): void => {
        arrived = true;
        wake();
      };
      next.then(arrive, arrive);
      for (let text = buffer.take(seq); text || !arrived; text = buffer.take(seq)) {
        if (text) yield { kind: 'text', text };
        else
          await new Promise<void>((resolve) => {
            wake = resolve;
          });
      }
      const { done: ended, value: record } = await next;
      if (ended) return;
      buffer.pass(record);
      seq = record.seq;
      yield record;
    }
  } finally {
    unsubscribe();
    done.abort();
    await records.return?.();
  }
}
