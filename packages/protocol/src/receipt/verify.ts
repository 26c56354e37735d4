import { isDeepStrictEqual } from 'node:util';
import { TerretError } from '../errors.ts';
import type { LogRecord } from '../records.ts';
import { findProblem, showPath } from '../validate.ts';
import { buildReceipt } from './build.ts';
import { conductProblems } from './conduct.ts';
import { type Receipt, SignedReceipt } from './receipt.ts';
import { readKey, signatureProblems } from './signature.ts';

export interface VerifyOptions {
  /** The key to trust, in PEM. It must come from the signer, never from the receipt. */
  publicKey: string;
  /** The session's whole log, from which the receipt is then recomputed. */
  records?: readonly LogRecord[] | undefined;
  /** The git tree id that the session's last checkpoint must have. */
  tree?: string | undefined;
}

function logProblems(receipt: Receipt, records: readonly LogRecord[]): string[] {
  const { seq, hash } = receipt.log;
  const whole = buildReceipt(records);
  if (whole.uid !== receipt.uid) return ['The log is that of another session.'];
  if (records.length < seq)
    return [`The log ends at record ${records.length}, and the receipt covers ${seq}.`];
  if (records[seq - 1]?.hash !== hash)
    return [`The log's record ${seq} is not the one that the receipt ends at.`];
  const rebuilt = records.length === seq ? whole : buildReceipt(records.slice(0, seq));
  const keys = new Set([...Object.keys(rebuilt), ...Object.keys(receipt)] as Array<keyof Receipt>);
  const problems = [...keys]
    .filter((key) => !isDeepStrictEqual(receipt[key], rebuilt[key]))
    .map((key) => `The receipt's ${key} is not what the log gives.`);
  if (records.length > seq) {
    problems.push(
      `The log goes on to record ${records.length}, and the receipt covers only ${seq}. Make a new one.`,
    );
  }
  return problems;
}

function treeProblems({ trees }: Receipt, tree: string): string[] {
  if (trees?.after === tree) return [];
  return [`The tree is ${tree}, and the session ended with ${trees ? JSON.stringify(trees.after) : 'none'}.`];
}

/** What is under test may be anything at all, so a check that cannot finish is itself a problem. */
function check(subject: string, find: () => string[]): string[] {
  try {
    return find();
  } catch (error) {
    return [`${subject} cannot be checked: ${TerretError.from(error).message}`];
  }
}

/**
 * Lists each problem with a signed receipt, as parsed from its file; none means that it verifies.
 * It needs no network and no store. It throws, `invalid_config`, only for an unusable public key.
 */
export function verifyReceipt(signed: unknown, { publicKey, records, tree }: VerifyOptions): string[] {
  const trusted = readKey(publicKey, 'public');
  const misfit = findProblem(SignedReceipt, signed);
  if (misfit)
    return [
      `This is not a signed receipt that this version can read: ${showPath(misfit.path) || 'it'} ${misfit.message}`,
    ];
  const { receipt } = signed as SignedReceipt;
  return [
    ...check('The signature', () => signatureProblems(signed as SignedReceipt, trusted)),
    ...check('The contract', () => conductProblems(receipt)),
    ...(records ? check('The log', () => logProblems(receipt, records)) : []),
    ...(tree === undefined ? [] : treeProblems(receipt, tree)),
  ].map((problem) => problem.replace(/\p{Cc}/gu, '\ufffd'));
}
