import { execFileSync } from 'node:child_process';
import { constants, mkdtempSync, openSync, rmSync } from 'node:fs';
import { join } from 'node:path';

export interface Pipe {
  readEnd: number;
  writeEnd: number;
}

const spare: Pipe[] = [];

/**
 * A real pipe. Node's own are sockets, on which `echo > /dev/stderr` fails. Node cannot make one
 * itself, so they are made in batches, by the `mkfifo` on `path`.
 */
export function takePipe(path: string | undefined): Pipe {
  if (spare.length === 0) {
    const directory = mkdtempSync('/tmp/terret-pipes-');
    try {
      const names = Array.from({ length: 16 }, (_, index) => join(directory, String(index)));
      execFileSync('mkfifo', names, { env: { PATH: `/usr/bin:/bin:${path}` }, stdio: 'ignore' });
      for (const name of names) {
        const readEnd = openSync(name, constants.O_RDONLY | constants.O_NONBLOCK);
        spare.push({ readEnd, writeEnd: openSync(name, constants.O_WRONLY) });
      }
    } finally {
      rmSync(directory, { recursive: true });
    }
  }
  return spare.pop() as Pipe;
}
