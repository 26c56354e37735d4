import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { afterAll, beforeAll, expect, it } from 'vitest';
import {
  buildReceipt,
  Contract,
  LogRecord,
  SessionEvent,
  SignedReceipt,
  Summary,
  signReceipt,
} from '../src/index.ts';
import { contract, job, newKey, seal } from './sample-log.ts';

const folder = mkdtempSync(join(tmpdir(), 'terret-schemas-'));
beforeAll(
  () =>
    void execFileSync(process.execPath, [join(import.meta.dirname, '../scripts/write-schemas.ts'), folder]),
);
afterAll(() => rmSync(folder, { recursive: true }));

const records = seal(job);

it.each([
  ['contract', Contract, [{ $schema: 'contract.json', ...contract }, { budget: '$2.50' }]],
  ['record', LogRecord, records],
  ['event', SessionEvent, [records[0], { kind: 'text', text: 'Hello' }]],
  ['summary', Summary, []],
  ['receipt', SignedReceipt, [signReceipt(buildReceipt(records), newKey())]],
])('publishes %s.json as its source has it, for a strict validator to use', (name, source, samples) => {
  const published = JSON.parse(readFileSync(join(folder, `${name}.json`), 'utf8'));
  expect(published).toMatchObject(JSON.parse(JSON.stringify(source)));
  const accepts = new Ajv({ strictTypes: false, code: { optimize: false } }).compile(published);
  expect(samples.filter((sample) => !accepts(sample))).toEqual([]);
  expect(accepts({ ...samples[0], misspelt: true })).toBe(false);
});
