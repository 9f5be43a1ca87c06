// This page as one of a rig's windows: which screens it shows, at which instant, and what it tells the others.

import type { App } from '../app';
import type { RigDisplay } from '../generated/types/RigDisplay';
import type { RigScreen } from '../generated/types/RigScreen';
import type { Host, ShownFrame } from '../host/host';
import { type RigLine, wantsLead } from '../host/rig-line';
import type { Settings } from '../settings';
import { Store } from '../store';
import { loadRecord, saveRecord } from '../stored';
import { RigClock } from './clock';
import { DelayMeter } from './delay';
import { watchKeys } from './keys';
import { ScreensLens } from './screens/lens';
import type { Pattern } from './screens/pattern';

/** What the leading window shows: the rig's main screen, all of them side by side, or the view of a laptop. */
export const LAYOUTS = ['main', 'all', 'ordinary'] as const;
export type Layout = (typeof LAYOUTS)[number];

/** What all windows must have alike, or their seams would show. */
interface Shared extends Pick<Settings, 'quality' | 'shadows' | 'brakeLights' | 'forces' | 'rigging' | 'units'> {
  pattern: Pattern;
}

interface Due {
  frame: ShownFrame;
  /** s. */
  age: number;
  /** On the rig's clock, so that water and clouds move alike in all windows. */
  seconds: number;
}

const KEY = 'skidpad.screens';
const VERSION = 1;

export class RigWindow {
  readonly display: RigDisplay;
  /** Those of the address's `screen`. */
  readonly names?: string[];
  /** It has no instruments and no menus. */
  readonly onlyShows: boolean;
  readonly layout = new Store<Layout>(LAYOUTS.find((it) => it === loadRecord(KEY, VERSION).layout) ?? 'main');
  readonly pattern = new Store<Pattern>('none');
  /** The force's meter is over the ride. */
  readonly isTuning = new Store(false);
  readonly delay = new DelayMeter();
  lens?: ScreensLens;
  private readonly clock = new RigClock<{ text: string; read?: ShownFrame }>();
  private readonly undo: (() => void)[];
  private told = '';
  private ridden?: string;

  constructor(
    private readonly app: App,
    private readonly host: Host,
    readonly line: RigLine,
    private readonly parameters: URLSearchParams,
  ) {
    this.display = line.display as RigDisplay;
    this.names = parameters.get('screen')?.split(',');
    this.onlyShows = Boolean(this.names) && !wantsLead;
    let { scene } = host;
    host.onFrame = (text, made) => {
      if (made === undefined || scene !== host.scene) this.clock.forgetFrames();
      if (made !== undefined) this.clock.add({ text }, made, performance.now());
      scene = host.scene;
    };
    const follow = (store: Pick<Store<unknown>, 'subscribe'>, act: () => void) => {
      act();
      return store.subscribe(act);
    };
    this.undo = [
      watchKeys(line, this.onlyShows, () => Boolean(app.controls.capture)),
      follow(this.layout, () => this.arrange()),
      follow(line.shared, () => this.obey()),
      follow(line.isLead, () => this.lead()),
      this.pattern.subscribe(() => this.tell()),
      app.frame.subscribe(() => this.tell()),
    ];
  }

  /** Of the address, those that the rig does not have. */
  get unknown(): string[] {
    return this.names?.filter((name) => !this.display.screens.some((screen) => screen.name === name)) ?? [];
  }

  choose(layout: Layout) {
    this.layout.set(layout);
    saveRecord(KEY, VERSION, { layout });
  }

  /** What to draw for the refresh at `seconds` of the page's clock. Nothing while the ride is stepped by hand. */
  due(seconds: number): Due | undefined {
    const due = this.clock.at(1000 * seconds);
    if (!due) return;
    due.frame.read ??= JSON.parse(due.frame.text) as ShownFrame;
    return { frame: due.frame.read, age: due.age / 1000, seconds: (due.made + due.age) / 1000 };
  }

  noteDrawn(due?: Due) {
    if (!due) return;
    // The picture lies between the frame's two poses, the later of which was `start` of their span old when it was made.
    const { start, per_second } = due.frame.blend;
    const shown = due.seconds - Math.max(1 / per_second, due.age + start / per_second);
    this.delay.add(1000 * shown, this.clock.rigTime(performance.now()));
  }

  close() {
    for (const undo of this.undo) undo();
    this.show([]);
  }

  private arrange() {
    const { screens, main } = this.display;
    const named = (names: (string | null)[]) => names.flatMap((name) => screens.filter((it) => it.name === name));
    const layouts = { main: named([main]), all: leftToRight(screens), ordinary: [] };
    this.show(this.names ? named(this.names) : layouts[this.layout.value]);
  }

  private show(screens: RigScreen[]) {
    const { view } = this.app;
    if (!view) return;
    // A headset may have taken the view.
    const isOurs = !view.lens || view.lens instanceof ScreensLens;
    this.lens?.dispose();
    this.lens =
      screens.length > 0 ? new ScreensLens(view.stage.renderer, this.display, screens, this.pattern) : undefined;
    if (isOurs) view.lens = this.lens;
  }

  private lead() {
    this.app.sound.setSpeakers(!this.line.isLead.value ? 0 : this.display.speakers === '5.1' ? 6 : 2);
    this.told = '';
    this.tell();
  }

  private tell() {
    const { app, line, host } = this;
    if (!line.isLead.value || !app.view) return;
    const { shadows, brakeLights, forces, rigging, units } = app.settings.value;
    const [quality, pattern] = [app.view.stage.tier, this.pattern.value];
    const shared: Shared = { quality, shadows, brakeLights, forces, rigging, units, pattern };
    if (JSON.stringify(shared) !== this.told) line.share(shared);
    this.told = JSON.stringify(shared);

    // Screens are placed around an eye.
    const { title } = host.scene.vehicles[0];
    if (this.display.screens.length > 0 && title !== this.ridden) host.send({ type: 'camera', mode: 'rider' });
    this.ridden = title;
  }

  private obey() {
    const shared = this.line.shared.value as Shared | undefined;
    if (!shared || this.line.isLead.value) return;
    const { pattern, quality, ...settings } = shared;
    this.pattern.set(pattern);
    // Not this window's choices, so not remembered.
    this.app.settings.update(this.parameters.has('quality') ? settings : { ...settings, quality });
  }
}

/** Mirrored ones come last. */
export function leftToRight(screens: RigScreen[]): RigScreen[] {
  return screens.toSorted((a, b) => Number(a.is_mirrored) - Number(b.is_mirrored) || b.span[0] - a.span[0]);
}
