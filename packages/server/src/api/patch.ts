import { once } from 'node:events';
import { PassThrough, Readable, Writable } from 'node:stream';
import type { Runner } from '@terret/runner';
import { Refusal } from './refusal.ts';
import type { Diff } from './schemas.ts';

/** To write more than this as JSON would hold up every session of the process. */
const maxJsonPatchBytes = 32_000_000;

export async function readDiff(runner: Runner, id: string, step: number | undefined): Promise<Diff> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  const output = new Writable({
    write(chunk: Buffer, _encoding, done) {
      bytes += chunk.length;
      chunks.push(chunk);
      done(bytes > maxJsonPatchBytes ? new RangeError('The patch is too large.') : undefined);
    },
  });
  const diff = runner.diff(id, { step, output });
  await Promise.allSettled([diff]);
  if (bytes > maxJsonPatchBytes)
    throw new Refusal('too_large', 'The patch is over 32 MB. Get it from /patch, or with `terret diff`.');
  const { files, renames } = await diff;
  return { patch: Buffer.concat(chunks).toString(), files, ...(renames.length > 0 && { renames }) };
}

/** It resolves with the first bytes, so that an earlier failure still gets its status. A later one breaks the stream. */
export async function streamPatch(
  runner: Runner,
  id: string,
  step: number | undefined,
): Promise<ReadableStream> {
  const [output, body] = [new PassThrough(), new PassThrough()];
  // Git closes its output when it fails, too. Only its exit says whether the patch is whole.
  output.pipe(body, { end: false });
  body.on('close', () => output.destroy());
  const sent = new Promise((resolve) => output.on('close', resolve));
  const made = runner.diff(id, { step, output });
  await Promise.race([made, once(output, 'data')]);
  Promise.all([made, sent]).then(
    () => body.end(),
    (error) => body.destroy(error),
  );
  return Readable.toWeb(body) as ReadableStream;
}
