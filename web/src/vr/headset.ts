// A WebXR session: puts the headset in the simulator's seat, and runs the page from the headset's own frames.

import * as THREE from 'three';
import type { App } from '../app';
import type { Levers } from '../generated/types/Levers';
import type { SeatFrame } from '../generated/types/SeatFrame';
import type { Host } from '../host/host';
import { simulator } from '../progress/simulator';
import type { Lens, View } from '../ride/view';
import { vr } from '.';
import { Controllers } from './controllers';
import { readHands } from './hands';
import { Pace } from './pace';
import { Panels } from './panels';
import { Pointer } from './pointer';
import { preferences } from './preferences';
import { RollBars } from './roll-bars';
import { Veil } from './veil';

/** Until the simulator has made its camera a seat. */
const DARK: SeatFrame = { aperture: [3, 4], fade: 1, has_roll_bars: false };
/** Of the world behind a dialog. */
const DIM = 0.6;
/** Landscape is drawn at least this far from the line of sight, as a tangent. */
const LEAST_SPREAD = 1.5;

export async function wear(app: App, session: XRSession) {
  const { view } = app;
  if (!view) throw new Error('there is no ride to show');
  await simulator();
  const { xr } = view.stage.renderer;
  xr.setReferenceSpaceType('local');
  // The default blurs the edge of the view, where the phone is.
  xr.setFoveation(0.3);
  await xr.setSession(session);
  vr.update({ headset: new Headset(app, view, session) });
  app.state.update({ menu: undefined });
}

export class Headset {
  /** Where the eyes of someone who sits straight are: x to the right, y up, z backward. */
  private readonly seat = new THREE.Group();
  /** The space that the headset tracks in, as it lies in the seat's frame. */
  private readonly room = new THREE.Group();
  private readonly head = new THREE.Group();
  private readonly camera = new THREE.PerspectiveCamera(90, 1, 0.1, 40_000);
  /** For while there is no world to draw. */
  private readonly nowhere = new THREE.Scene();
  private readonly veil = new Veil();
  private readonly bars = new RollBars();
  private readonly pointers = [new Pointer(), new Pointer()];
  private readonly ending = new AbortController();
  private readonly panels = new Panels(this.ending.signal);
  private readonly controllers: Controllers;
  private readonly pace: Pace;
  /** The tangent of half the view that covers both eyes. */
  private spread = LEAST_SPREAD;
  private target: THREE.WebGLRenderTarget | null = null;
  private isCentered = false;
  private isDrawn = false;
  private seconds?: number;
  private told: { host?: Host; comfort?: string; view?: string; levers?: string } = {};

  constructor(
    private readonly app: App,
    private readonly view: View,
    private readonly session: XRSession,
  ) {
    const { xr } = view.stage.renderer;
    const { signal } = this.ending;
    this.seat.add(this.room, this.bars, this.panels, ...this.pointers);
    this.room.add(this.camera, this.head.add(this.veil));
    this.nowhere.background = new THREE.Color(0x2b2226);
    this.pace = new Pace(view.stage);
    this.controllers = new Controllers(app.controls.ofDevices, () => this.recenter());
    app.controls.sources.vr = this.controllers;

    const lens = view.lens;
    view.lens = this.lens;
    const stops = [app.state, preferences].map((store) => store.subscribe(() => this.tellHost()));
    signal.addEventListener('abort', () => {
      for (const stop of stops) stop();
      view.lens = lens;
    });
    session.addEventListener('end', () => this.end());
    // The headset's own menu is up, or it has been taken off.
    session.addEventListener('visibilitychange', () => session.visibilityState !== 'visible' && this.pause());
    session.addEventListener('inputsourceschange', ({ removed }) => this.countControllers(removed.length > 0));
    xr.getReferenceSpace()?.addEventListener('reset', () => this.recenter());
    this.countControllers(false);

    const { classList } = document.documentElement;
    classList.add('vr-worn');
    classList.toggle('vr-on-canvas', (xr.getBaseLayer() as XRWebGLLayer).framebuffer === null);
    xr.setAnimationLoop((now, frame) => this.step(now / 1000, frame));
    this.tellHost();
  }

  /** Takes the head's present place and heading as sitting straight. An outside view goes behind the vehicle again. */
  recenter() {
    this.isCentered = false;
    const mode = this.app.latest()?.camera.mode;
    if (mode) this.app.send({ type: 'camera', mode });
  }

  calibrate() {
    this.controllers.calibrate();
  }

  leave() {
    this.session.end().catch(() => {});
  }

  private step(seconds: number, frame: XRFrame) {
    const { app, head, room, panels } = this;
    const { renderer } = this.view.stage;
    const space = renderer.xr.getReferenceSpace();
    const viewer = space && frame.getViewerPose(space);
    if (!viewer) return;
    const passed = Math.min(seconds - (this.seconds ?? seconds), 0.1);
    this.seconds = seconds;
    new THREE.Matrix4().fromArray(viewer.transform.matrix).decompose(head.position, head.quaternion, head.scale);
    if (!this.isCentered) this.center();
    this.spread = Math.max(LEAST_SPREAD, ...viewer.views.map(spreadOf));

    const hands = readHands(frame, space, room.matrix);
    const use = vr.value.calibration ? 'none' : app.controls.ofDevices.mode() === 'ride' ? 'riding' : 'menus';
    // Only the right stick scrolls: the left one moves the focus.
    for (const [i, pointer] of this.pointers.entries()) pointer.update(hands[i], panels, use, i * passed);
    const isClicking = this.pointers.some((pointer) => pointer.held);
    this.controllers.read(hands, isClicking, seconds);
    this.holdBars(app.controls.device.value === 'vr' ? this.controllers.levers : null);
    // A headset's browser may slow the page's timers.
    app.controls.poll();
    const pointedAt = this.pointers.findLast(({ hit }) => hit?.element)?.hit?.element;
    panels.update(pointedAt, app.seat() === 'cabin' && app.latest()?.camera.mode === 'rider', seconds);

    // Mirrors are drawn on the canvas first.
    this.target = renderer.getRenderTarget();
    renderer.setRenderTarget(null);
    this.isDrawn = false;
    app.drawOrReport(seconds);
    if (this.isDrawn) {
      if (app.settings.value.quality === 'auto') this.pace.frame(seconds);
    } else {
      this.veil.visible = this.bars.visible = false;
      this.present(this.nowhere);
    }
  }

  private readonly lens: Lens = {
    draw: ({ view, frame, cockpit }, render) => {
      const { seat, room, head, spread } = this;
      const shown = frame.camera.seat ?? DARK;
      this.veil.show(shown, this.panels.isModal ? DIM : 0);
      this.bars.visible = shown.has_roll_bars;
      seat.position.fromArray(view.position).sub(this.view.stage.origin);
      seat.quaternion.fromArray(view.rotation);
      const eye = head.position.clone().applyMatrix4(room.matrix).applyQuaternion(seat.quaternion);
      render(
        {
          position: eye.add(new THREE.Vector3().fromArray(view.position)).toArray(),
          rotation: seat.quaternion.clone().multiply(room.quaternion).multiply(head.quaternion).toArray(),
          fov: view.fov,
          frustum: [-spread, spread, -spread, spread],
          present: (scene) => this.present(scene),
        },
        cockpit,
      );
    },
  };

  /** Draws both eyes. The seat is in the scene only meanwhile, so that no mirror shows its panels. */
  private present(scene: THREE.Scene) {
    const { renderer } = this.view.stage;
    renderer.setRenderTarget(this.target);
    renderer.xr.enabled = true;
    try {
      renderer.render(scene.add(this.seat), this.camera);
    } finally {
      renderer.xr.enabled = false;
      this.seat.removeFromParent();
    }
    this.isDrawn = true;
  }

  private center() {
    const { head, room } = this;
    room.rotation.y = -new THREE.Euler().setFromQuaternion(head.quaternion, 'YXZ').y;
    room.position.copy(head.position).negate().applyQuaternion(room.quaternion);
    room.updateMatrix();
    this.isCentered = true;
  }

  private tellHost() {
    const { host, screen, problem } = this.app.state.value;
    if (screen || problem?.trouble === 'graphics') return this.leave();
    const [{ comfort }, { view }] = [preferences, preferences.value];
    const told = host === this.told.host ? this.told : {};
    this.told = { ...told, host, comfort: JSON.stringify(comfort), view };
    if (told.comfort !== this.told.comfort) host?.send({ type: 'headset', comfort });
    if (told.view !== view && !host?.latest().frame.debrief) host?.send({ type: 'camera', mode: view });
  }

  /** It says nothing while it holds nothing, so that a real wheel works too. */
  private holdBars(levers: Levers | null) {
    const words = levers ? JSON.stringify(levers) : undefined;
    if (words !== this.told.levers) this.app.send({ type: 'levers', levers });
    this.told.levers = words;
  }

  private pause() {
    if (this.app.controls.ofDevices.mode() === 'ride') this.app.showMenu();
  }

  private countControllers(isOneGone: boolean) {
    const { device } = this.app.controls;
    if (isOneGone && device.value === 'vr') this.pause();
    if (device.value !== 'pad' && [...this.session.inputSources].some(({ gamepad }) => gamepad)) device.set('vr');
    else if (device.value === 'touch') device.set('keyboard');
  }

  private end() {
    const { app, view } = this;
    this.ending.abort();
    view.stage.renderer.xr.setAnimationLoop(null);
    view.stage.renderer.setRenderTarget(null);
    view.stage.setQuality(app.settings.value.quality);
    document.documentElement.classList.remove('vr-worn', 'vr-on-canvas');
    delete app.controls.sources.vr;
    if (app.controls.device.value === 'vr') app.controls.device.set('keyboard');
    this.controllers.dispose();
    this.panels.release();
    this.seat.traverse((part) => {
      if (!(part instanceof THREE.Mesh)) return;
      part.geometry.dispose();
      part.material.dispose();
    });
    vr.update({ headset: undefined, calibration: undefined, isOutOfSight: false });
    this.holdBars(null);
    app.send({ type: 'headset', comfort: null });
    this.pause();
  }
}

/** With a margin for the distance between the eyes. */
function spreadOf({ projectionMatrix: m }: XRView): number {
  return 1.2 * Math.max((1 + Math.abs(m[8])) / m[0], (1 + Math.abs(m[9])) / m[5]);
}
