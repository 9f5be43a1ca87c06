// The names of the small tiling pictures that everything by a road is covered with. `roads/swatches.ts` paints them.

/** Side of the smallest square of roads, m. Every swatch that lies square to the map repeats within it. */
export const FINEST_STREETS = 64;

export const SURFACES = ['plain', 'lane', 'asphalt', 'slabs', 'curb', 'setts', 'grass', 'gravel', 'concrete'] as const;
export const ROOFS = ['seams', 'tiles', 'glow'] as const;
/** Each is one bay wide and one story high. */
export const FACADES = [
  ...['plaster', 'classic', 'pediment', 'brick', 'modern', 'railing', 'shutters', 'curtain', 'ribbon', 'arches'],
  ...['boards', 'timber', 'cottage', 'sheet', 'gate', 'porch', 'base', 'door', 'shop', 'shopDoor', 'arcade', 'lobby'],
] as const;
export const FIGURES = [
  ...['stop', 'yield', 'no_entry', 'crossing', 'bend', 'housing', 'awning', 'bars', 'disc', 'standing', 'walking'],
  ...['teeth', 'bicycle', 'arrow1', 'arrow2', 'arrow3', 'arrow4', 'arrow5', 'arrow6', 'arrow7'],
  ...['shops0', 'shops1', 'shops2'],
] as const;

export const SWATCHES = [...SURFACES, ...ROOFS, ...FACADES, ...FIGURES];
export type Swatch = (typeof SWATCHES)[number];
export const LAYER = Object.fromEntries(SWATCHES.map((name, i) => [name, i])) as Record<Swatch, number>;

/** Shops' names lie in rows, this many to a swatch. */
export const SHOP_ROWS = 6;
/** After the named swatches come the signs' texts, two to a layer. WebGL 2 promises 256 layers. */
export const MOST_LEGENDS = 2 * (256 - SWATCHES.length);

/** The texts that get a picture, speed limits first. Any further signs stay blank. */
export function legendsOf(texts: string[]): string[] {
  return [...new Set(texts)].sort((a, b) => Number(isLimit(b)) - Number(isLimit(a))).slice(0, MOST_LEGENDS);
}

export const isLimit = (text: string) => /^\d{1,3}$/.test(text);

/** Width over height of the board that a text needs. */
export function boardAspect(text: string): number {
  const lines = text.trim().split('\n');
  const longest = Math.max(...lines.map((line) => line.length));
  return Math.min(Math.max((0.36 * longest + 0.7) / (0.3 + 0.7 * lines.length), 1.2), 5);
}
