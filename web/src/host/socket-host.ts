// Attaches to a ride that a native program runs. It speaks as the physics worker does, and of its script besides.

import type { Catalog } from '../generated/types/Catalog';
import type { Scene } from '../generated/types/Scene';
import type { Setup } from '../generated/types/Setup';
import { type Adjustment, type Ending, Script, type ScriptPanel } from '../script/script';
import { text } from '../text';
import { type Host, type NamedFile, Refusal } from './host';
import type { FromWorker, ToWorker } from './protocol';
import { type Line, WorkerHost } from './worker-host';

export type Opened = { type: 'opened'; setup: Setup; scene: Scene; catalog: Catalog; frame: string };
/** Samples come apart from these, as bare numbers. */
type FromLink =
  | Opened
  | Extract<FromWorker, { type: 'scene' | 'log' | 'frame' | 'stepped' }>
  | { type: 'panel'; panel: ScriptPanel }
  | ({ type: 'ended' } & Ending);

export function connect(link: string): WebSocket {
  const socket = new WebSocket(new URL(link, location.href).href.replace(/^http/, 'ws'));
  socket.binaryType = 'arraybuffer';
  return socket;
}

export function openSocketHost(link: string, files: NamedFile[], signal: AbortSignal): Promise<Host> {
  const socket = connect(link);
  return new Promise((resolve, reject) => {
    const abort = () => {
      socket.close();
      reject(signal.reason);
    };
    signal.addEventListener('abort', abort);
    socket.onclose = () => reject(new Refusal({ message: text.script.absent }));
    socket.onmessage = ({ data }) => {
      signal.removeEventListener('abort', abort);
      resolve(new SocketHost(new SocketLine(socket), JSON.parse(data), link, files));
    };
  });
}

class SocketLine implements Line {
  onmessage: Line['onmessage'] = null;
  onerror: Line['onerror'] = null;
  readonly script = new Script((adjustment) => this.postMessage({ type: 'adjust', ...adjustment }));

  constructor(private readonly socket: WebSocket) {
    socket.onclose = () => this.script.end({ reason: 'lost' });
    socket.onmessage = ({ data }) => {
      if (typeof data === 'string') this.receive(JSON.parse(data));
      else this.pass({ type: 'samples', rows: new Float64Array(data) });
    };
  }

  postMessage(message: ToWorker | ({ type: 'adjust' } & Adjustment)) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  terminate() {
    this.socket.close();
  }

  private receive(message: FromLink) {
    if (message.type === 'panel') this.script.show(message.panel);
    else if (message.type === 'ended') this.script.end(message);
    else if (message.type !== 'opened') this.pass(message);
  }

  private pass(data: FromWorker) {
    this.onmessage?.(new MessageEvent('message', { data }));
  }
}

/** Once its script has ended it keeps the last frame, and answers whatever is asked with nothing. */
class SocketHost extends WorkerHost {
  readonly script: Script;

  constructor(line: SocketLine, { setup, scene, catalog, frame }: Opened, link: string, files: NamedFile[]) {
    super(line, { setup, files, link }, scene, catalog, frame);
    this.script = line.script;
    this.script.ending.subscribe(() => this.close());
  }

  override async step(ticks: number) {
    if (!this.script.ending.value) await super.step(ticks);
  }

  override async log() {
    return this.script.ending.value ? undefined : super.log();
  }
}
