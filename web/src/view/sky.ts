// The sky: a dome around the camera with a gradient, the sun and drifting clouds.

import * as THREE from 'three';
import { ATMOSPHERE_GLSL, type Atmosphere } from './atmosphere';

const VERTEX = /* glsl */ `
${ATMOSPHERE_GLSL}
varying vec3 vView;
varying vec3 vSky;
varying vec3 vCloud;

void main() {
  vView = position;
  vSky = skyColor(position);
  vCloud = mix(vec3(1.0, 0.98, 0.95), horizonColor(position) * 1.04, 0.3);
  gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
}`;

const FRAGMENT = /* glsl */ `
${ATMOSPHERE_GLSL}
varying vec3 vView;
varying vec3 vSky;
varying vec3 vCloud;

void main() {
  vec2 uv = vView.xy * (0.15 / (max(vView.z, 0.0) + 0.16)) + time * vec2(0.0007, 0.0003);
  float density = textureLod(noiseMap, uv, 0.0).a;
  #ifdef RICH
    float sunward = textureLod(noiseMap, uv + sun.xy * 0.012 - vView.xy * 0.008, 0.0).a;
    float shaded = smoothstep(-0.05, 0.10, density - sunward) * 0.5 + smoothstep(0.62, 0.85, density) * 0.5;
    density += (textureLod(noiseMap, uv * 5.0 - time * 0.001, 0.0).a - 0.5) * 0.09;
  #else
    float shaded = clamp((density - 0.64) * 4.0, 0.0, 0.8);
  #endif
  float cover = smoothstep(0.56, 0.66, density) * clamp(vView.z * 8.0 - 0.15, 0.0, 0.93);
  vec3 offSun = vView - sun;
  float disc = min(0.0007 / dot(offSun, offSun), 1.0);
  vec3 cloud = mix(vCloud, mix(vSky, vec3(0.80, 0.79, 0.86), 0.75), shaded);
  gl_FragColor = vec4(mix(vSky + disc * vec3(0.7, 0.6, 0.42), cloud, cover), 1.0);
}`;

export class Sky extends THREE.Mesh<THREE.BufferGeometry, THREE.ShaderMaterial> {
  constructor(atmosphere: Atmosphere) {
    super(
      dome(),
      new THREE.ShaderMaterial({
        uniforms: atmosphere.uniforms,
        vertexShader: VERTEX,
        fragmentShader: FRAGMENT,
        side: THREE.BackSide,
        depthWrite: false,
      }),
    );
    this.frustumCulled = false;
    // After the land, so that only the pixels it leaves are shaded.
    this.renderOrder = 100;
  }

  setRich(rich: boolean): void {
    this.material.defines = rich ? { RICH: 1 } : {};
    this.material.needsUpdate = true;
  }

  dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}

/** A unit sphere whose rings crowd toward the horizon, where the color changes fastest. */
function dome(): THREE.BufferGeometry {
  const geometry = new THREE.SphereGeometry(1, 32, 20).rotateX(Math.PI / 2);
  const positions = geometry.attributes.position;
  const point = new THREE.Vector3();
  for (let i = 0; i < positions.count; i++) {
    point.fromBufferAttribute(positions, i);
    point.setZ(point.z * (0.25 + 0.45 * Math.abs(point.z))).normalize();
    positions.setXYZ(i, point.x, point.y, point.z);
  }
  return geometry;
}
