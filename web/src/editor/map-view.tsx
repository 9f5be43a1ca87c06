// The map that a lesson is laid out on.

import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { distanceIn } from '../hud/format';
import type { MapSource } from '../map/source';
import { useSize, useTiles } from '../map/use-map';
import { useStore } from '../store';
import { text } from '../text';
import { Gestures, ZOOM_STEP } from './gestures';
import type { Point } from './items';
import { Overlay } from './overlay';
import type { Session } from './session';
import { Viewport } from './viewport';

/** Along the canvas's longer side. Sharper than this costs more tiles than it is worth. */
const MOST_PIXELS = 1600;
const FOOT = 0.3048;

export function MapView({ session, source }: { session: Session; source: MapSource }) {
  const { draft, selected, sought, tool } = useStore(session);
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(canvas).map((pixels) => Math.max(1, pixels)) as Point;
  const [tiles, arrived] = useTiles(source);
  const [isComplete, setComplete] = useState(false);

  // Several events may come between two renders, so the latest view is kept outside them.
  const latest = useRef<Viewport>(undefined);
  const [, redraw] = useState<Viewport>();
  const look = (next: Viewport) => {
    latest.current = next;
    redraw(next);
  };
  const { center, scale } = latest.current ?? Viewport.fitting(size, draft, source.overview);
  const view = new Viewport(size, center, scale);
  if (size[0] > 1) latest.current = view;
  const control = {
    view: () => latest.current ?? view,
    shift: (from: Point, to: Point, zoom: number) => look(control.view().moved(from, to, zoom, source.overview)),
  };
  const { onPointerDown, onPointerMove, onPointerUp, onPointerCancel, onWheel, onKeyDown } = useMemo(
    () => new Gestures(session, control),
    [],
  );

  useLayoutEffect(() => {
    if (sought && latest.current && !view.shows(sought)) look(new Viewport(size, sought, scale));
  }, [sought]);

  const density = Math.min(devicePixelRatio, MOST_PIXELS / Math.max(...size));
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext('2d');
    if (!pen || !tiles || !latest.current) return;
    const { width, height } = pen.canvas;
    pen.resetTransform();
    pen.clearRect(0, 0, width, height);
    pen.setTransform(density / scale, 0, 0, density / scale, width / 2, height / 2);
    tiles.draw(pen, { center, half: size.map((pixels) => (pixels * scale) / 2) }, scale / density);
    setComplete(tiles.isComplete);
  }, [arrived, center, scale, ...size]);

  const words = text.editor.map;
  const zoom = (by: number) => control.shift(view.middle, view.middle, by);
  return (
    <>
      <div
        class={`map-surface tool-${tool === 'select' ? 'select' : 'place'}`}
        role="application"
        aria-label={words.label}
        aria-description={words.keys}
        aria-busy={!isComplete}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys.
        tabIndex={0}
        {...{ onPointerDown, onPointerMove, onPointerUp, onPointerCancel, onWheel, onKeyDown }}
      >
        <canvas ref={canvas} width={Math.round(size[0] * density)} height={Math.round(size[1] * density)} />
        <Overlay draft={draft} selected={selected} view={view} />
        <p class="map-keys">{words.keys}</p>
      </div>
      <div class="map-zoom">
        <button type="button" aria-label={words.zoom_in} title={words.zoom_in} onClick={() => zoom(ZOOM_STEP)}>
          +
        </button>
        <button type="button" aria-label={words.zoom_out} title={words.zoom_out} onClick={() => zoom(1 / ZOOM_STEP)}>
          −
        </button>
        <button type="button" onClick={() => look(Viewport.fitting(size, draft, source.overview))}>
          {words.fit}
        </button>
      </div>
      <ScaleBar scale={scale} unit={session.unit} />
    </>
  );
}

/** The longest round distance that fits in 120 pixels. */
function ScaleBar({ scale, unit }: { scale: number; unit: Session['unit'] }) {
  const step = unit === 'mph' ? FOOT : 1;
  const most = (120 * scale) / step;
  const power = 10 ** Math.floor(Math.log10(most));
  const meters = step * power * ([5, 2].find((digit) => digit * power <= most) ?? 1);
  return (
    <p class="map-scale">
      <i style={{ width: `${meters / scale}px` }} />
      {distanceIn(unit, meters)}
    </p>
  );
}
