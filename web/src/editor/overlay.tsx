// The lesson, drawn over the map.

import type { ComponentChildren } from 'preact';
import type { Draft } from '../generated/types/Draft';
import { type Handle, type Item, isSame, itemsOf, type Point, placeOf, routeOf, START } from './items';
import { Sign, signOf } from './symbols';
import type { Viewport } from './viewport';

/** The length of the start's arrow, px. */
const AIM = 44;

export function Overlay({ draft, selected, view }: { draft: Draft; selected?: Item; view: Viewport }) {
  const line = (points: Point[]) => points.map((point) => view.toScreen(point)).join(' ');
  const circle = (kind: string, at: Point, meters: number) => {
    const [cx, cy] = view.toScreen(at);
    return <circle class={kind} cx={cx} cy={cy} r={meters / view.scale} />;
  };
  const grip = (handle: Handle, at: Point, children: ComponentChildren) => (
    <g data-handle={JSON.stringify(handle)} transform={`translate(${view.toScreen(at)})`}>
      <circle class={!handle.part && isSame(handle, selected) ? 'halo' : 'reach'} r={handle.part ? 12 : 17} />
      {children}
    </g>
  );
  const arrow = (handle: Handle, from: Point, to: Point, heading: number) => (
    <g class="way">
      <polyline points={line([from, to])} />
      {grip(handle, to, <path d="M9 0-7 8-4 0-7-8z" transform={`rotate(${-heading})`} />)}
    </g>
  );
  const aim = ({ at, heading }: NonNullable<Draft['start']>) => {
    const [angle, meters] = [(heading * Math.PI) / 180, AIM * view.scale];
    return arrow(
      { ...START, part: 'aim' },
      at,
      [at[0] + meters * Math.cos(angle), at[1] + meters * Math.sin(angle)],
      heading,
    );
  };
  const chosen = selected?.list === 'hazards' ? draft.hazards[selected.index] : undefined;
  const way = chosen?.crossing;

  return (
    <svg class="map-overlay" aria-hidden="true">
      {draft.zones.map(({ at, radius }) => circle('zone', at, radius))}
      {draft.goals.map(({ at, radius }) => circle('goal', at, radius))}
      {way && circle('trigger', [(chosen.at[0] + way.to[0]) / 2, (chosen.at[1] + way.to[1]) / 2], way.within)}
      <polyline class="route-casing" points={line(routeOf(draft))} />
      <polyline class="route" points={line(routeOf(draft))} />
      {draft.hazards.map(
        ({ at, crossing, heading }, index) =>
          crossing && arrow({ list: 'hazards', index, part: 'to' }, at, crossing.to, heading),
      )}
      {draft.start && isSame(selected, START) && aim(draft.start)}
      {itemsOf(draft)
        .reverse()
        .map((item) => grip(item, placeOf(draft, item) as Point, <Sign {...signOf(draft, item)} />))}
      <path class="crosshair" d="M-14 0h9M5 0h9M0-14v9M0 5v9" transform={`translate(${view.middle})`} />
    </svg>
  );
}
