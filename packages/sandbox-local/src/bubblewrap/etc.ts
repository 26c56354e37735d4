import { hash } from 'node:crypto';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { made } from '../paths.ts';

// /etc holds password hashes, host keys and package managers' tokens, so it is never shared whole.
const sharedSettings = [
  /^(alternatives|ld\.so\.cache|ld-musl.*|localtime|timezone|os-release|protocols|services|mime\.types|shells)$/,
  /^(fonts|terminfo|crypto-policies|papersize|texmf|xml|sgml|perl|php|R|java|(java|python|ImageMagick)[-\d].*)$/,
];
const sharedPaths = [
  ...['ssl/certs', 'ssl/cert.pem', 'ssl/openssl.cnf', 'pki/tls/certs', 'pki/ca-trust', 'pki/java'],
  ...['ca-certificates', 'maven/m2.conf', 'maven/logging', 'm2.conf', 'chromium/chromium.conf'],
];

const ownSettings = {
  passwd: 'agent:x:1000:1000::/home/agent:/bin/bash\nnobody:x:65534:65534::/:/bin/false\n',
  group: 'agent:x:1000:\nnogroup:x:65534:\n',
  hosts: '127.0.0.1 localhost sandbox\n::1 localhost\n',
  'nsswitch.conf': 'passwd: files\ngroup: files\nhosts: files\n',
  npmrc: '',
  'maven/settings.xml': '<settings/>\n',
  // Maven 3.9 ignores the JVM's proxy unless told. And it refuses a cached file that came from a mirror
  // which its settings do not name, unless it cannot find its own record of that.
  mavenrc: `MAVEN_OPTS="-Daether.connector.http.useSystemProperties=true -Daether.enhancedLocalRepository.trackingFilename=_sandbox.repositories $MAVEN_OPTS"\n`,
};

/** Host files that hold credentials, and lie in folders that are shared. Each is covered by one of ours. */
export const coveredFiles: Record<string, keyof typeof ownSettings> = {
  '/usr/etc/npmrc': 'npmrc',
  '/usr/local/etc/npmrc': 'npmrc',
  '/etc/maven/settings.xml': 'maven/settings.xml',
};

/** Settings for booting and administering a machine. Copying them would only slow each start. */
const administration = new RegExp(
  `^(${[
    ...[
      'apparmor.d',
      'apt',
      'cron[^/]*',
      'dbus-1',
      'default',
      'dpkg',
      'grub.d',
      'init.d',
      'kernel',
      'logcheck',
    ],
    ...[
      'logrotate.d',
      'modprobe.d',
      'network',
      'pam.d',
      'security',
      'skel',
      'sysctl.d',
      'systemd',
      'udev',
      'X11',
    ],
  ].join('|')})/`,
);

const isShared = (name: string): boolean => sharedSettings.some((names) => names.test(name));

const packageDatabase = '/var/lib/dpkg/status';

interface ShippedFile {
  name: string;
  bytes: Buffer;
  mode: number;
}

/**
 * Each settings file that is still exactly as its Debian package shipped it. Such a file is public,
 * whereas one that someone edited or added may hold a secret.
 */
function* readShippedFiles(): Generator<ShippedFile> {
  const listed = fs.readFileSync(packageDatabase, 'latin1').matchAll(/^ \/etc\/(\S+) ([0-9a-f]{32})$/gm);
  for (const [, name = '', digest] of listed) {
    if (administration.test(name) || isShared(name.replace(/\/.*/, ''))) continue;
    const stats = lookAt(join('/etc', name));
    // A private package may ship a secret, but not for everyone to read.
    if (!stats?.isFile() || (stats.mode & 0o004) === 0 || Object.hasOwn(ownSettings, name)) continue;
    const bytes = fs.readFileSync(join('/etc', name));
    if (hash('md5', bytes) === digest) yield { name, bytes, mode: stats.mode & 0o755 };
  }
}

/** They are read again only when a package has been installed or removed. */
let shipped: { changedAt: number; files: ShippedFile[] } | undefined;

function copyShippedFiles(etc: string): void {
  const changedAt = lookAt(packageDatabase)?.ctimeMs;
  if (changedAt === undefined) return;
  if (shipped?.changedAt !== changedAt) shipped = { changedAt, files: [...readShippedFiles()] };
  for (const folder of new Set(shipped.files.map(({ name }) => dirname(name)))) made(etc, folder);
  for (const { name, bytes, mode } of shipped.files) fs.writeFileSync(join(etc, name), bytes, { mode });
}

function lookAt(path: string): fs.Stats | undefined {
  // `existsSync` is false, where `lstat` would throw, inside a folder that this user may not enter.
  return fs.existsSync(path) ? fs.lstatSync(path) : undefined;
}

/** Fills the empty folder `etc`, and returns the host's paths that are to be mounted in it. */
export function makeEtc(etc: string): string[] {
  copyShippedFiles(etc);
  made(etc, 'maven');
  for (const [name, text] of Object.entries(ownSettings)) fs.writeFileSync(join(etc, name), text);
  return [...fs.readdirSync('/etc').filter(isShared), ...sharedPaths].map((name) => join('/etc', name));
}
