// Over a shared ride: who is there, what has happened to them, and how the line to the hub is.

import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { App } from '../app';
import type { Attendee } from '../generated/types/Attendee';
import type { Frame } from '../generated/types/Frame';
import type { Standing } from '../generated/types/Standing';
import type { Host } from '../host/host';
import { clock, distanceIn } from '../hud/format';
import { releaseFocus } from '../hud/hud';
import { Icon } from '../hud/icons';
import { useOne, useStore } from '../store';
import { fill, text } from '../text';
import { isUnsaved } from './class';
import { colorOf, type Doing, isWatching } from './protocol';
import { Watch } from './watch';

/** The roster shows so many until it is opened. */
const FEW = 4;
/** So many pieces of news show, each for so long, ms. */
const MOST_NEWS = 3;
const NEWS_STAY = 6000;

export function Company({ app, host }: { app: App; host: Host }) {
  const standing = useStore(host.standing);
  const name = host.plan.seat?.name;
  const news = useNews(standing, host);
  const unsaved = useStore(isUnsaved);
  return (
    <aside class="hud share-hud" onPointerUp={() => setTimeout(releaseFocus)}>
      {name === undefined ? (
        <Watch app={app} host={host} standing={standing} />
      ) : (
        <Roster app={app} host={host} name={name} roster={standing.roster} />
      )}
      <div class="share-news" role="status">
        <LineNote host={host} standing={standing} />
        {unsaved && standing.line === 'present' && <p class="share-warning">{text.share.line.unsaved}</p>}
        {news.map(({ id, sentence }) => (
          <p key={id}>{sentence}</p>
        ))}
      </div>
    </aside>
  );
}

function LineNote({ host, standing: { line, reason } }: { host: Host; standing: Standing }) {
  const words = text.share.line;
  if (line === 'present') return null;
  if (line === 'joining' || line === 'waiting') return <p>{words[line]}</p>;
  if (line === 'lost')
    return (
      <p class="share-warning">
        <Icon name="caution" />
        {isWatching(host) ? words.lost_watching : words.lost} {reason && `(${reason})`}
      </p>
    );
  return (
    <div class="share-refusal" role="alert">
      <b>{words.refused}:</b> {line === 'changed' ? words.changed : reason}.
      <footer>
        <button type="button" onClick={() => location.reload()}>
          {words.lobby}
        </button>
        {line === 'refused' && (
          <button type="button" onClick={() => host.tell({ type: 'again' })}>
            {words.again}
          </button>
        )}
      </footer>
    </div>
  );
}

function Roster({ app, host, name, roster }: { app: App; host: Host; name: string; roster: Attendee[] }) {
  const [isOpen, setOpen] = useState(false);
  const { units } = useStore(app.settings);
  // Twice a second is often enough for distances.
  useOne(app.frame, (frame) => Math.floor((frame?.tick ?? 0) / 500));
  const doing = useOne(app.frame, (frame) => frame && JSON.stringify(doingOf(name, frame, host)));
  useLayoutEffect(() => {
    if (doing) host.tell({ type: 'doing', doing: JSON.parse(doing) });
  }, [host, doing]);

  const frame = app.frame.value;
  if (!frame || frame.debrief || roster.length === 0) return null;
  const range = (it: Attendee) => {
    const [peer, [x, y]] = [frame.peers.find((peer) => peer.name === it.name), frame.camera.focus];
    return it.name === name ? -1 : peer ? Math.hypot(peer.origin[0] - x, peer.origin[1] - y) : Number.MAX_VALUE;
  };
  const rows = roster.map((it) => ({ ...it, range: range(it) })).sort((a, b) => a.range - b.range);
  const words = text.share.roster;
  const note = ({ status, range, vehicle }: (typeof rows)[number]) => {
    if (status !== 'present') return <em>{words[status]}</em>;
    return <small>{range < 0 ? words.you : range < Number.MAX_VALUE ? distanceIn(units, range) : vehicle}</small>;
  };
  const title = fill(words.title, { count: roster.filter((it) => it.status !== 'dropped').length });
  return (
    <section class="share-roster" aria-label={title}>
      <button type="button" aria-expanded={isOpen} disabled={rows.length <= FEW} onClick={() => setOpen(!isOpen)}>
        <Icon name="passenger" />
        {title}
        {rows.length > FEW && <Icon name={isOpen ? 'minus' : 'plus'} />}
      </button>
      <ul>
        {rows.slice(0, isOpen ? undefined : FEW).map((row) => (
          <li key={row.name} title={row.vehicle}>
            <i style={{ background: colorOf(row.name) }} />
            <bdi>{row.name}</bdi>
            {note(row)}
          </li>
        ))}
      </ul>
    </section>
  );
}

function doingOf(name: string, frame: Frame, { scene, plan }: Host): Doing {
  const { lesson, rewind } = frame;
  const states = {
    paused: frame.paused,
    debrief: frame.debrief,
    crashed: rewind?.phase === 'crashed',
    rewinding: rewind,
    choosing: frame.choice,
  };
  const state = Object.entries(states).find(([, holds]) => holds)?.[0] ?? lesson?.state ?? 'riding';
  const goal = lesson?.state === 'riding' ? lesson.goal : null;
  const away = lesson && scene.world !== plan.seat?.hub.world ? lesson.name : null;
  return { name, lesson: lesson?.title ?? null, goal, away, state };
}

/** Sentences on what has changed, each for a while. */
function useNews(standing: Standing, host: Host) {
  const [news, setNews] = useState<{ id: number; sentence: string }[]>([]);
  const last = useRef({ standing, count: 0 });
  useLayoutEffect(() => {
    const before = last.current.standing;
    last.current.standing = standing;
    const fresh = changes(before, standing, host).map((sentence) => ({ id: last.current.count++, sentence }));
    if (fresh.length === 0) return;
    setNews((old) => [...old, ...fresh].slice(-MOST_NEWS));
    setTimeout(() => setNews((all) => all.filter((it) => !fresh.includes(it))), NEWS_STAY);
  }, [standing]);
  return news;
}

function changes(before: Standing, now: Standing, { plan, scene }: Host): string[] {
  const words = text.share.news;
  if (now.log_ends !== null && before.log_ends === null)
    return [fill(text.share.line.log_full, { time: clock(now.log_ends / scene.tick_rate) })];
  if (now.line !== 'present') return [];
  if (before.line !== 'present') return before.line === 'lost' ? [words.reconnected] : [];
  const statusIn = ({ roster }: Standing, name: string) => roster.find((it) => it.name === name)?.status;
  const names = new Set([...before.roster, ...now.roster].map(({ name }) => name));
  return [...names].flatMap((name) => {
    const [was, is] = [statusIn(before, name), statusIn(now, name)];
    if (was === is || name === plan.seat?.name) return [];
    if (!is) return was === 'dropped' ? [] : fill(words.left, { name });
    if (is !== 'present') return fill(words[is], { name });
    return was === 'slow' ? [] : fill(was ? words.rejoined : words.joined, { name });
  });
}
