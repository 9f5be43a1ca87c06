// The lesson editor, from the first click to a ride from the link.

import { expect, type Page } from '@playwright/test';
import { loaded } from '../tools/harness.mjs';
import { button, pick, saved } from './classroom';
import { type Game, MANUAL, test } from './game';

const map = (page: Page) => page.getByRole('application', { name: 'Map' });
const placed = (page: Page) => page.getByRole('complementary').getByRole('listitem');

async function openEditor({ page, url }: Game) {
  await page.goto(`${url}?${MANUAL}&world=flat#editor`);
  await map(page).waitFor();
}

/** At pixels east and north of the map's middle. */
async function click(page: Page, tool: string | RegExp, east: number, north: number) {
  await page.getByRole('navigation', { name: 'Tools' }).getByRole('button', { name: tool }).first().click();
  const { x, y, width, height } = await map(page).boundingBox();
  await page.mouse.click(x + width / 2 + east, y + height / 2 - north);
}

async function linkOf(page: Page): Promise<string> {
  await button(page, 'Hand out').click();
  return new URL(await page.getByRole('dialog').getByRole('textbox').inputValue()).hash;
}

/** 100 m across. Rough ground does not compress. */
function terrain(cells: number): string {
  const heights = Array.from({ length: cells * cells }, (_, index) => (0.01 * Math.sin(index * index)).toFixed(5));
  return `ncols ${cells}\nnrows ${cells}\nxllcorner 0\nyllcorner 0\ncellsize ${100 / cells}\n${heights.join(' ')}\n`;
}

test('a lesson that is clicked into place is ridden from its link', async ({ game, page }) => {
  const title = 'Jo\'s "<b>yard</b>" \\';
  await openEditor(game);
  await click(page, 'Start', 0, 0);
  await click(page, 'Stop', 0, 130);
  await click(page, 'Checkpoint', 0, 60);
  await click(page, /cone/i, -60, 60);
  await click(page, /moose/i, 40, 130);
  await page.getByLabel('Sets off at').fill('5');
  const before = Number(await page.getByLabel('East (m)', { exact: true }).inputValue());
  const sign = await map(page).locator('.halo').boundingBox();
  await map(page).locator('.halo').hover({ force: true });
  await page.mouse.down();
  await page.mouse.move(sign.x + 80, sign.y, { steps: 3 });
  await page.mouse.up();
  expect(Number(await page.getByLabel('East (m)', { exact: true }).inputValue())).toBeGreaterThan(before + 5);
  await page.getByLabel('Title').fill(title);
  await page.getByLabel('Message at the start').fill('North, and stop.');
  await page.reload();
  await expect(placed(page)).toHaveCount(5);
  const hash = await linkOf(page);

  await page.evaluate(() => localStorage.clear());
  await game.open(hash);
  const begun = await game.step(100);
  expect(begun.lesson).toMatchObject({ title, goals: 2 });
  expect(begun.props).toHaveLength(2);
  expect(begun.phone.heading).toBeCloseTo(Math.PI / 2, 1);
  expect(begun.phone.messages.map((message) => message.text)).toContain('North, and stop.');
  await game.until(
    (frame) => frame.lesson?.state === 'passed',
    30_000,
    (frame) => game.follow(frame, 5),
  );

  await page.goto(`${game.url}?${MANUAL}${hash.slice(0, -20)}`);
  await expect(page.getByRole('alertdialog')).toContainText('damaged or cut off');
});

test('keys place, move, reorder, delete and undo, and the saved file reopens', async ({ game, page }) => {
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await openEditor(game);
  await button(page, 'Start').first().press('Enter');
  await press('Enter', 'ArrowRight', 'ArrowRight', 'Enter', 'ArrowRight', 'ArrowRight', 'Enter');
  const straight = await saved(page, 'Save');
  expect(straight.match(/^at = \[[\d.]+, 0\.0\]$/gm)).toHaveLength(3);

  await map(page).press('Shift+ArrowUp');
  await expect(page.getByLabel('North (m)')).not.toHaveValue('0');
  await button(page, 'Earlier').press('Enter');
  const changed = await saved(page, 'Save');
  expect(changed).toMatch(/name = "checkpoint-2"\nat = \[[\d.]+, 0\.0\]/);
  await press('Delete');
  await expect(placed(page)).toHaveCount(2);
  await press('Control+z', 'Control+z', 'Control+z');
  expect(await saved(page, 'Save')).toBe(straight);

  await pick(page, 'Open', { 'mine.toml': `duration = 60\n${changed}` });
  await expect(page.getByRole('alert')).toContainText(/duration.*would lose it/);
  await pick(page, 'Open', { 'mine.toml': changed });
  await expect.poll(() => saved(page, 'Save')).toBe(changed);

  await button(page, 'Try it').click();
  await expect.poll(async () => (await game.step(100))?.lesson?.goals).toBe(2);
});

test('small terrain travels in the link, and large terrain beside it', async ({ game, page }) => {
  const layOut = async (name: string, content: string) => {
    await game.drop({ [name]: content });
    await expect(page.getByLabel('World')).toHaveValue(`"${name}"`);
    await click(page, 'Start', 0, 0);
    await click(page, 'Stop', 60, 0);
    return linkOf(page);
  };
  await openEditor(game);
  const small = await layOut('yard.asc', terrain(10));
  await expect(page.getByRole('dialog')).toContainText('The link holds yard.asc too');
  await button(page, 'Done').click();
  const large = await layOut('farm.asc', terrain(100));
  await expect(page.getByRole('dialog')).toContainText('Too big for a link: farm.asc');

  await page.reload();
  await expect(page.getByRole('alert')).toContainText('farm.asc');
  await game.drop({ 'farm.asc': terrain(100) });
  await map(page).waitFor();
  await expect(placed(page)).toHaveCount(2);

  await game.open(small);
  expect((await game.scene()).world).toBe('yard.asc');
  await page.goto(`${game.url}?${MANUAL}${large}`);
  await loaded(page);
  await expect(page.getByRole('alertdialog')).toContainText('farm.asc');
  await game.drop({ 'farm.asc': terrain(100) });
  expect(await game.scene()).toMatchObject({ world: 'farm.asc', title: 'My lesson' });
});
