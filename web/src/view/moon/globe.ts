// A map of the Earth, as rough as a globe of a hundred pixels allows.

import * as THREE from 'three';

/** Coasts, as longitude and latitude in degrees. */
const LANDS = [
  '-6,36 10,37 11,33 20,31 22,33 32,31 37,20 43,11 51,12 47,4 39,-5 41,-15 35,-24 27,-34 19,-35 12,-18 13,-9 9,3 4,6 -8,4 -17,14 -15,25',
  '44,-17 49,-12 50,-16 47,-25 44,-24',
  '-9,37 -9,43 -1,44 -4,48 8,54 21,55 29,60 22,61 23,66 17,61 13,56 5,60 15,68 28,71 60,69 105,77 150,70 135,50 120,38 121,28 107,20 107,9 98,12 91,22 81,15 77,8 72,21 57,26 49,30 52,24 59,22 53,16 44,13 34,29 36,36 27,37 24,40 22,37 13,45 17,39 9,44 3,43 -2,37',
  '-5,50 1,51 -3,58 -6,57',
  '-78,8 -72,12 -52,5 -49,0 -35,-6 -40,-21 -48,-26 -57,-38 -65,-42 -69,-54 -75,-50 -70,-19 -81,-5',
  '-80,8 -97,17 -112,28 -124,42 -135,58 -150,70 -95,70 -82,53 -76,62 -56,52 -74,40 -81,30 -97,28 -88,20',
  '114,-22 131,-12 142,-12 153,-27 147,-38 131,-32 115,-34',
];
const ICE = [
  '-180,-70 -62,-72 -60,-64 -40,-77 0,-70 60,-67 180,-69 180,-90 -180,-90',
  '-45,60 -22,70 -20,82 -65,80 -54,68',
];
/** The land's color from north to south, each at a latitude. */
const CLIMATES = [
  [75, '#dfe6e6'],
  [62, '#55704a'],
  [44, '#6f8448'],
  [32, '#d3ac72'],
  [17, '#dcb679'],
  [7, '#4f7440'],
  [-10, '#56783f'],
  [-24, '#b8925c'],
  [-45, '#6c7d4a'],
] as const;

/** Equirectangular, in sRGB as it is painted. */
export function globeTexture(): THREE.Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width: 360, height: 180 });
  const pen = canvas.getContext('2d');
  if (pen) {
    pen.setTransform(1, 0, 0, -1, 180, 90);
    const fill = (style: string | CanvasGradient, coasts: string[]) => {
      pen.fillStyle = style;
      for (const coast of coasts) pen.fill(new Path2D(`M${coast}Z`));
    };
    const land = pen.createLinearGradient(0, 90, 0, -90);
    for (const [latitude, color] of CLIMATES) land.addColorStop((90 - latitude) / 180, color);
    fill('#1b4c9e', ['-180,-90 180,-90 180,90 -180,90']);
    fill(land, LANDS);
    fill('#f4f8fc', ICE);
  }
  return Object.assign(new THREE.CanvasTexture(canvas), { generateMipmaps: false, minFilter: THREE.LinearFilter });
}
