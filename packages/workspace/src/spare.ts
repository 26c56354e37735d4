import fs from 'node:fs';
import { dirname, join } from 'node:path';
import type { Host } from './cache.ts';
import { ifPresent } from './files.ts';
import type { CachedHistory } from './history.ts';
import { removeTreeLater } from './remove.ts';
import { checkOut, tryMove } from './working-copy.ts';

// A spare is a checkout that no agent has seen, made while one session runs for the next to take.
// It is moved, never linked or copied, so no two sessions ever share a file.

export function takeSpare(host: Host, repo: string, root: string): void {
  if (!tryMove(host.cache.path('spares', repo), root)) return;
  // Git reads again every file as new as its index. Nothing has written to these since it did.
  ifPresent(() => fs.utimesSync(join(root, '.git/index'), new Date(), new Date()));
}

/** Starts a spare. Disposing of the result abandons one that is not finished. */
export function prepareSpare(host: Host, cached: CachedHistory, repo: string, root: string): AsyncDisposable {
  const stop = new AbortController();
  const build = async (): Promise<void> => {
    const path = host.cache.path('spares', repo);
    if (fs.existsSync(path) || fs.statSync(dirname(path)).dev !== fs.statSync(root).dev) return;
    const draft = host.cache.scratch().path;
    try {
      await checkOut(host, cached, draft, { signal: stop.signal });
      host.cache.publish(draft, path);
    } finally {
      if (fs.existsSync(draft)) await removeTreeLater(draft);
    }
  };
  // Without a spare the next session writes its own copy, and meets the same fault if it persists.
  const settled = Promise.allSettled([build()]);
  return {
    async [Symbol.asyncDispose]() {
      stop.abort();
      await settled;
    },
  };
}
