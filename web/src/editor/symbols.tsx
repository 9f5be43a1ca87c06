// The sign for each kind of item, about the origin and 26 pixels across: on the map, in the tools and in the list.

import type { Draft } from '../generated/types/Draft';
import type { Entry } from '../generated/types/Entry';
import type { Item, Tool } from './items';

const CAR = 'M-9 4V0l3-1 2.5-4h6L6-1l3 1v4H7a2 2 0 0 1-4 0h-6a2 2 0 0 1-4 0z';
const RAMP = 'M-9 5 8-5V5z';
const CRATE = 'M-6-6H6V6H-6z';
/** By the start of a prop's name: the color and the outline. The tools are in this order. */
const PROPS: [string, string, string][] = [
  ['cone', '#e0621c', 'M-1.5-8h3L5 4h2.5v2.5h-15V4H-5z'],
  ['hay-bale', '#bf9022', 'M-8-5h3.5V5H-8zM-3.3-5h6.6V5h-6.6zM4.5-5H8V5H4.5z'],
  ['log', '#7a5233', 'M-9-3.5H4a5 5 0 0 0 0 7H-9zM6.3-3a3 3 0 1 0 .01 0z'],
  ['boulder', '#6f6c68', 'M-8 5-6-2-1-7 5-5 8 1 6 6z'],
  [
    'moose',
    '#5a3d28',
    'M-2-2h4l3 2-2.4 1L2 4q2 4-2 4t-2-4l-.6-3L-5 0zM-1-2Q-9-1-9-6l2 1 .5-3 2 3 1.5-3zM1-2Q9-1 9-6L7-5l-.5-3-2 3L3-8z',
  ],
  ['car', '#35608f', CAR],
  ['pickup', '#35608f', 'M-9 4V-1H0v-5h4l2.5 5H9v5H7a2 2 0 0 1-4 0h-6a2 2 0 0 1-4 0z'],
  ['cabin', '#8c4a32', 'M0-8 9 0H6v7H-6V0h-3z'],
  ['ramp', '#6f6c68', RAMP],
  ['jump-ramp', '#a9783c', RAMP],
];

const rowOf = (tool: Tool) => PROPS.findIndex(([name]) => tool.startsWith(`prop:${name}`));

/** A tool for each prop; those with no sign of their own come last. */
export function propTools(props: Entry[]): Tool[] {
  const rank = (tool: Tool) => (rowOf(tool) < 0 ? PROPS.length : rowOf(tool));
  return props.map(({ name }): Tool => `prop:${name}`).sort((a, b) => rank(a) - rank(b));
}

export interface SignProps {
  tool: Tool;
  /** A goal's number, or a zone's limit. */
  label?: string | number;
  /** Of the start's arrow, degrees counterclockwise from east. */
  heading?: number;
}

export function signOf(draft: Draft, { list, index }: Item): SignProps {
  if (list === 'start') return { tool: 'start', heading: draft.start?.heading };
  if (list === 'goals') return { tool: draft.goals[index].stop ? 'stop' : 'checkpoint', label: index + 1 };
  if (list === 'zones') return { tool: 'zone', label: Math.round(draft.zones[index].limit.amount) };
  return { tool: `prop:${draft.hazards[index].prop}` };
}

export function Sign({ tool, label, heading = 90 }: SignProps) {
  if (tool === 'select') return <path class="sign-pointer" d="M-5-10 8 2 2 2.5 5 9 2 10.5-1 4-5 8z" />;
  if (tool.startsWith('prop:')) {
    const [, color, outline] = PROPS[rowOf(tool)] ?? ['', '#6f6c68', CRATE];
    return (
      <g class="sign-prop">
        <rect x="-11.5" y="-11.5" width="23" height="23" rx="6" />
        <path d={outline} fill={color} />
      </g>
    );
  }
  return (
    <g class={`sign-${tool}`}>
      {tool === 'stop' ? <path d="M-5-12H5l7 7V5l-7 7H-5l-7-7V-5z" /> : <circle r="11.5" />}
      {tool === 'start' && <path d="M8 0-5 6-2.5 0-5-6z" transform={`rotate(${-heading})`} />}
      <text y="4">{label}</text>
    </g>
  );
}

export function SignIcon(sign: SignProps) {
  return (
    <svg class="sign" viewBox="-13 -13 26 26" aria-hidden="true">
      <Sign {...sign} />
    </svg>
  );
}
