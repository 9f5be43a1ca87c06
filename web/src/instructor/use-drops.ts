import { useState } from 'preact/hooks';

/** Whether files are being dragged over an element, and the handlers to spread on it. */
export function useDrops(onDrop: (files: File[]) => void) {
  // Enter and leave come in pairs for every element crossed.
  const [depth, setDepth] = useState(0);
  const ofFiles = (react: (files: File[]) => void) => (event: DragEvent) => {
    if (event.dataTransfer?.types.includes('Files')) react([...event.dataTransfer.files]);
  };
  const handlers = {
    onDragEnter: ofFiles(() => setDepth((depth) => depth + 1)),
    onDragLeave: ofFiles(() => setDepth((depth) => Math.max(0, depth - 1))),
    onDrop: ofFiles((files) => {
      setDepth(0);
      if (files.length > 0) onDrop(files);
    }),
  };
  return [depth > 0, handlers] as const;
}
