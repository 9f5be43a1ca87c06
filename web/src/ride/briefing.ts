import type { Command } from '../generated/types/Command';
import type { Host } from '../host/host';
import type { Settings } from '../settings';

/** Tells a host how things stand on the page, each thing only when it changes. */
export class Briefing {
  private running = false;
  private readonly told = new Map<string, string>([['pause', JSON.stringify({ type: 'pause', paused: false })]]);

  constructor(readonly host: Host) {}

  tell(paused: boolean, running: boolean, { lidar, units, debriefs }: Settings) {
    this.send({ type: 'prefer', metric: units === 'kmh', debriefs });
    if (lidar !== 'off' || this.told.has('lidar')) this.send({ type: 'lidar', view: lidar });
    this.send({ type: 'pause', paused });
    if (running !== this.running) this.host.setRunning(running);
    this.running = running;
  }

  private send(command: Command) {
    const words = JSON.stringify(command);
    if (this.told.get(command.type) !== words) this.host.send(command);
    this.told.set(command.type, words);
  }
}
