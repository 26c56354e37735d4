// CI installs everything that a suite can need, so a skipped test is a failure there.
import { readFileSync } from 'node:fs';

const { testResults } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const tests = testResults.flatMap(({ assertionResults }) => assertionResults);
const skipped = tests.filter(({ status }) => status !== 'passed' && status !== 'failed');
const failed = tests.filter(({ status }) => status === 'failed').length;

for (const { fullName } of skipped) console.error(`Skipped: ${fullName}`);
console.log(`${tests.length - failed - skipped.length} passed, ${failed} failed, ${skipped.length} skipped`);
process.exitCode = tests.length === 0 || failed + skipped.length > 0 ? 1 : 0;
