import { expect, type Page } from '@playwright/test';
import { drawInFull } from '../tools/harness.mjs';
import { test } from './game';

/** The mean brightness, 0 to 255, of the sky and of the road ahead of the hood. */
async function look(page: Page) {
  await drawInFull(page);
  return page.evaluate(() => {
    window.skidpad.draw();
    const copy = new OffscreenCanvas(100, 100).getContext('2d');
    copy.drawImage(document.querySelector('canvas'), 0, 0, 100, 100);
    const mean = (left: number, top: number, width: number, height: number) => {
      const colors = copy.getImageData(left, top, width, height).data.filter((_, i) => i % 4 < 3);
      return colors.reduce((sum, it) => sum + it, 0) / colors.length;
    };
    return { sky: mean(30, 18, 15, 6), road: mean(35, 47, 12, 3) };
  });
}

test('the menu brings night and rain, the key works the headlights, and the day comes back as it was', async ({
  game,
  page,
}) => {
  const errors: string[] = [];
  page.on('console', (message) => message.text().includes('THREE.') && errors.push(message.text()));
  await game.open('scenario=free&vehicle=sedan');
  await page.evaluate(() => window.skidpad.send({ type: 'camera', mode: 'rider' }));
  await game.step(50);
  const day = await look(page);
  const choose = async (...names: string[]) => {
    await page.keyboard.press('Escape');
    await page.getByRole('navigation').getByRole('button', { name: 'Weather' }).click();
    for (const name of names) await page.getByRole('button', { name, exact: true }).click();
    await page.keyboard.press('Escape');
    return game.step(50);
  };

  const { outdoors, vehicles } = await choose('Night', 'Rain');
  expect([outdoors.weather.kind, outdoors.darkness, vehicles[0].dash.lights.beam]).toEqual(['rain', 1, 1]);
  const lit = await look(page);
  expect(lit.sky).toBeLessThan(0.3 * day.sky);
  for (const beam of [2, 1, 0]) {
    await page.keyboard.press('Digit4');
    expect((await game.step(20)).vehicles[0].dash.lights.beam).toBe(beam);
  }
  expect(lit.road).toBeGreaterThan(1.8 * (await look(page)).road);

  await choose('Day', 'Clear');
  const again = await look(page);
  expect(Math.abs(again.road - day.road) + Math.abs(again.sky - day.sky)).toBeLessThan(3);
  expect(errors.filter((it) => it.includes('Error'))).toEqual([]);
});
