import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { isNotable } from '../data/entries.ts';
import { plural } from '../data/format.ts';
import type { Timeline } from '../data/timeline.ts';
import { Empty, Loading } from '../ui/parts.tsx';
import { Row } from './rows.tsx';

/** Rows are drawn this many at a time, from the end, so the page's size does not follow the log's. */
const batch = 150;

/** The timeline. It follows the end until the reader scrolls away, and from then on nothing moves. */
export function Feed(props: {
  session: string;
  timeline: Timeline;
  notableOnly: boolean;
  onFork: ((step: number) => void) | undefined;
  children: ComponentChildren;
}): JSX.Element {
  const { session, timeline, notableOnly, onFork } = props;
  const pane = useRef<HTMLDivElement>(null);
  const lastTop = useRef(0);
  /** The distance from the end to keep while rows are added above. */
  const keep = useRef<number | undefined>(undefined);
  /** The first row drawn while the reader is away from the end. */
  const [pinned, setPinned] = useState<number>();
  const entries = notableOnly ? timeline.entries.filter(isNotable) : timeline.entries;
  const first = pinned ?? Math.max(0, entries.length - batch);

  useLayoutEffect(() => {
    if (!pane.current || (pinned !== undefined && keep.current === undefined)) return;
    pane.current.scrollTop = pane.current.scrollHeight - (keep.current ?? 0);
    keep.current = undefined;
    lastTop.current = pane.current.scrollTop;
  });

  function showEarlier(): void {
    if (pane.current) keep.current = pane.current.scrollHeight - pane.current.scrollTop;
    setPinned(Math.max(0, first - batch));
  }

  function onScroll(): void {
    if (!pane.current) return;
    const { scrollTop, scrollHeight, clientHeight } = pane.current;
    if (scrollHeight - scrollTop - clientHeight < 8) setPinned(undefined);
    else if (scrollTop < lastTop.current) setPinned(first);
    lastTop.current = scrollTop;
  }

  /** Opening a row stops the following, or the row would slide away from under the pointer. */
  function onToggle({ target }: Event): void {
    const overflows = pane.current && pane.current.scrollHeight > pane.current.clientHeight;
    if (overflows && target instanceof HTMLDetailsElement && target.open) setPinned(first);
  }

  return (
    <div class="feed">
      <div class="pane" ref={pane} onScroll={onScroll} onToggleCapture={onToggle}>
        {first > 0 && (
          <button type="button" class="earlier" onClick={showEarlier}>
            Show earlier ({plural(first, 'more row')})
          </button>
        )}
        {timeline.seq === 0 && <Loading />}
        {timeline.seq > 0 && entries.length === 0 && <Empty title="Nothing has happened yet" />}
        <ol aria-label="Timeline">
          {entries.slice(first).map((entry) => (
            <Row key={entry.seq} entry={entry} session={session} onFork={onFork} />
          ))}
          {timeline.live && (
            <li class="entry step live">
              <span />
              <div class="body">
                <p class="prose streaming">{timeline.live}</p>
              </div>
            </li>
          )}
        </ol>
        {props.children}
      </div>
      {pinned !== undefined && (
        <button type="button" class="latest" onClick={() => setPinned(undefined)}>
          ↓ Latest
        </button>
      )}
    </div>
  );
}
