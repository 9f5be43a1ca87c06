import { expect, type Page } from '@playwright/test';
import { test } from './game';

/** As a browser gives them. Both pedals are on axis 1, and the steering is axis 2, positive to the left. */
interface Hardware {
  steer?: number;
  pedals?: number;
  gate?: number;
  isUnplugged?: boolean;
}

function work(page: Page, now: Hardware) {
  return page.evaluate(({ steer = 0, pedals = 0, gate, isUnplugged }) => {
    const pad = (index: number, id: string, axes: number[], down?: number) => ({
      index,
      id,
      axes,
      connected: true,
      mapping: '',
      buttons: Array.from({ length: 12 }, (_, button) => ({ value: Number(button === down) })),
    });
    // Axis 0 is a clutch that rests at its end, and axis 3 a hat.
    const pads = [
      pad(0, 'Wheel (Vendor: 046d Product: c24f)', [1, pedals, steer, 1.2857]),
      pad(2, 'Shifter', [], gate),
    ];
    navigator.getGamepads = () => (isUnplugged ? [] : pads);
    return window.skidpad.step(0).then(() => {});
  }, now);
}

test('a wheel with swapped, inverted and combined axes is set up in the page, drives, and is remembered', async ({
  game,
  page,
}) => {
  const query = 'world=flat&vehicle=sedan';
  await game.open(query);
  await work(page, {});
  const click = (name: string) => page.getByRole('button', { name, exact: true }).click();
  const through = async (title: string, ...moves: Hardware[]) => {
    await expect(page.getByRole('heading', { name: title, exact: true })).toBeVisible();
    for (const move of moves) await work(page, move);
  };
  await click('Set up the wheel');
  await click('Set up a wheel and pedals');
  await through('Steering', { steer: 1 }, { steer: -1 }, { steer: 0.02 });
  await click('Use it');
  await through('Rotation range', { steer: 1 / 6 });
  await expect(page.getByText('1080° from lock to lock')).toBeVisible();
  await click('Use it');
  // Straightening the wheel is no pedal.
  await through('Throttle', {}, { pedals: -1 }, {});
  await click('Use it');
  await through('Brake', { pedals: 0.8 }, {});
  await click('Use it');
  await through('Clutch');
  await click('Close');
  await click('Set up a shifter');
  await through('Gear 1', { gate: 4 });
  await through('Gear 2', {}, { gate: 5 });
  await through('Gear 3', {});
  await click('Close');
  await page.getByRole('slider', { name: 'Throttle: Dead zone' }).fill('20');

  await game.open(query);
  const controls = async (hardware: Hardware) => {
    await work(page, hardware);
    return (await game.step(400)).vehicles[0];
  };
  await work(page, {});
  expect((await controls({ pedals: -0.15, gate: 4 })).controls.throttle).toBe(0);
  const driving = await controls({ pedals: -0.6, gate: 4, steer: 0.1 });
  expect(driving.controls.throttle).toBeCloseTo((0.6 - 0.2) / (1 - 0.2), 2);
  expect(driving.controls.steer).toBeGreaterThan(0.05);
  expect((await game.step(2000)).vehicles[0].speed).toBeGreaterThan(1);
  const braking = await controls({ pedals: 0.8, gate: 5, steer: -0.1 });
  expect([braking.controls.throttle, braking.controls.brake_front]).toEqual([0, 1]);
  expect(braking.controls.steer).toBeCloseTo(-driving.controls.steer, 2);

  await work(page, { isUnplugged: true });
  await expect(page.getByRole('dialog', { name: 'Menu' })).toBeVisible();
  await click('Wheel');
  await expect(page.getByText('Shifter is unplugged.')).toBeVisible();
});
