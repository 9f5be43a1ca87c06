// The instructor's view of a class: everyone and what they are doing, with the camera on any one of them.

import { useLayoutEffect, useState } from 'preact/hooks';
import type { App } from '../app';
import type { Standing } from '../generated/types/Standing';
import type { Host } from '../host/host';
import { speedIn } from '../hud/format';
import { Icon } from '../hud/icons';
import { LinkBox } from '../instructor/link-box';
import { Minimap } from '../map';
import { useStore } from '../store';
import { fill, lookUp, text } from '../text';
import { useClass } from './class';
import { colorOf } from './protocol';

export function Watch({ app, host, standing }: { app: App; host: Host; standing: Standing }) {
  const overview = useClass();
  const [picked, pick] = useState(app.latest()?.watched);
  const words = text.share.watch;
  const there = standing.roster.filter((it) => it.status !== 'dropped');
  const watched = (there.find((it) => it.name === picked) ?? there.at(0))?.name;
  useLayoutEffect(() => {
    if (watched === undefined) return;
    // Whoever comes next must not take the camera.
    pick(watched);
    host.tell({ type: 'watch', name: watched });
  }, [host, watched]);
  const doingOf = (name: string) => overview?.doings.find((it) => it.name === name);
  const away = doingOf(watched ?? '')?.away;
  useLayoutEffect(() => host.send(away ? { type: 'start_lesson', name: away } : { type: 'leave' }), [host, away]);

  return (
    <>
      <section class="share-class" aria-label={words.title}>
        <header>
          <h1>{words.title}</h1>
          <small>{fill(text.share.roster.title, { count: there.length })}</small>
          {host.plan.seat?.hub.is_class && (
            <a href="#instructor">
              <Icon name="roster" />
              {words.table}
            </a>
          )}
        </header>
        {overview?.trouble && standing.line !== 'lost' && <p role="alert">{overview.trouble}</p>}
        {standing.roster.length === 0 && standing.line === 'present' && <p>{words.nobody}</p>}
        <ul aria-label={words.pick}>
          {standing.roster.map(({ name, vehicle, status }) => {
            const doing = doingOf(name);
            const state = status === 'present' ? lookUp(words.states, doing?.state ?? '') : text.share.roster[status];
            return (
              <li key={name}>
                <button
                  type="button"
                  aria-pressed={name === watched}
                  disabled={status === 'dropped'}
                  onClick={() => pick(name)}
                >
                  <i style={{ background: colorOf(name) }} />
                  <bdi>{name}</bdi>
                  {state && <em class={doing?.state === 'passed' ? 'share-good' : undefined}>{state}</em>}
                  <small>{doing ? `${vehicle} · ${doing.lesson ?? words.free}` : vehicle}</small>
                </button>
              </li>
            );
          })}
        </ul>
        <LinkBox label={words.link} fragment="" outer={host.plan.seat?.hub.link} />
      </section>
      {watched !== undefined && <Watched app={app} name={watched} goal={doingOf(watched)?.goal} />}
    </>
  );
}

function Watched({ app, name, goal }: { app: App; name: string; goal?: string | null }) {
  const frame = useStore(app.frame);
  const { units } = useStore(app.settings);
  const words = text.share.watch;
  if (!frame) return null;
  const isSeen = frame.peers.some((peer) => peer.name === name);
  return (
    <>
      <div class="map-box share-map">
        <Minimap source={app.view?.stage.mapSource} frame={frame} />
      </div>
      <div class="share-watched">
        <p>
          <b>{fill(words.watching, { name })}</b>
          <small>{goal}</small>
        </p>
        {isSeen && (
          <output>
            {speedIn(units, frame.phone.speed)} <small>{text.page.phone.speed[units]}</small>
          </output>
        )}
        <button type="button" onClick={() => app.act('camera')}>
          <Icon name="camera" />
          {words.camera}
        </button>
      </div>
    </>
  );
}
