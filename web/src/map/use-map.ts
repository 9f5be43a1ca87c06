import type { RefObject } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { MapSource } from './source';
import { MapTiles } from './tiles';

/** A source's tiles, and a number that changes whenever one comes. */
export function useTiles(source: MapSource | undefined): [MapTiles | undefined, number] {
  const [arrived, setArrived] = useState(0);
  return [useMemo(() => source && new MapTiles(source, () => setArrived((count) => count + 1)), [source]), arrived];
}

/** An element's width and height in CSS pixels, as they change. */
export function useSize(element: RefObject<Element | null>): [number, number] {
  const [size, setSize] = useState<[number, number]>([0, 0]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setSize([contentRect.width, contentRect.height]));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return size;
}
