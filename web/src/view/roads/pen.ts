// Paints a swatch. Its four channels are not colors but the amounts of four inks, which a building or a sign then
// picks: its tint, white, glass and its accent. Amounts stay right when mipmaps average them.

export type Ink = readonly [tint: number, white: number, glass: number, accent: number];

export const tint = (amount = 1): Ink => [amount, 0, 0, 0];
export const white = (amount = 1): Ink => [0, amount, 0, 0];
export const glass = (amount = 1): Ink => [0, 0, amount, 0];
export const accent = (amount = 1): Ink => [0, 0, 0, amount];
export const BLACK = white(0.12);

/** Texels a side. */
export const SWATCH_SIDE = 256;
/** A full byte is this much ink, which leaves room for highlights. */
export const MOST_INK = 1.2;

/** Coordinates run from 0 to 100, to the right and up. */
export class Pen {
  private readonly canvas = Object.assign(document.createElement('canvas'), {
    width: SWATCH_SIDE,
    height: SWATCH_SIDE,
  });
  // Kept on the CPU, since all that it holds is read back.
  private readonly context = this.canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  /** A canvas keeps only three channels exactly, so the accent takes a second pass. */
  private isAccentPass = false;
  private hasAccent = false;

  /** Returns the texels, from the bottom row up. `paint` may be called twice, and must do the same both times. */
  print(paint: (pen: Pen) => void): Uint8ClampedArray {
    const pass = (isAccentPass: boolean) => {
      this.isAccentPass = isAccentPass;
      this.context.setTransform(SWATCH_SIDE / 100, 0, 0, SWATCH_SIDE / 100, 0, 0);
      this.rect(0, 0, 100, 100, tint());
      paint(this);
      return this.context.getImageData(0, 0, SWATCH_SIDE, SWATCH_SIDE).data;
    };
    this.hasAccent = false;
    const texels = pass(false);
    const accents = this.hasAccent ? pass(true) : null;
    for (let i = 0; i < texels.length; i += 4) texels[i + 3] = accents ? accents[i] : 0;
    return texels;
  }

  rect(x: number, y: number, width: number, height: number, ink: Ink, opacity = 1): void {
    this.context.fillStyle = this.style(ink, opacity);
    this.context.fillRect(x, y, width, height);
  }

  /** Darkens a rectangle, by one share at its bottom and another at its top. */
  shadow(x: number, y: number, width: number, height: number, bottom: number, top = bottom): void {
    const fade = this.context.createLinearGradient(0, y, 0, y + height);
    for (const [stop, share] of [bottom, top].entries()) fade.addColorStop(stop, `rgba(0,0,0,${share})`);
    this.context.fillStyle = fade;
    this.context.fillRect(x, y, width, height);
  }

  /** An SVG path, filled, or stroked if it has a width. */
  path(outline: string, ink: Ink, width = 0): void {
    const style = this.style(ink, 1);
    Object.assign(this.context, {
      fillStyle: style,
      strokeStyle: style,
      lineWidth: width,
      lineCap: 'round',
      lineJoin: 'round',
    });
    if (width) this.context.stroke(new Path2D(outline));
    else this.context.fill(new Path2D(outline));
  }

  disc(x: number, y: number, radius: number, ink: Ink, width = 0): void {
    this.path(
      `M${x - radius} ${y}a${radius} ${radius} 0 0 0 ${2 * radius} 0a${radius} ${radius} 0 0 0 ${-2 * radius} 0`,
      ink,
      width,
    );
  }

  /** Centered, and squeezed into `width` if need be. The swatch will be shown `stretch` times as wide. */
  text(
    words: string,
    x: number,
    y: number,
    size: number,
    width: number,
    ink: Ink,
    stretch = 1,
    family = 'system-ui, sans-serif',
  ): void {
    const { context } = this;
    context.save();
    context.transform(1 / stretch, 0, 0, -1, x, y);
    Object.assign(context, { font: `700 ${size}px ${family}`, textAlign: 'center', fillStyle: this.style(ink, 1) });
    context.fillText(words, 0, 0.36 * size, width * stretch);
    context.restore();
  }

  private style(ink: Ink, opacity: number): string {
    this.hasAccent ||= ink[3] > 0;
    const amounts = this.isAccentPass ? [ink[3], 0, 0] : ink.slice(0, 3);
    return `rgba(${amounts.map((amount) => (255 * amount) / MOST_INK)},${opacity})`;
  }
}
