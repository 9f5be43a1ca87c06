// Ties the page together: passes a person's actions to the host, and its frames to the view and the HUD.

import type { Command } from './generated/types/Command';
import type { Host, NamedFile, Plan, ShownFrame } from './host/host';
import type { Action } from './input/bindings';
import { Controls } from './input/controls';
import type { Mode } from './input/device';
import { moveFocus } from './input/focus';
import { learnKeyboardLayout } from './input/labels';
import { watchPointer } from './input/pointer';
import { keepOffline } from './offline';
import { problemFrom } from './problem';
import { Briefing } from './ride/briefing';
import { type Choice, withChoice } from './ride/choice';
import { readFiles, watchDrops } from './ride/dropped';
import { launchPlan } from './ride/launch';
import { Opener } from './ride/opener';
import { View } from './ride/view';
import { SettingsStore } from './settings';
import { Sound } from './sound';
import type { MenuPage, State } from './state';
import { Store } from './store';

/** The least time between redraws of the HUD, ms. Without a GPU, painting it competes with the view. */
const HUD_PERIOD = { low: 90, medium: 30, high: 30 };

const KEY_COMMANDS: Partial<Record<Action, Command>> = {
  four_wheel_drive: { type: 'toggle_four_wheel_drive' },
  reset: { type: 'reset' },
  retry: { type: 'retry' },
  camera: { type: 'next_camera' },
};

export class App {
  readonly state = new Store<State>({});
  /** The frame that the HUD shows. */
  readonly frame = new Store<ShownFrame | undefined>(undefined);
  readonly settings: SettingsStore;
  readonly controls: Controls;
  readonly sound = new Sound(() => this.state.value.host?.latest().frame);
  view?: View;
  framesDrawn = 0;
  /** Tests advance the simulation and draw by hand. */
  private readonly manual: boolean;
  private opener?: Opener;
  private launched?: Promise<Plan>;
  private briefing?: Briefing;
  private hudShown = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly parameters: URLSearchParams,
  ) {
    this.manual = parameters.get('clock') === 'manual';
    this.settings = new SettingsStore(parameters.get('quality'));
    this.controls = new Controls({
      mode: () => this.mode(),
      pressed: (action) => this.act(action),
      moved: (move) => (move === 'close' ? this.dismiss() : moveFocus(move)),
      scrubbed: () => {},
      send: (command) => this.send(command),
      padLost: () => this.showMenu(),
    });
    watchPointer(canvas, (command) => this.send(command));
    watchDrops(
      () => !this.state.value.screen,
      (hovering) => this.state.update({ hovering }),
      (files) => this.drop(files),
    );
    this.state.subscribe(() => this.tellHost());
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
    added?.catch(() => {});
    const isFirst = !this.opener;
    const opener = this.opener ?? this.startView();
    if (!opener) return;
    try {
      const [chosen] = await Promise.all([plan ?? this.plan(), opener.download(), learnKeyboardLayout()]);
      // A file dropped during the download wins over the launch.
      if (!isFirst || !opener.hasBegun) await opener.open(chosen, added);
    } catch (error) {
      opener.fail(error, error instanceof WebAssembly.CompileError ? 'wasm' : 'download');
    }
  }

  async choose(choice: Choice, name: string) {
    const { host } = this.state.value;
    if (host) await this.open({ setup: withChoice(host.plan.setup, choice, name), files: host.plan.files });
  }

  drop(files: File[]) {
    this.state.update({ problem: undefined, loading: { step: 'read', share: 0 } });
    return this.open(undefined, readFiles(files));
  }

  send(command: Command) {
    this.state.value.host?.send(command);
  }

  showMenu(menu: MenuPage = 'ride') {
    if (this.state.value.host) this.state.update({ menu });
  }

  /** Closes the topmost thing that can be closed. */
  dismiss() {
    const { host, problem, loading } = this.state.value;
    if (!host || problem?.trouble === 'graphics' || loading?.step === 'world') return;
    this.opener?.cancel();
    this.state.update({ problem: undefined, loading: undefined, menu: undefined, frozen: false });
  }

  act(action: Action) {
    const command = KEY_COMMANDS[action];
    if (command) this.send(command);
    else if (action === 'forces') this.settings.choose({ forces: !this.settings.value.forces });
    else if (action === 'mute') this.settings.choose({ muted: !this.settings.value.muted });
    else if (action === 'pause') this.state.update({ frozen: !this.state.value.frozen });
    else if (action === 'help') this.showMenu('controls');
    else if (action === 'menu') this.showMenu();
  }

  /** `seconds` drives water, clouds and bobbing arrows. */
  draw(seconds: number) {
    const { host, screen, loading } = this.state.value;
    if (!host || !this.view || screen || loading?.step === 'world') return;
    const { frame, age } = host.latest();
    this.view.draw(host.scene, frame, age, this.settings.value.forces, seconds);
    this.framesDrawn++;
    if (performance.now() - this.hudShown >= HUD_PERIOD[this.view.stage.tier]) this.showFrame();
  }

  showFrame() {
    this.hudShown = performance.now();
    this.frame.set(this.state.value.host?.latest().frame);
  }

  private startView(): Opener | undefined {
    try {
      if (typeof WebAssembly !== 'object')
        return void this.state.update({ problem: { trouble: 'wasm' }, loading: undefined });
      this.view = new View(this.canvas, this.settings.value.quality);
    } catch (error) {
      return void this.state.update({ problem: problemFrom(error, 'webgl'), loading: undefined });
    }
    this.opener = new Opener(this.state, this.view);
    this.state.update({ loading: { step: 'download', share: 0 } });
    if (!this.manual) requestAnimationFrame(this.animate);
    return this.opener;
  }

  private readonly animate = (now: number) => {
    requestAnimationFrame(this.animate);
    try {
      this.draw(now / 1000);
    } catch (error) {
      console.error(error);
      this.opener?.crash(error);
    }
  };

  private mode(): Mode {
    const { menu, problem, loading, screen } = this.state.value;
    if (screen) return 'away';
    return menu || problem || loading ? 'menu' : 'ride';
  }

  private applySettings() {
    const { quality, volume, muted, reducedMotion } = this.settings.value;
    this.view?.setQuality(quality);
    this.sound.setVolume(muted ? 0 : volume);
    document.documentElement.classList.toggle('reduced-motion', reducedMotion);
    this.tellHost();
  }

  private tellHost() {
    const { host, menu, problem, loading, frozen, screen } = this.state.value;
    if (host !== this.briefing?.host) this.greet(host);
    this.briefing?.tell(
      Boolean(menu || problem || loading || frozen || screen),
      !this.manual && !document.hidden && !screen,
    );
  }

  private greet(host: Host | undefined) {
    this.briefing = host && new Briefing(host);
    if (host) keepOffline();
    this.controls.forgetSent();
    this.showFrame();
  }
}
