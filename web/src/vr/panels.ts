// Shows the page's HUD and dialogs as panels around the seat. Each part keeps its place, at a degree for each rem.

import * as THREE from 'three';
import { isClear, Painter, type Target } from './paint';
import { ORDER } from './veil';

const DEGREE = Math.PI / 180;
/** A little more than the sharpest headsets show in a degree. */
const TEXELS_PER_REM = 28;
const MOST_TEXELS = 2048;
/** Around a panel, for its rings, rem. */
const MARGIN = 0.4;
/** The page's middle is this far below the horizon, rad. */
const DROP = 6 * DEGREE;
/** m. What is low stands by the handlebars, and in a cabin all does, so as not to seem behind what it covers. */
const DISTANCE = { near: 0.7, far: 1.5 };
const LOW = -14 * DEGREE;
/** The least time between two looks at the page, and between two paintings of one panel, s. */
const LOOK_PERIOD = 0.04;
const PAINT_PERIOD = 0.1;
/** A panel that was last painted this long ago, s, does not wait for its turn. */
const OVERDUE = 0.5;

export class Panel extends THREE.Mesh<THREE.PlaneGeometry, THREE.MeshBasicMaterial> {
  /** What it shows of the page, in pixels. */
  area = new DOMRect();
  targets: Target[] = [];
  isStale = true;
  painted = -Infinity;
  private readonly canvas = document.createElement('canvas');

  constructor(readonly element: Element) {
    super(
      new THREE.PlaneGeometry(),
      new THREE.MeshBasicMaterial({ transparent: true, depthTest: false, depthWrite: false, fog: false }),
    );
    this.renderOrder = ORDER.panel;
  }

  paint(marked: (Element | null | undefined)[], isInCabin: boolean) {
    const { canvas, element, material } = this;
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    const area = around(element, MARGIN * rem);
    const scale = Math.min(TEXELS_PER_REM / rem, MOST_TEXELS / Math.max(area.width, area.height));
    const [width, height] = [Math.ceil(area.width * scale), Math.ceil(area.height * scale)];
    if (!material.map || width !== canvas.width || height !== canvas.height) {
      material.map?.dispose();
      material.map = new THREE.CanvasTexture(Object.assign(canvas, { width, height }));
      Object.assign(material.map, { colorSpace: THREE.SRGBColorSpace, anisotropy: 4 });
    }
    // Kept on the CPU, since it is read each time, into a texture.
    const pen = canvas.getContext('2d', { willReadFrequently: true });
    if (!pen) return;
    pen.reset();
    pen.setTransform(scale, 0, 0, scale, -area.x * scale, -area.y * scale);
    const painter = new Painter(pen, marked, 0.16 * rem);
    painter.paint(element, area, true);
    material.map.needsUpdate = true;
    [this.area, this.targets] = [area, painter.targets];
    this.place(rem, isInCabin);
  }

  release() {
    this.removeFromParent();
    for (const part of [this.material.map, this.material, this.geometry]) part?.dispose();
  }

  private place(rem: number, isInCabin: boolean) {
    const { area, element } = this;
    const page = element.matches(':modal') ? area : (element.closest('.hud')?.getBoundingClientRect() ?? wholeWindow());
    const left = ((page.x + page.width / 2 - area.x - area.width / 2) / rem) * DEGREE;
    const up = ((page.y + page.height / 2 - area.y - area.height / 2) / rem) * DEGREE - DROP;
    const distance = isInCabin || up < LOW ? DISTANCE.near : DISTANCE.far;
    // Only what is low leans back, as instruments do.
    this.rotation.set(up < LOW ? up : 0, left, 0, 'YXZ');
    this.position.setFromSphericalCoords(distance, Math.PI / 2 - up, left + Math.PI);
    this.scale.set(area.width, area.height, 1).multiplyScalar((distance * DEGREE) / rem);
    this.updateMatrix();
  }
}

/** In the seat's frame. */
export class Panels extends THREE.Group {
  /** A dialog is open, and nothing else shows. */
  isModal = false;
  private readonly panels = new Map<Element, Panel>();
  private readonly root = document.getElementById('app') as HTMLElement;
  private readonly observer = new MutationObserver((records) => {
    for (const { target } of records) this.spoil(target);
    this.hasChanged = true;
  });
  private marked: (Element | null | undefined)[] = [];
  private hasChanged = true;
  private looked = -Infinity;
  private isInCabin = false;

  constructor(signal: AbortSignal) {
    super();
    this.observer.observe(this.root, { subtree: true, childList: true, attributes: true, characterData: true });
    for (const type of ['scroll', 'input'])
      this.root.addEventListener(type, ({ target }) => this.spoil(target as Node), { capture: true, signal });
  }

  get all(): Panel[] {
    return [...this.panels.values()];
  }

  /** Panels that change all the time take turns, one to a frame, so that no frame takes long. */
  update(pointedAt: Element | undefined, isInCabin: boolean, seconds: number) {
    if (this.hasChanged && seconds - this.looked >= LOOK_PERIOD) {
      [this.hasChanged, this.looked] = [false, seconds];
      this.look();
    }
    const marked = [pointedAt, document.activeElement];
    for (const [i, now] of marked.entries()) {
      if (now !== this.marked[i]) for (const element of [now, this.marked[i]]) this.spoil(element);
    }
    if (isInCabin !== this.isInCabin) for (const panel of this.all) panel.isStale = true;
    [this.marked, this.isInCabin] = [marked, isInCabin];
    const due = this.all.filter((panel) => panel.isStale && seconds - panel.painted >= PAINT_PERIOD);
    for (const [i, panel] of due.sort((a, b) => a.painted - b.painted || 0).entries()) {
      if (i > 0 && seconds - panel.painted < OVERDUE) break;
      panel.paint(marked, isInCabin);
      // Nothing tells when a canvas is drawn on.
      [panel.isStale, panel.painted] = [panel.element.querySelector('canvas') !== null, seconds];
    }
  }

  spoil(node: Node | null | undefined) {
    for (const panel of this.panels.values()) if (node && panel.element.contains(node)) panel.isStale = true;
  }

  release() {
    this.observer.disconnect();
    for (const panel of this.all) panel.release();
  }

  private look() {
    const modal = [...this.root.querySelectorAll('dialog:modal')].at(-1);
    const parts = modal ? [modal] : partsOf(this.root);
    this.isModal = Boolean(modal);
    for (const [element, panel] of this.panels) {
      if (parts.includes(element)) continue;
      panel.release();
      this.panels.delete(element);
    }
    for (const part of parts.filter((it) => !this.panels.has(it))) {
      const panel = new Panel(part);
      this.panels.set(part, panel);
      this.add(panel);
    }
  }
}

function wholeWindow(): DOMRect {
  return new DOMRect(0, 0, innerWidth, innerHeight);
}

/** What only holds others, spanning the page or nothing, gives way to them. */
function partsOf(parent: Element): Element[] {
  return [...parent.children].flatMap((element) => {
    const { width, height } = element.getBoundingClientRect();
    const page = element.closest('.hud')?.getBoundingClientRect() ?? wholeWindow();
    const spans = width > 0.95 * page.width && height > 0.95 * page.height;
    const isHolder = width * height === 0 || (spans && isClear(getComputedStyle(element).backgroundColor));
    return isHolder ? (getComputedStyle(element).display === 'none' ? [] : partsOf(element)) : [element];
  });
}

/** With the children that stick out of it. */
function around(element: Element, margin: number): DOMRect {
  const spills = getComputedStyle(element).overflow === 'visible';
  const own = element.getBoundingClientRect();
  let { left, top, right, bottom } = own;
  for (const child of spills ? element.children : []) {
    const rect = child.getBoundingClientRect();
    if (rect.width * rect.height === 0) continue;
    [left, top] = [Math.min(left, rect.left), Math.min(top, rect.top)];
    [right, bottom] = [Math.max(right, rect.right), Math.max(bottom, rect.bottom)];
  }
  return new DOMRect(left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin);
}
