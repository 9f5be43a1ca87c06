// Pictures of the vehicles for the lobby, drawn from their own models, one at a time.

import { useLayoutEffect, useState } from 'preact/hooks';
import * as THREE from 'three';
import { SkinnedModel } from '../actors/model';
import type { Outline } from '../generated/types/Outline';
import { outline_of } from '../generated/wasm/skidpad';
import { Lights } from '../view/lights';
import { DAYLIGHT } from '../view/sunlight';

const SIZE = [300, 200] as const;
/** Between pictures, ms, so that typing goes on. */
const REST = 40;
const TOWARD_EYE = new THREE.Vector3(0.72, -0.95, 0.36).normalize();
const TOWARD_SUN = new THREE.Vector3(0.75, -0.2, 0.8).normalize();

/** As data addresses, by the vehicle's name. The name '' stands for `usual`. */
export function usePortraits(names: string[], usual: Outline): Record<string, string | undefined> {
  const [portraits, setPortraits] = useState<Record<string, string>>({});
  useLayoutEffect(() => {
    const left = [...names];
    let renderer: THREE.WebGLRenderer | undefined;
    // Its shaders last as long as any model does.
    const models: SkinnedModel[] = [];
    const finish = () => {
      clearTimeout(timer);
      for (const model of models.splice(0)) model.dispose();
      renderer?.dispose();
      renderer?.forceContextLoss();
      renderer = undefined;
    };
    const next = () => {
      const name = left.shift();
      if (name === undefined) return finish();
      renderer ??= new THREE.WebGLRenderer({ alpha: true, antialias: true });
      const model = new SkinnedModel(name ? JSON.parse(outline_of(name)) : usual, 1);
      models.push(model);
      const portrait = draw(renderer, model);
      setPortraits((others) => ({ ...others, [name]: portrait }));
      timer = setTimeout(next, REST);
    };
    let timer = setTimeout(next, REST);
    return finish;
  }, []);
  return portraits;
}

function draw(renderer: THREE.WebGLRenderer, model: SkinnedModel): string {
  const [origin, middle] = [new THREE.Vector3(), model.bounds.getCenter(new THREE.Vector3())];
  const poses = [{ position: origin.toArray(), rotation: [0, 0, 0, 1] as [number, number, number, number] }];
  model.update({ previous: poses, current: poses }, 0, origin, { helmet: true, belt: null, passenger: null });
  const lights = new Lights(TOWARD_SUN);
  lights.setDaylight(DAYLIGHT.summer);
  lights.follow(origin);

  const camera = new THREE.PerspectiveCamera(20, SIZE[0] / SIZE[1], 0.1, 200);
  const { x, y, z } = model.bounds.getSize(new THREE.Vector3());
  // What the bounds span across the picture and up it, m.
  const span = Math.max((0.8 * x + 0.6 * y) / camera.aspect, z + 0.12 * (x + y));
  camera.up.set(0, 0, 1);
  camera.position.copy(middle).addScaledVector(TOWARD_EYE, 3.3 * span);
  camera.lookAt(middle);
  renderer.setSize(...SIZE, false);
  renderer.render(new THREE.Scene().add(lights, model.mesh), camera);
  return renderer.domElement.toDataURL();
}
