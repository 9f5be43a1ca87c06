// The picture on each lesson's badge, within a circle of radius 23 about the origin, in the order of the course.

export interface Emblem {
  /** Of the background. */
  color: string;
  /** SVG paths, from back to front: filled in gold, filled in white, white lines, and lines of the background's color. */
  gold?: string;
  white?: string;
  lines?: string;
  cuts?: string;
}

const disc = (x: number, y: number, radius: number) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 1 ${2 * radius} 0a${radius} ${radius} 0 1 1 ${-2 * radius} 0z`;

const WAVE = 'q2.5-3 5 0t5 0t5 0t5 0';

export const EMBLEMS: Record<string, Emblem> = {
  lake: {
    color: '#22809a',
    gold: disc(8, -10, 5.5),
    white: 'M-18 1-8-13-1-4 3-7 14 1z',
    lines: `M-15 7${WAVE}t5 0t5 0M-10 14${WAVE}`,
  },
  'truck-bed': {
    color: '#b3492b',
    gold: 'M-20 11-9 1.5-7.5 4-17.5 12.5zM-6-7h8v4h-8z',
    white: `M-9-2H4v-10h7l4 7h4V6H-9z${disc(-2, 8, 4.5)}${disc(12, 8, 4.5)}`,
    cuts: 'M8-8.5v3h2zM-2 8v.1M12 8v.1',
  },
  passengers: {
    color: '#7a4f9a',
    gold: `${disc(9, -6, 4.5)}M1 13V8a8 8 0 0 1 16 0v5z`,
    white: `${disc(-6, -9, 5.5)}M-16 13V8a10 10 0 0 1 20 0v5z`,
    cuts: 'M-11-1 1 12M5.2 5v8',
  },
  'house-jump': {
    color: '#3e7a52',
    gold: 'M-17 0c0 21 29 21 32 4l-4-1 7-6 3.5 8.5L18 5C14 25-20 24-20 0z',
    white: 'M0-18 13-6H9V8H-9V-6h-4z',
    cuts: 'M0 1v7',
  },
  'mountain-pass': {
    color: '#44608f',
    gold: 'M2 0 9-10 20 12H2z',
    white: 'M-20 12-4-17 12 12z',
    cuts: 'M-10-6l4 2 3-3 4 2M-9 12l11-4-7-4 3-2',
  },
  race: {
    color: '#33383f',
    gold: 'M-14-15a1.7 1.7 0 0 1 3.4 0v32H-14z',
    white: 'M-9-13h6v6h6v-6h6v6h6v6H9v6H3v-6h-6v6h-6v-6h6v-6h-6zM3-7v6h6v-6z',
  },
  'quick-stop': {
    color: '#b52f2a',
    white: 'M-7-17H7L17-7V7L7 17H-7L-17 7V-7z',
    cuts: 'M-5-7V3q0 7 6 7 5 0 8-9M-1.7-10V4M1.7-9V7M5-6V5M-3 4l3 3h3',
  },
  'side-hill': {
    color: '#8a6a26',
    gold: 'M-22.8 3 17.2 15.3A23 23 0 0 1-22.8 3z',
    white: `${disc(-3, -15.5, 4)}M-7-10h9l3 8h-11zM-10-5 12 1.5 10.5 6-11.5-.5zM-13.5-3l6 1.8-2 6.7-6-1.8zM7.5 3.3l6 1.8-2 6.7-6-1.8z`,
  },
  'hill-climb': {
    color: '#2f7468',
    gold: 'M-17 15 20-10A22.4 22.4 0 0 1-17 15z',
    lines: 'M-15 5 9-12M-1-14 9-12 7.5-2.5',
  },
  pavement: {
    color: '#565266',
    white: 'M-12 19C-14-3-4-16 15-16l5 9C8-8 4 4 9 20q-10 5-21-1z',
    cuts: 'M-1.5 18v-4M-1.5 8-1 4M1.5-2 4-5.5M9-9.5l4-1.5',
  },
  'road-crossing': {
    color: '#c06a1b',
    gold: 'M0 8l6 7H2v6h-4v-6h-4z',
    white: 'M-20-5-11-14v5.5h22V-14l9 9-9 9v-5.5h-22V4z',
    cuts: 'M0-10V0',
  },
  wildlife: {
    color: '#6b4a32',
    gold: 'M-3-3Q-20 0-20-10l3 3 0-7 4 5 1-8 3 7 3-5 1 7zM3-3Q20 0 20-10l-3 3 0-7-4 5-1-8-3 7-3-5-1 7z',
    white: 'M-5-5H5l7 4-6 3-1.5 6Q9 18 0 18-9 18-4.5 8L-6 2l-6-3z',
    cuts: 'M-2.7 1v.1M2.7 1v.1',
  },
  'skid-recovery': {
    color: '#3d7fc0',
    lines:
      'M0-17V17M-14.7-8.5 14.7 8.5M-14.7 8.5 14.7-8.5M-4-15 0-11 4-15M-4 15 0 11 4 15' +
      'M-15-4-9.5-5.5-11-11M15 4 9.5 5.5 11 11M-15 4-9.5 5.5-11 11M15-4 9.5-5.5 11-11',
  },
};

/** For an instructor's own lesson. */
export const PIN: Emblem = {
  color: '#a04468',
  gold: 'M-11 14a11 4 0 1 0 22 0a11 4 0 1 0-22 0z',
  white: 'M0 14C-4 7-11 1-11-6a11 11 0 0 1 22 0C11 1 4 7 0 14z',
  cuts: disc(0, -6, 3),
};
