/** Hands a file to the browser to save. */
export function download(name: string, content: BlobPart, type: string) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // Some browsers read it only after asking where to save.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}
