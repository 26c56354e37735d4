import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Api } from './api.ts';

/** The signed-in token. `may` only decides what is offered: the server decides what is allowed. */
export interface Access {
  api: Api;
  name: string;
  may: { approve: boolean; run: boolean };
}

export const AccessContext = createContext<Access | undefined>(undefined);

export function useAccess(): Access {
  const access = useContext(AccessContext);
  if (!access) throw new Error('This view needs a signed-in token.');
  return access;
}
