// The page attached to a ride that a Python script steps.

import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { frame, openRide, step } from '../tools/harness.mjs';
import { MANUAL, test } from './game';

const SCRIPT = `
import sys, skidpad
with skidpad.Simulation("free", vehicle="sedan", live=skidpad.Live(port=0, open=False)) as sim:
    steering = sim.panel.slider("<b>Steering</b>", -1, 1, 0, step=0.25)
    is_braking = sim.panel.switch("Brake")
    mood = sim.panel.choice("Mood", ["Calm", "Broken"])
    shown = sim.panel.readout("Twice the speed", unit="m/s", decimals=1)
    note = sim.panel.readout("Note")
    note.value = "<img src=x onerror=alert(1)>"
    sim.add_channel("twice", "things")
    sim.panel.plot("twice")

    def hook(sim):
        assert mood.value == "Calm", "<i>out of order</i>"
        sim["twice"] = shown.value = 2 * sim["speed"]
        sim.set_inputs(steer=steering.value)
        sim.vehicle.set_brake_torques(3000 if is_braking.value else None)

    sim.run(hook, out=sys.argv[1], channels=["twice"])
`;

function startScript(log: string) {
  const python = spawn(process.env.SKIDPAD_PYTHON ?? 'python3', ['-c', SCRIPT, log]);
  let output = '';
  const ended = new Promise<string>((resolve) => python.on('close', () => resolve(output)));
  const url = new Promise<string>((resolve, reject) => {
    python.stderr.on('data', (chunk) => {
      output += chunk;
      const found = output.match(/http:\/\/[\w.]+:\d+\//);
      if (found) resolve(found[0]);
    });
    python.on('error', reject);
    ended.then((said) => reject(new Error(`The script ended before it served the page:\n${said}`)));
  });
  return { url, ended, stop: () => python.kill() };
}

test('a person drives beside a script, works its controls, and sees it fail', async ({ page }, info) => {
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  const log = info.outputPath('log.csv');
  const script = startScript(log);
  try {
    await openRide(page, `${await script.url}?${MANUAL}`);
    const controls = page.getByRole('region', { name: 'Script' });
    await expect(controls).toContainText('<img src=x onerror=alert(1)>');
    await expect(page.locator('.plot')).toHaveCount(1);

    await page.keyboard.down('KeyW');
    const { speed } = (await step(page, 2000)).vehicles[0];
    await page.keyboard.up('KeyW');
    expect(speed).toBeGreaterThan(2);
    for (const place of [controls.locator('dl', { hasText: 'Twice the speed' }), page.locator('.series')]) {
      await expect.poll(async () => Number(await place.locator('b').innerText())).toBeCloseTo(2 * speed, 0);
    }

    await controls.getByRole('slider', { name: '<b>Steering</b>' }).fill('0.5');
    await controls.getByRole('button', { name: 'Brake' }).click();
    const stopped = (await step(page, 2000)).vehicles[0];
    expect([stopped.controls.steer, Math.abs(stopped.speed) < 0.1]).toEqual([0.5, true]);

    // The ride is the script's, so it outlasts the page.
    await openRide(page, page.url());
    expect((await frame(page)).time).toBe(4);
    await expect(controls.getByRole('button', { name: 'Brake' })).toHaveAttribute('aria-pressed', 'true');

    await controls.getByRole('button', { name: 'Broken' }).click();
    await step(page, 100);
    await expect(page.getByRole('alert')).toContainText('AssertionError: <i>out of order</i>');
    await expect(controls.getByRole('slider')).toBeDisabled();
    expect(await script.ended).toContain('in hook');
    expect(readFileSync(log, 'utf8')).toMatch(/^time,twice\n0\.0,.*\n4\.01,[^\n]*\n$/s);
    expect(errors).toEqual([]);
  } finally {
    script.stop();
  }
});
