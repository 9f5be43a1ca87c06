// The `game` fixture: the real page from the real server, advanced by ticks and drawn only on demand.

import { type BrowserContext, test as base, expect, type Page } from '@playwright/test';
import type { Frame } from '../src/generated/types/Frame';
import type { Scene } from '../src/generated/types/Scene';
import { drawInFull, frame, loaded, openRide, serve, step } from '../tools/harness.mjs';
import { Rider } from '../tools/rider.mjs';

export const MANUAL = 'clock=manual&quality=low';

export class Game extends Rider {
  constructor(
    page: Page,
    readonly url: string,
  ) {
    super(page);
  }

  open(query = 'world=flat') {
    return openRide(this.page, `${this.url}?${MANUAL}&${query}`);
  }

  frame(): Promise<Frame> {
    return frame(this.page);
  }

  scene(): Promise<Scene> {
    return this.page.evaluate(() => window.skidpad.scene());
  }

  step(ticks: number): Promise<Frame> {
    return step(this.page, ticks);
  }

  /** Steps until `done`, and fails after `limit` ticks. */
  async until(done: (frame: Frame) => unknown, limit: number, each?: (frame: Frame) => unknown): Promise<Frame> {
    for (let ticks = 0; ticks < limit; ticks += 100) {
      const frame = await this.step(100);
      if (done(frame)) return frame;
      await each?.(frame);
    }
    const { phone, lesson, rewind } = await this.frame();
    throw new Error(`Not within ${limit} ticks: ${done}\n${JSON.stringify({ phone, lesson, rewind })}`);
  }

  /** Draws, and counts the colors in the view: a blank one has a single color. */
  async colors(): Promise<number> {
    await drawInFull(this.page);
    return this.page.evaluate(() => {
      window.skidpad.draw();
      const copy = new OffscreenCanvas(96, 54).getContext('2d');
      copy.drawImage(document.querySelector('canvas'), 0, 0, 96, 54);
      return new Set(new Uint32Array(copy.getImageData(0, 0, 96, 54).data.buffer)).size;
    });
  }

  /** Drops files on the page, and waits for what comes of it. A number stands for that many zero bytes. */
  async drop(files: Record<string, string | Buffer | number>) {
    const encoded = Object.entries(files).map(([name, content]) => [
      name,
      typeof content === 'number' ? content : Buffer.from(content).toString('base64'),
    ]);
    await this.page.evaluate((encoded) => {
      const dataTransfer = new DataTransfer();
      for (const [name, content] of encoded) {
        const bytes =
          typeof content === 'number'
            ? new Uint8Array(content)
            : Uint8Array.from(atob(content), (character) => character.charCodeAt(0));
        dataTransfer.items.add(new File([bytes], name));
      }
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    }, encoded);
    await loaded(this.page);
  }
}

/**
 * Tests read the page's elements and canvases, and never the window, so painting that is wasted. A transparent page is
 * still laid out, focused and clicked.
 */
export function leaveUnpainted(pages: BrowserContext | Page) {
  return pages.addInitScript(() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync('body { opacity: 0 }');
    document.adoptedStyleSheets = [sheet];
  });
}

export const test = base.extend<{ game: Game }, { server: string }>({
  context: async ({ context, headless }, use) => {
    if (headless) await leaveUnpainted(context);
    await use(context);
  },
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const { url, stop } = await serve();
      await use(url);
      stop();
    },
    { scope: 'worker' },
  ],
  game: async ({ page, server }, use) => {
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await use(new Game(page, server));
    expect(errors, 'uncaught errors in the page').toEqual([]);
  },
});

export function distance(a: number[], b: number[]): number {
  return Math.hypot(...a.map((value, axis) => value - b[axis]));
}

export function position(frame: Frame): number[] {
  return frame.vehicles[0].current[0].position;
}

/** Sets the emulated pad's buttons and axes, by their standard indices; null unplugs it. */
export function setPad(page: Page, state: { buttons?: Record<number, number>; axes?: Record<number, number> } | null) {
  return page.evaluate((state) => {
    const pad = state && {
      index: 1,
      connected: true,
      mapping: 'standard',
      buttons: Array.from({ length: 17 }, (_, index) => ({ value: state.buttons?.[index] ?? 0 })),
      axes: Array.from({ length: 4 }, (_, index) => state.axes?.[index] ?? 0),
    };
    navigator.getGamepads = () => [null, pad];
    return window.skidpad.step(0);
  }, state);
}
