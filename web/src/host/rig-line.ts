// What a page and a rig say to each other, besides commands and frames. One page leads; the others only show.

import type { JournalEntry } from '../generated/types/JournalEntry';
import type { RigRequest } from '../generated/types/RigRequest';
import type { RigStatus } from '../generated/types/RigStatus';
import type { Setup } from '../generated/types/Setup';
import { Store } from '../store';
import type { Located } from './host';

export interface AboutRig {
  name: string;
  /** Its screens and sound. */
  display: unknown;
  /** Its file, with its bases laid under it. */
  toml: string;
  /** The files of this ride that a page has given it. */
  added: string[];
  shared: unknown;
}

export type ToRig =
  | { type: 'hello'; screen: string; leads: boolean }
  | { type: 'ask'; request: RigRequest }
  | { type: 'share'; value: unknown }
  /** The next part of a file, in Base64. */
  | { type: 'upload'; name: string; part: string }
  | { type: 'open'; setup: Setup }
  | { type: 'download'; name: string };

export type FromRig =
  | { type: 'status'; status: RigStatus }
  | { type: 'lead'; leads: boolean }
  | { type: 'pressed'; action: string }
  | { type: 'shared'; value: unknown }
  | { type: 'reopened' }
  | { type: 'refused'; error: Located }
  | { type: 'file'; name: string; bytes: string };

const parameters = new URLSearchParams(location.search);
/** A page with a screen of its own only shows, unless its address says `lead`. */
export const wantsLead = parameters.has('lead') || !(parameters.has('follow') || parameters.has('screen'));

export class RigLine {
  readonly name: string;
  readonly display: unknown;
  readonly toml: string;
  readonly isLead = new Store(wantsLead);
  readonly status = new Store<RigStatus | undefined>(undefined);
  /** What the leading page has for all. */
  readonly shared: Store<unknown>;
  /** Another page has begun another ride. */
  readonly isStale = new Store(false);
  /** Of the newest frame, ms on the rig's clock. */
  made = 0;
  /** A mapped button that the rig does not act on itself. */
  onPressed?: (action: string) => void;

  constructor(
    about: AboutRig,
    private readonly post: (message: ToRig) => void,
    /** The last entry of the journal that another page has counted. */
    private counted: number,
  ) {
    ({ name: this.name, display: this.display, toml: this.toml } = about);
    this.shared = new Store(about.shared ?? undefined);
    post({ type: 'hello', screen: parameters.get('screen') ?? '', leads: wantsLead });
  }

  ask(request: RigRequest) {
    this.post({ type: 'ask', request });
  }

  share(value: unknown) {
    this.post({ type: 'share', value });
  }

  /** The entries that count toward progress in this page: those that came while it led. */
  own(journal: JournalEntry[]): JournalEntry[] {
    if (!this.isLead.value) this.counted = journal.at(-1)?.id ?? this.counted;
    return journal.filter(({ id }) => id > this.counted);
  }

  receive(message: FromRig) {
    if (message.type === 'status') this.status.set(message.status);
    else if (message.type === 'lead') this.isLead.set(message.leads);
    else if (message.type === 'pressed') this.onPressed?.(message.action);
    else if (message.type === 'shared') this.shared.set(message.value);
    else if (message.type === 'reopened') this.isStale.set(true);
  }
}
