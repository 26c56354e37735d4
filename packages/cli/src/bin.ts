#!/usr/bin/env node
// An old Node must be able to parse this file, or it could not be told that it is old.
import nodeModule from 'node:module';

if (Number.parseInt(process.versions.node, 10) < 24) {
  console.error(`terret: Node 24 or later is needed, and this is Node ${process.versions.node}. Upgrade it.`);
  process.exit(2);
}
nodeModule.enableCompileCache();
void import('./main.ts').then(({ main }) => main(process.argv.slice(2)));
