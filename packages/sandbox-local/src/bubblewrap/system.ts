import { existsSync, lstatSync, readdirSync, readlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const systemDirectories: string[] = [
  '/usr',
  '/bin',
  '/sbin',
  '/lib',
  '/lib32',
  '/lib64',
  '/nix/store',
];

/** Containers keep the user's checkout here, inside a system directory. */
export const sourceDirectories: string[] = ['/usr/src', '/usr/local/src'];

// The rest of /etc stays out: it holds password hashes, host keys and package managers' tokens.
const sharedSettings =
  /^(alternatives|ld\.so\.cache|ld-musl.*|localtime|os-release|protocols|services|mime\.types|fonts|terminfo|crypto-policies|perl|php|R|(java|python)[-\d].*)$/;
const certificates = [
  'ssl/certs',
  'ssl/cert.pem',
  'ssl/openssl.cnf',
  'pki/tls/certs',
  'pki/ca-trust',
  'ca-certificates',
];

const ownSettings = {
  passwd: 'agent:x:1000:1000::/home/agent:/bin/bash\nnobody:x:65534:65534::/:/bin/false\n',
  group: 'agent:x:1000:\nnogroup:x:65534:\n',
  hosts: '127.0.0.1 localhost sandbox\n::1 localhost\n',
  'nsswitch.conf': 'passwd: files\ngroup: files\nhosts: files\n',
  npmrc: '',
};

/** The arguments that lay out the operating system. `etc` is an empty folder to become `/etc`. */
export function systemMounts(etc: string): string[] {
  for (const [name, text] of Object.entries(ownSettings)) writeFileSync(join(etc, name), text);
  const settings = [...readdirSync('/etc').filter((name) => sharedSettings.test(name)), ...certificates];
  return [
    systemDirectories
      .filter(existsSync)
      .map((path) =>
        lstatSync(path).isSymbolicLink()
          ? ['--symlink', readlinkSync(path), path]
          : ['--ro-bind', path, path],
      ),
    sourceDirectories.filter(existsSync).map((path) => ['--tmpfs', path]),
    ['/usr/etc/npmrc', '/usr/local/etc/npmrc']
      .filter(existsSync)
      .map((path) => ['--ro-bind', join(etc, 'npmrc'), path]),
    ['--bind', etc, '/etc'],
    settings.map((name) => ['--ro-bind-try', `/etc/${name}`, `/etc/${name}`]),
    ['--remount-ro', '/etc', '--proc', '/proc', '--dev', '/dev', '--symlink', '/tmp', '/var/tmp'],
  ].flat(2);
}
