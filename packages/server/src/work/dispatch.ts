/** A piece of a reply as it streams. `request` is the sequence number of the request's record. */
export interface LiveText {
  session: string;
  request: number;
  offset: number;
  text: string;
}

/**
 * How servers and workers reach each other. Nothing here has to be durable or unique: the log says
 * which sessions have work, and the lease says who may do it.
 */
export interface Dispatch extends AsyncDisposable {
  /** Asks for a worker for each session. Urgent ones go first. */
  send(sessions: string[], options?: { urgent?: boolean }): Promise<void>;
  /** Takes up to `count` of them, oldest first. */
  take(count: number): Promise<string[]>;
  /** Calls `listener` when this process has sent. Returns the way to stop. */
  onSend(listener: () => void): () => void;
  publish(text: LiveText): void;
  subscribe(session: string, listener: (text: LiveText) => void): () => void;
}

/** Listeners by topic. */
export class Topics<Value> {
  readonly #listeners = new Map<string, Set<(value: Value) => void>>();

  on(topic: string, listener: (value: Value) => void): () => void {
    const listeners = this.#listeners.get(topic) ?? new Set();
    this.#listeners.set(topic, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.#listeners.delete(topic);
    };
  }

  emit(topic: string, value: Value): void {
    for (const listener of this.#listeners.get(topic) ?? []) listener(value);
  }
}

/** For a server and a worker in one process. */
export function localDispatch(): Dispatch {
  const [first, rest] = [new Set<string>(), new Set<string>()];
  const [sends, texts] = [new Topics<void>(), new Topics<LiveText>()];
  return {
    async send(sessions, { urgent } = {}) {
      for (const session of sessions) (urgent ? first : rest).add(session);
      sends.emit('send');
    },
    async take(count) {
      const taken = [...first.union(rest)].slice(0, count);
      for (const session of taken) for (const set of [first, rest]) set.delete(session);
      return taken;
    },
    onSend: (listener) => sends.on('send', listener),
    publish: (text) => texts.emit(text.session, text),
    subscribe: (session, listener) => texts.on(session, listener),
    async [Symbol.asyncDispose]() {},
  };
}
