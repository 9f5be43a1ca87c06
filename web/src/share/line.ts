// In the physics worker: a ride's line to the hub, which is taken up again whenever it breaks.

import type { Standing } from '../generated/types/Standing';
import { type Drive, Visit } from '../generated/wasm/skidpad';
import type { Seat, ToHub } from './protocol';

/** Before another attempt, ms. Chance spreads a class's attempts over as long again. */
const RETRY_AFTER = 1000;
/** So long an attempt may go unanswered, ms. */
const PATIENCE = 10_000;
/** Tells the hub that this page has not left. */
const WILL_RETURN = 4000;

const now = () => performance.now() / 1000;

export class Line {
  private readonly visit: Visit;
  private socket?: WebSocket;
  private timer?: number;
  private doing?: string;
  /** Where the ride's log ends, if it has had to: a tick. */
  logEnds?: number;
  private state: Standing['line'] = 'joining';

  /** `guard` runs whatever the network sets off. */
  constructor(
    private readonly drive: Drive,
    private readonly seat: Seat,
    private readonly report: (standing: Standing) => void,
    private readonly guard: (work: () => void) => void,
    /** Lets the ticks pass that are due, so that what is heard and told is of this instant. */
    private readonly catchUp: () => void,
  ) {
    this.visit = new Visit(drive, seat.name, seat.key, seat.hub.setup);
  }

  /** It is first called when the ride is on the screen. */
  advance(ticks: number) {
    if (this.timer === undefined) this.connect();
    this.visit.advance(this.drive, ticks, now());
    this.flush();
  }

  tell(message: ToHub) {
    if (message.type === 'doing') {
      this.doing = JSON.stringify(message.doing);
      this.sendDoing();
    } else if (message.type === 'watch') this.visit.watch(this.drive, message.name);
    else this.connect();
    this.flush();
  }

  private connect() {
    this.hangUp();
    const socket = new WebSocket(this.seat.url);
    socket.binaryType = 'arraybuffer';
    const lose = () => this.handle(() => this.visit.lose(this.drive));
    socket.onopen = () => this.handle(() => this.visit.greet());
    socket.onclose = lose;
    socket.onmessage = ({ data }) => {
      clearTimeout(this.timer);
      this.handle(() => this.visit.receive(this.drive, new Uint8Array(data), now()));
    };
    this.socket = socket;
    this.timer = setTimeout(lose, PATIENCE);
    this.visit.dial();
  }

  private handle(work: () => void) {
    this.guard(() => {
      this.catchUp();
      work();
      this.flush();
    });
  }

  private flush() {
    for (let bytes = this.visit.take_message(); bytes; bytes = this.visit.take_message()) {
      if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(bytes as Uint8Array<ArrayBuffer>);
    }
    const news = this.visit.take_standing();
    if (news) {
      const standing: Standing = JSON.parse(news);
      const before = this.state;
      [this.state, this.logEnds] = [standing.line, standing.log_ends ?? undefined];
      this.report(standing);
      if (this.state !== before) this.sendDoing();
    }
    if (this.visit.is_on_line() || !this.socket) return;
    this.hangUp();
    if (this.state === 'lost') this.timer = setTimeout(() => this.connect(), RETRY_AFTER * (1 + Math.random()));
  }

  private sendDoing() {
    if (this.doing && this.state === 'present' && this.socket?.readyState === WebSocket.OPEN)
      this.socket.send(this.doing);
  }

  private hangUp() {
    clearTimeout(this.timer);
    if (!this.socket) return;
    Object.assign(this.socket, { onopen: null, onclose: null, onmessage: null }).close(WILL_RETURN);
    this.socket = undefined;
  }
}
