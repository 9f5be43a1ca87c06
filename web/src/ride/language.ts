// A translation comes with a ride. The last one is kept for what shows without one: loading, and the screens.

import type { Scene } from '../generated/types/Scene';
import { loadRecord, saveRecord } from '../stored';
import { translate } from '../text';

const KEY = 'skidpad.text';
const VERSION = 1;

export function setLanguage(translation: Scene['translation']) {
  translate(translation);
  saveRecord(KEY, VERSION, translation);
}

export function restoreLanguage() {
  translate(loadRecord(KEY, VERSION));
}
