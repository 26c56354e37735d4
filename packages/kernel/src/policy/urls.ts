import { domainToASCII } from 'node:url';
import { type Subject, unknownSubject } from './subject.ts';
import { fits } from './wildcard.ts';

const defaultPorts: Record<string, string> = { 'http:': '80', 'https:': '443' };
const patternParts =
  /^(?:(?<scheme>[^:/]+):\/\/)?(?<host>\[[^\]]*\]|[^:/]*)(?::(?<port>[^/]*))?(?<path>.*)$/s;

const bareHost = (host: string): string => (domainToASCII(host) || host.toLowerCase()).replace(/\.$/, '');

/** Escapes of plain characters mean the same as the characters. */
const plainPath = (path: string): string =>
  path.replace(/%(2[de]|3\d|[46][1-9a-f]|[57][\da]|5f|7e)/gi, (sequence) => decodeURIComponent(sequence));

/** Each part is matched by itself, so a `*` in the host can never reach into the path. */
function fitsUrl(pattern: string, url: URL): boolean {
  const { scheme = '*', host = '', port = '*', path } = patternParts.exec(pattern)?.groups ?? {};
  const wanted = plainPath(new URL(`http://host${path || '/*'}`).href.slice('http://host'.length));
  return (
    fits(`${scheme.toLowerCase()}:`, url.protocol) &&
    fits(bareHost(host), bareHost(url.hostname)) &&
    fits(port, url.port || (defaultPorts[url.protocol] ?? '')) &&
    [url.pathname, url.pathname + url.search].some((target) => fits(wanted, plainPath(target)))
  );
}

export function urlSubject(address: string | undefined): Subject {
  const url = URL.parse(address ?? '');
  if (!url?.hostname) return unknownSubject;
  return {
    caughtBy: (pattern) => (fitsUrl(pattern, url) ? 'yes' : 'no'),
    coveredBy: (pattern) => fitsUrl(pattern, url),
  };
}
