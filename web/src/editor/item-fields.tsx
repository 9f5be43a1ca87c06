// The settings of the selected item.

import type { Hazard } from '../generated/types/Hazard';
import type { Speed } from '../generated/types/Speed';
import { Icon } from '../hud/icons';
import { fill, text } from '../text';
import { CheckField, MessageField, NumberField } from './fields';
import { canCross, type Handle, type Item, type Point, placeOf, STOP_TIME, swapGoals, withCrossing } from './items';
import type { Session } from './session';

/** m. */
const RADII = [1, 200];
const FARTHEST = 1e6;

type Change<T> = (change: Partial<T>, gesture?: unknown) => void;

export function ItemFields({ session, item }: { session: Session; item: Item }) {
  const { draft } = session.value;
  const { list, index } = item;
  const words = text.editor.fields;
  const change: Change<object> = (change, gesture) => {
    const merged = (thing: object, at: number) => (at === index ? { ...thing, ...change } : thing);
    session.edit(
      { ...draft, [list]: list === 'start' ? { ...draft.start, ...change } : draft[list].map(merged) },
      gesture,
    );
  };
  const reorder = (to: number, icon: 'up' | 'down', label: string) => {
    const isPossible = to in draft.goals;
    const swap = () => {
      session.edit(swapGoals(draft, index, to));
      session.update({ selected: { list, index: to } });
    };
    // Not `disabled`, which would drop the keyboard's focus when the goal reaches an end.
    return (
      <button type="button" aria-disabled={!isPossible} onClick={() => isPossible && swap()}>
        <Icon name={icon} />
        {label}
      </button>
    );
  };
  const [goal, zone] = [list === 'goals' && draft.goals[index], list === 'zones' && draft.zones[index]];
  const round = goal || zone;

  return (
    <div class="fields">
      <PlaceFields session={session} handle={item} labels={[words.east, words.north]} />
      {list === 'start' && draft.start && <Facing heading={draft.start.heading} change={change} />}
      {round && (
        <NumberField
          label={words.radius}
          value={round.radius}
          range={RADII}
          onChange={(radius, by) => change({ radius }, by)}
        />
      )}
      {goal && (
        <>
          <CheckField
            label={words.stop}
            value={goal.stop !== null}
            onChange={(on) => change({ stop: on ? STOP_TIME : null })}
          />
          <MessageField
            label={words.reached}
            value={goal.message}
            onChange={(message, by) => change({ message }, by)}
          />
        </>
      )}
      {zone && (
        <>
          <SpeedField label={words.limit} speed={zone.limit} onChange={(limit, by) => change({ limit }, by)} />
          <MessageField
            label={words.warning}
            value={zone.warning}
            onChange={(warning, by) => change({ warning }, by)}
          />
          <MessageField
            label={words.too_fast}
            value={zone.message}
            onChange={(message, by) => change({ message }, by)}
          />
        </>
      )}
      {list === 'hazards' && <HazardFields session={session} item={item} change={change} />}
      <div class="wide buttons">
        {goal && reorder(index - 1, 'up', words.earlier)}
        {goal && reorder(index + 1, 'down', words.later)}
        <button type="button" onClick={() => session.removeSelected()}>
          <Icon name="cross" />
          {words.delete}
        </button>
      </div>
    </div>
  );
}

function HazardFields({ session, item, change }: { session: Session; item: Item; change: Change<Hazard> }) {
  const { draft } = session.value;
  const hazard = draft.hazards[item.index];
  const { crossing } = hazard;
  const words = text.editor.fields;
  const cross = (on: boolean) => change(on ? withCrossing(draft, hazard, session.unit) : { crossing: null });
  return (
    <>
      {!crossing && <Facing heading={hazard.heading} change={change} />}
      <CheckField
        label={words.untouchable}
        value={hazard.is_untouchable}
        onChange={(is_untouchable) => change({ is_untouchable })}
      />
      {(crossing || canCross(hazard.prop)) && (
        <CheckField label={words.crosses} value={crossing !== null} onChange={cross} />
      )}
      {crossing && (
        <>
          <PlaceFields session={session} handle={{ ...item, part: 'to' }} labels={[words.to_east, words.to_north]} />
          <SpeedField
            label={words.speed}
            speed={crossing.speed}
            onChange={(speed, by) => change({ crossing: { ...crossing, speed } }, by)}
          />
          <NumberField
            label={words.within}
            value={crossing.within}
            range={RADII}
            onChange={(within, by) => change({ crossing: { ...crossing, within } }, by)}
          />
        </>
      )}
    </>
  );
}

function PlaceFields({ session, handle, labels }: { session: Session; handle: Handle; labels: string[] }) {
  const at = placeOf(session.value.draft, handle) as Point;
  return labels.map((label, axis) => (
    <NumberField
      key={label}
      label={label}
      value={at[axis]}
      range={[-FARTHEST, FARTHEST]}
      onChange={(value, by) => session.move(handle, at.with(axis, value) as Point, by)}
    />
  ));
}

/** As a compass has it, clockwise from north. The same sum converts both ways. */
function Facing({ heading, change }: { heading: number; change: Change<{ heading: number }> }) {
  const convert = (degrees: number) => (Math.round((((90 - degrees) % 360) + 360) * 10) % 3600) / 10;
  return (
    <NumberField
      label={text.editor.fields.facing}
      value={convert(heading)}
      range={[0, 360]}
      onChange={(facing, by) => change({ heading: convert(facing) }, by)}
    />
  );
}

function SpeedField({
  label,
  speed,
  onChange,
}: {
  label: string;
  speed: Speed;
  onChange(speed: Speed, gesture: unknown): void;
}) {
  const unit = text.page.phone.speed[speed.unit];
  return (
    <NumberField
      label={fill(label, { unit })}
      value={speed.amount}
      range={[1, 120]}
      onChange={(amount, by) => onChange({ ...speed, amount }, by)}
    />
  );
}
