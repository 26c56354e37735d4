import { reportSpend } from '@terret/kernel';
import { readResult, readSpendQuery } from '@terret/kernel/internal';
import {
  Approval,
  buildReceipt,
  SignedReceipt,
  Summary,
  signReceipt,
  TerretError,
  validate,
} from '@terret/protocol';
import type { Runner } from '@terret/runner';
import Type from 'typebox';
import { assertVisible } from '../access/callers.ts';
import { mayUse } from '../access/profiles.ts';
import { asJson, asPatch, streamDiff } from './patch.ts';
import { type Route, route } from './route.ts';
import * as schemas from './schemas.ts';
import type { Streams } from './streams.ts';

const get = (name: string, path: string, summary: string) =>
  ({ name, method: 'get', path: `/v1${path}`, summary, scope: 'read' }) as const;
const numberOf = (digits: string | undefined): number | undefined => (digits ? Number(digits) : undefined);

/** The profiles that a list or a report covers: the caller's, narrowed to the one that it asks for. */
const profilesFor = (caller: schemas.Identity, asked: string | undefined): string[] | undefined =>
  asked === undefined ? caller.profiles : [asked].filter((name) => mayUse(caller, name));

export function readingRoutes(runner: Runner, streams: Streams, signingKey: string | undefined): Route[] {
  const { store } = runner;
  return [
    route(
      {
        ...get('list', '/sessions', 'List sessions, newest first'),
        query: schemas.ListQuery,
        answer: Type.Array(Summary),
      },
      async ({ c, query, caller }) => {
        const { q: search, profile, pr, ...filter } = query;
        const limit = numberOf(query.limit) ?? 100;
        if (query.after !== undefined) await assertVisible(store, caller, query.after);
        const [profiles, hasPullRequest] = [profilesFor(caller, profile), pr && pr === 'true'];
        const page = await runner.list({ ...filter, search, profiles, hasPullRequest, limit });
        const after = page[limit - 1]?.id;
        if (after)
          c.header('link', `<${c.req.path}?${new URLSearchParams({ ...query, after })}>; rel="next"`);
        return c.json(page);
      },
    ),
    route({ ...get('show', '/sessions/:id', 'Show a session'), answer: Summary }, async ({ c, id }) =>
      c.json(await runner.show(id)),
    ),
    route(
      {
        ...get('events', '/sessions/:id/events', 'Follow a session: each event is a SessionEvent'),
        query: schemas.EventsQuery,
        answer: 'text/event-stream',
      },
      async ({ c, id, query }) => {
        const after = c.req.header('last-event-id') || query.after || '0';
        validate(schemas.EventsQuery.properties.after, after, 'Last-Event-ID');
        const { createdAt } = await runner.show(id);
        if (query.createdAt && query.createdAt !== createdAt)
          throw new TerretError(
            'conflict',
            `Session ${id} was removed, and another has its id. Read that from its start.`,
          );
        c.header('terret-created-at', createdAt);
        return streams.events(c, id, { after: Number(after), forever: query.follow === 'true' });
      },
    ),
    route(
      {
        ...get('stream', '/sessions/:id/stream', 'Follow a turn as an AI SDK UI message stream'),
        query: schemas.TurnQuery,
        answer: 'text/event-stream',
      },
      async ({ c, id, query }) => {
        const { turns } = await runner.show(id);
        const turn = numberOf(query.turn) ?? turns;
        if (turn < 1 || turn > turns)
          throw new TerretError('not_found', `Session ${id} has no turn ${turn}.`);
        return streams.uiMessage(c, id, turn);
      },
    ),
    route(
      {
        ...get('result', '/sessions/:id/results/:seq', "Get all of a call's result, by its record's number"),
        answer: schemas.WholeResult,
      },
      async ({ c, id }) => {
        const seq = validate(schemas.Digits, c.req.param('seq'), "The record's number");
        return c.json(await readResult(store, id, Number(seq)));
      },
    ),
    route(
      {
        ...get('diff', '/sessions/:id/diff', "Show a session's changes, or one step's"),
        query: schemas.StepQuery,
        answer: schemas.Diff,
      },
      async ({ c, id, query }) => {
        const body = await streamDiff(
          runner,
          { id, step: numberOf(query.step), signal: c.req.raw.signal },
          asJson,
        );
        return c.body(body, 200, { 'content-type': 'application/json' });
      },
    ),
    route(
      {
        ...get('patch', '/sessions/:id/patch', 'Get the changes for git apply'),
        query: schemas.StepQuery,
        answer: 'text/x-diff',
      },
      async ({ c, id, query }) => {
        const body = await streamDiff(
          runner,
          { id, step: numberOf(query.step), signal: c.req.raw.signal },
          asPatch,
        );
        return c.body(body, 200, { 'content-type': 'text/x-diff' });
      },
    ),
    route(
      { ...get('receipt', '/sessions/:id/receipt', 'Get a signed receipt'), answer: SignedReceipt },
      async ({ c, id }) => {
        if (!signingKey)
          throw new TerretError('capability_unsupported', 'This server was given no signing key.');
        return c.json(signReceipt(buildReceipt(await store.read(id)), signingKey));
      },
    ),
    route(
      {
        ...get('approvals', '/approvals', 'List open approvals and questions'),
        answer: Type.Array(Approval),
      },
      async ({ c, caller }) => c.json(await runner.approvals({ profiles: caller.profiles })),
    ),
    route(
      {
        ...get('spend', '/spend', 'Report spend'),
        query: schemas.SpendQuery,
        answer: Type.Array(schemas.SpendRow),
      },
      async ({ c, query, caller }) =>
        c.json(
          await reportSpend(store, {
            ...readSpendQuery(query),
            profiles: profilesFor(caller, query.profile),
          }),
        ),
    ),
    route(
      { ...get('me', '/me', "Tell the caller's name, scopes and profiles"), answer: schemas.Identity },
      async ({ c, caller }) => c.json(caller),
    ),
  ];
}
