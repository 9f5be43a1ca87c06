import { expect, type Page } from '@playwright/test';
import { test } from './game';

test.use({ hasTouch: true, isMobile: true, viewport: { width: 800, height: 540 } });

/** A control's name, and a place on it in shares of its width and height. */
type Touch = [string, number, number];

/** Returns a function that puts fingers down, moves them and lifts them, so that only those it is given are down. */
async function hand(page: Page) {
  const session = await page.context().newCDPSession(page);
  let down: { id: number; x: number; y: number }[] = [];
  const send = (type, touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  return async (fingers: Record<number, Touch> | 'cancel') => {
    const points = [];
    for (const [id, [name, across, along]] of Object.entries(fingers === 'cancel' ? {} : fingers)) {
      const { x, y, width, height } = await page.locator(`.control-${name}`).boundingBox();
      points.push({ id: Number(id), x: x + across * width, y: y + along * height });
    }
    const lifted = down.filter(({ id }) => !points.some((point) => point.id === id));
    if (fingers === 'cancel') await send('touchCancel', []);
    else if (lifted.length > 0) await send('touchEnd', lifted);
    if (points.length > 0) await send(points.length > down.length - lifted.length ? 'touchStart' : 'touchMove', points);
    down = points;
  };
}

test('fingers steer, ride, lean, brake and rewind together, and always let go', async ({ game, page }) => {
  await game.open();
  const touch = await hand(page);
  const controls = async () => (await game.step(600)).vehicles[0].controls;
  await game.step(100);
  await expect(page.getByRole('status').locator('kbd')).toHaveText('Go');

  await touch({ 0: ['forward', 0.5, 0.1], 1: ['steer', 0.25, 0.5], 2: ['lean', 0.1, 0.5] });
  const all = await controls();
  expect(all.throttle).toBeGreaterThan(0.9);
  expect(all.steer).toBeGreaterThan(0.1);
  expect(all.lean).toBeGreaterThan(0.9);

  // One finger lifts, and another slides down its pedal and off the side.
  await touch({ 0: ['forward', 1.15, 0.95], 1: ['steer', 0.25, 0.5] });
  await expect.poll(async () => (await controls()).lean).toBeLessThan(-0.5);
  expect((await controls()).throttle).toBeLessThan(0.5);

  await touch({ 3: ['back', 0.5, 0.5] });
  const braking = (await game.step(200)).vehicles[0].controls;
  expect(braking.brake_rear).toBeGreaterThan(0.2);

  await touch({ 4: ['rewind', 0.5, 0.5] });
  expect((await game.step(300)).rewind?.phase).toBe('rewinding');
  await touch({});
  await game.until((frame) => !frame.rewind, 5000);

  for (const interrupt of [() => touch('cancel'), () => page.evaluate(() => dispatchEvent(new Event('blur')))]) {
    await touch({ 5: ['forward', 0.5, 0.1] });
    expect((await controls()).throttle).toBeGreaterThan(0.5);
    await interrupt();
    expect((await controls()).throttle).toBeLessThan(0.01);
  }
  await touch({});

  await page.getByRole('button', { name: 'View' }).tap();
  expect((await game.step(20)).camera.mode).toBe('rider');
  await page.keyboard.press('KeyW');
  await expect(page.getByRole('region', { name: 'Touch controls' })).toHaveCount(0);
});

test('no part of the HUD covers a touch control, on a tablet or a phone, either way up', async ({ game, page }) => {
  await game.open();
  await game.step(2000);
  for (const [width, height] of [
    [1024, 600],
    [600, 960],
    [740, 360],
    [375, 667],
  ]) {
    await page.setViewportSize({ width, height });
    const boxes = await page
      .locator('.control, .tools, .phone, .dial, .map-box, .gear, .shortcuts, .hints p')
      .evaluateAll((parts) =>
        parts.map((part) => ({ name: part.getAttribute('class'), ...part.getBoundingClientRect().toJSON() })),
      );
    expect(boxes.length).toBeGreaterThan(9);
    const apart = (a, b) => a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top;
    const overlaps = boxes.flatMap((a, index) =>
      boxes.slice(0, index).flatMap((b) => (apart(a, b) ? [] : `${a.name}, ${b.name}`)),
    );
    expect(overlaps).toEqual([]);
    expect(boxes.filter((box) => box.left < 0 || box.top < 0 || box.right > width || box.bottom > height)).toEqual([]);
  }
});
