// Paints a part of the page onto a canvas, as the browser has laid it out: a headset shows no HTML.
// It knows boxes, text, form fields, canvases and SVG shapes, but not gradients or pseudo-elements.

import { paintShapes } from './paint-svg';

type Pen = CanvasRenderingContext2D;

/** Something to point at, and what shows of it. All rectangles are in the page's pixels. */
export interface Target {
  element: HTMLElement;
  rect: DOMRect;
}

const CLICKABLE = ':is(button, a[href], input, select, summary):not(:disabled)';
const SIDES = ['Top', 'Right', 'Bottom', 'Left'] as const;
const CORNERS = ['TopLeft', 'TopRight', 'BottomRight', 'BottomLeft'] as const;
const INSET_SHADOW = /^(.+\)) (\S+)px (\S+)px \S+px (\S+)px inset$/;
const TRACK = '#dccbaa';
const FILLED = '#1c7480';

export const isClear = (color: string) => color === 'rgba(0, 0, 0, 0)';

export class Painter {
  readonly targets: Target[] = [];

  /** `pen` takes the page's pixels. What is `marked` gets a ring, `ring` pixels wide. */
  constructor(
    private readonly pen: Pen,
    private readonly marked: (Element | null | undefined)[],
    private readonly ring: number,
  ) {}

  paint(element: Element, clip: DOMRect, isRoot = false) {
    const { pen } = this;
    const style = getComputedStyle(element);
    if (style.display === 'none' || style.visibility === 'hidden') return;
    const rect = element.getBoundingClientRect();
    const shown = overlap(rect, clip);
    if (!shown && rect.width * rect.height > 0) return;
    if (shown && element instanceof HTMLElement && element.matches(CLICKABLE))
      this.targets.push({ element, rect: shown });

    pen.save();
    if (!isRoot) pen.globalAlpha *= Number(style.opacity);
    const box = this.paintBox(rect, style);
    const clips = style.overflow !== 'visible' && !(element instanceof SVGElement);
    if (clips) pen.clip(box);
    if (element instanceof SVGSVGElement) paintShapes(pen, element);
    else if (!this.paintContent(element, rect, style) && (shown || !clips))
      this.paintChildren(element, style, (clips && shown) || clip);
    if (clips) this.paintScrollbar(element, rect, style);
    pen.restore();
    if (!isRoot && this.marked.includes(element) && element.matches(CLICKABLE)) {
      for (const [strokeStyle, width] of [['#33272a', 1.7] as const, ['#f7c340', 1] as const]) {
        Object.assign(pen, { strokeStyle, lineWidth: width * this.ring }).stroke(box);
      }
    }
  }

  private paintChildren(element: Element, style: CSSStyleDeclaration, clip: DOMRect) {
    const isFolded = element instanceof HTMLDetailsElement && !element.open;
    const children = [...element.children].slice(0, isFolded ? 1 : undefined);
    const layered = children.map((child) => ({ child, z: Number(getComputedStyle(child).zIndex) || 0 }));
    for (const { child } of layered.sort((a, b) => a.z - b.z)) this.paint(child, clip);
    for (const node of element.childNodes) if (node instanceof Text && node.data.trim()) this.paintText(node, style);
  }

  /** Gives its outline. */
  private paintBox(rect: DOMRect, style: CSSStyleDeclaration): Path2D {
    const { pen } = this;
    const radii = CORNERS.map((corner) => {
      const radius = style[`border${corner}Radius`];
      return Number.parseFloat(radius) * (radius.includes('%') ? rect.width / 100 : 1) || 0;
    });
    const inside = ([top, right, bottom, left]: number[]) => {
      const path = new Path2D();
      const [width, height] = [rect.width - left - right, rect.height - top - bottom];
      const less = radii.map((radius) => Math.max(0, radius - Math.max(top, left)));
      path.roundRect(rect.x + left, rect.y + top, width, height, less);
      return path;
    };
    const box = inside([0, 0, 0, 0]);
    const rim = (widths: number[], fillStyle: string) => {
      const path = inside(widths);
      path.addPath(box);
      pen.save();
      pen.clip(box);
      Object.assign(pen, { fillStyle }).fill(path, 'evenodd');
      pen.restore();
    };
    if (!isClear(style.backgroundColor)) Object.assign(pen, { fillStyle: style.backgroundColor }).fill(box);
    const [, shade, ...lengths] = INSET_SHADOW.exec(style.boxShadow) ?? [];
    const [x, y, spread] = lengths.map(Number);
    if (shade) rim([spread + y, spread - x, spread - y, spread + x], shade);
    const borders = SIDES.map((side) => Number.parseFloat(style[`border${side}Width`]) || 0);
    const side = SIDES[borders.findIndex((width) => width > 0)];
    if (side) rim(borders, style[`border${side}Color`]);
    return box;
  }

  /** Word by word, each where the browser put it. */
  private paintText(node: Text, style: CSSStyleDeclaration) {
    const range = document.createRange();
    const write = (word: string, at: number) => {
      range.setStart(node, at);
      range.setEnd(node, at + word.length);
      const rects = range.getClientRects();
      const letters = [...word.matchAll(/./gu)];
      if (rects.length > 1 && letters.length > 1) for (const letter of letters) write(letter[0], at + letter.index);
      else if (rects[0]) this.write(style.textTransform === 'uppercase' ? word.toUpperCase() : word, rects[0]);
    };
    this.takeFont(style);
    for (const word of node.data.matchAll(/\S+/g)) write(word[0], word.index);
  }

  private takeFont({ color, fontStyle, fontWeight, fontSize, fontFamily, letterSpacing }: CSSStyleDeclaration) {
    Object.assign(this.pen, {
      fillStyle: color,
      font: `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`,
      letterSpacing: letterSpacing === 'normal' ? '0px' : letterSpacing,
    });
  }

  private write(words: string, { x, y, width, height }: DOMRect) {
    const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = this.pen.measureText(words);
    this.pen.fillText(words, x, y + (height + ascent - descent) / 2, width + 0.5);
  }

  /** Gives whether it is of a kind that the browser fills by itself. */
  private paintContent(element: Element, rect: DOMRect, style: CSSStyleDeclaration): boolean {
    const field = element instanceof HTMLInputElement ? element : undefined;
    const typed = (words: string) => {
      const margin = Number.parseFloat(style.paddingLeft) + 2;
      this.takeFont(style);
      this.write(words, new DOMRect(rect.x + margin, rect.y, rect.width - 2 * margin, rect.height));
    };
    if (element instanceof HTMLCanvasElement) {
      if (element.width * element.height > 0) this.pen.drawImage(element, rect.x, rect.y, rect.width, rect.height);
    } else if (element instanceof HTMLProgressElement) this.paintBar(rect, element.position, false);
    else if (element instanceof HTMLSelectElement) typed(`${element.selectedOptions[0]?.text ?? ''} ›`);
    else if (field?.type === 'range') {
      const [least, most] = endsOf(field);
      this.paintBar(rect, (field.valueAsNumber - least) / (most - least), true);
    } else if (field?.type === 'checkbox' || field?.type === 'radio') {
      this.pill(rect.x, rect.y, rect.width, rect.height, field.checked ? FILLED : TRACK);
    } else if (field) typed(field.value || field.placeholder);
    else return false;
    return true;
  }

  private paintBar({ x, y, width, height }: DOMRect, share: number, hasKnob: boolean) {
    const [thick, middle] = [3 * this.ring, y + height / 2];
    this.pill(x, middle - thick / 2, width, thick, TRACK);
    this.pill(x, middle - thick / 2, Math.max(0, share) * width, thick, FILLED);
    if (hasKnob) this.pill(x + share * (width - 2.4 * thick), middle - 1.2 * thick, 2.4 * thick, 2.4 * thick, FILLED);
  }

  private paintScrollbar(element: Element, { right, y, height }: DOMRect, style: CSSStyleDeclaration) {
    if (!scrolls(element, style)) return;
    const scale = height / element.scrollHeight;
    this.pill(right - 4 * this.ring, y + element.scrollTop * scale, 2.5 * this.ring, height * scale, TRACK);
  }

  private pill(x: number, y: number, width: number, height: number, fillStyle: string) {
    const path = new Path2D();
    path.roundRect(x, y, width, height, Math.min(width, height) / 2);
    Object.assign(this.pen, { fillStyle }).fill(path);
  }
}

export function endsOf(slider: HTMLInputElement): [number, number] {
  return [Number(slider.min || 0), Number(slider.max || 100)];
}

export function scrolls(element: Element, style = getComputedStyle(element)): boolean {
  return /auto|scroll/.test(style.overflowY) && element.scrollHeight > element.clientHeight + 1;
}

function overlap(a: DOMRect, b: DOMRect): DOMRect | undefined {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [width, height] = [Math.min(a.right, b.right) - x, Math.min(a.bottom, b.bottom) - y];
  return width > 0 && height > 0 ? new DOMRect(x, y, width, height) : undefined;
}
