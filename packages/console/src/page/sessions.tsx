import type { Summary } from '@terret/protocol';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useAccess } from './data/access.ts';
import { usd } from './data/format.ts';
import { useResource } from './data/resource.ts';
import { go, sessionLink, sessionsLink } from './data/route.ts';
import { isStatus, statuses } from './data/status.ts';
import { Ago, Empty, Loaded, StatusBadge } from './ui/parts.tsx';

const pageSize = 50;

export function Sessions({ query }: { query: URLSearchParams }): JSX.Element {
  const { api } = useAccess();
  const asked = query.get('status') ?? '';
  const status = isStatus(asked) ? asked : undefined;
  const after = query.get('after') ?? undefined;
  const [search, setSearch] = useState('');
  // The extra one tells whether there is an older page.
  const page = useResource(
    `${status} ${after}`,
    (signal) => api.sessions({ status, after, limit: pageSize + 1 }, signal),
    3000,
  );
  const last = page.value?.[pageSize] && page.value[pageSize - 1];
  const needle = search.trim().toLowerCase();
  const matches = ({ id, prompt, label, harness, model, repo }: Summary): boolean =>
    [id, prompt, label, harness, model, repo].some((text) => text?.toLowerCase().includes(needle));

  return (
    <div class="page stack">
      <header class="row">
        <h1 class="grow">Sessions</h1>
        <input
          type="search"
          aria-label="Filter this page"
          placeholder="Filter this page"
          data-key="/"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        <select
          aria-label="Status"
          value={status ?? ''}
          onChange={(event) => go(sessionsLink({ status: event.currentTarget.value }))}
        >
          <option value="">Any status</option>
          {Object.entries(statuses).map(([value, { label }]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </header>
      <Loaded from={page}>
        {(sessions) => {
          const shown = sessions.slice(0, pageSize).filter(matches);
          if (shown.length > 0) return <Table sessions={shown} />;
          if (status || after || needle) return <Empty title="No session matches" />;
          return (
            <Empty title="No sessions yet">
              Start one with <code>terret run</code>, or with <code>PUT /v1/sessions/:id</code>.
            </Empty>
          );
        }}
      </Loaded>
      <nav class="row" aria-label="Pages">
        {after && <a href={sessionsLink({ status })}>← Newest</a>}
        {last && (
          <a class="push" href={sessionsLink({ status, after: last.id })}>
            Older →
          </a>
        )}
      </nav>
    </div>
  );
}

function Table({ sessions }: { sessions: Summary[] }): JSX.Element {
  return (
    <table class="sessions">
      <thead>
        <tr>
          <th>Session</th>
          <th class="state">Status</th>
          <th class="agent wide">Agent</th>
          <th class="number steps wide">Steps</th>
          <th class="number spent">Spend</th>
          <th class="number updated wide">Updated</th>
        </tr>
      </thead>
      <tbody>
        {sessions.map(({ id, prompt, status, harness, model, steps, spentUsd, budgetUsd, updatedAt }) => (
          <tr key={id}>
            <td>
              <a href={sessionLink(id)} data-item>
                {id}
              </a>
              <small>{prompt || 'No prompt yet'}</small>
            </td>
            <td>
              <StatusBadge status={status} />
            </td>
            <td class="wide">
              {harness ?? '—'}
              <small>{model}</small>
            </td>
            <td class="number wide">{steps}</td>
            <td class="number">
              {usd(spentUsd)}{' '}
              <span class="quiet wide">/ {budgetUsd === null ? 'no cap' : usd(budgetUsd)}</span>
              {budgetUsd !== null && <progress aria-label="Budget used" value={spentUsd} max={budgetUsd} />}
            </td>
            <td class="number quiet wide">
              <Ago time={updatedAt} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
