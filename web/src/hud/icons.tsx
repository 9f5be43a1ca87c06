const PATHS = {
  check: 'M5 12.5l4.5 4.5L19 7.5',
  cross: 'M6.5 6.5l11 11M17.5 6.5l-11 11',
  caution: 'M12 4 21 19.5H3zM12 10.5v3.5M12 16.8v.1',
  danger: 'M8.5 3h7L21 8.5v7L15.5 21h-7L3 15.5v-7zM12 7.5V13M12 16.5v.1',
  flag: 'M6 21V4M6 5h12l-3 4 3 4H6',
  rewind: 'M11 7v10l-7.5-5zM21 7v10l-7.5-5z',
  play: 'M8 5.5v13L19 12z',
  restart: 'M4.5 12a7.5 7.5 0 1 0 2.6-5.7L4.5 8.5M4.5 4v4.5H9',
  leave: 'M10 5H5v14h5M10 12h10M16 8l4 4-4 4',
  file: 'M12 15V4M7.5 8.5 12 4l4.5 4.5M4.5 15v4.5h15V15',
  left: 'M15 5l-7 7 7 7',
  right: 'M9 5l7 7-7 7',
  pause: 'M8.5 6v12M15.5 6v12',
  menu: 'M4 7h16M4 12h16M4 17h16',
  save: 'M12 4v11M7.5 10.5 12 15l4.5-4.5M4.5 15v4.5h15V15',
  camera: 'M3.5 8h4L9 5.5h6L16.5 8h4v11h-17zM12 10.2a3 3 0 1 0 .01 0',
  upright: 'M3 20.5h18M5.5 15.5l6.5-11 6.5 11z',
  axles: 'M6 4v5M18 4v5M6 15v5M18 15v5M6 6.5h12M6 17.5h12M12 6.5v11',
  sound: 'M4 9.5h3.5L12 5.5v13l-4.5-4H4zM16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12',
  muted: 'M4 9.5h3.5L12 5.5v13l-4.5-4H4zM16 9.5l5 5M21 9.5l-5 5',
  lock: 'M5.5 11h13v9h-13zM8.5 11V8a3.5 3.5 0 0 1 7 0v3',
  star: 'M12 2.8l2.8 5.9 6.4.8-4.7 4.5 1.2 6.4-5.7-3.1-5.7 3.1 1.2-6.4L2.8 9.5l6.4-.8z',
  helmet: 'M21 12.5a9 8.5 0 0 0-18 0c0 2 .5 3.5 1.5 5L17 20.5c2.5 0 4-1 4-4h-7.5c-3.5 0-3.5-5.5 0-5.5h7',
  belt: 'M5 3l8.5 11M9.5 3 17 12.5M3 15.5h10M3 19.5h10M13 14h8v7h-8z',
  passenger:
    'M8 4.5a2.7 2.7 0 1 0 .01 0M17 6.5a2.3 2.3 0 1 0 .01 0M3 20v-2a5 5 0 0 1 10 0v2M16.5 14.5c3 0 4.5 1.5 4.5 4V20',
  pencil: 'M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5',
  roster: 'M5 4h14v16H5zM9 9h6M9 13h6M9 16.5h3',
  bulb: 'M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4',
  solo: 'M12 4a3 3 0 1 0 .01 0M6 20v-1.5a6 6 0 0 1 12 0V20',
  chat: 'M4 5h16v11h-9l-4.5 4v-4H4z',
  prompt: 'M4.5 6.5 10 12l-5.5 5.5M12.5 18h7',
  home: 'M3.5 11.5 12 4l8.5 7.5M6 10v10h12V10',
  plus: 'M12 5.5v13M5.5 12h13',
  minus: 'M5.5 12h13',
  plot: 'M3.5 4v16h17M7 15l3.5-6 4 4.5L20 6.5',
  car: 'M5 17H2.5v-4.5l3.5-1L8.5 7H15l3.5 4.5 3 1V17H19M9.5 17h5M7.2 15a2.1 2.1 0 1 0 .01 0M16.8 15a2.1 2.1 0 1 0 .01 0M6 11.5h12',
  motorcycle:
    'M5 13a3.2 3.2 0 1 0 .01 0M19 13a3.2 3.2 0 1 0 .01 0M19 16.2 15 6h-2.5M5 16.2h6.5l4.7-6.7h-4.7L9.5 11H6L3.5 9.5',
  wheel: 'M12 3.5a8.5 8.5 0 1 0 .01 0M3.5 12q8.5-3 17 0M12 11v9.5',
  cone: 'M3.5 20h17M6.5 20 10.8 4h2.4l4.3 16M8.7 12.5h6.6',
  pin: 'M12 21c-4-4.5-6.5-7.5-6.5-11a6.5 6.5 0 0 1 13 0c0 3.5-2.5 6.5-6.5 11zM12 9.9v.1',
  search: 'M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5 20.5 20.5',
  low_beam: 'M13 5.5c11 0 11 13 0 13-1.4-3.5-1.4-9.5 0-13zM8.5 7 2.5 9M8.5 11.5l-6 2M8.5 16l-6 2',
  high_beam: 'M13 5.5c11 0 11 13 0 13-1.4-3.5-1.4-9.5 0-13zM8.5 7.5h-6M8.5 12h-6M8.5 16.5h-6',
  headset:
    'M3 9a2 2 0 0 1 2-2h14a2 2 0 0 1 2 2v6.5a2 2 0 0 1-2 2h-4L12 14l-3 3.5H5a2 2 0 0 1-2-2zM7.5 12v.1M16.5 12v.1',
  power: 'M12 3.5V11M7.5 6.5a7.5 7.5 0 1 0 9 0',
  up: 'M12 20V5M6 10.5l6-6 6 6',
  down: 'M12 4v15M6 13.5l6 6 6-6',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

/** Each level has a shape of its own, so that none rests on color alone. */
export const LEVEL_ICONS = { safe: 'check', caution: 'caution', danger: 'danger' } as const;
