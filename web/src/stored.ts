// Small versioned records in the browser's storage, which may be off, full or tampered with.

/** What was saved under `key`, unchecked; nothing if it is damaged or from a later version. */
export function loadRecord(key: string, version: number): Record<string, unknown> {
  try {
    const record = { version, ...JSON.parse(localStorage.getItem(key) ?? '{}') };
    return record.version === version ? record : {};
  } catch {
    return {};
  }
}

export function saveRecord(key: string, version: number, record: object) {
  try {
    localStorage.setItem(key, JSON.stringify({ ...record, version }));
  } catch {
    // The choice then lasts for this visit.
  }
}
