import { useLayoutEffect, useState } from 'preact/hooks';

/** Routes live in the fragment, so the server has one page to serve and every view has a link. */
export interface Route {
  path: string[];
  query: URLSearchParams;
}

type Query = Record<string, string | number | undefined>;

export function queryString(query: Query): string {
  const pairs = Object.entries(query).flatMap(([key, value]) =>
    value === undefined || value === '' ? [] : [[key, String(value)]],
  );
  return pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : '';
}

export const sessionsLink = (query: Query = {}): string => `#/${queryString(query)}`;
export const sessionLink = (id: string): string => `#/sessions/${id}`;
export const changesLink = (id: string, step?: number | string): string =>
  `${sessionLink(id)}/changes${queryString({ step })}`;

export function go(link: string): void {
  location.hash = link;
}

function read(): Route {
  const [path = '', query] = location.hash.slice(1).split('?');
  return { path: path.split('/').filter(Boolean), query: new URLSearchParams(query) };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(read);
  // A plain effect runs a frame later, and would miss a change of address in between.
  useLayoutEffect(() => {
    const update = (): void => setRoute(read());
    addEventListener('hashchange', update);
    return () => removeEventListener('hashchange', update);
  }, []);
  return route;
}
