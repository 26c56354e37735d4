// The worker's entry. It imports no Terret package at run time, so it loads only what Pi needs.
import { enableCompileCache, registerHooks } from 'node:module';
import { extname } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';

enableCompileCache(workerData.compileCache);

const sdk = '@earendil-works/pi-coding-agent';
const sibling = (name: string): string => new URL(name + extname(import.meta.url), import.meta.url).href;
const harness = import.meta.resolve('@ai-sdk/harness-pi');
/** Pi ships its SDK as one bundle too, which loads in a third of the time. */
const bundle = new URL('bundle/index.js', import.meta.resolve(sdk)).href;

/** What `@ai-sdk/harness-pi` gets in place of its imports. Its version is pinned for this reason. */
const substitutes: Record<string, string> = {
  [sdk]: sibling('sealed-sdk'),
  typebox: sibling('plain-schema'),
  fs: sibling('no-disk'),
  'fs/promises': sibling('no-disk'),
};

const hooks = registerHooks({
  resolve(specifier, context, next) {
    const substitute = context.parentURL === harness ? substitutes[specifier] : undefined;
    return next(substitute ?? (specifier === sdk ? bundle : specifier), context);
  },
});
const { serve } = await import('./serve.ts');
hooks.deregister();

parentPort?.on('message', serve);
