import type { StdinProcess } from '@terret/harness-core';
import { type JsonObject, TerretError } from '@terret/protocol';
import { JSONRPCClient, JSONRPCServer, JSONRPCServerAndClient } from 'json-rpc-2.0';
import split from 'split2';

export interface Rpc {
  request<T = unknown>(method: string, params: JsonObject): Promise<T>;
  notify(method: string): void;
  /** Handles a notification or a request. A request with no handler is refused. */
  on<Params>(method: string, handler: (params: Params) => unknown): void;
  /** Rejects when a message cannot be read or handled. The connection is then of no more use. */
  failed: Promise<never>;
}

/** JSON-RPC with `codex app-server`, one message to a line. */
export function connect({ stdin, stdout }: StdinProcess): Rpc {
  const failed = Promise.withResolvers<never>();
  const fail = (error: unknown): void => failed.reject(TerretError.from(error, 'protocol_parse'));
  // Between turns nobody waits on it. The next turn does.
  failed.promise.catch(() => undefined);
  const peer = new JSONRPCServerAndClient(
    new JSONRPCServer({ errorListener: (_, error) => fail(error) }),
    new JSONRPCClient((message) => void stdin.write(`${JSON.stringify(message)}\n`)),
    { errorListener: fail },
  );
  stdout
    .pipe(split(JSON.parse))
    .on('error', fail)
    // Codex leaves the version out of its messages.
    .on('data', (message: JsonObject) => peer.receiveAndSend({ ...message, jsonrpc: '2.0' }).catch(fail));
  return {
    failed: failed.promise,
    on: (method, handler) => peer.addMethod(method, handler),
    notify: (method) => peer.notify(method, undefined),
    async request(method, params) {
      const answer = peer.request(method, params).then(undefined, (cause: Error) => {
        throw new TerretError('harness_crashed', `Codex refused ${method}: ${cause.message}`, { cause });
      });
      return Promise.race([answer, failed.promise]);
    },
  };
}
