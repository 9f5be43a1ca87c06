// A LiDAR's last turn, as points where its beams landed.

import * as THREE from 'three';
import type { LidarSlice } from '../generated/types/LidarSlice';

/** Of a point's coordinates, m. */
const GRAIN = 1 / 64;

const VERTEX = /* glsl */ `
attribute vec2 echo;   // class, intensity of 255
uniform float height;  // of the picture, in pixels
varying vec3 vColor;

void main() {
  vec4 seen = modelViewMatrix * vec4(position, 1.0);
  float range = length(seen.xyz);
  // Toward the eye, so that what it lies on does not hide it.
  gl_Position = projectionMatrix * vec4(seen.xyz * (0.985 - min(0.2 / range, 0.5)), 1.0);
  gl_PointSize = max(height * clamp(0.035 / range, 0.003, 0.006), 2.0);
  float up = clamp(position.z * ${GRAIN} / 12.0 + 0.15, 0.0, 1.0);
  vec3 ground = mix(vec3(0.0, 0.85, 1.0), vec3(1.0, 0.95, 0.2), smoothstep(110.0, 150.0, echo.y));
  vec3 thing = mix(vec3(0.2, 1.0, 0.45), vec3(1.0, 0.45, 0.1), up);
  bool isRoadUser = echo.x > 11.5 && echo.x < 13.5;
  vColor = echo.x < 5.5 ? ground : isRoadUser ? vec3(1.0, 0.15, 0.7) : echo.x > 14.5 ? vec3(1.0) : thing;
}`;

// A dark rim keeps a point apart from snow and from sunlit walls.
const FRAGMENT = /* glsl */ `
varying vec3 vColor;
void main() { gl_FragColor = vec4(vColor * (1.0 - 0.7 * smoothstep(0.38, 0.55, length(gl_PointCoord - 0.5))), 1.0); }`;

export class Cloud extends THREE.Group {
  private readonly material = new THREE.ShaderMaterial({
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    uniforms: { height: { value: 1 } },
  });
  /** By the tick at which each was cast. */
  private readonly slices = new Map<number, THREE.Points>();

  /** `origin` is the stage's, and `height` the picture's in pixels. */
  update(slices: LidarSlice[], origin: THREE.Vector3, height: number) {
    this.material.uniforms.height.value = height;
    for (const [tick, points] of this.slices) {
      if (slices.some((slice) => slice.tick === tick)) continue;
      points.removeFromParent().geometry.dispose();
      this.slices.delete(tick);
    }
    for (const slice of slices) {
      const points = this.slices.get(slice.tick) ?? this.unpack(slice);
      points.position.fromArray(slice.origin).sub(origin);
    }
  }

  private unpack({ tick, points: text }: LidarSlice): THREE.Points {
    const letters = atob(text);
    const bytes = new Uint8Array(letters.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
    const field = (array: THREE.TypedArray, stride: number, size: number, offset: number) =>
      new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(array, stride), size, offset);
    const geometry = new THREE.BufferGeometry()
      .setAttribute('position', field(new Int16Array(bytes.buffer), 4, 3, 0))
      .setAttribute('echo', field(bytes.slice(), 8, 2, 6));
    // Or three.js would measure it, to sort it.
    geometry.boundingSphere = new THREE.Sphere();
    const points = Object.assign(new THREE.Points(geometry, this.material), { frustumCulled: false });
    points.scale.setScalar(GRAIN);
    this.slices.set(tick, points);
    this.add(points);
    return points;
  }
}
