// The pause menu.

import type { App } from '../app';
import type { Command } from '../generated/types/Command';
import type { Host } from '../host/host';
import { OfflineNote } from '../offline';
import { pickFiles } from '../ride/dropped';
import type { MenuPage } from '../state';
import { text } from '../text';
import { ControlsPage } from './controls-page';
import { Dialog } from './dialog';
import { Icon, type IconName } from './icons';
import { RidePage } from './ride-page';
import { SettingsPage } from './settings-page';

const PAGES: MenuPage[] = ['ride', 'settings', 'controls'];

export function Menu({ app, host, page }: { app: App; host: Host; page: MenuPage }) {
  const rideOn = (command?: Command) => {
    app.dismiss();
    if (command) app.send(command);
  };
  return (
    <Dialog class="menu" label={text.page.menu.open} onDismiss={() => app.dismiss()}>
      <div class="side">
        <h1>{text.page.menu.title}</h1>
        <p>{host.scene.title}</p>
        <Item icon="play" label={text.page.menu.resume} onClick={() => rideOn()} primary />
        <Item icon="restart" label={text.page.menu.restart} onClick={() => rideOn({ type: 'retry' })} />
        {host.latest().frame.lesson?.state === 'riding' && (
          <Item icon="leave" label={text.page.menu.leave} onClick={() => rideOn({ type: 'leave' })} />
        )}
        <Item icon="file" label={text.page.menu.file} onClick={() => pickFiles((files) => app.drop(files))} />
        <small>{text.page.files.kinds}</small>
      </div>
      <div class="pages">
        <nav>
          {PAGES.map((name) => (
            <button key={name} type="button" aria-current={name === page} onClick={() => app.showMenu(name)}>
              {text.page.menu.pages[name]}
            </button>
          ))}
        </nav>
        <section key={page} aria-label={text.page.menu.pages[page]}>
          {page === 'ride' && <RidePage app={app} host={host} rideOn={rideOn} />}
          {page === 'settings' && <SettingsPage app={app} />}
          {page === 'controls' && <ControlsPage controls={app.controls} />}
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
