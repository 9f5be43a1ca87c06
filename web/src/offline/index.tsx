// Has the site kept for use with no network, and says whether it is.

import { Store, useStore } from '../store';
import { text } from '../text';

const status = new Store<keyof typeof text.offline | undefined>(isSecureContext ? undefined : 'insecure');
let isAsked = false;

/** Call it once the page has loaded: it then finds the large files in the browser's cache. */
export async function keepOffline() {
  // The single file has no manifest, and needs no copy.
  if (isAsked || !isSecureContext || !document.querySelector('link[rel=manifest]')) return;
  isAsked = true;
  try {
    const registration = await navigator.serviceWorker.register('./service-worker.js');
    const follow = () => {
      const { active, installing, waiting } = registration;
      (installing ?? waiting)?.addEventListener('statechange', follow);
      status.set(active ? 'saved' : installing || waiting ? 'saving' : 'unsaved');
    };
    follow();
  } catch {
    status.set(navigator.serviceWorker?.controller ? 'saved' : 'unsaved');
  }
}

export function OfflineNote() {
  const key = useStore(status);
  return key ? <p class="offline-note">{text.offline[key]}</p> : null;
}
