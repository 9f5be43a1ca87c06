// The pause menu.

import type { App } from '../app';
import type { Command } from '../generated/types/Command';
import type { Host } from '../host/host';
import { OfflineNote } from '../offline';
import { Places, Setup } from '../panel/setup';
import { RiderPicker, riders } from '../progress';
import { MOTORCYCLE, OPEN_WORLD, PROVING_GROUND } from '../ride/choice';
import { pickFiles } from '../ride/dropped';
import { RigPage } from '../rig/overlay';
import { isWatching } from '../share/protocol';
import type { MenuPage } from '../state';
import { useStore } from '../store';
import { text } from '../text';
import { VrPage } from '../vr/page';
import { RoadsPage } from '../wayfinding/roads-page';
import { ControlsPage } from './controls-page';
import { Dialog } from './dialog';
import { Icon, type IconName } from './icons';
import { LessonsPage } from './lessons-page';
import { RidePage } from './ride-page';
import { SaveButton } from './save-button';
import { SettingsPage } from './settings-page';
import { WeatherPage } from './weather-page';

const PAGES: MenuPage[] = [
  'lessons',
  'ride',
  'roads',
  'setup',
  'weather',
  'riders',
  'settings',
  'controls',
  'rig',
  'vr',
];
const WATCHERS_PAGES: MenuPage[] = ['settings'];

export function Menu({ app, host, page }: { app: App; host: Host; page: MenuPage }) {
  const { rider } = useStore(riders);
  const words = text.page.menu;
  const { lesson, replay } = host.latest().frame;
  const offered: Partial<Record<MenuPage, boolean>> = {
    lessons: !replay && host.scene.lessons.length > 0,
    weather: !replay && !host.plan.seat && !app.view?.stage.atmosphere.moon,
    setup: page === 'setup' || (!replay && (app.seat() !== 'open' || host.scene.lessons.length === 0)),
  };
  const titles = { ...words.pages, rig: app.rig ? text.rig.title : text.wheel.title };
  const rideOn = (command?: Command) => {
    app.dismiss();
    if (command) app.send(command);
  };
  return (
    <Dialog class="menu" label={words.open} onDismiss={() => app.dismiss()}>
      <div class="side">
        <h1>{words.title}</h1>
        <p>
          {rider.name} · {host.scene.title}
        </p>
        <Item icon="play" label={words.resume} onClick={() => rideOn()} primary />
        {replay ? (
          <Item icon="leave" label={text.page.remedies.default} onClick={() => app.open({ setup: {}, files: [] })} />
        ) : (
          !isWatching(host) && <Item icon="restart" label={words.restart} onClick={() => rideOn({ type: 'retry' })} />
        )}
        {!replay && lesson?.state === 'riding' && (
          <Item icon="leave" label={words.leave} onClick={() => rideOn({ type: 'leave' })} />
        )}
        {host.plan.seat ? (
          <Item icon="leave" label={text.share.leave} onClick={() => location.reload()} />
        ) : !replay && host.scene.world === PROVING_GROUND ? (
          <Item icon="helmet" label={text.page.remedies.default} onClick={() => app.choose('scenario', OPEN_WORLD)} />
        ) : (
          <Item icon="car" label={words.proving_ground} onClick={() => app.choose('scenario', PROVING_GROUND)} />
        )}
        {!host.plan.seat &&
          (replay || host.plan.setup.vehicle !== MOTORCYCLE.vehicle || host.scene.world !== PROVING_GROUND) && (
            <Item
              icon="motorcycle"
              label={words.motorcycle}
              onClick={() => app.open({ setup: { ...MOTORCYCLE, text: host.plan.setup.text }, files: host.plan.files })}
            />
          )}
        <div class="more">
          {!host.plan.seat && (
            <a href="#start">
              <Icon name="home" />
              {text.start.title}
            </a>
          )}
          <Item icon="file" label={words.file} onClick={() => pickFiles((files) => app.drop(files))} />
          {!replay && <SaveButton app={app} host={host} />}
          <a href="#editor">
            <Icon name="pencil" />
            {words.editor}
          </a>
          <a href="#instructor">
            <Icon name="roster" />
            {words.instructor}
          </a>
        </div>
      </div>
      <div class="pages">
        <nav>
          {(isWatching(host) ? WATCHERS_PAGES : PAGES)
            .filter((name) => offered[name] ?? true)
            .map((name) => (
              <button key={name} type="button" aria-current={name === page} onClick={() => app.showMenu(name)}>
                {titles[name]}
              </button>
            ))}
        </nav>
        <section key={page} aria-label={titles[page]}>
          {page === 'lessons' && <LessonsPage host={host} onPick={(name) => rideOn({ type: 'start_lesson', name })} />}
          {page === 'ride' && <RidePage app={app} host={host} />}
          {page === 'roads' && <RoadsPage app={app} host={host} send={rideOn} />}
          {page === 'setup' && (
            <div class="workshop">
              <Setup app={app} host={host} />
              <Places scene={host.scene} send={rideOn} />
            </div>
          )}
          {page === 'weather' && <WeatherPage app={app} host={host} />}
          {page === 'riders' && <RiderPicker />}
          {page === 'settings' && <SettingsPage app={app} />}
          {page === 'vr' && <VrPage app={app} />}
          {page === 'controls' && <ControlsPage controls={app.controls} seat={app.seat()} />}
          {page === 'rig' && <RigPage app={app} />}
        </section>
        <OfflineNote />
      </div>
    </Dialog>
  );
}

function Item({
  icon,
  label,
  onClick,
  primary,
}: {
  icon: IconName;
  label: string;
  onClick(): void;
  primary?: boolean;
}) {
  return (
    <button type="button" class={primary ? 'primary' : undefined} onClick={onClick}>
      <Icon name={icon} />
      {label}
    </button>
  );
}
