// One world as it is drawn: ground, props, grass and water, streamed from the tile worker as the viewer moves.

import * as THREE from 'three';
import type { TileId } from '../generated/types/TileId';
import type { Atmosphere } from './atmosphere';
import { levelFor } from './build/patch';
import type { Overview } from './build/protocol';
import { FINEST_STREETS } from './build/streets/swatches';
import { GroundTile } from './ground';
import { settingsOn } from './moon/settings';
import { moonMaterials, stonePiece } from './moon/stones';
import { batchPiece, propMaterials } from './props';
import { Quadtree } from './quadtree';
import { Roads } from './roads';
import type { Piece } from './shading';
import { createAtlas, Signs } from './signs';
import { Skyline } from './skyline';
import type { Tier } from './tiers';
import type { TileWorker } from './tile-worker';
import { Water } from './water';

/** Enough jobs to keep the worker busy through a slow frame, few enough that it follows a change of mind. */
const JOBS_IN_FLIGHT = 6;
/** Tiles are chosen again after the camera or the focus has moved this far, m. */
const RESELECT = 2;
const LARGEST_BATCH = 512;
const LARGEST_STREETS = 1024;
const GRASS_SIDE = 16;
/** Paving takes a second draw call on its tile, but is sharp on a tile of any size, so a paved world has fewer. */
const PAVED_SPLIT = 0.6;

/** Only the Moon has its rocks apart from its props, and its grass is pebbles. */
type Layer = 'ground' | 'props' | 'rocks' | 'grass' | 'streets';

/** Its children stand in world coordinates; the stage moves it to put the floating origin at zero. */
export class Landscape extends THREE.Group {
  /** Called as tiles come, and with the reason if the worker fails. */
  onProgress?: (error?: unknown) => void;
  /** How many tiles have come. */
  built = 0;
  /** In a world that has any. */
  readonly roads: Roads | null;
  /** As of the last `update`. */
  readonly skyline = new Skyline();

  private readonly quadtrees = {
    ground: new Quadtree<Piece>(),
    props: new Quadtree<Piece>(),
    rocks: new Quadtree<Piece>(),
    grass: new Quadtree<Piece>(),
    streets: new Quadtree<Piece>(),
  };
  private readonly fixed: Piece[] = [];
  private readonly materials: ReturnType<typeof propMaterials> & { rocks?: THREE.ShaderMaterial };
  private readonly atlas: THREE.Texture;
  private farPeaks: Piece | null = null;
  private viewers: number[][];
  private surveyed?: readonly number[];

  constructor(
    private readonly worker: TileWorker,
    private readonly overview: Overview,
    private readonly atmosphere: Atmosphere,
    private tier: Tier,
  ) {
    super();
    this.roads = overview.legends && new Roads(overview.legends, atmosphere);
    this.materials = (atmosphere.moon ? moonMaterials : propMaterials)(atmosphere);
    this.viewers = [overview.start, overview.start];
    this.atlas = createAtlas(overview.letterings);
    if (overview.letterings.some(({ board }) => board))
      this.keep(Promise.resolve(new Signs(overview.letterings, atmosphere, this.atlas)));
    for (const [i, look] of overview.water.entries()) {
      this.keep(worker.run('water', i).then((data) => new Water(look, data, atmosphere)));
    }
    for (let i = 0; i < overview.mesh_chunks; i++) {
      this.keep(worker.run('meshChunk', i).then((data) => batchPiece(data, this.materials.mesh)));
    }
    if (overview.ground !== 'field') {
      this.track(
        worker.run('farPeaks').then((data) => {
          this.farPeaks = data && batchPiece(data, this.materials.props);
          if (this.farPeaks) this.add(this.farPeaks);
        }),
      );
    }
    this.setTier(tier);
  }

  /** How many tiles are still to come. */
  get pending(): number {
    return Object.values(this.quadtrees).reduce((sum, layer) => sum + layer.wanted.length, this.worker.busy);
  }

  /** Whether the ground around the viewer is there at its finest. */
  get isNearGroundUp(): boolean {
    return Math.min(this.quadtrees.ground.nearestMissing, this.quadtrees.streets.nearestMissing) > 0.2;
  }

  setTier(tier: Tier): void {
    this.tier = tier;
    const { ground, props, grass, streets } = settingsOn(this.overview.body, tier);
    const { tile_size: tileSize, top_level, view_distance } = this.overview;
    const level = (side: number) => levelFor(this.overview, side);
    const mostSplit = this.overview.isPaved ? PAVED_SPLIT : Infinity;
    const [lowest, grassLevel] = [level(ground.finest), level(GRASS_SIDE)];
    this.quadtrees.ground.setLayout({
      tileSize,
      lowest,
      highest: Math.max(top_level, lowest),
      split: Math.min(ground.split, mostSplit),
      reach: view_distance,
    });
    const standing = {
      tileSize,
      // A paved world also does without the batches that have no more detail than the next larger ones.
      lowest: level(props.finest) - (this.overview.isPaved ? Math.min(props.detail, 0) : 0),
      highest: level(LARGEST_BATCH),
      split: Math.min(props.split, mostSplit),
      reach: props.reach,
    };
    this.quadtrees.props.setLayout(standing);
    this.quadtrees.rocks.setLayout(this.materials.rocks ? standing : null);
    this.quadtrees.grass.setLayout(
      grass && { tileSize, lowest: grassLevel, highest: grassLevel, split: 0, reach: grass.reach + RESELECT },
    );
    this.quadtrees.streets.setLayout(
      this.roads && { tileSize, lowest: level(FINEST_STREETS), highest: level(LARGEST_STREETS), ...streets },
    );
    this.roads?.setTier(tier);
    this.materials.grass.uniforms.reach.value = grass?.reach ?? 1;
    for (const piece of this.fixed) this.adjust(piece);
    this.stream();
  }

  /** Readies a frame. All is in world coordinates. Only what is in `near` is drawn with its paving and props. */
  update(camera: readonly number[], focus: readonly number[], frustum: THREE.Frustum, near = frustum): void {
    const viewers = [[...camera], [...focus]];
    if (viewers.some(([x, y], i) => Math.hypot(x - this.viewers[i][0], y - this.viewers[i][1]) > RESELECT)) {
      this.viewers = viewers;
      this.stream();
    }
    const floor = this.overview.bounds?.min[2] ?? 0;
    this.farPeaks?.position.set(camera[0], camera[1], floor + camera[0] * Math.tan(this.overview.slope));
    for (const piece of this.children) piece.visible = piece === this.farPeaks;
    const { ground, props, rocks, grass, streets } = this.quadtrees;
    const { skyline } = this;
    this.roads?.shade.follow(this.position);
    // A frame's mirrors and panes look from the same place.
    if (camera !== this.surveyed)
      skyline.survey(
        camera,
        streets.shown.flatMap(({ walls }) => walls ?? []),
      );
    this.surveyed = camera;
    for (const piece of [...this.fixed, ...ground.shown]) piece.show(frustum, near, skyline);
    for (const piece of [...props.shown, ...rocks.shown, ...grass.shown, ...streets.shown])
      piece.show(near, near, skyline);
  }

  /** After `update`, for a view that is drawn without a GPU. */
  sift(eye: readonly number[], frustum: THREE.Frustum): void {
    const sight = { eye, frustum, skyline: this.skyline };
    for (const { shown } of Object.values(this.quadtrees)) for (const piece of shown) piece.sift(sight);
  }

  dispose(): void {
    this.removeFromParent();
    this.farPeaks?.dispose();
    this.atlas.dispose();
    this.roads?.dispose();
    for (const part of [this.worker, ...Object.values(this.quadtrees), ...this.fixed, ...Object.values(this.materials)])
      part.dispose();
  }

  private stream(): void {
    const shading = this.roads?.reshade(this.worker, this.viewers[0], this.tier);
    if (shading) this.track(shading);
    const wanted = (Object.keys(this.quadtrees) as Layer[]).flatMap((layer) => {
      this.quadtrees[layer].select(this.viewers);
      return this.quadtrees[layer].wanted.map((tile) => ({ layer, ...tile }));
    });
    wanted.sort((a, b) => a.remoteness - b.remoteness || b.id.level - a.id.level);
    for (const { layer, id } of wanted.slice(0, Math.max(JOBS_IN_FLIGHT - this.worker.busy, 0))) {
      this.track(this.quadtrees[layer].build(id, this.buildTile(layer, id)));
    }
  }

  private async buildTile(layer: Layer, id: TileId): Promise<Piece | null> {
    const { tier, overview } = this;
    let piece: Piece | null;
    if (layer === 'ground') {
      piece = new GroundTile(
        await this.worker.run(layer, id, tier),
        this.atmosphere,
        overview.ground === 'plane',
        this.atlas,
      );
    } else if (layer === 'streets') {
      piece = this.roads?.piece(await this.worker.run(layer, id, tier)) ?? null;
    } else if (layer === 'rocks' || (layer === 'grass' && this.materials.rocks)) {
      const data = await this.worker.run(layer === 'rocks' ? layer : 'pebbles', id, tier);
      piece = data && stonePiece(data, this.materials[layer] ?? this.materials.grass);
    } else {
      const data = await this.worker.run(layer, id, tier);
      piece = data && batchPiece(data, this.materials[layer]);
    }
    if (!piece) return null;
    const { shadows, props } = settingsOn(overview.body, tier);
    const isNear = shadows?.props === true && id.level <= levelFor(overview, Math.max(shadows.reach, 2 * props.finest));
    piece.castShadow = isNear && layer !== 'ground' && layer !== 'grass';
    this.add(piece);
    return piece;
  }

  private keep(building: Promise<Piece>): void {
    this.track(
      building.then((piece) => {
        this.adjust(piece);
        this.fixed.push(piece);
        this.add(piece);
      }),
    );
  }

  private adjust(piece: Piece): void {
    if (piece instanceof Water) piece.setRich(this.tier !== 'low');
    else if (!(piece instanceof Signs))
      piece.castShadow = settingsOn(this.overview.body, this.tier).shadows?.props === true;
  }

  /** A tile that fails is not asked for again; its parent goes on covering for it. */
  private track(job: Promise<void>): void {
    job
      .catch((error) => (this.onProgress ? this.onProgress(error) : console.error(error)))
      .then(() => {
        this.built += 1;
        this.stream();
        this.onProgress?.();
      });
  }
}
