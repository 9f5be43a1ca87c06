// How long an input waits on a rig until the page has drawn it.

import { openRide, serve } from '../tools/harness.mjs';

/** Long enough for the frames in which shaders compile to leave the page's own measure, s. */
const SPAN = 15;

/** In a small window, since software WebGL would otherwise be most of what is measured. */
export async function rigDelay(browser) {
  console.error('Timing input to frame on a rig');
  const rig = await serve('free', '--rig=wheel');
  const page = await browser.newPage({ viewport: { width: 480, height: 270 } });
  try {
    await openRide(page, `${rig.url}?quality=low`);
    await page.waitForTimeout(1000 * SPAN);
    return { rig_delay: await page.evaluate(() => window.skidpad.rig().delay.mean) };
  } finally {
    await page.close();
    await rig.stop();
  }
}
