// Redraws a pane through its screen's mesh: bent, mirrored, and dimmed where projectors overlap.

import * as THREE from 'three';
import type { Warp } from '../../generated/types/Warp';

const VERTEX = /* glsl */ `
varying vec3 vSource;
void main() {
  vSource = vec3(uv, position.z);
  gl_Position = vec4(2.0 * position.xy - 1.0, 0.0, 1.0);
}`;

// Light adds up, and pixel values do not: a share of the light is that share to the power of 1 / gamma in the value.
const FRAGMENT = /* glsl */ `
uniform sampler2D picture;
uniform float gamma;
varying vec3 vSource;
void main() {
  gl_FragColor = vec4(texture2D(picture, vSource.xy).rgb * pow(max(vSource.z, 1e-9), 1.0 / gamma), 1.0);
}`;

const FLAT: Warp = { columns: 1, rows: 1, corners: [0, 1, 2, 3].map((i) => [i & 1, i >> 1, i & 1, i >> 1, 1]) };
const CAMERA = new THREE.OrthographicCamera();

export class WarpPass {
  private readonly mesh: THREE.Mesh<THREE.BufferGeometry, THREE.ShaderMaterial>;
  private copy?: THREE.FramebufferTexture;

  constructor(warp: Warp | null, gamma: number) {
    const { columns, rows, corners } = warp ?? FLAT;
    const geometry = new THREE.PlaneGeometry(1, 1, columns, rows);
    for (const [i, [x, y, u, v, share]] of corners.entries()) {
      geometry.attributes.position.setXYZ(i, x, y, share);
      geometry.attributes.uv.setXY(i, u, v);
    }
    const material = new THREE.ShaderMaterial({
      uniforms: { picture: { value: null }, gamma: { value: gamma } },
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      side: THREE.DoubleSide,
      depthTest: false,
    });
    this.mesh = Object.assign(new THREE.Mesh(geometry, material), { frustumCulled: false });
  }

  /** Replaces what is in the renderer's `viewport` by a `picture`, or else by itself. */
  draw(renderer: THREE.WebGLRenderer, viewport: THREE.Vector4, picture?: THREE.Texture) {
    this.mesh.material.uniforms.picture.value = picture ?? this.copied(renderer, viewport);
    const haze = renderer.getClearColor(new THREE.Color());
    renderer.setClearColor(0);
    renderer.render(this.mesh, CAMERA);
    renderer.setClearColor(haze);
  }

  dispose() {
    for (const part of [this.mesh.geometry, this.mesh.material, this.copy]) part?.dispose();
  }

  private copied(renderer: THREE.WebGLRenderer, { x, y, width, height }: THREE.Vector4): THREE.Texture {
    if (this.copy?.image.width !== width || this.copy.image.height !== height) {
      this.copy?.dispose();
      this.copy = new THREE.FramebufferTexture(width, height);
      this.copy.minFilter = this.copy.magFilter = THREE.LinearFilter;
    }
    renderer.copyFramebufferToTexture(this.copy, new THREE.Vector2(x, y));
    return this.copy;
  }
}
