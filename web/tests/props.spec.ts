// Props, thrown people and gear as they are drawn from the core's frames. These need no browser.

import { expect, test } from '@playwright/test';
import * as THREE from 'three';
import { SkinnedModel } from '../src/actors/model';
import { point, vec } from '../src/actors/model/shapes';
import { Particles } from '../src/actors/particles';
import { Props } from '../src/actors/props';
import type { Frame } from '../src/generated/types/Frame';
import { ride } from './core';

const ORIGIN = vec(0, 0, 0);
const SETTINGS = { detail: 0, sight: 70, blob: 0.5, density: 1 } as const;

const actor = (name: string, prop: string, at: number[]) =>
  `[[actor]]\nname = "${name}"\nprop = "${prop}"\nat = [${at}]\n`;

/** The world positions of the vertices that are not hidden. */
function drawn({ mesh }: SkinnedModel): THREE.Vector3[] {
  const { position, skinIndex } = mesh.geometry.attributes;
  return Array.from({ length: position.count }).flatMap((_, i) => {
    const bone = mesh.skeleton.bones[skinIndex.getX(i)].matrixWorld;
    if (bone.determinant() === 0) return [];
    return [vec(0, 0, 0).fromBufferAttribute(position, i).applyMatrix4(bone).add(mesh.position)];
  });
}

test('the helmet and the belt are drawn only while they are worn', () => {
  const { scene, step } = ride({ vehicle: 'utv' });
  const model = new SkinnedModel(scene.vehicles[0].outline, 0);
  const [vehicle] = step(1).vehicles;
  const wearing = (helmet: boolean, belt: boolean) => {
    model.update(vehicle, 1, ORIGIN, { helmet, belt, passenger: null });
    return drawn(model);
  };
  const head = (points: THREE.Vector3[]) =>
    new THREE.Box3()
      .setFromPoints(points.filter((p) => p.distanceTo(vec(-0.26, 0.32, 1.55)) < 0.2))
      .getSize(vec(0, 0, 0));
  expect(head(wearing(false, true)).y).toBeGreaterThan(0.18);
  expect(head(wearing(true, true)).y).toBeGreaterThan(head(wearing(false, true)).y + 0.03);
  expect(wearing(true, false).length).toBeLessThan(wearing(true, true).length);
});

test('a thrown passenger leaves the seat, and tumbles in one piece', () => {
  const { scene, step, hold } = ride({ vehicle: 'utv', set: ['vehicle.bed_passenger.mass=60 kg'] });
  const utv = new SkinnedModel(scene.vehicles[0].outline, 0);
  const inBed = ({ vehicles: [vehicle], gear }: Frame) => {
    utv.update(vehicle, 1, ORIGIN, gear, vehicle.empty);
    const { position, rotation } = vehicle.current[0];
    const head = vec(-1.05, 0, 1.87)
      .applyQuaternion(new THREE.Quaternion(...rotation))
      .add(point(position));
    return drawn(utv).filter((p) => p.distanceTo(head) < 0.3).length;
  };
  let frame = step(300);
  expect(inBed(frame)).toBeGreaterThan(50);
  hold(1);
  while (frame.props.length === 0 && frame.time < 5) frame = step(20);
  frame = step(700);
  expect(inBed(frame)).toBe(0);

  const [prop] = frame.props;
  const person = new SkinnedModel(scene.props[prop.index].outline, 0);
  person.update(prop, 1, ORIGIN, frame.gear);
  const box = new THREE.Box3().setFromPoints(drawn(person));
  expect(box.getSize(vec(0, 0, 0)).length()).toBeLessThan(2.5);
  expect(box.min.z).toBeGreaterThan(-0.2);
  expect(box.min.z).toBeLessThan(0.8);
});

test('forty cones are one mesh, which leaves out the distant ones', () => {
  const cones = Array.from({ length: 40 }, (_, i) => actor(`cone-${i}`, 'cone', [5 + 4 * i, 3]));
  const { scene, step } = ride({}, cones.join(''));
  const props = new Props(
    scene.props.map(({ outline }) => outline),
    SETTINGS,
    new Particles(10),
  );
  const frame = step(1);
  const shown = (x: number) => {
    for (const _ of cones) props.update(frame, 1, vec(x, 3, 0), ORIGIN, true);
    return props.children.flatMap((child) => (child instanceof THREE.InstancedMesh ? [child.count] : []));
  };
  expect(frame.props).toHaveLength(40);
  expect([shown(0), shown(83)]).toEqual([[14], [30]]);
});

test('the cabin raises dust when it falls, and a replay shows the same dust again', () => {
  const { scene, step, hold } = ride({}, actor('cabin', 'cabin', [25, 0]));
  const particles = new Particles(400);
  const props = new Props(
    scene.props.map(({ outline }) => outline),
    SETTINGS,
    particles,
  );
  const dust = (time: number) => {
    particles.update(time, ORIGIN);
    return ((particles.children[0] as THREE.Mesh).geometry as THREE.InstancedBufferGeometry).instanceCount;
  };
  hold(1);
  let frame = step(20);
  while (frame.rewind?.phase !== 'rewinding' && frame.tick < 10_000) {
    props.update(frame, 1, point(frame.camera.current.position), ORIGIN, true);
    frame = step(20);
  }
  const fallen = dust(frame.time - 0.1);
  expect(fallen).toBeGreaterThan(30);
  expect([dust(2), dust(frame.time - 0.1)]).toEqual([0, fallen]);
});
