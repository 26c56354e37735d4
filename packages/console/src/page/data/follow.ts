import { useEffect, useState } from 'preact/hooks';
import { useAccess } from './access.ts';
import { messageOf } from './format.ts';
import { Timeline } from './timeline.ts';

const drawEveryMs = 100;
/** More records than this between two draws are a backlog, whose middle is not worth drawing. */
const backlog = 50;
const retryMs = { first: 500, most: 8000 };

/**
 * Follows a session's events from its first, and after any break continues from the last record.
 * A hidden tab lets go of its stream, because a browser allows only six connections to one server.
 */
export function useTimeline(id: string): { timeline: Timeline; problem: string | undefined } {
  const { api } = useAccess();
  const [timeline] = useState(() => new Timeline());
  const [problem, setProblem] = useState<string>();
  const [, setDrawn] = useState(0);

  useEffect(() => {
    let stream = new AbortController();
    let drawing: ReturnType<typeof setTimeout> | undefined;
    let checked = 0;
    function draw(): void {
      const behind = timeline.seq - checked > backlog;
      checked = timeline.seq;
      drawing = behind ? setTimeout(draw, drawEveryMs) : undefined;
      if (!behind) setDrawn((count) => count + 1);
    }
    async function follow(signal: AbortSignal): Promise<void> {
      for (let wait = retryMs.first; !signal.aborted; wait = Math.min(wait * 2, retryMs.most)) {
        try {
          const events = await api.events(id, timeline.seq, signal);
          setProblem(undefined);
          // Live text is not replayed, so what came before a break would have a gap after it.
          timeline.live = '';
          const reader = events.getReader();
          for (let next = await reader.read(); !next.done; next = await reader.read()) {
            timeline.add(next.value);
            wait = retryMs.first;
            drawing ??= setTimeout(draw, drawEveryMs);
          }
        } catch (error) {
          if (!signal.aborted) setProblem(messageOf(error));
        }
        await new Promise((resolve) => setTimeout(resolve, wait));
      }
    }
    function restart(): void {
      stream.abort();
      stream = new AbortController();
      if (!document.hidden) void follow(stream.signal);
    }
    restart();
    document.addEventListener('visibilitychange', restart);
    return () => {
      document.removeEventListener('visibilitychange', restart);
      stream.abort();
      clearTimeout(drawing);
    };
  }, [api, id, timeline]);

  return { timeline, problem };
}
