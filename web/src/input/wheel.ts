// Wheels, pedals, shifters and handlebars. A rig reads its own; without one the browser does. The rules are the simulator's.

import type { Command } from '../generated/types/Command';
import type { Device } from '../generated/types/Device';
import type { Mapping } from '../generated/types/Mapping';
import type { Reading } from '../generated/types/Reading';
import type { RigStatus } from '../generated/types/RigStatus';
import { Mapper } from '../generated/wasm/skidpad';
import type { RigLine } from '../host/rig-line';
import { Store } from '../store';
import { loadRecord, saveRecord } from '../stored';
import type { Action, MenuMove } from './bindings';
import type { DeviceListener } from './device';
import { connected } from './gamepad';

export type WheelState = Pick<RigStatus, 'devices' | 'mapping' | 'levers' | 'missing'>;

const KEY = 'skidpad.wheel';
const VERSION = 1;
export const UNMAPPED: Mapping = { range: 5 * Math.PI, buttons: {} };

/** So that a dialog can be answered without leaving the seat. */
const MOVES: Record<string, MenuMove> = {
  menu: 'close',
  shift_up: 'down',
  shift_down: 'up',
  dialog_next: 'down',
  dialog_previous: 'up',
  dialog_select: 'accept',
  camera: 'accept',
};

interface Listener extends Pick<DeviceListener, 'mode' | 'pressed' | 'moved'> {
  send(command: Command): void;
  padLost(): void;
}

export class Wheel extends Store<WheelState> {
  /** A joystick that is no gamepad is plugged in, and nothing is mapped yet but the steering, which a rig guesses. */
  readonly isNew = new Store(false);
  isRewinding = false;
  /** What a person is doing on the wheel's page. Their devices then work nothing else. */
  setUp?: 'looking' | 'calibrating';
  private rig?: RigLine;
  private mapper?: Mapper;
  private sent = 'null';
  private leave?: () => void;
  /** Of the browser's pads, those that are mapped. */
  private owned: number[] = [];

  constructor(private readonly listener: Listener) {
    super({ devices: [], mapping: UNMAPPED, levers: null, missing: [] });
  }

  /** For each new host, by which time the simulator's module runs. */
  attach(rig: RigLine | undefined) {
    this.leave?.();
    [this.rig, this.sent, this.isRewinding] = [rig, 'null', false];
    this.leave = rig?.status.subscribe(() => rig.status.value && this.show(rig.status.value));
    if (rig) return;
    try {
      this.use((loadRecord(KEY, VERSION).mapping as Mapping | undefined) ?? UNMAPPED);
    } catch {
      this.use(UNMAPPED);
    }
  }

  /** Takes effect at once, and is kept. Throws the simulator's error if it cannot work. */
  map(mapping: Mapping) {
    this.use(mapping);
    if (this.rig) this.rig.ask({ type: 'map', mapping });
    else saveRecord(KEY, VERSION, { mapping });
  }

  /** Whether the pad must not also work as a gamepad. A rig calls its devices by other names than the browser does. */
  claims(pad: Gamepad): boolean {
    if (this.setUp === 'calibrating' || this.owned.includes(pad.index)) return true;
    if (pad.mapping !== 'standard') return Boolean(this.rig || this.setUp);
    return Boolean(this.rig && namesIn(this.value.mapping).length > 0 && this.value.levers);
  }

  poll() {
    if (this.rig || !this.mapper) return;
    const pads = connected();
    if (pads.length === 0 && this.value.devices.length === 0) return;
    const devices = devicesOf(pads);
    const { levers, pressed, rewind, missing }: Reading = JSON.parse(this.mapper.read(JSON.stringify(devices)));
    const names = namesIn(this.value.mapping);
    this.owned = pads.filter((_, i) => names.includes(devices[i].name)).map(({ index }) => index);
    const isRiding = this.listener.mode() === 'ride';
    if (isRiding && this.value.levers && missing.length > this.value.missing.length) this.listener.padLost();
    this.show({ devices, mapping: this.value.mapping, levers, missing });
    this.isRewinding = rewind;
    for (const name of pressed) this.press(name);
    const held = isRiding ? levers : null;
    if (JSON.stringify(held) !== this.sent) this.listener.send({ type: 'levers', levers: held });
    this.sent = JSON.stringify(held);
  }

  /** One of a mapping's buttons has gone down. */
  press(name: string) {
    const mode = this.listener.mode();
    if (name === 'stop' || mode === 'away' || (this.setUp && (this.setUp === 'calibrating' || name !== 'menu'))) return;
    const move = MOVES[name];
    if (mode !== 'menu' && !(mode === 'playback' && name === 'dialog_select')) this.listener.pressed(name as Action);
    else if (move) this.listener.moved(move);
  }

  private show(state: WheelState) {
    this.set(state);
    const isWheelThere = this.rig ? state.devices.length > 0 : connected().some((pad) => pad.mapping !== 'standard');
    this.isNew.set(isWheelThere && namesIn({ ...state.mapping, steer: undefined }).length === 0);
  }

  private use(mapping: Mapping) {
    const mapper = new Mapper(JSON.stringify(mapping));
    this.mapper?.free();
    this.mapper = mapper;
    this.update({ mapping: { ...UNMAPPED, ...mapping } });
  }
}

function namesIn({ range: _, buttons, ...travels }: Mapping): string[] {
  return [...Object.values(travels), ...Object.values(buttons)].flatMap((control) => control?.device ?? []);
}

function devicesOf(pads: Gamepad[]): Device[] {
  return pads.map(({ id, axes, buttons, mapping }, i) => {
    const twins = pads.slice(0, i).filter((other) => other.id === id).length;
    // A gamepad's triggers are buttons that tell how far they are down.
    const triggers = mapping === 'standard' ? buttons.slice(6, 8).map(({ value }) => 2 * value - 1) : [];
    return {
      name: twins > 0 ? `${id} #${twins + 1}` : `${id}`,
      axes: [...axes, ...triggers].map((value) => (Number.isFinite(value) ? value : 0)),
      buttons: buttons.map(({ value }) => value > 0.5),
    };
  });
}
