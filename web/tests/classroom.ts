// What the tests of progress, the instructor's page and the editor share.

import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';

export function button(page: Page, name: string | RegExp) {
  return page.getByRole('button', { name, exact: true });
}

/** Presses a button that asks for files, and gives it these. */
export async function pick(page: Page, name: string, files: Record<string, string | Buffer>) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, name).click()]);
  const given = Object.entries(files).map(([name, content]) => ({ name, mimeType: '', buffer: Buffer.from(content) }));
  await chooser.setFiles(given);
}

/** Presses a button that saves a file, and returns its text. */
export async function saved(page: Page, name: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFileSync(await file.path(), 'utf8');
}
