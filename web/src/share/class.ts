// What the hub keeps of a class: a rider's progress goes there and comes back, and the instructor reads all of it.

import { useLayoutEffect } from 'preact/hooks';
import { riders } from '../progress';
import { Store, useStore } from '../store';
import { fill, text } from '../text';
import { INSTRUCTOR } from './instructor';
import type { Doing } from './protocol';

/** ms. */
const PATIENCE = 10_000;
const RETRY_AFTER = 3000;
const POLL_PERIOD = 1000;

export interface Known {
  id: string;
  name: string;
  badges: number;
  last_ride: string | null;
}

/** Throws the status of an answer that is not a success. */
async function ask(path: string, body?: string): Promise<string> {
  const method = body ? 'POST' : 'GET';
  const response = await fetch(`./class/${path}`, { method, body, signal: AbortSignal.timeout(PATIENCE) });
  if (!response.ok) throw response.status;
  return response.text();
}

export async function whoIsThere(): Promise<{ known: Known[]; present: string[] }> {
  return JSON.parse(await ask('riders'));
}

export async function restore(id: string) {
  riders.merge(await ask(`riders/${id}`));
}

/** Some progress has failed to reach the hub. */
export const isUnsaved = new Store(false);
let isCollecting = false;

/** From now on hands in each change of whoever rides in this page, and takes back what they did elsewhere. */
export function collectProgress() {
  if (isCollecting) return;
  isCollecting = true;
  /** By rider: the file to hand in, and the last that the hub took. */
  const [due, taken] = [new Map<string, string>(), new Map<string, string>()];
  let isBusy = false;
  const send = async () => {
    if (isBusy) return;
    isBusy = true;
    try {
      while (due.size > 0) {
        const [[id, file]] = due;
        const whole = await ask('riders', file);
        taken.set(id, file);
        if (due.get(id) === file) due.delete(id);
        if (id === riders.value.rider.id) riders.merge(whole);
      }
      isUnsaved.set(false);
    } catch {
      isUnsaved.set(true);
      setTimeout(send, RETRY_AFTER);
    }
    isBusy = false;
  };
  const notice = () => {
    const { id, is_named, last_ride } = riders.value.rider;
    const file = is_named || last_ride ? riders.file(id) : undefined;
    if (file && file !== taken.get(id)) due.set(id, file);
    if (!isUnsaved.value) send();
  };
  riders.subscribe(notice);
  notice();
}

interface Overview {
  /** A progress file for each rider. */
  files: string[];
  doings: Doing[];
  /** What is wrong, in words. */
  trouble?: string;
}

const overview = new Store<Overview>({ files: [], doings: [] });
let isPolling = false;

async function poll(since: number) {
  let revision = 0;
  try {
    const answer = JSON.parse(await ask(`all?instructor=${encodeURIComponent(INSTRUCTOR ?? '')}&since=${since}`));
    const trouble = answer.trouble ? fill(text.share.watch.trouble, { reason: answer.trouble }) : undefined;
    overview.set({ files: answer.files ?? overview.value.files, doings: answer.doings, trouble });
    revision = answer.revision;
  } catch (status) {
    overview.update({ doings: [], trouble: text.share.watch[status === 401 ? 'stale' : 'unreachable'] });
  }
  setTimeout(() => poll(revision), POLL_PERIOD);
}

/** The class as it is now; none unless this page was opened by the instructor's link. */
export function useClass(): Overview | undefined {
  useLayoutEffect(() => {
    if (INSTRUCTOR !== null && !isPolling) poll(0);
    isPolling = true;
  }, []);
  const now = useStore(overview);
  return INSTRUCTOR === null ? undefined : now;
}
