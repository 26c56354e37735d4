// A patch may be larger than memory, so both of its forms are sent as git makes it.
import { PassThrough, Readable } from 'node:stream';
import type { Runner } from '@terret/runner';

type Diff = Awaited<ReturnType<Runner['diff']>>;
/** Makes an answer's body. Only `diff` tells whether the patch is whole, since git closes its output if it fails, too. */
type Form = (patch: Readable, diff: Promise<Diff>) => AsyncIterable<Uint8Array>;

export async function* asPatch(patch: Readable, diff: Promise<Diff>): AsyncGenerator<Uint8Array> {
  yield* patch;
  await diff;
}

export async function* asJson(patch: Readable, diff: Promise<Diff>): AsyncGenerator<Uint8Array> {
  yield Buffer.from('{"patch":"');
  for await (const text of patch.setEncoding('utf8')) yield Buffer.from(JSON.stringify(text).slice(1, -1));
  const { files, renames } = await diff;
  yield Buffer.from(`",${JSON.stringify({ files, ...(renames.length > 0 && { renames }) }).slice(1)}`);
}

/** It resolves with the patch's first bytes, so that an earlier failure gets its status. A later one breaks the stream. */
export async function streamDiff(
  runner: Runner,
  { id, step, signal }: { id: string; step: number | undefined; signal: AbortSignal },
  form: Form,
): Promise<ReadableStream> {
  // Once the caller has gone, git must not wait for a reader.
  const output = new PassThrough({ signal }).on('error', () => {});
  const diff = runner.diff(id, { step, output });
  await Promise.race([
    diff,
    new Promise((resolve) => output.once('readable', resolve).once('close', resolve)),
  ]);
  const body = Readable.from(form(output, diff), { objectMode: false });
  return Readable.toWeb(body.on('close', () => output.destroy())) as ReadableStream;
}
