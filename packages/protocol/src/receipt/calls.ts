import { sha256 } from '../blob.ts';
import type { LogRecord } from '../records.ts';
import type { CallEntry } from './receipt.ts';

/** Every call in a log. It reports what the records say, and leaves judging to the verifier. */
export function callsOf(records: readonly LogRecord[]): CallEntry[] {
  const byRequest = new Map<string, CallEntry>();
  // Some models reuse ids, so a claim or a result belongs to the latest call that has its id.
  const latest = new Map<string, CallEntry>();

  function entry(request: number, call: string): CallEntry {
    const key = `${request} ${call}`;
    const found = byRequest.get(key) ?? {
      request,
      call,
      decisions: [],
      releases: [],
      claimed: false,
      outcome: 'not_run',
    };
    byRequest.set(key, found);
    latest.set(call, found);
    return found;
  }

  for (const { kind, data, seq, time } of records) {
    if (kind === 'response') {
      for (const { id, name, input } of data.reply?.calls ?? []) {
        Object.assign(entry(data.request, id), { tool: name, input: sha256(JSON.stringify(input ?? null)) });
      }
    } else if (kind === 'decision') {
      const { verdict, input, by, reason, traits } = data;
      entry(data.request, data.call).decisions.push({
        seq,
        time,
        verdict,
        kind: traits.kind,
        input,
        by,
        reason,
      });
    } else if (kind === 'release') {
      for (const released of data.calls.map((call) => entry(data.request, call))) {
        released.releases.push(seq);
        released.outcome = 'unknown';
      }
    } else if (kind === 'claim') {
      (latest.get(data.call) ?? entry(0, data.call)).claimed = true;
    } else if (kind === 'result') {
      const answered = latest.get(data.call);
      if (answered?.releases.length)
        answered.outcome = data.unknown ? 'unknown' : data.isError ? 'error' : 'ok';
    }
  }
  return [...byRequest.values()];
}
