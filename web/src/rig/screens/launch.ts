// Opens a window for each screen.

interface Monitor {
  availLeft: number;
  availTop: number;
  availWidth: number;
  availHeight: number;
}

interface Monitors {
  screens: Monitor[];
  currentScreen: Monitor;
}

/** The parameters that another window needs too. */
const PASSED_ON = ['token', 'clock'];

export function screenAddress(name: string): string {
  const kept = [...new URLSearchParams(location.search)].filter(([key]) => PASSED_ON.includes(key));
  return new URL(`?${new URLSearchParams([['screen', name], ...kept])}`, location.href).href;
}

/** `names` are all that have a window of their own, from left to right. Where the browser tells of the other monitors, they get one each. */
export async function openScreens(names: string[], wanted: string[]) {
  const { getScreenDetails } = window as { getScreenDetails?(): Promise<Monitors> };
  const hasSeveral = (screen as { isExtended?: boolean }).isExtended;
  const details = hasSeveral ? await getScreenDetails?.call(window).catch(() => undefined) : undefined;
  const free = details?.screens.filter((it) => it !== details.currentScreen).sort((a, b) => a.availLeft - b.availLeft);
  for (const name of wanted) {
    const monitor = free?.[names.indexOf(name)];
    const place = monitor
      ? `left=${monitor.availLeft},top=${monitor.availTop},width=${monitor.availWidth},height=${monitor.availHeight}`
      : `left=${40 * names.indexOf(name)},top=${40 * names.indexOf(name)},width=960,height=540`;
    // With an opener, it would share this window's thread.
    open(screenAddress(name), '_blank', `popup,noopener,${place}`);
  }
}
