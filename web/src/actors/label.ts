// A name on a dark plate that faces the camera.

import * as THREE from 'three';

/** Pixels. */
const HEIGHT = 96;
const WIDEST = 1024;
const FONT = '700 50px system-ui, sans-serif';

export class Label extends THREE.Sprite {
  /** Width over height. */
  readonly aspect: number;

  constructor(text: string, plate = 'rgb(24 32 44 / 0.82)') {
    super(new THREE.SpriteMaterial({ fog: false, depthWrite: false }));
    const canvas = document.createElement('canvas');
    // Kept on the CPU, since it is read once, into a texture.
    const pen = canvas.getContext('2d', { willReadFrequently: true });
    if (pen) {
      pen.font = FONT;
      canvas.width = Math.min(Math.ceil(pen.measureText(text).width) + HEIGHT, WIDEST);
      canvas.height = HEIGHT;
      pen.fillStyle = plate;
      pen.roundRect(2, 2, canvas.width - 4, HEIGHT - 4, HEIGHT / 2);
      pen.fill();
      Object.assign(pen, { font: FONT, fillStyle: 'white', textAlign: 'center', textBaseline: 'middle' });
      pen.fillText(text, canvas.width / 2, HEIGHT / 2 + 2, WIDEST - HEIGHT);
    }
    this.aspect = canvas.width / canvas.height;
    this.material.map = Object.assign(new THREE.CanvasTexture(canvas), {
      colorSpace: THREE.SRGBColorSpace,
      minFilter: THREE.LinearMipmapNearestFilter,
    });
    this.center.set(0.5, 0);
    this.renderOrder = 5;
  }

  /** `height` is in meters. */
  show(height: number, opacity: number): void {
    this.scale.set(height * this.aspect, height, 1);
    this.material.opacity = opacity;
    this.visible = opacity > 0;
  }

  release(): void {
    this.removeFromParent();
    this.material.map?.dispose();
    this.material.dispose();
  }
}
