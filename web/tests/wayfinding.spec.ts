import { expect } from '@playwright/test';
import { test } from './game';

test('a destination is chosen by name, and the next turn and the turn signal show', async ({ game, page }) => {
  await game.open('scenario=town');
  await page.getByRole('button', { name: 'Navigate' }).click();
  const { destinations } = await game.scene();
  const { title } = destinations[1];
  await page.getByRole('searchbox').fill(title.toUpperCase());
  await page.locator('.destinations button').first().click();
  const { navigation } = await game.step(100);
  expect(navigation.remaining).toBeGreaterThan(50);
  await expect(page.getByRole('region', { name: 'Navigation' })).toContainText(title);

  // In the cockpit the signal is on a dial.
  await page.keyboard.press('KeyC');
  await page.keyboard.press('BracketRight');
  expect((await game.step(100)).vehicles[0].dash.signal).toBe(-1);
  await expect(page.getByRole('img', { name: 'Signaling right' })).toBeVisible();
});

test('a dialog task is done by keys and clicks, and its result is told', async ({ game, page }) => {
  await game.open();
  await game.drop({
    'task.toml': `kind = "scenario"
vehicle = "sedan"
detection = true
messages.passed = "Errors: {task_errors}. Lights seen: {detection_rate}."
[[dialog]]
name = "radio"
when = { after = 0.1 }
task = "Find <b>jazz</b>"
step = [
  { title = "Menu", options = ["Phone", "Radio"], answer = "Radio" },
  { title = "Station", options = ["News", "Jazz"], answer = "Jazz" },
]`,
  });
  await game.until(({ stimulus }) => stimulus, 6000);
  const display = page.getByRole('region', { name: 'Display' });
  await expect(display).toContainText('Find <b>jazz</b>');
  await game.step(300);
  for (const key of ['Slash', 'Quote', 'Semicolon', 'Quote']) await page.keyboard.press(key);
  await game.step(100);
  await display.getByRole('button', { name: 'Jazz' }).click();
  await game.until(({ lesson }) => lesson?.state === 'passed', 3000);
  await expect(page.getByText('Errors: 1. Lights seen: 1.')).toBeVisible();
});
