// One participant's way through a study. The program says what comes next, and keeps everything.

import type { App, Warden } from '../app';
import type { StudyStep } from '../generated/types/StudyStep';
import type { Host, Plan } from '../host/host';
import type { Action } from '../input/bindings';
import { Store } from '../store';
import { text } from '../text';

export interface Overview {
  title: string;
  instructions: string;
  participants: { code: string; done: number; of: number }[];
}

export type DriveStep = Extract<StudyStep, { type: 'drive' }>;
export type Answers = Record<string, number | string>;

export interface Progress {
  overview?: Overview;
  participant: string;
  /** None while nobody takes part. */
  step?: StudyStep;
  phase: 'asking' | 'setting_up' | 'loading' | 'ready' | 'driving' | 'paused' | 'saving';
  isBusy?: boolean;
  /** Why the last request failed. It can be made again. */
  trouble?: string;
}

/** With these a participant would leave the condition, or see what it is. */
const FORBIDDEN: Action[] = ['panel', 'retry', 'switch_vehicle', 'rigging', 'forces'];

async function ask<Answer>(body: string): Promise<Answer> {
  const response = await fetch('./study', { method: 'POST', body }).catch(() => {
    throw new Error(text.study.unreachable);
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export class Session extends Store<Progress> implements Warden {
  /** The one that drives the present condition. */
  private host?: Host;

  constructor(
    private readonly app: App,
    private readonly launch: Plan,
  ) {
    super({ participant: '', phase: 'asking' });
    const tellApp = () => {
      const { phase, step } = this.value;
      const isFree = phase === 'setting_up';
      app.sound.setOffset(step?.type === 'drive' ? step.volume : 0);
      app.warden = isFree ? undefined : this;
      app.state.update({ held: !isFree && phase !== 'driving' });
    };
    tellApp();
    this.subscribe(tellApp);
    app.frame.subscribe(() => this.watch());
  }

  forbids(action: Action): boolean {
    return FORBIDDEN.includes(action);
  }

  /** In place of the menu. */
  interrupt() {
    const { phase } = this.value;
    if (phase === 'driving' || phase === 'paused') this.update({ phase: phase === 'driving' ? 'paused' : 'driving' });
  }

  welcome() {
    this.update({ step: undefined, phase: 'asking' });
    this.app.state.update({ menu: undefined, panel: false, frozen: false });
    return this.attempt(async () => this.update({ overview: await ask('{"overview":{}}') }));
  }

  /** Gives the experimenter the whole page, to calibrate a wheel or choose the quality. */
  setUp() {
    this.update({ phase: 'setting_up' });
    this.app.showMenu('settings');
  }

  begin(participant: string) {
    this.update({ participant });
    return this.attempt(async () => this.follow(await ask(JSON.stringify({ begin: { participant } }))));
  }

  /** Sends the drive, which stays where it is until that has worked. */
  end() {
    const { step, participant } = this.value;
    if (step?.type !== 'drive') return;
    this.update({ phase: 'saving' });
    return this.attempt(async () => {
      const log = await this.host?.log();
      if (!log) throw new Error(text.study.lost);
      const head = JSON.stringify({ participant, drive: step.drive, tick: log.tick }).slice(0, -1);
      await this.follow(await ask(`{"drive":${head},"commands":${log.commands}}}`));
    });
  }

  answer(drive: number, answers: Answers) {
    const { participant } = this.value;
    return this.attempt(async () =>
      this.follow(await ask(JSON.stringify({ answers: { participant, drive, answers } }))),
    );
  }

  private async attempt(work: () => Promise<void>) {
    if (this.value.isBusy) return;
    this.update({ isBusy: true, trouble: undefined });
    const trouble = await work().catch((error: Error) => error.message);
    this.update({ isBusy: false, trouble: trouble ?? undefined });
  }

  private async follow(step: StudyStep) {
    this.update({ step, phase: step.type === 'drive' ? 'loading' : 'asking' });
    if (step.type !== 'drive') return;
    const before = this.app.state.value.host;
    await this.app.open({ setup: step.ride, files: this.launch.files });
    this.host = this.app.state.value.host;
    if (!this.host || this.host === before) {
      this.update({ step: undefined, phase: 'asking' });
      throw new Error(text.study.not_loaded);
    }
    this.update({ phase: 'ready' });
  }

  private watch() {
    const { step, phase, participant } = this.value;
    const frame = this.app.frame.value;
    if (step?.type !== 'drive' || phase !== 'driving') return;
    // The page lost the ride. It is driven again from its start.
    if (this.app.state.value.host !== this.host) this.begin(participant);
    else if (frame && (frame.time >= (step.duration ?? Infinity) || (frame.lesson?.state ?? 'riding') !== 'riding'))
      this.end();
  }
}
