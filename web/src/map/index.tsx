// The HUD's round map. It turns with the rider, so that ahead is up.

import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Frame } from '../generated/types/Frame';
import type { Marker } from '../generated/types/Marker';
import { colorOf } from '../share/protocol';
import { text } from '../text';
import type { MapSource } from './source';
import type { MapTiles } from './tiles';
import { useSize, useTiles } from './use-map';
import './map.css';

/** From the rider to the rim, m: the most, and the least on a small terrain. */
const REACH = 100;
const LEAST_REACH = 20;
/** The most on a paved world, where speeds are higher. */
const PAVED_REACH = 220;
/** Symbols are drawn on a map whose radius is 50. */
const RADIUS = 50;
const RIM = 42;

const INK = '#33272a';
const PAPER = '#fdf6e7';
const BLUE = '#1aa7c0';
const RED = '#d92f22';

type Pen = CanvasRenderingContext2D;

export function Minimap({ source, frame }: { source: MapSource | undefined; frame: Frame }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const pixels = Math.round(useSize(canvas)[0] * devicePixelRatio);
  const [tiles, arrived] = useTiles(source);
  const bounds = source?.overview.bounds;
  const width = bounds ? Math.max(bounds.max[0] - bounds.min[0], bounds.max[1] - bounds.min[1]) : Infinity;
  const reach = Math.max(
    LEAST_REACH,
    Math.min(source?.overview.isPaved || source?.overview.legends ? PAVED_REACH : REACH, 0.6 * width),
  );

  // It is painted again only when something has moved by half a pixel.
  const [x, y] = frame.camera.focus.map((meters) => Math.round((meters * pixels) / reach));
  const turn = Math.round(frame.phone.heading * pixels);
  const markers = frame.markers.map((marker) => marker.id).join();
  const peers = frame.peers.map(({ origin }) => origin.map((meters) => Math.round((meters * pixels) / reach))).join();
  useLayoutEffect(() => {
    // Painted by the processor, which is far quicker than an emulated GPU.
    const pen = canvas.current?.getContext('2d', { willReadFrequently: true });
    if (pen && pixels > 0) paint(pen, tiles, frame, reach);
  }, [tiles, arrived, pixels, x, y, turn, markers, peers, frame.navigation?.route.at(-1)?.join()]);

  return <canvas ref={canvas} class="minimap" width={pixels} height={pixels} aria-label={text.editor.minimap} />;
}

function paint(pen: Pen, tiles: MapTiles | undefined, frame: Frame, reach: number) {
  const half = pen.canvas.width / 2;
  const center = frame.camera.focus;
  const turn = frame.phone.heading - Math.PI / 2;
  pen.resetTransform();
  pen.clearRect(0, 0, 2 * half, 2 * half);
  pen.setTransform(half / reach, 0, 0, half / reach, half, half);
  pen.rotate(turn);
  tiles?.draw(pen, { center, half: [reach, reach] }, reach / half);
  drawRoute(pen, frame, reach / RADIUS);

  pen.setTransform(half / RADIUS, 0, 0, half / RADIUS, half, half);
  Object.assign(pen, { lineJoin: 'round', lineCap: 'round' });
  /** Draws at a bearing (clockwise from east on the screen) and a distance from the middle. */
  const at = (bearing: number, distance: number, draw: () => void) => {
    pen.save();
    pen.translate(distance * Math.cos(bearing), distance * Math.sin(bearing));
    draw();
    pen.restore();
  };
  at(turn - Math.PI / 2, RIM + 1, () => drawNorth(pen));
  const locate = (position: number[]) => {
    const [east, north] = [0, 1].map((axis) => position[axis] - center[axis]);
    return { bearing: turn - Math.atan2(north, east), distance: (Math.hypot(east, north) * RADIUS) / reach };
  };
  const placed = frame.markers.map((marker) => ({ marker, ...locate(marker.position) }));
  // Beyond the rim only the compass's target shows: the red one, or else the nearest white arrow.
  placed.sort(
    (a, b) => Number(a.marker.kind !== 'start') - Number(b.marker.kind !== 'start') || b.distance - a.distance,
  );
  for (const [index, { marker, bearing, distance }] of placed.entries()) {
    if (distance <= RIM) at(bearing, distance, () => drawMarker(pen, marker));
    else if (index === placed.length - 1) at(bearing, RIM, () => drawPointer(pen, marker, bearing));
  }
  for (const { name, origin } of frame.peers) {
    const { bearing, distance } = locate(origin);
    const dot = distance <= RIM ? 'M0-3.4a3.4 3.4 0 1 0 .01 0z' : 'M0-2a2 2 0 1 0 .01 0z';
    at(bearing, Math.min(distance, RIM + 4), () => outlined(pen, dot, colorOf(name), '#fff'));
  }
  outlined(pen, 'M0-7 5.2 6 0 3.2-5.2 6z', INK, PAPER);
}

/** `unit` is that of the symbols, m. */
function drawRoute(pen: Pen, { navigation, camera: { focus } }: Frame, unit: number) {
  if (!navigation) return;
  pen.beginPath();
  for (const [east, north] of navigation.route) pen.lineTo(east - focus[0], focus[1] - north);
  for (const [strokeStyle, width] of [
    [PAPER, 5.4],
    [BLUE, 3.4],
  ] as const) {
    Object.assign(pen, { strokeStyle, lineWidth: width * unit, lineJoin: 'round', lineCap: 'round' });
    pen.stroke();
  }
}

function outlined(pen: Pen, shape: string, fillStyle: string, strokeStyle: string) {
  const path = new Path2D(shape);
  Object.assign(pen, { fillStyle, strokeStyle, lineWidth: 2.4 });
  pen.stroke(path);
  pen.fill(path);
}

function drawMarker(pen: Pen, { kind }: Marker) {
  if (kind === 'start') outlined(pen, 'M0 0-4.6-5h2.7v-4h3.8v4h2.7z', '#fff', INK);
  else if (kind === 'stop') outlined(pen, 'M-4-4h8v8h-8z', RED, '#fff');
  else outlined(pen, 'M0-4.6a4.6 4.6 0 1 0 .01 0z', kind === 'waypoint' ? BLUE : RED, '#fff');
}

function drawPointer(pen: Pen, { kind }: Marker, bearing: number) {
  pen.rotate(bearing);
  outlined(
    pen,
    'M5.5 0-3 5V-5z',
    kind === 'start' ? '#fff' : kind === 'waypoint' ? BLUE : RED,
    kind === 'start' ? INK : '#fff',
  );
}

function drawNorth(pen: Pen) {
  outlined(pen, 'M0-4a4 4 0 1 0 .01 0z', INK, INK);
  Object.assign(pen, { fillStyle: PAPER, font: 'bold 7.5px sans-serif', textAlign: 'center' });
  pen.fillText(text.page.phone.north, 0, 2.7);
}
