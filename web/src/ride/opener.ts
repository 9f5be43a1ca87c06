// Opens rides and their landscapes. The ride in progress goes on until a new one has loaded.

import type { Host, MapStep, NamedFile, Plan } from '../host/host';
import { wantsLead } from '../host/rig-line';
import { openSocketHost } from '../host/socket-host';
import { openWorkerHost } from '../host/worker-host';
import { problemFrom, type Trouble } from '../problem';
import { isRecording } from '../replay/open';
import type { Loading, State } from '../state';
import type { Store } from '../store';
import { wasmModule } from '../wasm';
import { setLanguage } from './language';
import { rigLaunch } from './launch';
import type { View } from './view';

/** The progress bar's share for the download, and for that and reading the files. */
const DOWNLOADED = 0.4;
const READ = 0.7;

export class Opener {
  private opening?: AbortController;
  /** Dropped files that wait for one that they name. */
  private waiting: NamedFile[] = [];

  constructor(
    private readonly state: Store<State>,
    private readonly view: View,
  ) {}

  /** Something has been asked for, whatever came of it. */
  get hasBegun(): boolean {
    return this.opening !== undefined;
  }

  download() {
    return wasmModule((share) => this.progress('download', share * DOWNLOADED));
  }

  /** With `added` files, those decide what is ridden and `plan` fills in the rest. */
  async open(plan: Plan, added?: Promise<NamedFile[]>) {
    const signal = this.begin('read');
    let host: Host | undefined;
    let dropped: NamedFile[] = [];
    try {
      const read = (await added) ?? [];
      const waiting = this.waiting.splice(0).filter((old) => !read.some((file) => file.name === old.name));
      dropped = read.length > 0 ? [...waiting, ...read] : [];
      const module = await wasmModule();
      signal.throwIfAborted();
      // With no ride to lose, the two workers build the world at the same time. The host's error is the one to show.
      const isWorldKnown = dropped.length === 0 && !plan.files.some(isRecording) && !rigLaunch;
      const early = this.state.value.host || !isWorldKnown ? undefined : this.loadWorld(plan, signal);
      early?.catch(() => {});
      const link = dropped.length === 0 && plan.link;
      const heed = (step: MapStep, share: number) => this.mapProgress(step, share);
      const inWorker = () => openWorkerHost(module, plan, dropped, signal, heed);
      if (rigLaunch) host = await onRig(rigLaunch, plan, dropped, inWorker, signal);
      else host = await (link ? openSocketHost(link, plan.files, signal) : inWorker());
      setLanguage(host.scene.translation);
      if (early) {
        await early;
      } else if (!this.state.value.host || !this.view.shows(landscapeOf(host))) {
        this.replaceHost(undefined);
        await this.loadWorld(landscapeOf(host), signal);
      }
      signal.throwIfAborted();
      this.view.nameWorld(landscapeOf(host));
      this.replaceHost(host);
      this.state.update({ loading: undefined, frozen: false });
      this.followRig();
    } catch (error) {
      host?.close();
      if (signal.aborted) return;
      if (this.fail(error, 'load').needs) this.waiting = dropped;
    }
  }

  cancel() {
    this.opening?.abort();
    this.waiting = [];
    queueMicrotask(() => this.followRig());
  }

  /** The host or the drawing broke, and the ride is lost. */
  crash(error: unknown) {
    this.replaceHost(undefined);
    this.fail(error, 'crash');
  }

  fail(error: unknown, trouble: Trouble) {
    const problem = problemFrom(error, trouble);
    this.state.update({ problem, loading: undefined, menu: undefined });
    return problem;
  }

  /** A lesson or a choice has changed the vehicle, and perhaps the world. */
  private async followScene(host: Host) {
    this.state.update({ scene: host.scene });
    const landscape = landscapeOf(host);
    if (this.view.shows(landscape)) return;
    const signal = this.begin('world');
    try {
      await this.loadWorld(landscape, signal);
      if (signal.aborted) return;
      this.view.nameWorld(landscape);
      this.state.update({ loading: undefined });
    } catch (error) {
      if (!signal.aborted) this.crash(error);
    }
    this.followRig();
  }

  /** Goes along if the rig has been given another ride. */
  private followRig() {
    const { host, loading } = this.state.value;
    if (host?.rig?.isStale.value && !loading) this.open(host.plan);
  }

  private begin(step: Loading['step']): AbortSignal {
    this.opening?.abort();
    this.opening = new AbortController();
    this.state.update({ problem: undefined, menu: undefined, loading: { step, share: DOWNLOADED } });
    return this.opening.signal;
  }

  private loadWorld(plan: Plan, signal: AbortSignal) {
    this.progress('world', READ);
    return this.view.loadWorld(plan, (share) => signal.aborted || this.progress('world', READ + share * (1 - READ)));
  }

  private replaceHost(host: Host | undefined) {
    this.state.value.host?.close();
    if (host) {
      host.onCrash = (error) => this.crash(error);
      host.onScene = () => this.followScene(host);
      host.rig?.isStale.subscribe(() => this.followRig());
    }
    this.state.update({ host, scene: host?.scene });
  }

  private mapProgress(step: MapStep, share: number) {
    const { loading } = this.state.value;
    if (!loading) return;
    const whole = Math.max(loading.share, DOWNLOADED + share * (READ - DOWNLOADED));
    this.state.update({ loading: { step: loading.step, share: whole, doing: step } });
  }

  private progress(step: Loading['step'], share: number) {
    if (this.state.value.loading) this.state.update({ loading: { step, share } });
  }
}

function landscapeOf({ scene, plan }: Host): Plan {
  return { setup: scene.landscape, files: plan.files };
}

/** A rig rides all but recordings. Only the worker can tell what dropped files are. */
async function onRig(
  launched: Plan,
  plan: Plan,
  dropped: NamedFile[],
  inWorker: () => Promise<Host>,
  signal: AbortSignal,
) {
  const { openRigHost } = await import('../host/rig-host');
  if (!wantsLead || (plan.link && dropped.length === 0)) return openRigHost(launched, undefined, signal);
  if (dropped.length === 0 && !plan.files.some(isRecording)) return openRigHost(launched, plan, signal);
  const trial = await inWorker();
  if (trial.latest().frame.replay) return trial;
  trial.close();
  return openRigHost(launched, trial.plan, signal);
}
