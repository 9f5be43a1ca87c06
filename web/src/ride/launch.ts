// What to ride first: the server's launch.json, with the address's parameters on top.

import type { Setup } from '../generated/types/Setup';
import type { NamedFile, Plan } from '../host/host';
import type { HubLaunch } from '../share/protocol';

interface Launch {
  setup?: Setup;
  files?: { name: string; url: string }[];
  link?: string;
  rig?: unknown;
  hub?: HubLaunch;
  study?: boolean;
}

/** What the rig that serves this page was started with, if one does. */
export let rigLaunch: Plan | undefined;

/** Whether the program that serves this page runs a study. */
export let hasStudy = false;

export async function launchPlan(parameters: URLSearchParams): Promise<Plan> {
  const launch = await fetchLaunch();
  const files = await Promise.all((launch.files ?? []).map(fetchFile));
  hasStudy = launch.study === true;
  if (launch.rig) rigLaunch = { setup: launch.setup ?? {}, files, link: launch.link };
  if (launch.hub) return { setup: launch.setup ?? {}, files, hub: launch.hub };
  if (launch.link) return { setup: launch.setup ?? {}, files, link: launch.link };
  const setup: Setup = { ...launch.setup, set: [...(launch.setup?.set ?? []), ...parameters.getAll('set')] };
  for (const key of ['scenario', 'vehicle', 'world'] as const) setup[key] = parameters.get(key) || setup[key];
  return { setup, files };
}

/** Whether the program that serves this page leaves the choice of a ride to the person. */
export function namesNothing({ setup, files, link, hub }: Plan): boolean {
  const { scenario, vehicle, world, driver, set } = setup;
  return !(scenario || vehicle || world || driver || set?.length || files.length || link || hub || hasStudy);
}

/** A host without the file answers 404, or with a page of its own. */
async function fetchLaunch(): Promise<Launch> {
  const response = await fetch('./launch.json', { cache: 'no-store' });
  if (!response.ok || response.headers.get('content-type')?.includes('html')) return {};
  return response.json();
}

async function fetchFile({ name, url }: { name: string; url: string }): Promise<NamedFile> {
  const response = await fetch(url, { cache: 'no-store' });
  if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  return { name, bytes: new Uint8Array(await response.arrayBuffer()) };
}
