// Rides by pressing keys, knowing only what the phone shows.

/** The rider holds a steering key while the target lies further to that side than this, rad. */
const AIM = 0.06;
/** The slowing that the rider plans for, m/s². */
const BRAKING = 0.8;

export class Rider {
  #held = new Set();

  constructor(page) {
    this.page = page;
  }

  /** Holds these keys and no others. */
  async hold(...keys) {
    for (const key of this.#held) if (!keys.includes(key)) await this.page.keyboard.up(key);
    for (const key of keys) if (!this.#held.has(key)) await this.page.keyboard.down(key);
    this.#held = new Set(keys);
  }

  /** Chooses the keys for the next moment: toward the compass's target, at no more than `pace` m/s. */
  follow({ phone: { target, speed } }, pace) {
    const room = target?.kind === 'stop' ? Math.max(0, target.distance - 2) : Infinity;
    const wanted = Math.min(pace, Math.sqrt(2 * BRAKING * room));
    const bearing = target?.bearing ?? 0;
    return this.hold(
      ...(speed < wanted ? ['KeyW'] : speed > wanted + 0.7 || room === 0 ? ['Space'] : []),
      ...(bearing > AIM ? ['KeyA'] : bearing < -AIM ? ['KeyD'] : []),
    );
  }
}
