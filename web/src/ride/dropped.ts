// Files that a person drops on the page or picks.

import { MEGABYTES_BY_ENDING } from '../generated/types/limits';
import { type NamedFile, Refusal } from '../host/host';
import { fill, text } from '../text';

/** The page and each of its two workers hold a copy, and a school laptop has little memory. */
const MEGABYTE_LIMIT = 256;
const MEGABYTE = 2 ** 20;

export async function readFiles(files: File[]): Promise<NamedFile[]> {
  let megabytes = 0;
  for (const file of files) {
    const ending = file.name.replace(/^[^.]*$|^.*\./, '').toLowerCase();
    const limit = MEGABYTES_BY_ENDING.get(ending) ?? Number.POSITIVE_INFINITY;
    if (limit < MEGABYTE_LIMIT && file.size > limit * MEGABYTE) {
      throw new Refusal({ file: file.name, message: fill(text.page.files.over_limit, { ending, limit }) });
    }
    megabytes += file.size / MEGABYTE;
    if (megabytes > MEGABYTE_LIMIT) {
      throw new Refusal({
        file: file.name,
        message: fill(text.page.files.too_large, { megabytes: Math.ceil(megabytes), limit: MEGABYTE_LIMIT }),
      });
    }
  }
  return Promise.all(files.map(readFile));
}

async function readFile(file: File): Promise<NamedFile> {
  try {
    return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch {
    throw new Refusal({ file: file.name, message: text.page.files.unreadable });
  }
}

export function watchDrops(
  isWanted: () => boolean,
  onHover: (hovering: boolean) => void,
  onDrop: (files: File[]) => void,
) {
  // Enter and leave come in pairs for every element crossed.
  let depth = 0;
  const listen = (type: 'dragenter' | 'dragover' | 'dragleave' | 'drop', react?: (transfer: DataTransfer) => void) =>
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      // Otherwise the browser leaves the page to show the file.
      event.preventDefault();
      if (!isWanted()) return;
      react?.(event.dataTransfer);
      onHover(depth > 0);
    });
  listen('dragenter', () => depth++);
  listen('dragover');
  listen('dragleave', () => {
    depth = Math.max(0, depth - 1);
  });
  listen('drop', (transfer) => {
    depth = 0;
    if (transfer.files.length > 0) onDrop([...transfer.files]);
  });
}

export function pickFiles(onPick: (files: File[]) => void) {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  input.onchange = () => input.files?.length && onPick([...input.files]);
  input.click();
}
