// Riders' progress: kept by the browser, exported, and read by an instructor.

import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { button, pick, saved } from './classroom';
import { Game, MANUAL, test } from './game';

const ZOE = readFileSync(new URL('../../crates/progress/tests/version-1.json', import.meta.url), 'utf8');
const HOP = 'kind = "scenario"\ntitle = "Hop"\n[[goal]]\nname = "there"\nat = [7, 0]\n';

async function passHop(game: Game) {
  await game.drop({ 'hop.toml': HOP });
  await game.hold('KeyW');
  await game.until((frame) => frame.lesson?.state === 'passed', 6000);
  await game.hold();
}

async function showRiders(page: Page) {
  await button(page, /Menu$/).click();
  await page.getByRole('dialog').getByText('Riders', { exact: true }).click();
}

const listed = (page: Page) => page.getByRole('list', { name: 'Riders' }).getByRole('button');
const stored = (page: Page) => page.evaluate(() => ({ ...localStorage }));

test("an export opens on the instructor's page, where a name stays text", async ({ game, page }) => {
  await game.open();
  await passHop(game);
  await game.open();
  await showRiders(page);
  await button(page, 'Export').click();
  await page.getByRole('textbox').pressSequentially('<b>=1+1');
  const mine = await saved(page, 'Export');
  await expect(listed(page)).toHaveText([/^<b>=1\+1.*Badges: 1 · Attempts: 1/]);

  await page.goto(`${game.url}?${MANUAL}&world=flat#instructor`);
  const files = { 'mine.json': mine, 'cut.json': ZOE.slice(0, 300), 'zoe.json': ZOE.replace('Zoë Ayapan', '=1+1') };
  await pick(page, 'Add files', { ...files, 'mine (1).json': mine });
  await expect(page.getByRole('alert')).toHaveText(/^cut\.json was not loaded.*cut off/);
  await expect(page.getByRole('rowheader')).toHaveText([/^<b>=1\+1/, /^=1\+1/, 'Class']);
  const [, first, second] = await page.getByRole('row').all();
  await expect(first.getByRole('cell', { name: '3 of 3 stars 1 attempt' })).toHaveCount(1);
  await expect(second.getByRole('cell').first()).toHaveText(/5 attempts.*Water\s×2.*No helmet/);
  await expect(page.getByRole('region', { name: 'Why they crashed' }).getByRole('listitem')).toHaveText([
    'Water2',
    'Collision1',
    'Skid1',
  ]);

  const csv = await saved(page, 'Download CSV');
  expect(csv).toMatch(/^\uFEFFRider,Last ride,Lesson,.*,Crash: Water,/);
  expect(csv).toMatch(/\r\n<b>=1\+1,[\d-]+,Hop,1,1,3,1,/);
  expect(csv).toContain("\r\n'=1+1,2026-05-11,The lake,5,3,3,1,71.52,3,2,");
});

test('a damaged file is refused, and nothing stored is harmed', async ({ game, page }) => {
  await game.open();
  await page.evaluate(() => localStorage.setItem('skidpad.progress.torn', '{"kind":"progress","vers'));
  await showRiders(page);
  await pick(page, 'Import', { 'zoe.json': ZOE });
  await expect(listed(page)).toHaveText([/^Zoë Ayapan.*Riding.*Attempts: 6/]);
  await expect(page.getByRole('alert')).toHaveText(/damaged.*left as it is/);

  const before = await stored(page);
  await pick(page, 'Import', {
    'wrong.json': ZOE.replace('"passes": 1', '"passes": 9'),
    'newer.json': ZOE.replace('"version": 1', '"version": 2'),
    'again.json': ZOE,
  });
  await expect(page.getByRole('alert')).toHaveText([/left as it is/, /wrong\.json.*damaged/, /newer\.json.*update/]);
  expect(await stored(page)).toEqual(before);

  await button(page, 'Delete').click();
  expect(await stored(page)).toEqual(before);
  await button(page, 'Delete for good').click();
  await expect(listed(page)).toHaveText([/^Rider.*Attempts: 0/]);
  const left = Object.keys(await stored(page)).filter((key) => key.startsWith('skidpad.progress.'));
  expect(left).toEqual(['skidpad.progress.torn']);
});

test('two tabs add up', async ({ game, page, context }) => {
  const other = new Game(await context.newPage(), game.url);
  await game.open();
  await other.open();
  for (const tab of [game, other, game]) await passHop(tab);
  await showRiders(page);
  await expect(listed(page)).toHaveText([/Badges: 1 · Attempts: 3/]);
});

for (const [trouble, words] of [
  ['full', 'storage is full'],
  ['blocked', 'does not let Skidpad save'],
]) {
  test(`with storage ${trouble}, progress can still be exported`, async ({ game, page }) => {
    await page.addInitScript((trouble) => {
      const refuse = () => {
        throw new DOMException(trouble);
      };
      if (trouble === 'full') Storage.prototype.setItem = refuse;
      else Object.defineProperty(window, 'localStorage', { get: refuse });
    }, trouble);
    await game.open();
    await showRiders(page);
    await pick(page, 'Import', { 'zoe.json': ZOE });
    await expect(page.getByRole('dialog').getByRole('alert').first()).toContainText(words);
    expect(JSON.parse(await saved(page, 'Export'))).toEqual(JSON.parse(ZOE));
  });
}

test("the instructor's link unlocks everything", async ({ game, page }) => {
  await page.goto(`${game.url}#instructor`);
  await expect(page.getByRole('checkbox')).not.toBeChecked();
  const link = new URL(await page.getByRole('textbox').inputValue());
  await game.open(`world=flat${link.hash}`);
  await page.goto(`${game.url}#instructor`);
  await expect(page.getByRole('checkbox')).toBeChecked();
});
