// Ties the page together: opens rides, passes commands to the host and its frames to the view and the HUD.

import type { Command } from './generated/types/Command';
import type { Frame } from './generated/types/Frame';
import type { Host, NamedFile, Plan } from './host/host';
import { openWorkerHost } from './host/worker-host';
import type { Action } from './input/bindings';
import { Controls } from './input/controls';
import { moveFocus } from './input/focus';
import { learnKeyboardLayout } from './input/labels';
import { watchPointer } from './input/pointer';
import { type Problem, problemFrom, type Trouble } from './problem';
import { type Choice, withChoice } from './ride/choice';
import { readFiles, watchDrops } from './ride/dropped';
import { launchPlan } from './ride/launch';
import { View } from './ride/view';
import { SettingsStore } from './settings';
import { Store } from './store';
import { wasmModule } from './wasm';

export type MenuPage = 'ride' | 'settings' | 'controls';

export interface Loading {
  step: 'download' | 'read' | 'world';
  /** Of the whole load, 0 to 1. */
  share: number;
}

export interface State {
  host?: Host;
  loading?: Loading;
  problem?: Problem;
  menu?: MenuPage;
  /** Time stands still with no menu in the way, so that one can look around. */
  frozen?: boolean;
  /** Files are being dragged over the page. */
  hovering?: boolean;
}

/** The progress bar's share for the download, and for that and reading the files. */
const DOWNLOADED = 0.4;
const READ = 0.55;
/** The least time between redraws of the HUD, ms. Without a GPU, painting it competes with the view. */
const HUD_PERIOD = { low: 90, medium: 30, high: 30 };

const KEY_COMMANDS: Partial<Record<Action, Command>> = {
  four_wheel_drive: { type: 'toggle_four_wheel_drive' },
  reset: { type: 'reset' },
  retry: { type: 'retry' },
  camera: { type: 'next_camera' },
};

export class App {
  readonly state = new Store<State>({ loading: { step: 'download', share: 0 } });
  /** The frame that the HUD shows. */
  readonly frame = new Store<Frame | undefined>(undefined);
  readonly settings: SettingsStore;
  readonly controls: Controls;
  view?: View;
  framesDrawn = 0;
  /** Tests advance the simulation and draw by hand. */
  private readonly manual: boolean;
  private opening?: AbortController;
  /** Dropped files that wait for one that they name. */
  private waiting: NamedFile[] = [];
  private told = { paused: false, running: false };
  private hudShown = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly parameters: URLSearchParams,
  ) {
    this.manual = parameters.get('clock') === 'manual';
    this.settings = new SettingsStore(parameters.get('quality'));
    this.controls = new Controls(
      {
        inMenu: () => Boolean(this.state.value.menu || this.state.value.problem || this.state.value.loading),
        pressed: (action) => this.act(action),
        moved: (move) => (move === 'close' ? this.dismiss() : moveFocus(move)),
      },
      (command) => this.send(command),
      () => this.showMenu('ride'),
    );
    watchPointer(canvas, (command) => this.send(command));
    watchDrops(
      (hovering) => this.state.update({ hovering }),
      (files) => this.drop(files),
    );
    this.state.subscribe(() => this.tellHost());
    document.addEventListener('visibilitychange', () => this.tellHost());
    canvas.addEventListener('webglcontextlost', () => this.fail({ trouble: 'graphics' }));
    canvas.addEventListener('webglcontextrestored', () => this.state.update({ problem: undefined }));
  }

  async start() {
    if (typeof WebAssembly !== 'object') return this.fail({ trouble: 'wasm' });
    let trouble: Trouble = 'webgl';
    try {
      this.view = new View(this.canvas, this.settings.value.quality);
      trouble = 'download';
      const [plan] = await Promise.all([
        launchPlan(this.parameters),
        wasmModule((share) => this.progress('download', share * DOWNLOADED)),
        learnKeyboardLayout(),
      ]);
      if (!this.manual) requestAnimationFrame(this.animate);
      if (!this.opening) await this.open(plan);
    } catch (error) {
      this.fail(problemFrom(error, error instanceof WebAssembly.CompileError ? 'wasm' : trouble));
    }
  }

  send(command: Command) {
    this.state.value.host?.send(command);
  }

  showMenu(menu: MenuPage) {
    if (this.state.value.host) this.state.update({ menu });
  }

  /** Closes the topmost thing that can be closed. */
  dismiss() {
    const { host, problem, loading } = this.state.value;
    if (!host || problem?.trouble === 'graphics' || loading?.step === 'world') return;
    this.opening?.abort();
    this.waiting = [];
    this.state.update({ problem: undefined, loading: undefined, menu: undefined, frozen: false });
  }

  choose(choice: Choice, name: string) {
    const { setup, files } = this.plan();
    this.open({ setup: withChoice(setup, choice, name), files });
  }

  setQuality(quality: SettingsStore['value']['quality']) {
    this.settings.choose({ quality });
    this.view?.stage.setQuality(quality);
  }

  drop(files: File[]) {
    return this.open(this.plan(), files);
  }

  /** The ride in progress goes on until the new one has loaded. */
  async open(plan: Plan, picked: File[] = []) {
    const { view } = this;
    if (!view) return;
    this.opening?.abort();
    this.opening = new AbortController();
    const { signal } = this.opening;
    this.state.update({ problem: undefined, menu: undefined, loading: { step: 'read', share: DOWNLOADED } });

    let host: Host | undefined;
    let dropped: NamedFile[] = [];
    try {
      const read = await readFiles(picked);
      const waiting = this.waiting.splice(0).filter((old) => !read.some((file) => file.name === old.name));
      dropped = read.length > 0 ? [...waiting, ...read] : [];
      const module = await wasmModule();
      signal.throwIfAborted();
      const loadWorld = (from: Plan) => {
        this.progress('world', READ);
        return view.loadWorld(from, (share) => signal.aborted || this.progress('world', READ + share * (1 - READ)));
      };
      // With no ride to lose, the two workers build the world at the same time. The host's error is the one to show.
      const early = this.state.value.host || dropped.length > 0 ? undefined : loadWorld(plan);
      early?.catch(() => {});
      host = await openWorkerHost(module, plan, dropped, signal);
      if (early) await early;
      else if (!this.state.value.host || !view.shows(host.plan)) {
        this.replaceHost(undefined);
        await loadWorld(host.plan);
      }
      signal.throwIfAborted();
      this.replaceHost(host);
      this.state.update({ loading: undefined, frozen: false });
    } catch (error) {
      host?.close();
      if (signal.aborted) return;
      const problem = problemFrom(error, 'load');
      if (problem.needs) this.waiting = dropped;
      this.fail(problem);
    }
  }

  /** `seconds` drives water, clouds and bobbing arrows. */
  draw(seconds: number) {
    const { host } = this.state.value;
    if (!host || !this.view) return;
    const { frame, age } = host.latest();
    this.view.draw(host.scene, frame, age, this.settings.value.forces, seconds);
    this.framesDrawn++;
    if (performance.now() - this.hudShown >= HUD_PERIOD[this.view.stage.tier]) this.showFrame();
  }

  showFrame() {
    this.hudShown = performance.now();
    this.frame.set(this.state.value.host?.latest().frame);
  }

  private readonly animate = (now: number) => {
    requestAnimationFrame(this.animate);
    try {
      this.draw(now / 1000);
    } catch (error) {
      console.error(error);
      this.crash(error);
    }
  };

  private act(action: Action) {
    const command = KEY_COMMANDS[action];
    if (command) this.send(command);
    else if (action === 'forces') this.settings.choose({ forces: !this.settings.value.forces });
    else if (action === 'pause') this.state.update({ frozen: !this.state.value.frozen });
    else if (action === 'help') this.showMenu('controls');
    else if (action === 'menu') this.showMenu('ride');
  }

  private plan(): Plan {
    return this.state.value.host?.plan ?? { setup: {}, files: [] };
  }

  private replaceHost(host: Host | undefined) {
    this.state.value.host?.close();
    if (host) host.onCrash = (error) => this.crash(error);
    this.told = { paused: false, running: false };
    this.controls.forgetSent();
    this.state.update({ host });
    this.showFrame();
  }

  private tellHost() {
    const { host, menu, problem, loading, frozen } = this.state.value;
    const paused = Boolean(menu || problem || loading || frozen);
    const running = !this.manual && !document.hidden;
    if (paused !== this.told.paused) host?.send({ type: 'pause', paused });
    if (running !== this.told.running) host?.setRunning(running);
    this.told = { paused, running };
  }

  private progress(step: Loading['step'], share: number) {
    if (this.state.value.loading) this.state.update({ loading: { step, share } });
  }

  private fail(problem: Problem) {
    this.state.update({ problem, loading: undefined, menu: undefined });
  }

  private crash(error: unknown) {
    this.replaceHost(undefined);
    this.fail(problemFrom(error, 'crash'));
  }
}
