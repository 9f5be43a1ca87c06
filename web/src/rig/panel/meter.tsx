interface Props {
  label: string;
  /** 0 to 1; or from -1 to 1 about the middle, where positive goes to the left. */
  value: number;
  isCentered?: boolean;
  isAlarming?: boolean;
}

export function Meter({ label, value, isCentered, isAlarming }: Props) {
  const share = Math.max(-1, Math.min(1, value));
  const [left, width] = isCentered ? [50 - 50 * Math.max(share, 0), 50 * Math.abs(share)] : [0, 100 * share];
  const classes = ['rig-meter', isCentered && 'is-centered', isAlarming && 'is-alarming'].filter(Boolean).join(' ');
  return (
    <span class={classes}>
      <meter class="unseen" aria-label={label} min={isCentered ? -1 : 0} value={share} />
      <i style={{ left: `${left}%`, width: `${width}%` }} />
    </span>
  );
}

export function percent(share: number): string {
  return `${Math.round(100 * share)} %`;
}
