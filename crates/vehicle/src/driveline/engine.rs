//! A combustion engine: its torque over speed and throttle, the idle control, the limiter and the starter.

use super::compile::check;
use super::spec;
use super::state::Power;
use super::table::{Between, is_rising, mix};
use skidpad_spec::{Document, Result};

/// Shares of the idle speed: below the first nothing fires, and from the second the map holds.
const FIRING: [f64; 2] = [0.2, 0.6];
/// The starter's torque is gone at this share of the idle speed.
const STARTER_SPEED: f64 = 0.5;
/// rad. It catches once it has turned this far at firing speed.
const CATCH: f64 = 10.0;
/// The limiter has cut all fuel at this share above the top speed.
const LIMITER_SPAN: f64 = 0.03;
/// The idle control opens fully at the inverse of this share below the idle speed.
const IDLE_GAIN: f64 = 4.0;
/// The usual indicated efficiency of a gasoline engine, and the heat in its fuel, J/kg.
const EFFICIENCY: f64 = 0.38;
const HEATING_VALUE: f64 = 43e6;

#[derive(Debug)]
pub struct Engine {
    /// The crank's coordinate.
    pub crank: usize,
    pub cylinders: u32,
    /// kg·m².
    pub inertia: f64,
    /// rad/s.
    pub idle_speed: f64,
    pub top_speed: f64,
    /// N·m.
    pub peak_torque: f64,
    pub begins_running: bool,
    starter_torque: f64,
    efficiency: f64,
    speeds: Vec<f64>,
    /// Empty where the file gave only the two curves, which are then the map's two rows.
    throttles: Vec<f64>,
    /// Net torque, N·m.
    map: Vec<Vec<f64>>,
}

impl Engine {
    pub fn compile(engine: &spec::Engine, crank: usize, doc: &Document) -> Result<Self> {
        let spec::Engine { speeds, torque, drag, throttles, map, idle_speed, .. } = engine;
        let (count, top, has_map) = (speeds.len(), speeds.last().copied().unwrap_or(0.0), !map.is_empty());
        let spans = is_rising(throttles) && throttles[0] == 0.0 && throttles.last() == Some(&1.0);
        let one_each = "give one for each of `speeds`";
        let rules = [
            (is_rising(speeds), "speeds", "give two or more, each above the last"),
            (engine.cylinders.is_none_or(|count| (1..=12).contains(&count)), "cylinders", "it must be 1 to 12"),
            (
                engine.efficiency.is_none_or(|it| it <= 1.0),
                "efficiency",
                "it must be 1 at most; write `0.38` or `38 %`",
            ),
            (top < 3000.0, "speeds", "bare speeds are rad/s; did you mean `rpm`?"),
            (has_map || torque.len() == count, "torque", one_each),
            (has_map || drag.len() == count, "drag", one_each),
            (!has_map || torque.is_empty(), "torque", "this engine has a `map` too; set one of them to `[]`"),
            (!has_map || drag.is_empty(), "drag", "this engine has a `map` too; set one of them to `[]`"),
            (!has_map || spans, "throttles", "give one for each row of `map`, rising from 0 to 1"),
            (!has_map || map.len() == throttles.len(), "map", "give one row for each of `throttles`"),
            (map.iter().all(|row| row.len() == count), "map", "each row needs one torque for each of `speeds`"),
            (*idle_speed < top, "idle_speed", "it must be below the last of `speeds`; bare speeds are rad/s"),
        ];
        check(doc, "engine", &rules)?;
        let map = if has_map { map.clone() } else { vec![drag.iter().map(|drag| -drag).collect(), torque.clone()] };
        let (shut, open) = (&map[0], &map[map.len() - 1]);
        let rules = [
            (shut.iter().zip(open).all(|(shut, open)| shut <= open), "map", "its first row is the shut throttle's"),
            (shut[count - 1] <= 0.0, "map", "with the throttle shut an engine drags; write those torques negative"),
        ];
        check(doc, "engine", &rules)?;
        let peak_torque = open.iter().copied().fold(0.0, f64::max);
        Ok(Self {
            crank,
            cylinders: engine.cylinders.unwrap_or(1),
            inertia: engine.inertia,
            idle_speed: *idle_speed,
            top_speed: top,
            peak_torque,
            begins_running: engine.running.unwrap_or(true),
            starter_torque: engine.starter_torque.unwrap_or(0.25 * peak_torque + 3.0 * (-shut[0]).max(0.0)),
            efficiency: engine.efficiency.unwrap_or(EFFICIENCY),
            speeds: speeds.clone(),
            throttles: if has_map { throttles.clone() } else { Vec::new() },
            map,
        })
    }

    /// At the crank while it runs, N·m.
    pub fn torque(&self, speed: f64, throttle: f64) -> f64 {
        let at = Between::find(&self.speeds, speed);
        let (shut, open) = (at.of(&self.map[0]), at.of(&self.map[self.map.len() - 1]));
        let wanted = if self.throttles.is_empty() {
            let ease = self.ease(speed);
            mix([shut, open], throttle * (1.0 + ease) / (1.0 + ease * throttle))
        } else {
            let row = Between::find(&self.throttles, throttle);
            mix([at.of(&self.map[row.upper - 1]), at.of(&self.map[row.upper])], row.along)
        };
        let limiter = (1.0 - (speed / self.top_speed - 1.0) / LIMITER_SPAN).clamp(0.0, 1.0);
        let idling = ((open - shut) * (1.0 - speed / self.idle_speed) * IDLE_GAIN).min(open).max(shut);
        mix([shut, wanted], limiter).max(idling)
    }

    /// While it runs and gives `torque` at the crank, kg/s. Willans' line: fuel pays for all the torque above the shut
    /// throttle's drag, so an engine that is being dragged burns none.
    pub fn fuel_rate(&self, speed: f64, torque: f64) -> f64 {
        let indicated = torque - Between::find(&self.speeds, speed).of(&self.map[0]);
        (indicated * speed).max(0.0) / (self.efficiency * HEATING_VALUE)
    }

    /// A slow engine draws little air, so a small opening already fills it.
    fn ease(&self, speed: f64) -> f64 {
        2.0 * (1.0 - speed / self.top_speed).clamp(0.0, 1.0)
    }

    /// The least throttle at which the map gives `torque`, or 1 if none does.
    pub fn throttle_for(&self, speed: f64, torque: f64) -> f64 {
        let at = Between::find(&self.speeds, speed);
        let Some(upper) = self.map.iter().position(|row| at.of(row) >= torque) else { return 1.0 };
        if upper == 0 {
            return 0.0;
        }
        let (below, above) = (at.of(&self.map[upper - 1]), at.of(&self.map[upper]));
        let along = (torque - below) / (above - below);
        if self.throttles.is_empty() {
            return along / (1.0 + self.ease(speed) * (1.0 - along));
        }
        Between { upper, along }.of(&self.throttles)
    }

    /// Lets it stall or catch, and returns the torque on the crank, but for a stopped engine's [`Self::friction`].
    pub fn run(&self, power: &mut Power, speed: f64, is_cranked: bool, dt: f64) -> f64 {
        let share = speed / self.idle_speed;
        // Like a real one, it also starts when the wheels turn it.
        power.turned = if share > FIRING[0] { (power.turned + speed * dt).min(CATCH) } else { 0.0 };
        power.is_running = share > FIRING[0] && (power.is_running || power.turned == CATCH);
        let starter = f64::from(is_cranked) * self.starter_torque * (1.0 - share / STARTER_SPEED).clamp(0.0, 1.0);
        let firing = ((share - FIRING[0]) / (FIRING[1] - FIRING[0])).min(1.0);
        starter + if power.is_running { firing * self.torque(speed, power.throttle) } else { 0.0 }
    }

    /// What resists a stopped engine's turning either way, N·m.
    pub fn friction(&self, speed: f64) -> f64 {
        (-Between::find(&self.speeds, speed.abs()).of(&self.map[0])).max(0.05 * self.peak_torque)
    }
}
