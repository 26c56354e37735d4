import { plain, visible } from './text.ts';

export type Channel = 'stdout' | 'stderr';

/** The only writer of stdout and stderr. It never throws, so a run outlives its reader. */
export class Output {
  readonly json: boolean;
  /** Stdout takes no more, because its reader has gone or it failed. */
  closed = false;
  /** Why stdout failed, unless only because its reader has gone. */
  failure: Error | undefined;
  readonly #written: Partial<Record<Channel, Promise<void>>> = {};

  constructor(json: boolean) {
    this.json = json;
  }

  /** Where a running turn is shown. */
  get live(): Channel {
    return this.json ? 'stderr' : 'stdout';
  }

  /** Writes the data unchanged. */
  write(channel: Channel, data: string | Uint8Array): void {
    if (channel === 'stdout' && this.closed) return;
    this.#written[channel] = new Promise((resolve) => {
      process[channel].write(data, (error?: NodeJS.ErrnoException | null) => {
        if (error && channel === 'stdout' && !this.closed) {
          this.closed = true;
          if (!['EPIPE', 'ECONNRESET'].includes(error.code ?? '')) this.failure = error;
        }
        resolve();
      });
    });
  }

  print(text: string, channel: Channel = 'stdout'): void {
    this.write(channel, `${plain(text)}\n`);
  }

  note(text: string): void {
    this.print(text, 'stderr');
  }

  /** JSON lets some controls through unescaped. Escaping them too changes no value. */
  printJson(value: unknown, space?: number): void {
    this.write('stdout', `${visible(JSON.stringify(value, null, space))}\n`);
  }

  /** A command's result: the value with `--json`, and otherwise the text. */
  result(value: unknown, text: string): void {
    if (this.json) this.printJson(value);
    else this.print(text);
  }

  /** Resolves when the readers have taken everything. Awaiting it keeps a long output to their pace. */
  async flush(): Promise<void> {
    await Promise.all(Object.values(this.#written));
  }
}
