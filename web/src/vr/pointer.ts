// A controller as it is seen, and the ray with which it works the panels.

import * as THREE from 'three';
import type { Hand } from './hands';
import { endsOf, scrolls } from './paint';
import type { Panel, Panels } from './panels';
import { ORDER } from './veil';

/** A trigger clicks this far beyond the least that it has read, since a brake cable may never let it go fully. */
const PULL = { down: 0.3, up: 0.15 };
/** A ray that meets nothing is this long, m. */
const STUB = 0.25;
/** With the stick at its end, in panel heights a second. */
const SCROLL_RATE = 1.2;
const STICK_DEAD_ZONE = 0.25;

interface Hit {
  panel: Panel;
  distance: number;
  /** In the page's pixels. */
  x: number;
  y: number;
  element?: HTMLElement;
}

const overlay = (color: number, opacity = 1) =>
  new THREE.MeshBasicMaterial({ color, opacity, transparent: true, depthTest: false, depthWrite: false, fog: false });

/** In the seat's frame. */
export class Pointer extends THREE.Group {
  hit?: Hit;
  /** The trigger went down on something, and is still down. */
  held?: HTMLElement;
  private isDown = true;
  private rest = 1;
  private readonly handle = new THREE.Mesh(
    new THREE.CapsuleGeometry(0.017, 0.08, 4, 12).rotateX(Math.PI / 2),
    new THREE.MeshLambertMaterial({ color: 0xa09a90, emissive: 0x55514c, fog: false }),
  );
  private readonly ray = new THREE.Mesh(
    new THREE.CylinderGeometry(0.0015, 0.0015, 1, 6).rotateX(Math.PI / 2).translate(0, 0, -0.5),
    overlay(0xf7c340, 0.8),
  );
  private readonly dot = new THREE.Mesh(new THREE.SphereGeometry(0.007, 12, 8), overlay(0xc7441f));

  constructor() {
    super();
    const face = new THREE.CylinderGeometry(0.028, 0.024, 0.016, 20).rotateX(-0.8).translate(0, 0.006, -0.052);
    this.handle.add(new THREE.Mesh(face, new THREE.MeshLambertMaterial({ color: 0x33272a, fog: false })));
    this.add(this.handle, this.ray, this.dot);
    this.ray.renderOrder = this.dot.renderOrder = ORDER.pointer;
  }

  /** While riding it points only with the grip squeezed, and shows only on something that can be clicked. */
  update(hand: Hand, panels: Panels, use: 'menus' | 'riding' | 'none', seconds: number) {
    const { aim, pose, trigger } = hand;
    // On the move, the rider's own hands show on the bars.
    this.handle.visible = pose !== null && use !== 'riding';
    if (pose) {
      this.handle.position.fromArray(pose[0]);
      this.handle.quaternion.fromArray(pose[1]);
    }
    const hit = aim && (use === 'menus' || (use === 'riding' && hand.grip > 0.5)) ? cast(aim, panels.all) : undefined;
    this.hit = use === 'menus' || hit?.element ? hit : undefined;
    this.ray.visible = Boolean(aim && (this.hit || (use === 'menus' && panels.isModal)));
    this.dot.visible = Boolean(this.hit);
    if (aim) {
      aim.decompose(this.ray.position, this.ray.quaternion, this.ray.scale);
      this.ray.scale.z = hit?.distance ?? STUB;
      this.dot.position.set(0, 0, -this.ray.scale.z).applyMatrix4(aim);
      this.dot.scale.setScalar(this.ray.scale.z);
    }

    if (hand.isThere) this.rest = Math.min(this.rest, trigger);
    const wasDown = this.isDown;
    this.isDown = trigger - this.rest > (wasDown ? PULL.up : PULL.down);
    if (!this.isDown) this.held = undefined;
    else if (!wasDown && this.hit?.element) this.held = press(this.hit.element);
    if (this.held instanceof HTMLInputElement && this.held.type === 'range' && hit) slide(this.held, hit.x);
    if (seconds > 0 && panels.isModal) scroll(panels, hand.stick[1], seconds);
  }
}

function cast(aim: THREE.Matrix4, panels: Panel[]): Hit | undefined {
  const hits = panels.flatMap((panel) => {
    const ray = new THREE.Ray().applyMatrix4(panel.matrix.clone().invert().multiply(aim));
    const at = ray.intersectPlane(new THREE.Plane(new THREE.Vector3(0, 0, 1)), new THREE.Vector3());
    if (!at || Math.abs(at.x) > 0.5 || Math.abs(at.y) > 0.5) return [];
    const { area, targets } = panel;
    const [x, y] = [area.x + (0.5 + at.x) * area.width, area.y + (0.5 - at.y) * area.height];
    const target = targets.findLast(({ rect }) => x >= rect.x && x <= rect.right && y >= rect.y && y <= rect.bottom);
    const distance = at.applyMatrix4(panel.matrix).distanceTo(new THREE.Vector3().setFromMatrixPosition(aim));
    return { panel, distance, x, y, element: target?.element };
  });
  return hits.sort((a, b) => a.distance - b.distance)[0];
}

/** A list cannot drop down in a headset, so a click takes its next option. */
function press(element: HTMLElement): HTMLElement {
  if (element.closest('dialog')) element.focus({ preventScroll: true });
  if (element instanceof HTMLSelectElement) {
    element.selectedIndex = (element.selectedIndex + 1) % element.length;
    announce(element);
  } else {
    for (const type of ['pointerdown', 'pointerup']) element.dispatchEvent(new PointerEvent(type, { bubbles: true }));
    element.click();
  }
  return element;
}

function slide(slider: HTMLInputElement, x: number) {
  const [{ left, width }, [least, most], before] = [slider.getBoundingClientRect(), endsOf(slider), slider.value];
  slider.valueAsNumber = least + ((most - least) * (x - left)) / width;
  if (slider.value !== before) announce(slider);
}

function announce(field: HTMLElement) {
  for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true }));
}

function scroll(panels: Panels, down: number, seconds: number) {
  const dialog = panels.all[0]?.element;
  if (Math.abs(down) < STICK_DEAD_ZONE || !dialog) return;
  const list = [dialog, ...dialog.querySelectorAll('section, div, ul')].find((it) => scrolls(it));
  list?.scrollBy(0, down * SCROLL_RATE * seconds * list.clientHeight);
  panels.spoil(list);
}
