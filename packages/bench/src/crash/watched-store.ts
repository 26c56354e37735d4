import type { Batch, SessionStore, SessionWriter } from '@terret/kernel';
import type { RecordKind } from '@terret/protocol';
import type { Tell } from './messages.ts';

function watchWriter(writer: SessionWriter, tell: Tell, broken: RecordKind | undefined): SessionWriter {
  const unwritten: Batch[] = [];
  async function flush(): Promise<void> {
    for (const batch of unwritten.splice(0)) await writer.append(batch);
  }
  return {
    epoch: writer.epoch,
    head: writer.head,
    renew: () => writer.renew(),
    close: () => flush().then(() => writer.close()),
    async append(batch) {
      const write = { type: 'write', step: batch.summary.steps, records: batch.records } as const;
      await tell({ ...write, side: 'before' });
      await flush();
      if (batch.records.some(({ kind }) => kind === broken)) unwritten.push(batch);
      else await writer.append(batch);
      await tell({ ...write, side: 'after' });
    },
  };
}

/** Reports both sides of every append. A batch with a `broken` record is written only with the next. */
export function watchedStore(store: SessionStore, tell: Tell, broken?: RecordKind): SessionStore {
  const open: SessionStore['open'] = async (id, options) =>
    watchWriter(await store.open(id, options), tell, broken);
  return new Proxy(store, {
    get: (target, key) => (key === 'open' ? open : Reflect.get(target, key).bind(target)),
  });
}
