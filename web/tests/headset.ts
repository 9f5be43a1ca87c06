// A Quest 3 emulated by `iwer`, whose frames come only when a test asks for one.

import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Page } from '@playwright/test';

const IWER = join(dirname(createRequire(import.meta.url).resolve('iwer/package.json')), 'build', 'iwer.min.js');
type Side = 'left' | 'right';

export class Headset {
  constructor(private readonly page: Page) {}

  /** Before the page is opened. */
  async plugIn() {
    await this.page.addInitScript({ path: IWER });
    await this.page.addInitScript(() => {
      window.quest = new IWER.XRDevice(IWER.metaQuest3, { stereoEnabled: true, visibilityMask: null });
      quest.installRuntime({ forceInstall: true });
      const request = window.requestAnimationFrame;
      window.requestAnimationFrame = (callback) => {
        if (callback.name !== 'onDeviceFrame') return request(callback);
        window.nextFrame = callback;
        return 0;
      };
      // Software WebGL is slow, so most frames leave their triangles out.
      for (const name of ['clear', 'drawElements', 'drawArrays', 'drawElementsInstanced', 'drawArraysInstanced']) {
        const draw = WebGL2RenderingContext.prototype[name];
        WebGL2RenderingContext.prototype[name] = function (...args) {
          if (!window.isBlind) draw.apply(this, args);
        };
      }
      window.showFrame = (isSeen) => {
        window.isBlind = !isSeen;
        window.nextFrame();
        window.isBlind = false;
      };
    });
  }

  async enter() {
    await this.page.getByRole('button', { name: 'Enter VR' }).last().click();
    await this.page.locator('html.vr-worn').waitFor({ state: 'attached' });
    await this.steer(0);
    await this.step(600);
  }

  /** One frame of the headset, then `ticks` of the ride. */
  async step(ticks: number) {
    const frame = await this.page.evaluate(async (ticks) => {
      showFrame(false);
      return JSON.stringify(await skidpad.step(ticks));
    }, ticks);
    return JSON.parse(frame);
  }

  /** Lets the panels catch up with the page. */
  async settle() {
    for (let i = 0; i < 3; i++) {
      await this.step(8);
      await this.page.waitForTimeout(55);
    }
  }

  /** Holds both hands as on bars that are turned left by `degrees`. */
  steer(degrees: number, throttle = 0, brake = 0) {
    return this.page.evaluate(
      ([angle, throttle, brake]) => {
        for (const [side, reach, trigger] of [
          ['left', -0.3, brake],
          ['right', 0.3, throttle],
        ]) {
          const hand = quest.controllers[side];
          hand.position.set(reach * Math.cos(angle), 1.15, -0.45 - reach * Math.sin(angle));
          hand.quaternion.set(0, Math.sin(angle / 2), 0, Math.cos(angle / 2));
          hand.updateButtonValue('trigger', trigger);
        }
      },
      [(degrees * Math.PI) / 180, throttle, brake],
    );
  }

  /** Presses a button and lets it go. */
  async press(side: Side, button: string) {
    for (const value of [1, 0]) {
      await this.page.evaluate(
        ([side, button, value]) => quest.controllers[side].updateButtonValue(button, value),
        [side, button, value],
      );
      await this.step(8);
    }
    await this.settle();
  }

  /** Turns the head left and up, in degrees. */
  look(left: number, up: number) {
    return this.page.evaluate(
      ([y, x]) => {
        const [sy, cy, sx, cx] = [Math.sin(y), Math.cos(y), Math.sin(x), Math.cos(x)];
        quest.quaternion.set(cy * sx, sy * cx, -sy * sx, cy * cx);
      },
      [left, up].map((degrees) => (degrees * Math.PI) / 360),
    );
  }

  /** Aims the right controller, from the eyes, at a button of an open dialog or of the HUD, and pulls its trigger. */
  async click(name: string | RegExp) {
    await this.settle();
    await this.page
      .getByRole('button', { name, exact: true })
      .last()
      .evaluate((button) => {
        // The manual's layout: a degree for each rem from the middle, which is 6° down.
        const degree = Math.PI / 180 / Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
        const middle = (element) => {
          const { x, y, width, height } = element.getBoundingClientRect();
          return [x + width / 2, y + height / 2];
        };
        const modal = button.closest(':modal');
        const [[x, y], [pageX, pageY]] = [middle(button), middle(modal ?? button.closest('.hud'))];
        const [panelX, panelY] = middle(modal ?? button.closest('.debrief > *') ?? button.closest('.hud > *'));
        const [yaw, pitch] = [(pageX - panelX) * degree, (pageY - panelY) * degree - Math.PI / 30];
        const [right, up, tilt] = [(x - panelX) * degree, (panelY - y) * degree, pitch < -0.244 ? pitch : 0];
        const ahead = Math.cos(pitch) - up * Math.sin(tilt);
        const height = Math.sin(pitch) + up * Math.cos(tilt);
        const [b, a] = [(yaw - Math.atan2(right, ahead)) / 2, Math.atan2(height, Math.hypot(right, ahead)) / 2];
        const hand = quest.controllers.right;
        hand.position.copy(quest.position);
        hand.quaternion.set(
          Math.cos(b) * Math.sin(a),
          Math.sin(b) * Math.cos(a),
          -Math.sin(b) * Math.sin(a),
          Math.cos(b) * Math.cos(a),
        );
      });
    await this.press('right', 'trigger');
  }

  /** Draws a frame in full, and gives both eyes: `at(eye, x, y)` is the color at shares of that eye's picture. */
  async picture() {
    const { width, height, bytes } = await this.page.evaluate(async () => {
      for (showFrame(false); skidpad.stats().pending_tiles > 0; showFrame(false)) {
        while (skidpad.stats().pending_tiles > 0) await new Promise((resolve) => setTimeout(resolve, 50));
      }
      showFrame(true);
      const [width, height] = [480, 270];
      const copy = new OffscreenCanvas(width, height).getContext('2d');
      copy.drawImage(document.getElementById('view'), 0, 0, width, height);
      const { data } = copy.getImageData(0, 0, width, height);
      return { width, height, bytes: btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join('')) };
    });
    const pixels = Buffer.from(bytes, 'base64');
    return (eye: 0 | 1, x: number, y: number) => {
      const start = 4 * (Math.floor(y * height) * width + Math.floor(((eye + x) * width) / 2));
      return [...pixels.subarray(start, start + 3)];
    };
  }
}
