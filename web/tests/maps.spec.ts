import { expect } from '@playwright/test';
import { position, test } from './game';

/** A street 450 m long at 60 degrees north, with a house beside it. */
const STREET = `<osm version="0.6">
  <node id="1" lat="60" lon="26.996"/><node id="2" lat="60" lon="27.004"/>
  <node id="3" lat="60.0002" lon="27"/><node id="4" lat="60.0002" lon="27.0003"/><node id="5" lat="60.0003" lon="27"/>
  <way id="7"><nd ref="1"/><nd ref="2"/><tag k="highway" v="residential"/><tag k="name" v="Mill Lane"/></way>
  <way id="8"><nd ref="3"/><nd ref="4"/><nd ref="5"/><nd ref="3"/><tag k="building" v="house"/></way>
</osm>`;
const PLATEAU = 'ncols 2\nnrows 2\nxllcorner 26.99\nyllcorner 59.99\ncellsize 0.01\n700 700\n700 700\n';

test('a map is dropped with its elevation, shows its progress, and is driven with its credit', async ({ game }) => {
  const { page } = game;
  await game.open();
  await game.drop({ 'broken.osm': STREET.replace('ref="2"', 'ref="two"') });
  await expect(page.getByRole('alertdialog')).toContainText('way 7');

  const said: string[] = [];
  await page.exposeFunction('say', (words: string) => said.push(words));
  await page.evaluate(`new MutationObserver(() => say(document.querySelector('.busy')?.textContent ?? ''))
    .observe(document.body, { subtree: true, childList: true, characterData: true })`);
  await game.drop({ 'street.osm': STREET, 'plateau.asc': PLATEAU });
  expect(said.join()).toContain('Laying the streets');
  const { world, vehicles, destinations } = await game.scene();
  expect([world, vehicles[0].abilities.has_cabin, destinations[0].name]).toEqual(['street.osm', true, 'Mill Lane']);
  await expect(page.getByText('© OpenStreetMap contributors')).toBeVisible();

  const start = position(await game.step(100));
  await game.hold('KeyW');
  const later = position(await game.step(2000));
  expect(Math.abs(later[0] - start[0])).toBeGreaterThan(2);
  expect(Math.abs(later[2] - 700)).toBeLessThan(1.5);

  // The street runs straight ahead, up the middle of the round map.
  const shade = (across: number) =>
    page.locator('canvas.minimap').evaluate((canvas: HTMLCanvasElement, across) => {
      window.skidpad.draw();
      const { data } = canvas.getContext('2d').getImageData(across * canvas.width - 3, 0.38 * canvas.height, 6, 1);
      return Math.max(...data.filter((_, index) => index % 4 === 2));
    }, across);
  await expect.poll(async () => (await shade(0.5)) - (await shade(0.25)), { timeout: 30_000 }).toBeGreaterThan(40);
});
