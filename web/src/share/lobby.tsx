// What a hub's link opens: who you are, and what you ride.

import { useLayoutEffect, useState } from 'preact/hooks';
import type { App } from '../app';
import type { Setup } from '../generated/types/Setup';
import { agent_setup } from '../generated/wasm/skidpad';
import type { Plan } from '../host/host';
import { Icon } from '../hud/icons';
import { problemFrom } from '../problem';
import { riders } from '../progress';
import { stalls } from '../ride/garage';
import { setLanguage } from '../ride/language';
import { useStore } from '../store';
import { fill, text } from '../text';
import { collectProgress, type Known, restore, whoIsThere } from './class';
import { INSTRUCTOR } from './instructor';
import { usePortraits } from './portraits';
import { colorOf, type HubLaunch, worldOf } from './protocol';

/** In characters, as the hub has it. */
const LONGEST_NAME = 40;
/** Between looks at who is there, ms. */
const PERIOD = 3000;
/** The instructor's camera needs a ride to belong to. Its vehicle is never seen. */
const WATCHER = 'quad';
/** These come first, after the hub's own choice. */
const FIRST = ['pedestrian', 'bicycle'];

const isSame = (a: string, b: string) => a.localeCompare(b, undefined, { sensitivity: 'accent' }) === 0;

/** `vehicle` is none for the hub's own choice, and `name` for the instructor. */
function seated({ files }: Plan, hub: HubLaunch, name?: string, vehicle?: string): Plan {
  const setup: Setup = JSON.parse(agent_setup(hub.setup, name ?? '', JSON.stringify({ vehicle, person: true })));
  const url = new URL(hub.path, location.href).href.replace(/^http/, 'ws');
  const [key] = crypto.getRandomValues(new Uint32Array(1));
  return { setup, files, seat: { hub, url, name, key, world: worldOf(setup) } };
}

export function Lobby({ app, plan }: { app: App; plan: Plan }) {
  const hub = plan.hub as HubLaunch;
  useState(() => setLanguage(hub.translation));
  useLayoutEffect(() => {
    if (INSTRUCTOR !== null) app.open(seated(plan, hub, undefined, WATCHER));
  }, []);
  return INSTRUCTOR === null ? <Form app={app} plan={plan} hub={hub} /> : null;
}

function Form({ app, plan, hub }: { app: App; plan: Plan; hub: HubLaunch }) {
  const { rider, all } = useStore(riders);
  const [typed, setTyped] = useState(rider.given_name.slice(0, LONGEST_NAME));
  /** Of a name that has ridden before: that rider's id, or '' for a namesake. */
  const [answer, setAnswer] = useState<string>();
  const [picked, setPicked] = useState<string>();
  const [state, setState] = useState<'joining' | 'unreachable'>();
  const { known, present } = useWhoIsThere();
  const words = text.share.lobby;

  const name = typed.replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ').trim();
  const isTaken = present.some((other) => isSame(other, name));
  const local = all.map(({ id, given_name, badges, last_ride }) => ({ id, name: given_name, badges, last_ride }));
  const everyone = [...known, ...local.filter(({ id }) => !known.some((it) => it.id === id))];
  const namesakes = name ? everyone.filter((it) => isSame(it.name, name)) : [];
  // Whoever rode last in this browser need not say so again.
  const isLast = name !== '' && isSame(rider.given_name, name);
  const id = answer ?? (isLast ? rider.id : namesakes.length === 0 ? '' : undefined);
  const asks = !isTaken && namesakes.some((it) => !isLast || it.id !== rider.id);
  const badges = id === '' && !rider.is_named ? rider.badges : (everyone.find((it) => it.id === id)?.badges ?? 0);

  const usual = hub.vehicles.find((it) => it.title === hub.usual.title);
  const rank = ({ name }: { name: string }) => (FIRST.includes(name) ? FIRST.indexOf(name) : FIRST.length);
  const others = stalls(hub.vehicles, hub.rewards, badges).filter((it) => it.name !== usual?.name);
  others.sort((a, b) => a.missing - b.missing || rank(a) - rank(b));
  const cards = [{ name: '', title: hub.usual.title, description: usual?.description ?? '', missing: 0 }, ...others];
  const chosen = cards.find((it) => it.name === picked && !it.missing) ?? cards[0];
  const portraits = usePortraits(app.manual ? [] : cards.map((it) => it.name), hub.usual.outline);

  const isReady = name !== '' && !isTaken && id !== undefined && state !== 'joining';
  const join = async (event: Event) => {
    event.preventDefault();
    if (!isReady) return;
    setState('joining');
    try {
      if (known.some((it) => it.id === id)) await restore(id);
    } catch {
      return setState('unreachable');
    }
    if (id) riders.choose(id);
    else if (rider.is_named) riders.add(name);
    else riders.rename(rider.id, name);
    if (hub.is_class) collectProgress();
    try {
      app.open(seated(plan, hub, name, chosen.name || undefined));
    } catch (error) {
      app.state.update({ lobby: undefined, problem: problemFrom(error, 'load') });
    }
  };
  const type = (value: string) => {
    setTyped(value);
    setAnswer(undefined);
  };
  const option = (value: string, label: string) => (
    <label key={value}>
      <input type="radio" name="rider" checked={id === value} onChange={() => setAnswer(value)} />
      {label}
    </label>
  );

  return (
    <form class="share-lobby" onSubmit={join} aria-label={words.title}>
      <div class="share-who">
        <small>{hub.title}</small>
        <h1>{words.title}</h1>
        <label class="share-name">
          {words.name}
          <input
            ref={focusOnce}
            value={typed}
            maxLength={LONGEST_NAME}
            autocomplete="off"
            spellcheck={false}
            onInput={(event) => type(event.currentTarget.value)}
          />
        </label>
        {asks ? (
          <fieldset class="share-known">
            <legend>{fill(words.known, { name })}</legend>
            {namesakes.map(({ id, badges, last_ride }) =>
              option(id, last_ride ? fill(words.known_rider, { badges, date: last_ride }) : words.known_new),
            )}
            {option('', fill(words.another, { name }))}
          </fieldset>
        ) : (
          <p role="status" class={isTaken ? 'share-wrong' : undefined}>
            {isTaken ? fill(words.taken, { name }) : hub.is_class ? words.name_class : words.name_use}
          </p>
        )}
        <p class="share-present">
          {present.length === 0 ? words.nobody : words.present}
          {present.map((other) => (
            <bdi key={other} style={{ background: colorOf(other) }}>
              {other}
            </bdi>
          ))}
        </p>
        {state === 'unreachable' && (
          <p role="alert" class="share-wrong">
            {words.unreachable}
          </p>
        )}
        <button type="submit" class="share-join" disabled={!isReady}>
          <Icon name="play" />
          {words.join}
        </button>
      </div>
      <fieldset class="share-garage">
        <legend>{words.vehicle}</legend>
        <div>
          {cards.map(({ name, title, missing }) => (
            <button
              key={name}
              type="button"
              disabled={missing > 0}
              aria-pressed={name === chosen.name}
              onClick={() => setPicked(name)}
            >
              <span>{portraits[name] && <img src={portraits[name]} alt="" />}</span>
              <b>
                {missing > 0 && <Icon name="lock" />}
                {title}
              </b>
              {missing > 0 && <small>{fill(text.page.menu.locked, { count: missing })}</small>}
            </button>
          ))}
        </div>
        <p>{chosen.description}</p>
      </fieldset>
    </form>
  );
}

function focusOnce(field: HTMLInputElement | null) {
  field?.focus();
}

function useWhoIsThere() {
  const [who, setWho] = useState<{ known: Known[]; present: string[] }>({ known: [], present: [] });
  useLayoutEffect(() => {
    const look = () => whoIsThere().then(setWho, () => {});
    const timer = setInterval(look, PERIOD);
    look();
    return () => clearInterval(timer);
  }, []);
  return who;
}
