// A real Podman with settings, storage and a service socket of its own, and images that need no registry.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';

const programs = [
  'sh bash env cat ls cp mv rm ln mkdir mkfifo mktemp touch chmod sleep yes head tail tr wc cut sort seq id uname',
  'base64 dirname basename readlink realpath stat date tee true false timeout dd setsid grep sed find git',
].join(' ');

/** Archives the host's own programs with their libraries. It has no Node, and no C++ library for one. */
const archive = `
files=$(for name in $1; do ls /bin/$name /usr/bin/$name 2>/dev/null; done)
{ echo "$files"; ldd $files | grep -v ':$' | grep -o '/[^ ]*'; ls /lib/*-linux-gnu/lib[dmpr]*.so.? | grep -E 'lib(dl|m|pthread|rt)\\.'; } |
  sort -u | grep -vF "$3" | tar -chf "$2" -T - 2>/dev/null`;

export const engines = ['podman', 'docker'] as const;

/** Where a job's containers run, and through which client. */
export interface Containers {
  podman: Podman;
  engine: (typeof engines)[number];
}

export interface Podman extends AsyncDisposable {
  /** With these, `podman` and `docker` reach this Podman and no other engine. */
  env: Record<string, string>;
  /** The name of an image with a shell, the usual tools and git. */
  image: string;
  run(...args: string[]): Promise<string>;
  /** Makes an image of these host programs, and empty `files`, without the library that it `lacks`. `flags` are those of `podman import`. */
  makeImage(
    name: string,
    contents: { programs?: string; files?: string[]; lacks?: string; flags?: string[] },
  ): Promise<string>;
  /** The containers that exist, in any state. It waits up to `ms` for there to be none. */
  containers(ms?: number): Promise<string[]>;
}

const isInstalled = (name: string): boolean =>
  (process.env.PATH ?? '').split(':').some((folder) => existsSync(join(folder, name)));
const lacking = ['podman', 'runc', 'docker'].filter((name) => !isInstalled(name));
export const podmanMissing: string | undefined =
  lacking.length > 0 ? `Not installed: ${lacking.join(', ')}.` : undefined;

export async function startPodman(): Promise<Podman> {
  const root = mkdtempSync(join(tmpdir(), 'podman-'));
  const socket = join(root, 'service.sock');
  const settings = {
    // On hybrid cgroups crun refuses to run, and Podman's default ulimits may be above the hard ones.
    'containers.conf': `[containers]\ndefault_ulimits = []\n[network]\nnetwork_config_dir = "${root}/net"
[engine]\nruntime = "runc"\ncgroup_manager = "cgroupfs"\nevents_logger = "file"\nlock_type = "file"\ntmp_dir = "${root}/tmp"`,
    'storage.conf': `[storage]\ndriver = "overlay"\nrunroot = "${root}/run"\ngraphroot = "${root}/graph"
[storage.options.overlay]\nskip_mount_home = "true"`,
    'config.json': '{}',
  };
  for (const [name, text] of Object.entries(settings)) writeFileSync(join(root, name), text);
  const env = {
    PATH: `${process.env.PATH}:/usr/sbin:/sbin`,
    CONTAINERS_CONF: join(root, 'containers.conf'),
    CONTAINERS_STORAGE_CONF: join(root, 'storage.conf'),
    DOCKER_CONFIG: root,
    DOCKER_HOST: `unix://${socket}`,
  };
  const execute = async (program: string, ...args: string[]): Promise<string> =>
    (await promisify(execFile)(program, args, { env })).stdout.trim();
  const run = (...args: string[]): Promise<string> => execute('podman', ...args);

  const makeImage: Podman['makeImage'] = async (
    name,
    { programs = 'sh', files = [], lacks = '?', flags = [] },
  ) => {
    const [tar, extra] = [join(root, `${name}.tar`), join(root, name)];
    await execute('sh', '-c', archive, 'sh', programs, tar, lacks);
    for (const file of files) {
      mkdirSync(join(extra, file, '..'), { recursive: true });
      writeFileSync(join(extra, file), '');
      await execute('tar', '-rf', tar, '-C', extra, file);
    }
    await run('import', '--quiet', ...flags, tar, `localhost/${name}`);
    return `localhost/${name}`;
  };
  const image = await makeImage('tools', { programs, flags: ['--change=ENV FROM_IMAGE=yes'] });

  // The service ends when this process does, however that happens.
  const serve = 'podman system service --time=0 "$DOCKER_HOST" & read _; kill $!; wait';
  // When a container runs out of memory, a file named `oom` appears in the service's working folder.
  const service = spawn('sh', ['-c', serve], {
    env,
    cwd: dirname(socket),
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const ended = once(service, 'exit');
  for (let tries = 0; !existsSync(socket); tries++) {
    if (tries === 3000) throw new Error('The Podman service did not start.');
    await delay(20);
  }

  return {
    env,
    image,
    run,
    makeImage,
    async containers(ms = 0) {
      for (const deadline = performance.now() + ms; ; await delay(200)) {
        const left = await run('ps', '--all', '--format={{.Names}} {{.State}}');
        if (!left || performance.now() >= deadline) return left ? left.split('\n') : [];
      }
    },
    async [Symbol.asyncDispose]() {
      service.stdin.end();
      await ended;
      await run('rm', '--all', '--force', '--time=0');
      await execute('rm', '-rf', root);
    },
  };
}
