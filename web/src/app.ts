// Ties the page together: passes a person's actions to the host, and its frames to the view and the HUD.

import { Rumble } from './assist/rumble';
import type { Command } from './generated/types/Command';
import type { Host, NamedFile, Plan, ShownFrame } from './host/host';
import type { Action, Seat } from './input/bindings';
import { Controls } from './input/controls';
import type { Mode } from './input/device';
import { cancelDialog, moveFocus } from './input/focus';
import { learnKeyboardLayout } from './input/labels';
import { watchPointer } from './input/pointer';
import { keepOffline } from './offline';
import { problemFrom } from './problem';
import { riders } from './progress';
import { isProgress } from './progress/files';
import { Briefing } from './ride/briefing';
import { type Choice, withChoice } from './ride/choice';
import { readFiles, watchDrops } from './ride/dropped';
import { GEAR, toggled } from './ride/gear';
import { launchPlan } from './ride/launch';
import { Opener } from './ride/opener';
import { Player, playbackOf } from './ride/player';
import { fitTire, isTire } from './ride/tires';
import { View } from './ride/view';
import { RigWindow } from './rig/window';
import { SettingsStore } from './settings';
import { isWatching } from './share/protocol';
import { Sound } from './sound';
import type { Loading, MenuPage, State } from './state';
import { Store } from './store';
import { vr } from './vr';

/** The least time between redraws of the HUD, ms. Without a GPU, painting it competes with the view. */
const HUD_PERIOD = { low: 90, medium: 30, high: 30 };

const KEY_COMMANDS: Partial<Record<Action, Command>> = {
  four_wheel_drive: { type: 'toggle_four_wheel_drive' },
  lights: { type: 'lights', to: null },
  reset: { type: 'reset' },
  retry: { type: 'retry' },
  camera: { type: 'next_camera' },
  shift_up: { type: 'shift', up: true },
  shift_down: { type: 'shift', up: false },
  manual: { type: 'toggle_manual' },
  cruise: { type: 'cruise', button: 'toggle' },
  cruise_faster: { type: 'cruise', button: 'faster' },
  cruise_slower: { type: 'cruise', button: 'slower' },
  cruise_gap: { type: 'cruise', button: 'gap' },
  faster: { type: 'shift', up: true },
  slower: { type: 'shift', up: false },
  signal_left: { type: 'signal', left: true },
  signal_right: { type: 'signal', left: false },
  dialog_next: { type: 'dialog', press: 'next' },
  dialog_previous: { type: 'dialog', press: 'previous' },
  dialog_select: { type: 'dialog', press: 'select' },
  detect: { type: 'detect' },
  tidy: { type: 'tidy' },
  switch_vehicle: { type: 'switch', to: null },
};

/** Whoever stands between the person and the page's own menu, as a study does. */
export interface Warden {
  forbids(action: Action): boolean;
  /** In place of opening the menu. */
  interrupt(): void;
}

export class App {
  readonly state = new Store<State>({});
  /** The frame that the HUD shows. */
  readonly frame = new Store<ShownFrame | undefined>(undefined);
  readonly settings: SettingsStore;
  readonly controls: Controls;
  readonly sound = new Sound(() => this.latest());
  readonly player = new Player(
    () => this.latest(),
    (command) => this.send(command),
  );
  view?: View;
  rig?: RigWindow;
  warden?: Warden;
  framesDrawn = 0;
  /** Drops that are still being looked into, before anything is loaded. */
  peeks = 0;
  /** Tests advance the simulation and draw by hand. */
  readonly manual: boolean;
  private opener?: Opener;
  private launched?: Promise<Plan>;
  private briefing?: Briefing;
  private hudShown = 0;
  private readonly rumble = new Rumble();

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly parameters: URLSearchParams,
  ) {
    this.manual = parameters.get('clock') === 'manual';
    this.settings = new SettingsStore(parameters.get('quality'));
    this.controls = new Controls({
      mode: () => this.mode(),
      // In a playback the keys that lean look around, whatever the vehicle.
      seat: () => (this.mode() === 'playback' ? 'open' : this.seat()),
      pressed: (action) => this.act(action),
      moved: (move) => (move === 'close' ? this.dismiss() : moveFocus(move)),
      scrubbed: (seconds) => this.player.scrub(seconds),
      send: (command) => this.send(command),
      steersRaw: () => this.seat() === 'saddle' && this.settings.value.rawSteering,
      padLost: () => this.showMenu(),
    });
    watchPointer(
      canvas,
      (command) => this.send(command),
      (right, up) => this.point(right, up),
    );
    watchDrops(
      () => !this.state.value.screen && !this.warden,
      (hovering) => this.state.update({ hovering }),
      (files) => this.drop(files),
    );
    this.state.subscribe(() => {
      this.tellHost();
      this.showFrame();
    });
    this.settings.subscribe(() => this.applySettings());
    this.applySettings();
    document.addEventListener('visibilitychange', () => this.tellHost());
    canvas.addEventListener('webglcontextlost', () => this.state.update({ problem: { trouble: 'graphics' } }));
    canvas.addEventListener('webglcontextrestored', () => this.state.update({ problem: undefined }));
  }

  /** What is being ridden, or else what the page was launched with. */
  async plan(): Promise<Plan> {
    this.launched ??= launchPlan(this.parameters);
    // A launch that was refused would spoil whatever is dropped next.
    return this.state.value.host?.plan ?? (this.opener?.hasBegun ? { setup: {}, files: [] } : this.launched);
  }

  /** Rides `plan`, or else the present one with the `added` files. The first call starts the view. */
  async open(plan?: Plan, added?: Promise<NamedFile[]>) {
    // Its error is shown once the download has ended.
    added?.catch(() => {});
    const isFirst = !this.opener;
    const opener = this.opener ?? this.startView();
    if (!opener) return;
    const loading: Loading = { step: isFirst ? 'download' : 'read', share: 0 };
    this.state.update({ problem: undefined, menu: undefined, lobby: undefined, loading });
    try {
      const [chosen] = await Promise.all([
        plan ?? this.plan(),
        opener.download().then(() => riders.open()),
        learnKeyboardLayout(),
      ]);
      if (chosen.hub && !added && !opener.hasBegun) return this.state.update({ lobby: chosen, loading: undefined });
      // A file dropped during the download wins over the launch.
      if (!isFirst || !opener.hasBegun) await opener.open(chosen, added);
    } catch (error) {
      opener.fail(error, error instanceof WebAssembly.CompileError ? 'wasm' : 'download');
    }
  }

  async choose(choice: Choice, name: string) {
    const { host } = this.state.value;
    if (!host) return;
    const { setup, files, seat } = host.plan;
    await this.open({ setup: withChoice(setup, choice, name), files, seat });
  }

  async drop(files: File[]) {
    if (files.every(isProgress)) {
      await riders.importFiles(files);
      return this.showMenu('riders');
    }
    const takesTires = this.state.value.scene?.fittings.some(({ part }) => part === 'tire');
    this.peeks++;
    const areTires = takesTires && (await Promise.all(files.map(isTire))).every(Boolean);
    this.peeks--;
    if (areTires) return this.fitTire(files);
    return this.open(undefined, readFiles(files));
  }

  /** Puts a user's tire on the vehicle as it drives. The panel shows what came of it. */
  async fitTire(files: File[]) {
    try {
      this.send(await fitTire(files));
      this.state.update(this.state.value.menu ? { menu: 'setup' } : { panel: true });
    } catch (error) {
      this.opener?.fail(error, 'load');
    }
  }

  seat(): Seat {
    const abilities = this.state.value.scene?.vehicles[0].abilities;
    if (abilities?.is_rover) return 'remote';
    return abilities?.has_cabin ? 'cabin' : abilities?.is_single_track ? 'saddle' : 'open';
  }

  send(command: Command) {
    this.state.value.host?.send(command);
  }

  showMenu(page?: MenuPage) {
    if (this.warden) return this.warden.interrupt();
    const { scene, host } = this.state.value;
    if (isWatching(host)) this.state.update({ menu: 'settings' });
    else if (scene) this.state.update({ menu: page ?? (scene.lessons.length > 0 ? 'lessons' : 'ride') });
  }

  /** Closes the topmost thing that can be closed. */
  dismiss() {
    const { host, menu, problem, loading, picking, screen } = this.state.value;
    if (screen) return cancelDialog();
    if (!host || problem?.trouble === 'graphics' || loading?.step === 'world') return;
    if (picking) return this.state.update({ picking: false });
    // A choice stays until it is answered, but the menu can be opened over it.
    if (!menu && !problem && !loading) return this.showMenu();
    this.opener?.cancel();
    this.state.update({ problem: undefined, loading: undefined, menu: undefined, frozen: false });
  }

  act(action: Action) {
    if (this.warden?.forbids(action)) return;
    const frame = this.latest();
    const command = KEY_COMMANDS[action];
    const gear = GEAR.find((item) => item === action);
    const isPlayback = playbackOf(frame) !== undefined;
    if (isPlayback && action === 'pause') this.player.toggle();
    else if (isPlayback && (action === 'forward' || action === 'back'))
      this.player.shift(action === 'forward' ? 1 : -1);
    else if (command) this.send(command);
    else if (gear && frame && frame.gear[gear] !== null) this.send(toggled(frame.gear, gear));
    else if (action === 'tank_steering' || action === 'leveling')
      this.send({ type: 'remote', [action]: !frame?.monitor?.[action] });
    else if (action === 'forces') this.settings.choose({ forces: !this.settings.value.forces });
    else if (action === 'rigging') this.settings.choose({ rigging: !this.settings.value.rigging });
    else if (action === 'mute') this.settings.choose({ muted: !this.settings.value.muted });
    else if (action === 'pause') this.state.update({ frozen: !this.state.value.frozen });
    else if (action === 'panel' && !isPlayback) this.state.update({ panel: !this.state.value.panel });
    else if (action === 'help') this.showMenu('controls');
    else if (action === 'menu') this.showMenu();
  }

  /** `seconds` drives water, clouds and bobbing arrows. */
  draw(seconds: number) {
    const { host, screen, loading } = this.state.value;
    if (!host || !this.view || screen || loading?.step === 'world') return;
    const due = this.rig?.due(seconds);
    const { frame, age } = due ?? host.latest();
    const { forces, rigging, units, brakeLights } = this.settings.value;
    this.view.draw(
      host.scene,
      frame,
      age,
      { forces: forces || Boolean(frame.debrief), rigging, units, brakeLights },
      due?.seconds ?? seconds,
    );
    this.rig?.noteDrawn(due);
    this.framesDrawn++;
    if (performance.now() - this.hudShown >= HUD_PERIOD[this.view.stage.tier]) this.showFrame();
  }

  showFrame() {
    this.hudShown = performance.now();
    const { host } = this.state.value;
    const frame = this.latest();
    if (host && frame && !frame.replay && !isWatching(host))
      riders.record(host.rig?.own(frame.journal) ?? frame.journal, host);
    this.frame.set(frame);
    this.rumble.feel(this.controls.device.value === 'pad' && !frame?.replay ? frame : undefined);
  }

  latest(): ShownFrame | undefined {
    return this.state.value.host?.latest().frame;
  }

  /** The field of view spans the view's shorter side. */
  private point(right: number, up: number) {
    const frame = this.latest();
    if (!frame?.monitor) return;
    const spread = Math.tan((frame.camera.current.fov * Math.PI) / 360);
    this.send({ type: 'point', right: right * spread, up: up * spread });
  }

  private startView(): Opener | undefined {
    if (typeof WebAssembly !== 'object') {
      this.state.update({ problem: { trouble: 'wasm' } });
      return;
    }
    try {
      this.view = new View(this.canvas, this.settings.value.quality);
      this.view.stage.setShadowMode(this.settings.value.shadows);
    } catch (error) {
      this.state.update({ problem: problemFrom(error, 'webgl') });
      return;
    }
    this.opener = new Opener(this.state, this.view);
    if (!this.manual) requestAnimationFrame(this.animate);
    return this.opener;
  }

  private readonly animate = (now: number) => {
    requestAnimationFrame(this.animate);
    // A headset has frames of its own.
    if (!vr.value.headset) this.drawOrReport(now / 1000);
  };

  drawOrReport(seconds: number) {
    try {
      this.draw(seconds);
    } catch (error) {
      console.error(error);
      this.opener?.crash(error);
    }
  }

  private mode(): Mode {
    const { menu, problem, loading, screen, picking } = this.state.value;
    if (screen === 'start') return 'menu';
    if (screen || this.state.value.lobby || this.rig?.onlyShows) return 'away';
    // As the HUD shows it, so that keys change their meaning when the screen does.
    const frame = this.frame.value;
    if (menu || problem || loading || picking || frame?.choice || this.state.value.held) return 'menu';
    return playbackOf(frame) ? 'playback' : 'ride';
  }

  private applySettings() {
    const { quality, volume, muted, reducedMotion } = this.settings.value;
    this.view?.setQuality(quality);
    this.view?.stage.setShadowMode(this.settings.value.shadows);
    this.sound.setVolume(muted ? 0 : volume);
    document.documentElement.classList.toggle('reduced-motion', reducedMotion);
    this.tellHost();
  }

  private tellHost() {
    const { host, menu, problem, loading, frozen, held, screen, picking } = this.state.value;
    if (host !== this.briefing?.host) this.greet(host);
    // A shared world goes on whatever this page does, so there only the ride itself can stand still.
    const seat = host?.plan.seat;
    const isHidden = document.hidden && !vr.value.headset;
    const isAway = seat && (isHidden || isWatching(host));
    this.briefing?.tell(
      Boolean(menu || problem || loading || frozen || held || screen || picking || isAway),
      Boolean(seat) || (!this.manual && !isHidden && !screen),
      this.settings.value,
    );
  }

  private greet(host: Host | undefined) {
    this.briefing = host && new Briefing(host);
    if (host) keepOffline();
    if (host?.rig) host.rig.onPressed = (name) => this.controls.wheel.press(name);
    if (host) this.controls.wheel.attach(host.rig);
    if (host && !host.rig) this.sound.setSpeakers(2);
    this.rig?.close();
    this.rig = host?.rig && new RigWindow(this, host, host.rig, this.parameters);
    this.controls.forgetSent();
  }
}
