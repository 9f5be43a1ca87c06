// Attaches to a rig, and has it ride whatever is chosen or dropped in the page.

import type { Frame } from '../generated/types/Frame';
import { text } from '../text';
import { type Host, type NamedFile, type Plan, Refusal } from './host';
import type { FromWorker, ToWorker } from './protocol';
import { type AboutRig, type FromRig, RigLine, type ToRig } from './rig-line';
import { connect, type Opened } from './socket-host';
import { type Line, WorkerHost } from './worker-host';

/** Of a file in one message, in bytes: a multiple of 3, so that the parts need no padding. */
const PART = 3 << 20;
/** Between looks for a rig that has gone, ms. */
const RETRY = 2000;

type Message =
  (Opened & { rig: AboutRig }) | FromRig | Extract<FromWorker, { type: 'scene' | 'log' | 'frame' | 'stepped' }>;

/** `launched` is the plan that the rig was started with. Without `wanted`, the page joins the ride that is under way. */
export async function openRigHost(launched: Plan, wanted: Plan | undefined, signal: AbortSignal): Promise<Host> {
  const line = new RigSocket(connect(launched.link ?? ''));
  const abort = () => line.terminate();
  signal.addEventListener('abort', abort);
  try {
    let opened = await line.next('opened');
    let added = wanted?.files.filter((file) => !launched.files.includes(file));
    if (wanted && added) {
      for (const file of added) await line.upload(file);
      line.postMessage({ type: 'open', setup: wanted.setup });
      opened = await line.next('opened');
    } else {
      added = [];
      for (const name of opened.rig.added) added.push(await line.download(name));
    }
    const kept = launched.files.filter(({ name }) => !opened.rig.added.includes(name));
    return new RigHost(line, opened, { setup: opened.setup, files: [...kept, ...added], link: launched.link });
  } catch (error) {
    line.terminate();
    throw error;
  } finally {
    signal.removeEventListener('abort', abort);
  }
}

class RigSocket implements Line {
  onmessage: Line['onmessage'] = null;
  onerror: Line['onerror'] = null;
  private rig?: RigLine;
  /** What has come since the last greeting, until there is a host to take it. */
  private waiting: Message[] = [];
  private wake?: () => void;
  private isEnded = false;

  constructor(private readonly socket: WebSocket) {
    socket.onmessage = ({ data }) => {
      if (typeof data === 'string') this.receive(JSON.parse(data));
      else this.pass({ type: 'samples', rows: new Float64Array(data) });
    };
    socket.onclose = () => this.lose();
  }

  async next<Type extends Message['type']>(type: Type): Promise<Extract<Message, { type: Type }>> {
    for (;;) {
      const index = this.waiting.findIndex((message) => message.type === type || message.type === 'refused');
      const [found] = index < 0 ? [] : this.waiting.splice(index, 1);
      if (found?.type === 'refused') throw new Refusal(found.error);
      if (found?.type === 'opened') this.waiting.splice(0, index);
      if (found) return found as Extract<Message, { type: Type }>;
      if (this.socket.readyState === WebSocket.CLOSED) throw new Refusal({ message: text.script.rig_absent });
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
  }

  async upload({ name, bytes }: NamedFile) {
    for (let start = 0; start === 0 || start < bytes.length; start += PART) {
      this.postMessage({ type: 'upload', name, part: await toBase64(bytes.slice(start, start + PART)) });
    }
  }

  async download(name: string): Promise<NamedFile> {
    this.postMessage({ type: 'download', name });
    const text = atob((await this.next('file')).bytes);
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
    return { name, bytes };
  }

  begin(rig: RigLine) {
    this.rig = rig;
    for (const message of this.waiting.splice(0)) this.receive(message);
  }

  postMessage(message: ToWorker | ToRig) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  terminate() {
    this.isEnded = true;
    this.socket.close();
  }

  private receive(message: Message) {
    if (!this.rig) {
      this.waiting.push(message);
      return this.wake?.();
    }
    if (message.type === 'frame') this.rig.made = message.made;
    if (message.type === 'frame' || message.type === 'stepped' || message.type === 'scene' || message.type === 'log')
      this.pass(message);
    else if (message.type === 'refused') this.pass({ type: 'crashed', message: message.error.message });
    else if (message.type !== 'opened') this.rig.receive(message);
  }

  private pass(data: FromWorker) {
    this.onmessage?.(new MessageEvent('message', { data }));
  }

  private lose() {
    this.wake?.();
    if (!this.rig || this.isEnded || this.rig.isStale.value) return;
    this.pass({ type: 'crashed', message: text.script.rig_absent });
    // A projector's window has no keyboard to reload it with.
    const look = () => {
      const socket = connect(this.socket.url);
      socket.onopen = () => location.reload();
      socket.onclose = () => setTimeout(look, RETRY);
    };
    setTimeout(look, RETRY);
  }
}

class RigHost extends WorkerHost {
  readonly rig: RigLine;

  constructor(line: RigSocket, { scene, catalog, frame, rig }: Opened & { rig: AboutRig }, plan: Plan) {
    super(line, plan, scene, catalog, frame);
    const { tick, journal }: Frame = this.latest().frame;
    this.rig = new RigLine(rig, (message) => line.postMessage(message), tick > 0 ? (journal.at(-1)?.id ?? 0) : 0);
    line.begin(this.rig);
  }
}

function toBase64(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([bytes]));
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(String(reader.result).split(',')[1] ?? '');
    reader.onerror = () => reject(reader.error);
  });
}
