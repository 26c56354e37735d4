// Runs in the VM. It accepts connections on loopback ports, and announces each to the runner, which
// dials in with a WebSocket to carry it. The VM itself never connects out.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { createServer, type Socket } from 'node:net';
import { createWebSocketStream, type WebSocket, WebSocketServer } from 'ws';

export interface TunnelSettings {
  port: number;
  /** SHA-256 of the runner's token, so that the agent cannot read the token here. */
  digest: string;
  services: Record<string, number>;
  /** What to run when the runner has been silent for `silenceMs`. */
  whenAbandoned: string;
  silenceMs: number;
}

const settings: TunnelSettings = JSON.parse(process.argv[2] ?? '');
const waiting = new Map<string, { service: string; socket: Socket }>();
let control: WebSocket | undefined;
let lastId = 0;

// An agent that clears up with `pkill node` must not cut its own line.
process.title = 'terret-tunnel';

const watchdog = setTimeout(() => {
  execFileSync('bash', ['-c', settings.whenAbandoned]);
  process.exit(1);
}, settings.silenceMs);

const announce = (id: string, service: string): void => control?.send(`${service} ${id}`);

function accept(webSocket: WebSocket, id: string): void {
  webSocket.on('error', () => webSocket.terminate());
  if (id === 'control') {
    control?.terminate();
    control = webSocket.on('ping', () => watchdog.refresh());
    for (const [id, { service }] of waiting) announce(id, service);
    return;
  }
  const socket = waiting.get(id)?.socket;
  waiting.delete(id);
  if (!socket) {
    webSocket.close();
    return;
  }
  const line = createWebSocketStream(webSocket).on('error', () => socket.destroy());
  socket.on('error', () => line.destroy());
  socket.pipe(line).pipe(socket);
}

for (const [service, port] of Object.entries(settings.services)) {
  const server = createServer({ noDelay: true }, (socket) => {
    const id = String(++lastId);
    waiting.set(id, { service, socket });
    socket.on('error', () => socket.destroy()).on('close', () => waiting.delete(id));
    announce(id, service);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
}

const webSockets = new WebSocketServer({ noServer: true });
const server = createHttpServer((_request, response) => response.writeHead(401).end());
server.on('upgrade', (request, socket, head) => {
  const token = request.headers.authorization?.replace(/^Bearer /, '') ?? '';
  if (createHash('sha256').update(token).digest('hex') === settings.digest) {
    const id = new URL(request.url ?? '', 'http://vm').searchParams.get('line') ?? '';
    webSockets.handleUpgrade(request, socket, head, (webSocket) => accept(webSocket, id));
  } else {
    socket.on('error', () => socket.destroy()).end('HTTP/1.1 401 Unauthorized\r\nconnection: close\r\n\r\n');
  }
});
await once(server.listen(settings.port, '0.0.0.0'), 'listening');
console.log('ready');
