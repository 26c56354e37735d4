// Serves model ports, each its own session, from one store.
import { openPort, sqliteStore } from '@terret/kernel';
import { readJob } from '../task.ts';
import { contract, storePath } from '../terret.ts';

const { url: baseUrl, apiKey, directory, count = 1 } = readJob();
const options = {
  store: sqliteStore(storePath(directory)),
  providers: { anthropic: { baseUrl, apiKey } },
  contract,
};
const ports = await Promise.all(Array.from({ length: count }, () => openPort(options)));
console.log(JSON.stringify(ports.map(({ url, token }) => ({ url, apiKey: token }))));
