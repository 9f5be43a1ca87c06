// What the squares of a world's roads share: their materials, the time that signals show, and the town's shadows.

import * as THREE from 'three';
import type { Atmosphere } from '../atmosphere';
import type { StreetData } from '../build/streets';
import type { SheetData } from '../build/streets/sheet';
import { Piece } from '../shading';
import { TIERS, type Tier } from '../tiers';
import type { TileWorker } from '../tile-worker';
import { streetMaterials } from './materials';
import { Shade } from './shade';
import { createSwatches } from './swatches';

/** The shadows are made again when the viewer has moved by this share of their map's side. */
const SHADE_LEASH = 0.12;

class SheetPiece extends Piece {
  constructor(data: SheetData, material: THREE.ShaderMaterial) {
    super(data, material);
    const { geometry } = this;
    geometry.setAttribute('position', new THREE.BufferAttribute(data.positions, 3));
    geometry.setAttribute('facing', new THREE.BufferAttribute(data.normals, 4, true));
    geometry.setAttribute('place', new THREE.BufferAttribute(data.places, 3));
    geometry.setAttribute('tint', new THREE.BufferAttribute(data.tints, 4, true));
    geometry.setAttribute('accent', new THREE.BufferAttribute(data.accents, 4, true));
    if (data.shapes.length > 0) geometry.setAttribute('shape', new THREE.BufferAttribute(data.shapes, 4));
    geometry.setIndex(new THREE.BufferAttribute(data.indices, 1));
    this.receiveShadow = true;
  }

  override dispose(): void {
    for (const part of [...this.children]) if (part instanceof Piece) part.dispose();
    super.dispose();
  }
}

export class Roads {
  /** Simulated seconds. */
  readonly signalTime = { value: 0 };
  readonly shade = new Shade();
  private readonly swatches: THREE.Texture;
  private readonly materials: ReturnType<typeof streetMaterials>;
  private shadedAround: readonly number[] | null = null;
  private isShading = false;

  /** From now on, the landscape's new materials lie in its shadows. */
  constructor(
    legends: string[],
    private readonly atmosphere: Atmosphere,
  ) {
    atmosphere.town = this.shade.uniforms;
    this.swatches = createSwatches(legends);
    this.materials = streetMaterials(atmosphere, this.swatches, this.signalTime);
  }

  /** Also has the shadows made again, since the sun may have moved. */
  setTier(tier: Tier): void {
    const isRich = tier !== 'low';
    const minFilter = isRich ? THREE.LinearMipmapLinearFilter : THREE.LinearMipmapNearestFilter;
    this.shadedAround = null;
    if (this.swatches.minFilter === minFilter) return;
    Object.assign(this.swatches, { minFilter, anisotropy: isRich ? 8 : 1, needsUpdate: true });
    for (const material of Object.values(this.materials))
      Object.assign(material, { defines: { ...material.defines, RICH: isRich }, needsUpdate: true });
  }

  piece({ solid, paint, walls, hasTunnel }: StreetData): Piece | null {
    if (!solid) return paint && this.paint(paint);
    const piece = new SheetPiece(solid, this.materials.solid);
    piece.isUnderground = hasTunnel;
    if (walls.numbers.length > 0) piece.walls = { origin: piece.position, ...walls };
    if (paint) piece.add(this.paint(paint)).children[0].position.set(0, 0, 0);
    return piece;
  }

  /** Starts on new shadows if they are due. */
  reshade(worker: TileWorker, viewer: readonly number[], tier: Tier): Promise<void> | null {
    const [x, y] = this.shadedAround ?? [Infinity, Infinity];
    if (this.isShading || Math.hypot(viewer[0] - x, viewer[1] - y) < SHADE_LEASH * TIERS[tier].streets.shade.side)
      return null;
    [this.shadedAround, this.isShading] = [viewer, true];
    return worker
      .run('townShade', [...viewer], tier)
      .then((data) => this.shade.set(data))
      .finally(() => {
        this.isShading = false;
      });
  }

  dispose(): void {
    this.atmosphere.town = null;
    for (const part of [this.shade, this.swatches, ...Object.values(this.materials)]) part.dispose();
  }

  private paint(data: SheetData): Piece {
    // Before water, tire tracks and all else that can be seen through.
    return Object.assign(new SheetPiece(data, this.materials.paint), { renderOrder: -9 });
  }
}
