#!/usr/bin/env node
// The `terret` command of an install from a git URL.
import { existsSync } from 'node:fs';

const bin = new URL('../../dist/node_modules/terret/dist/bin.js', import.meta.url);

if (!existsSync(bin)) {
  console.error('terret: An install from git needs its install scripts. Install it again, and let them run.');
  process.exit(2);
}
await import(bin);
