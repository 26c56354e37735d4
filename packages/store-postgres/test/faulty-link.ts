import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

/** A relay to the test's own server, which can spoil one exchange. */
export async function faultyLink(url: string) {
  const target = new URL(url);
  const sockets = new Set<Socket>();
  let fault: { kind: 'lose' | 'freeze'; text: string; done(): void } | undefined;

  const relay = createServer({ noDelay: true }, (client) => {
    const server = connect({ host: target.hostname, port: Number(target.port), noDelay: true });
    for (const socket of [client, server]) {
      sockets.add(socket);
      socket.on('error', () => socket.destroy());
      socket.on('close', () => (socket === client ? server : client).destroy());
    }
    let struck: typeof fault;
    client.on('data', (chunk: Buffer) => {
      if (struck) return;
      if (!fault || !chunk.includes(fault.text)) return void server.write(chunk);
      [struck, fault] = [fault, undefined];
      server.write(struck.kind === 'lose' ? chunk : chunk.subarray(0, chunk.indexOf(struck.text)));
      if (struck.kind === 'freeze') struck.done();
    });
    server.on('data', (chunk) => {
      if (struck?.kind !== 'lose') return void client.write(chunk);
      struck.done();
      client.destroy();
    });
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  onTestFinished(async () => {
    for (const socket of sockets) socket.destroy();
    await once(relay.close(), 'close');
  });

  const arm = (kind: 'lose' | 'freeze', text: string) =>
    new Promise<void>((done) => {
      fault = { kind, text, done };
    });
  return {
    url: url.replace(`:${target.port}/`, `:${(relay.address() as AddressInfo).port}/`),
    /** The next COMMIT takes effect, and the connection breaks before its answer. */
    loseAcknowledgement: () => arm('lose', 'COMMIT\0'),
    /** The client falls silent just as it is about to send `text`, with its connection left open. */
    freezeAt: (text: string) => arm('freeze', text),
  };
}
