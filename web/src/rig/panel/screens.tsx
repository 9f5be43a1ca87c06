// The launcher: the rig's screens seen from above, a window for each, and the patterns to line them up by.

import type { RigScreen } from '../../generated/types/RigScreen';
import { Icon } from '../../hud/icons';
import { Switch } from '../../hud/settings-page';
import { useOne, useStore } from '../../store';
import { fill, text } from '../../text';
import { openScreens, screenAddress } from '../screens/launch';
import { leftToRight } from '../window';
import type { SectionProps } from '.';

export function ScreensSection({ app, rig }: SectionProps) {
  const attached = useOne(rig.line.status, (status) => status?.screens.join())?.split(',') ?? [];
  const layout = useStore(rig.layout);
  const pattern = useStore(rig.pattern);
  const words = text.rig.screens;
  const screens = leftToRight(rig.display.screens);
  if (screens.length === 0) return <p class="rig-help">{words.none}</p>;

  const isHere = (name: string) =>
    rig.names?.includes(name) ?? (layout === 'all' || (layout === 'main' && name === rig.display.main));
  const elsewhere = screens.map(({ name }) => name).filter((name) => !isHere(name));
  const closed = elsewhere.filter((name) => !attached.includes(name));
  const degrees = ({ span }: RigScreen) => Math.round(((span[0] - span[1]) * 180) / Math.PI);
  return (
    <>
      <div class="rig-screens">
        <Plan screens={screens} dark={closed} />
        <div>
          <ul>
            {screens.map((screen) => (
              <li key={screen.name}>
                <a href={screenAddress(screen.name)} target="_blank" rel="noopener">
                  {screen.name}
                </a>
                <span>{fill(screen.is_mirrored ? words.mirrored : words.span, { angle: degrees(screen) })}</span>
                {closed.includes(screen.name) ? (
                  <button type="button" onClick={() => openScreens(elsewhere, [screen.name])}>
                    {words.open}
                  </button>
                ) : (
                  <em>
                    <Icon name="check" /> {isHere(screen.name) ? words.here : words.attached}
                  </em>
                )}
              </li>
            ))}
          </ul>
          <footer>
            <button
              type="button"
              class="primary"
              disabled={closed.length === 0}
              onClick={() => openScreens(elsewhere, closed)}
            >
              {words.open_all}
            </button>
            <button
              type="button"
              onClick={() => document.documentElement.requestFullscreen?.().then(() => app.dismiss())}
            >
              {words.full_screen}
            </button>
          </footer>
          <small>{words.help}</small>
        </div>
      </div>
      {!rig.names && (
        <Switch
          title={words.layout}
          options={{ ...words.layouts, main: rig.display.main ?? '' }}
          chosen={layout}
          onPick={(choice) => rig.choose(choice)}
        />
      )}
      <Switch
        title={words.pattern}
        options={words.patterns}
        chosen={pattern}
        onPick={(choice) => {
          rig.pattern.set(choice);
          // The menu would hide it.
          if (choice !== 'none') app.state.update({ menu: undefined, frozen: true });
        }}
      />
    </>
  );
}

/** With the seat in the middle, facing up. */
function Plan({ screens, dark }: { screens: RigScreen[]; dark: string[] }) {
  const reach = Math.max(...screens.flatMap(({ outline }) => outline.map((point) => Math.hypot(...point))));
  const drawn = ([ahead, left]: number[]) => [(-100 * left) / reach, (-100 * ahead) / reach];
  const lowest = Math.max(22, ...screens.flatMap(({ outline }) => outline.map((point) => drawn(point)[1])));
  const highest = Math.min(...screens.flatMap(({ outline }) => outline.map((point) => drawn(point)[1])), 0);
  return (
    <svg viewBox={`-108 ${highest - 8} 216 ${lowest - highest + 16}`} role="img" aria-label={text.rig.screens.plan}>
      {screens.map(({ name, outline }) => {
        const points = outline.map(drawn);
        const [x, y] = points[points.length >> 1];
        return (
          <g key={name} class={dark.includes(name) ? undefined : 'is-lit'}>
            <path class="beam" d={`M0 0L${points.join('L')}z`} />
            <path class="face" d={`M${points.join('L')}`} />
            <text x={0.68 * x} y={0.68 * y + 4}>
              {name}
            </text>
          </g>
        );
      })}
      <path class="sitter" d="M-13 6a13 6 0 1 0 26 0a13 6 0 1 0-26 0" />
      <circle class="sitter" r="6.5" />
    </svg>
  );
}
