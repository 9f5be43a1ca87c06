// The things on the map, and changes to them. Each change gives a new draft.

import type { Draft } from '../generated/types/Draft';
import type { Hazard } from '../generated/types/Hazard';
import type { Speed } from '../generated/types/Speed';
import type { SpeedUnit } from '../generated/types/SpeedUnit';
import { text } from '../text';

export type Point = [number, number];
export type Tool = 'select' | 'start' | 'checkpoint' | 'stop' | 'zone' | `prop:${string}`;

export interface Item {
  list: 'start' | 'goals' | 'hazards' | 'zones';
  index: number;
}

/** What can be dragged: an item, the tip of the start's arrow, or the end of a crossing. */
export interface Handle extends Item {
  part?: 'aim' | 'to';
}

export const START: Item = { list: 'start', index: 0 };
/** m, and s. */
const GOAL_RADIUS = 4;
const ZONE_RADIUS = 12;
export const STOP_TIME = 1;
/** How far to either side of the route a crossing reaches at least, m. */
const CROSSING_REACH = 8;
/** The props that can cross, and do unless told not to, and their speed in each unit. */
const CROSSERS = [
  { prop: /^moose/, mph: 5, kmh: 8 },
  { prop: /^car/, mph: 20, kmh: 32 },
];
/** A crossing is timed to meet a rider who comes at this speed, km/h. */
const RIDER_SPEED = 28;

export const isSame = (a: Item | undefined, b: Item | undefined) => a?.list === b?.list && a?.index === b?.index;

export const canCross = (prop: string) => CROSSERS.some((crosser) => crosser.prop.test(prop));

export function itemsOf(draft: Draft): Item[] {
  const listed = (['goals', 'zones', 'hazards'] as const).flatMap((list) =>
    draft[list].map((_, index) => ({ list, index })),
  );
  return draft.start ? [START, ...listed] : listed;
}

export function placeOf(draft: Draft, { list, index, part }: Handle): Point | undefined {
  if (part === 'to') return draft.hazards[index]?.crossing?.to;
  return (list === 'start' ? draft.start : draft[list][index])?.at;
}

/** From the start through every goal. */
export function routeOf({ start, goals }: Draft): Point[] {
  return [...(start ? [start] : []), ...goals].map(({ at }) => at);
}

export function place(before: Draft, tool: Tool, at: Point, unit: SpeedUnit): [Draft, Item] {
  const draft = structuredClone(before);
  const { goals, zones, hazards } = draft;
  let item = START;
  if (tool === 'start') {
    draft.start = { heading: 90, ...draft.start, at };
  } else if (tool === 'checkpoint' || tool === 'stop') {
    // A checkpoint goes before the stop that ends the lesson.
    item = { list: 'goals', index: goals.length - (tool === 'checkpoint' && goals.at(-1)?.stop ? 1 : 0) };
    goals.splice(item.index, 0, { at, radius: GOAL_RADIUS, stop: tool === 'stop' ? STOP_TIME : null, message: '' });
  } else if (tool === 'zone') {
    const limit: Speed = { amount: unit === 'mph' ? 10 : 15, unit };
    item = { list: 'zones', index: zones.length };
    zones.push({
      at,
      radius: ZONE_RADIUS,
      limit,
      warning: text.editor.blank.warning,
      message: text.editor.blank.too_fast,
    });
  } else {
    const prop = tool.slice('prop:'.length);
    const crosses = canCross(prop);
    const hazard = { prop, at, heading: bearing([0, 0], across(draft, at)), is_untouchable: crosses, crossing: null };
    item = { list: 'hazards', index: hazards.length };
    hazards.push(crosses ? withCrossing(draft, hazard, unit) : hazard);
  }
  return [aimed(before, draft), item];
}

export function move(before: Draft, { list, index, part }: Handle, to: Point): Draft {
  const draft = structuredClone(before);
  const thing = list === 'start' ? draft.start : draft[list][index];
  if (!thing) return before;
  if (part === 'aim') return { ...draft, start: { at: thing.at, heading: bearing(thing.at, to) } };
  if (part === undefined) thing.at = to;
  const hazard = list === 'hazards' ? draft.hazards[index] : undefined;
  if (hazard?.crossing) {
    if (part === 'to') hazard.crossing.to = to;
    hazard.heading = bearing(hazard.at, hazard.crossing.to);
  }
  return aimed(before, draft);
}

export function remove(draft: Draft, { list, index }: Item): Draft {
  if (list === 'start') return { ...draft, start: null };
  return aimed(draft, { ...draft, [list]: draft[list].toSpliced(index, 1) });
}

export function swapGoals(draft: Draft, a: number, b: number): Draft {
  return aimed(draft, { ...draft, goals: draft.goals.with(a, draft.goals[b]).with(b, draft.goals[a]) });
}

/** The hazard, set to cross the nearest leg of the route. */
export function withCrossing(draft: Draft, hazard: Hazard, unit: SpeedUnit): Hazard {
  const crosser = CROSSERS.find(({ prop }) => prop.test(hazard.prop)) ?? CROSSERS[0];
  const toRoute = across(draft, hazard.at);
  const gap = Math.hypot(...toRoute);
  // One that was put on the route itself steps back from it, to have somewhere to come from.
  const [back, on] = gap < CROSSING_REACH / 2 ? [gap - CROSSING_REACH, gap + CROSSING_REACH] : [0, 2 * gap];
  const along = (meters: number) => tidy(hazard.at.map((value, axis) => value + (toRoute[axis] * meters) / gap));
  const within = Math.max(CROSSING_REACH, Math.round(((on - back) / 2) * (RIDER_SPEED / crosser.kmh)));
  const crossing = { to: along(on), speed: { amount: crosser[unit], unit }, within };
  return { ...hazard, at: along(back), heading: bearing(along(back), crossing.to), crossing };
}

/** To a tenth of a meter. */
export function tidy([x, y]: number[]): Point {
  return [Math.round(x * 10) / 10, Math.round(y * 10) / 10];
}

/** The way from a point to the nearest leg of the route. It is never zero. */
function across(draft: Draft, [x, y]: Point): Point {
  const route = routeOf(draft);
  const ways = route.slice(1).map(([toX, toY], leg): Point => {
    const [fromX, fromY] = route[leg];
    const [dx, dy] = [toX - fromX, toY - fromY];
    const length = Math.hypot(dx, dy);
    if (length === 0) return [Infinity, 0];
    const share = Math.min(1, Math.max(0, ((x - fromX) * dx + (y - fromY) * dy) / length ** 2));
    const way: Point = [fromX + share * dx - x, fromY + share * dy - y];
    return Math.hypot(...way) > 0.1 ? way : [(-0.1 * dy) / length, (0.1 * dx) / length];
  });
  const nearest = ways.sort((a, b) => Math.hypot(...a) - Math.hypot(...b))[0];
  return nearest && Math.hypot(...nearest) < 5 * CROSSING_REACH ? nearest : [CROSSING_REACH, 0];
}

/** In whole degrees, counterclockwise from east. */
function bearing(from: Point, to: Point): number {
  return (Math.round((Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI) + 360) % 360;
}

/** The start keeps facing the first goal, until it is turned by hand. */
function aimed(before: Draft, draft: Draft): Draft {
  const aim = ({ start, goals }: Draft) => (start && goals[0] ? bearing(start.at, goals[0].at) : undefined);
  const [old, heading] = [aim(before), aim(draft)];
  if (!draft.start || heading === undefined || (old !== undefined && old !== before.start?.heading)) return draft;
  return { ...draft, start: { ...draft.start, heading } };
}
