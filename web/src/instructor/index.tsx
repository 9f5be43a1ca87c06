// The instructor's page: a class's exported files as one table.

import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { download } from '../download';
import type { Catalog } from '../generated/types/Catalog';
import type { ClassTable as Table } from '../generated/types/ClassTable';
import type { TableOptions } from '../generated/types/TableOptions';
import { catalog, Roster } from '../generated/wasm/skidpad';
import { Icon } from '../hud/icons';
import { Badge, riders } from '../progress';
import { EMBLEMS } from '../progress/emblems';
import { type Handed, mergeAll, type Receipt, readHanded, today } from '../progress/files';
import { Refusals } from '../progress/notices';
import { UNLOCK } from '../progress/riders';
import { pickFiles } from '../ride/dropped';
import type { ScreenProps } from '../screens';
import { useClass } from '../share/class';
import { useStore } from '../store';
import { fill, text } from '../text';
import { ClassTable } from './class-table';
import { csvHeadings } from './labels';
import { LinkBox } from './link-box';
import { WhenReady } from './ready';
import { Summary } from './summary';
import { useDrops } from './use-drops';
import './screen.css';
import './instructor.css';

/** The class. It outlasts a ride in between, and is never stored: the next to use this computer may be a pupil. */
let kept: Roster | undefined;

export function Screen({ close }: ScreenProps) {
  return (
    <WhenReady>
      <Instructor close={close} />
    </WhenReady>
  );
}

function Instructor({ close }: { close(): void }) {
  kept ??= new Roster();
  const roster = kept;
  const [receipts, setReceipts] = useState<Receipt[]>([]);
  const [joinNamesakes, setJoinNamesakes] = useState(false);
  const [lessons] = useState(courseLessons);
  const local = useStore(riders).all.some((rider) => rider.is_named || rider.last_ride);
  const words = text.instructor;
  const live = useClass();
  const collected = (file: string) => ({ name: 'hub', bytes: new TextEncoder().encode(file) });
  useMemo(() => mergeAll(roster, live?.files.map(collected) ?? []), [roster, live?.files]);

  const options = JSON.stringify({
    lessons,
    unnamed: text.progress.unnamed,
    join_namesakes: joinNamesakes,
  } satisfies TableOptions);
  const table: Table = JSON.parse(roster.table(options));
  const isEmpty = table.riders.length === 0;

  const add = (files: Handed[]) => setReceipts(mergeAll(roster, files));
  const addFiles = async (files: File[]) => add(await readHanded(files));
  const addLocal = () => add([{ name: words.local, bytes: new TextEncoder().encode(riders.stored()) }]);
  const saveCsv = () =>
    download(`skidpad-class-${today()}.csv`, roster.csv(options, JSON.stringify(csvHeadings(table))), 'text/csv');
  const clear = () => {
    kept = new Roster();
    setReceipts([]);
  };
  const isHovering = useDrops(addFiles);

  // The body is made for a view that fills the window, and would print only one page.
  useLayoutEffect(() => {
    document.body.classList.add('printable');
    return () => document.body.classList.remove('printable');
  }, []);

  return (
    <main class={isHovering ? 'screen instructor hovering' : 'screen instructor'}>
      <header class="screen-bar">
        <button type="button" onClick={close}>
          <Icon name="left" />
          {words.back}
        </button>
        <h1>{words.title}</h1>
        <time>{today()}</time>
        <button type="button" disabled={isEmpty} onClick={clear}>
          {words.clear}
        </button>
        <button type="button" disabled={isEmpty} onClick={() => print()}>
          {words.print}
        </button>
        <button type="button" disabled={isEmpty} onClick={saveCsv}>
          <Icon name="save" />
          {words.csv}
        </button>
        <button type="button" class="primary" onClick={() => pickFiles(addFiles)}>
          <Icon name="file" />
          {words.add}
        </button>
      </header>
      <div class="sheet">
        {live && (
          <p class={live.trouble ? 'progress-note warning' : 'progress-note'} role="status">
            {live.trouble ?? text.share.watch.live}
          </p>
        )}
        <Receipts receipts={receipts} />
        {table.namesakes.length > 0 && (
          <div class="progress-note warning">
            <p>{fill(words.namesakes, { names: table.namesakes.join(', ') })}</p>
            <label class="check">
              <input type="checkbox" checked={joinNamesakes} onChange={() => setJoinNamesakes(!joinNamesakes)} />
              {words.join}
            </label>
          </div>
        )}
        {isEmpty ? (
          <section class="panel welcome">
            <div class="badge-row">
              {lessons.map(([name]) => (
                <Badge key={name} lesson={name} earned />
              ))}
            </div>
            <h2>{words.drop}</h2>
            <p>{words.how}</p>
            <small>{words.privacy}</small>
          </section>
        ) : (
          <>
            <Summary table={table} />
            <section class="panel results">
              <h2>{words.table.title}</h2>
              <small>{words.table.legend}</small>
              <ClassTable table={table} />
            </section>
          </>
        )}
        {local && (
          <button type="button" onClick={addLocal}>
            {words.add_local}
          </button>
        )}
        <Unlock />
      </div>
    </main>
  );
}

function Receipts({ receipts }: { receipts: Receipt[] }) {
  const count = receipts.filter(({ merged }) => merged).length;
  const known = receipts.filter(({ merged }) => merged && !merged.is_new).length;
  return (
    <div role="status">
      {count > 0 && (
        <p class="progress-note">
          <Icon name="check" />
          {fill(known > 0 ? text.instructor.added_known : text.instructor.added, { count, known })}
        </p>
      )}
      <Refusals receipts={receipts} />
    </div>
  );
}

function Unlock() {
  const { allUnlocked } = useStore(riders);
  const words = text.instructor.unlock;
  return (
    <section class="panel unlock">
      <div>
        <h2>{words.title}</h2>
        <p>{words.about}</p>
        <label class="check">
          <input type="checkbox" checked={allUnlocked} onChange={() => riders.unlockAll(!allUnlocked)} />
          {words.here}
        </label>
      </div>
      <LinkBox label={words.link} fragment={UNLOCK} />
    </section>
  );
}

/** The name and title of each built-in lesson: the scenarios that have a badge of their own. */
function courseLessons(): [string, string][] {
  const titles = new Map((JSON.parse(catalog()) as Catalog).scenarios.map(({ name, title }) => [name, title]));
  return Object.keys(EMBLEMS).map((name) => [name, titles.get(name) ?? name]);
}
