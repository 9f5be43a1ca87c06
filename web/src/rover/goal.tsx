// How the rover's goal is going, and the fields that give it one.

import { useState } from 'preact/hooks';
import type { MonitorFrame } from '../generated/types/MonitorFrame';
import type { RoverGoal } from '../generated/types/RoverGoal';
import { focusView } from '../hud/dialog';
import { Icon } from '../hud/icons';
import { fill, text } from '../text';
import { compass, fixed, fromCompass } from './figures';

const KINDS = ['heading', 'waypoint'] as const;
const ICONS = { driving: 'pin', turning: 'restart', reached: 'check', unreachable: 'caution' } as const;
/** What the fields first offer: a waypoint this far ahead, m, and no more than this speed, m/s. */
const [AHEAD, GENTLE] = [10, 1];

interface Props {
  monitor: MonitorFrame;
  send(goal: RoverGoal | null): void;
}

export function GoalBox({ monitor, send }: Props) {
  const [opened, setOpened] = useState<MonitorFrame>();
  const words = text.rover.goal;
  const { goal, goal_state } = monitor;
  const isUnderWay = goal && (goal_state === 'driving' || goal_state === 'turning');
  const give = (goal: RoverGoal) => {
    send(goal);
    setOpened(undefined);
    focusView();
  };
  return (
    <>
      {opened && <Fields monitor={opened} send={give} />}
      <div class={`rover-goal ${goal ? goal_state : ''}`}>
        {goal && <Icon name={ICONS[goal_state]} />}
        <span role="status">{describe(monitor)}</span>
        {isUnderWay && (
          <button type="button" onClick={() => send(null)}>
            {words.stop}
          </button>
        )}
        <button type="button" aria-expanded={Boolean(opened)} onClick={() => setOpened(opened ? undefined : monitor)}>
          {words.label}
        </button>
      </div>
    </>
  );
}

function describe({ goal, goal_state, position: [x, y] }: MonitorFrame): string {
  const words = text.rover.goal;
  if (!goal) return words.none;
  if (goal_state !== 'driving') return words[goal_state];
  if (!goal.waypoint) return fill(words.on_heading, { heading: compass(goal.heading ?? 0) });
  return fill(words.to_waypoint, { distance: Math.round(Math.hypot(goal.waypoint[0] - x, goal.waypoint[1] - y)) });
}

/** `monitor` is as it was when they were opened, so that what is typed stays. */
function Fields({ monitor, send }: { monitor: MonitorFrame; send(goal: RoverGoal): void }) {
  const [kind, setKind] = useState<(typeof KINDS)[number]>('heading');
  const words = text.rover.goal;
  const { position, heading, top_speed } = monitor;
  const field = (name: 'east' | 'north' | 'compass' | 'speed', value: number, most: number) => (
    <label key={name}>
      {words[name]}
      <input name={name} type="number" step="any" min={-most} max={most} required defaultValue={String(value)} />
    </label>
  );
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const data = new FormData(event.target as HTMLFormElement);
    const [east, north, angle, speed] = ['east', 'north', 'compass', 'speed'].map((name) => Number(data.get(name)));
    const isWaypoint = kind === 'waypoint';
    send({ waypoint: isWaypoint ? [east, north] : null, heading: isWaypoint ? null : fromCompass(angle), speed });
  };
  // What is typed here must not drive, and a click must leave the focus here.
  const keep = (event: Event) => event.target instanceof HTMLInputElement && event.stopPropagation();
  return (
    <form class="rover-fields" aria-label={words.set} onSubmit={submit} onKeyDown={keep} onPointerUp={keep}>
      <div>
        {KINDS.map((it) => (
          <button key={it} type="button" aria-pressed={it === kind} onClick={() => setKind(it)}>
            {words[it]}
          </button>
        ))}
        <button type="submit">{words.go}</button>
      </div>
      <div>
        {kind === 'heading' && field('compass', compass(heading), 360)}
        {kind === 'waypoint' && field('east', Math.round(position[0] + AHEAD * Math.cos(heading)), 1e7)}
        {kind === 'waypoint' && field('north', Math.round(position[1] + AHEAD * Math.sin(heading)), 1e7)}
        {field(
          'speed',
          Number(fixed(Math.min(GENTLE, 0.95 * top_speed, monitor.pace), 2)),
          Number(top_speed.toFixed(2)),
        )}
      </div>
    </form>
  );
}
