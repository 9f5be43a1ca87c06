// The first page: a door for each kind of user.

import { useState } from 'preact/hooks';
import type { NamedFile } from '../host/host';
import { withCode } from '../hud/code';
import { Dialog } from '../hud/dialog';
import { DropZone } from '../hud/drop-zone';
import { Icon } from '../hud/icons';
import { keymap } from '../input/keymap';
import { useDrops } from '../instructor/use-drops';
import { isProgress } from '../progress/files';
import { pickFiles, readFiles } from '../ride/dropped';
import { isTire } from '../ride/tires';
import type { ScreenProps } from '../screens';
import { SettingsStore } from '../settings';
import { fill, text } from '../text';
import { GUIDES, type GuideName } from './guides';
import { DOORS, type Door, type Outing, SHORTCUTS, TEST_DRIVE, VALLEY, type Way } from './ways';
import './start.css';

export function Screen({ app, plan, ride, close }: ScreenProps) {
  const [guide, setGuide] = useState<GuideName>();
  const isRiding = Boolean(app.state.value.host);
  const words = text.start;

  const go = async ({ setup, menu, panel, lidar }: Outing, added?: Promise<NamedFile[]>) => {
    // A door's LiDAR is not saved, and goes when another door is taken.
    app.settings.update({ lidar: lidar ? 'on' : new SettingsStore(null).value.lidar });
    app.state.update({ panel });
    const { text } = plan.setup;
    await ride({ setup: { ...setup, text }, files: text ? plan.files : [] }, added);
    if (app.state.value.problem) return;
    if (menu) app.showMenu(menu);
    // A cockpit would hide most of the points.
    if (lidar) app.send({ type: 'camera', mode: 'chase' });
  };
  const open = async (files: File[]) => {
    const areTires = (await Promise.all(files.map(isTire))).every(Boolean);
    if (!areTires && !files.every(isProgress)) return go({ setup: {} }, readFiles(files));
    // These are no ride by themselves.
    await go(areTires ? TEST_DRIVE : VALLEY);
    if (!app.state.value.problem) await app.drop(files);
  };
  const take = (way: Way) => {
    if ('outing' in way) go(way.outing);
    else if ('screen' in way) location.hash = way.screen;
    else if ('guide' in way) setGuide(way.guide);
    else pickFiles(open);
  };
  /** Whoever knows the game needs no button. */
  const setOff = ({ code, ctrlKey, metaKey, repeat }: KeyboardEvent) => {
    if (code === keymap.value.forward.keys[0] && !ctrlKey && !metaKey && !repeat && !isRiding) go(VALLEY);
  };
  const isHovering = useDrops(open);

  return (
    <>
      <Dialog class="start" label={words.title} onDismiss={() => isRiding && close()}>
        <main onKeyDown={setOff}>
          <header>
            <h1>
              <svg viewBox="0 0 400 124" role="img" aria-label="Skidpad">
                <use href="#letters" />
              </svg>
            </h1>
            <p>{text.page.tagline}</p>
            {isRiding && (
              <button type="button" onClick={close}>
                <Icon name="left" />
                {words.resume}
              </button>
            )}
          </header>
          <div class="start-doors">
            {DOORS.map((door) => (
              <DoorCard key={door.name} door={door} take={take} />
            ))}
          </div>
          <nav aria-label={words.more}>
            {SHORTCUTS.map(({ name, picture, outing }) => (
              <button key={name} type="button" onClick={() => go(outing)}>
                <img src={picture} alt="" />
                {words.ways[name]}
              </button>
            ))}
            <button type="button" onClick={() => pickFiles(open)}>
              <Icon name="file" />
              <span>
                {words.own} <small>{words.own_kinds}</small>
              </span>
            </button>
          </nav>
          {isHovering && <DropZone />}
        </main>
      </Dialog>
      {guide && <Guide name={guide} onClose={() => setGuide(undefined)} />}
    </>
  );
}

function DoorCard({ door: { name, picture, ways }, take }: { door: Door; take(way: Way): void }) {
  const { who, title, about } = text.start.doors[name];
  return (
    <section class={`start-door for-${name}`} aria-label={who}>
      {/* The first button does the same for keys and screen readers. */}
      <div class="start-picture" aria-hidden="true" onClick={() => take(ways[0])}>
        <img src={picture} alt="" />
        <b>{who}</b>
      </div>
      <h2>{title}</h2>
      <p>{about}</p>
      {ways.map((way) => (
        <button key={way.name} type="button" autofocus={way.name === 'valley'} onClick={() => take(way)}>
          <Icon name={way.icon} />
          {text.start.ways[way.name]}
        </button>
      ))}
    </section>
  );
}

function Guide({ name, onClose }: { name: GuideName; onClose(): void }) {
  const { ways, guides, guide } = text.start;
  const { page, lines } = GUIDES[name];
  return (
    <Dialog class="problem start-guide" label={ways[name]} onDismiss={onClose}>
      <h1>{ways[name]}</h1>
      <p>{withCode(guides[name])}</p>
      <pre>{lines.join('\n')}</pre>
      <p>{withCode(fill(guide.manual, { page }))}</p>
      <footer>
        <button type="button" class="primary" onClick={onClose}>
          {guide.close}
        </button>
      </footer>
    </Dialog>
  );
}
