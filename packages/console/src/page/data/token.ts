import { useLayoutEffect, useState } from 'preact/hooks';

const key = 'terret-token';

/** Moves a token out of the address, where a copied link would carry it, into this tab's storage. */
function take(): string | null {
  if (location.hash.startsWith('#token=')) {
    // A plus sign in a token is itself, not a space.
    const given = new URLSearchParams(location.hash.slice(1).replaceAll('+', '%2B')).get('token');
    history.replaceState(null, '', `${location.pathname}#/`);
    if (given) sessionStorage.setItem(key, given);
  }
  return sessionStorage.getItem(key);
}

export function useToken(): [string | null, (token: string | null) => void] {
  const [token, setToken] = useState(take);
  useLayoutEffect(() => {
    const update = (): void => setToken(take());
    addEventListener('hashchange', update);
    return () => removeEventListener('hashchange', update);
  }, []);
  function keep(next: string | null): void {
    if (next) sessionStorage.setItem(key, next);
    else sessionStorage.removeItem(key);
    setToken(next);
  }
  return [token, keep];
}
