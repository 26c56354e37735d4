import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { type Access, AccessContext, useAccess } from './data/access.ts';
import { Api } from './data/api.ts';
import { useResource } from './data/resource.ts';
import { useRoute } from './data/route.ts';
import { useToken } from './data/token.ts';
import { Inbox } from './inbox.tsx';
import { SessionPage } from './session/page.tsx';
import { Sessions } from './sessions.tsx';
import { onSubmit } from './ui/form.tsx';
import { Loaded, Problem } from './ui/parts.tsx';
import { ThemePicker } from './ui/theme.tsx';

export function App(): JSX.Element {
  const [token, setToken] = useToken();
  const [refused, setRefused] = useState(false);
  function signOut(wasRefused: boolean): void {
    setRefused(wasRefused);
    setToken(null);
  }
  if (!token) return <SignIn refused={refused} onToken={setToken} />;
  return <SignedIn key={token} token={token} signOut={signOut} />;
}

function Brand(): JSX.Element {
  return (
    <span class="brand">
      <img src="icon.svg" alt="" width={20} height={20} />
      <span>Terret</span>
    </span>
  );
}

const focus = (input: HTMLInputElement | null): void => input?.focus();

function SignIn({ refused, onToken }: { refused: boolean; onToken(token: string): void }): JSX.Element {
  return (
    <main class="sign-in">
      <form class="card stack" onSubmit={onSubmit((field) => onToken(field('token')))}>
        <h1>
          <Brand />
        </h1>
        <label>
          Token
          <input ref={focus} name="token" type="password" required autocomplete="current-password" />
        </label>
        <p class="quiet">
          Use <code>TERRET_TOKEN</code>, or the token that <code>terret serve</code> printed. Only this tab
          keeps it.
        </p>
        <Problem error={refused ? 'The server does not accept that token.' : undefined} />
        <button type="submit" class="primary">
          Sign in
        </button>
      </form>
    </main>
  );
}

function SignedIn({ token, signOut }: { token: string; signOut(refused: boolean): void }): JSX.Element {
  const api = useMemo(() => new Api(token, () => signOut(true)), [token]);
  const access = useResource<Access>('access', async (signal) => {
    const { name, scopes } = await api.identity(signal);
    return { api, name, may: { approve: scopes.includes('approve'), run: scopes.includes('run') } };
  });
  return (
    <Loaded from={access}>
      {(value) => (
        <AccessContext.Provider value={value}>
          <Shell signOut={() => signOut(false)} />
        </AccessContext.Provider>
      )}
    </Loaded>
  );
}

function Shell({ signOut }: { signOut(): void }): JSX.Element {
  const { api, name, may } = useAccess();
  const route = useRoute();
  const approvals = useResource('approvals', (signal) => api.approvals(signal), 3000);
  const waiting = approvals.value?.length ?? 0;
  const inbox = route.path[0] === 'approvals';
  const id = route.path[0] === 'sessions' ? route.path[1] : undefined;
  useEffect(() => {
    document.title = `${waiting > 0 ? `(${waiting}) ` : ''}${id ?? (inbox ? 'Approvals' : 'Sessions')} · Terret`;
  }, [waiting, id, inbox]);

  return (
    <>
      <header class="top row">
        <Brand />
        <nav class="tabs row grow" aria-label="Main">
          <a href="#/" data-key="s" aria-current={!inbox && 'page'}>
            Sessions
          </a>
          <a href="#/approvals" data-key="a" aria-current={inbox && 'page'}>
            Approvals {waiting > 0 && <span class="tag warn">{waiting}</span>}
          </a>
        </nav>
        <span class="quiet wide">
          {name}
          {!may.run && (may.approve ? ' · can approve' : ' · read only')}
        </span>
        <ThemePicker />
        <button type="button" class="bare" onClick={signOut}>
          Sign out
        </button>
      </header>
      <main>
        {inbox && <Inbox approvals={approvals} />}
        {id && <SessionPage key={id} id={id} route={route} onApprovals={approvals.refresh} />}
        {!inbox && !id && <Sessions query={route.query} />}
      </main>
    </>
  );
}
