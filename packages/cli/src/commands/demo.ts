import { globSync, writeFileSync } from 'node:fs';
import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { type Summary, TerretError, toNano } from '@terret/protocol';
import { startProvider } from '@terret/testkit';
import { type Child, startTerret } from '../demo/child.ts';
import { createSample, marker, prompt, script } from '../demo/sample.ts';
import type { Cli } from '../environment/cli.ts';
import { loadSandbox } from '../environment/plugins.ts';
import { catchSignals } from '../environment/signals.ts';
import { table } from '../view/text.ts';

/** Only the demo falls back, because the only commands that it runs are its own. */
async function chooseSandbox({ env }: Cli): Promise<{ sandbox: string; about: string }> {
  const probe = await (await loadSandbox(env, 'bubblewrap')).probe();
  if (probe.status === 'ready')
    return { sandbox: 'bubblewrap', about: 'Sandbox: bubblewrap, with no network and none of your files.' };
  const why = "The demo's commands are its own script, so it goes on. `terret run` never falls back.";
  return {
    sandbox: 'process',
    about: `${probe.message} ${probe.fix}\nSandbox: process, with no isolation. ${why}`,
  };
}

/** False if the runner ended by itself before the long command had started. */
async function killMidCommand({ process: runner, ended }: Child, home: string): Promise<boolean> {
  const isAlive = (): boolean => runner.exitCode === null && runner.signalCode === null;
  while (isAlive() && globSync(`**/${marker}`, { cwd: home }).length === 0) await delay(50);
  const killed = isAlive() && runner.kill('SIGKILL');
  await ended;
  return killed;
}

export async function demo(cli: Cli): Promise<number> {
  const { output } = cli;
  const say = (text: string): void => output.print(text, output.live);
  const stop = catchSignals(cli).first;
  const { sandbox, about } = await chooseSandbox(cli);
  say(
    `Real Claude Code fixes a failing test. The model is scripted: no key is used and nothing is paid.\n${about}\n`,
  );

  await using root = await mkdtempDisposable(join(tmpdir(), 'terret-demo-'));
  await using provider = await startProvider({ script });
  const [home, repo, contract] = [
    join(root.path, 'state'),
    join(root.path, 'sample'),
    join(root.path, 'contract.json'),
  ];
  const { PATH, HOME, TMPDIR } = cli.env;
  createSample(repo, PATH);
  writeFileSync(contract, JSON.stringify({ sandbox, budget: 2, check: 'node test.mjs' }));
  const env = {
    PATH,
    HOME,
    TMPDIR,
    TERRET_HOME: home,
    ANTHROPIC_BASE_URL: provider.url,
    ANTHROPIC_API_KEY: provider.apiKey,
  };
  const terret = (...args: string[]): Child => {
    if (stop.aborted) throw new TerretError('aborted', 'The demo was stopped.');
    return startTerret(args, { env, output, stop });
  };
  const stoppedEarly = (stdout: string): TerretError =>
    new TerretError(
      stop.aborted ? 'aborted' : 'command_failed',
      `The demo stopped early. ${(stdout && JSON.parse(stdout).error?.message) ?? ''}`,
    );
  const shared = ['--json', '--drain', '0s'];

  say(`$ terret run "${prompt}" --session demo --contract contract.json`);
  const first = terret('run', prompt, '--session', 'demo', '--contract', contract, '--cwd', repo, ...shared);
  if (!(await killMidCommand(first, home))) throw stoppedEarly(await first.ended);
  say(
    `\n$ kill -9 ${first.process.pid}    # the runner, in the middle of that command\n\n$ terret resume demo`,
  );
  const resumed = await terret('resume', 'demo', ...shared).ended;
  const summary: Partial<Summary> = JSON.parse(resumed || '{}');
  if (summary.status !== 'completed') throw stoppedEarly(resumed);

  const patch = await terret('diff', 'demo').ended;
  const { spentUsd = 0, requests = 0 } = summary;
  const { bill } = provider;
  const accounts = table([
    ["Terret's ledger", `$${spentUsd.toFixed(6)}`, `${requests} requests`],
    ["The provider's own bill", `$${bill.usd.toFixed(6)}`, `${provider.requests.length} requests`],
  ]);
  const next = `For the real thing, set ANTHROPIC_API_KEY and type: ${cli.name} run --budget 2 "<what to do>"`;
  output.result(
    { ...summary, scripted: true, billUsd: bill.usd, patch },
    `$ terret diff demo\n${patch}\n${accounts}\n\n${next}`,
  );
  return toNano(spentUsd) === bill.nano ? 0 : 1;
}
