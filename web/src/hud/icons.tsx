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
