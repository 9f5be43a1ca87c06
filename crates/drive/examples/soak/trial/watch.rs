//! What must hold in every trial.

use glam::DVec3;
use skidpad_drive::{Channel, Frame};
use skidpad_sim::{AgentId, STEP, Sim};
use skidpad_vehicle::Vehicle;
use skidpad_world::Shape;

/// The error says what went wrong.
pub type Verdict = Result<(), String>;

/// Of a throw's peak kinetic energy.
pub const MOST_GAIN: f64 = 0.01;
/// m/s. No engine and no fall gets a vehicle this fast, so something has flung it.
const FLUNG: f64 = 150.0;
/// A center of mass may be this deep in soft soil, m, and in other ground only while its [`mainstay`] is not.
const BOGGED: f64 = 1.0;
/// The checks come once in so many steps, which keeps them to a small share of the time.
const STEPS_PER_LOOK: u64 = 10;
const STEPS_PER_ENTRY: u64 = 4;

pub struct Watch {
    steps: u64,
    last_step: u64,
    pub is_traced: bool,
    /// The greatest [`Ledger::gain`] so far.
    pub gain: f64,
}

impl Watch {
    pub fn new(seconds: f64, is_traced: bool) -> Self {
        Self { steps: 0, last_step: (seconds / STEP).round() as u64, is_traced, gain: 0.0 }
    }

    pub fn seconds(&self) -> f64 {
        self.steps as f64 * STEP
    }

    pub fn is_over(&self) -> bool {
        self.steps >= self.last_step
    }

    pub fn pass(&mut self, steps: u64) {
        self.steps += steps;
    }

    pub fn step(&mut self, sim: &mut Sim) -> Verdict {
        sim.step().map_err(|fault| fault.to_string())?;
        self.pass(1);
        if self.steps.is_multiple_of(STEPS_PER_LOOK) { self.look(sim) } else { Ok(()) }
    }

    pub fn look(&self, sim: &Sim) -> Verdict {
        for (id, name) in sim.agents() {
            let (vehicle, world) = (sim.vehicle(id), sim.world());
            let (at, speed) = (vehicle.position(), vehicle.velocity().length());
            let height_of = |point| world.field(point).map_or(0.0, |touch| touch.distance);
            let height = height_of(at);
            if self.is_traced {
                println!("{:.3} s: `{name}` is at {at:.2}, {height:.2} m up, at {speed:.2} m/s", self.seconds());
            }
            if !vehicle.state().numbers().all(f64::is_finite) {
                return Err(format!("the state of `{name}` is not finite"));
            }
            let is_soft = || world.surface(world.surface_at(at)).soil.is_some();
            if height < 0.0 && if is_soft() { -height > BOGGED } else { height_of(mainstay(vehicle)) < 0.0 } {
                return Err(format!("`{name}` is {:.2} m under the ground at {at:.1}", -height));
            }
            if speed > FLUNG {
                return Err(format!("`{name}` has been flung at {speed:.0} m/s from {at:.1}"));
            }
        }
        Ok(())
    }

    pub fn read_channels(&self, channels: &[Channel], sim: &Sim) -> Verdict {
        match channels.iter().find(|channel| !channel.read(sim).is_finite()) {
            Some(channel) => Err(format!("the channel `{}` is {}", channel.name, channel.read(sim))),
            None if sim.props().numbers().into_iter().all(f64::is_finite) => Ok(()),
            None => Err("a prop's place is not finite".to_owned()),
        }
    }

    pub fn read_frame(&self, frame: &Frame) -> Verdict {
        // JSON would write them as null.
        let text = format!("{frame:?}");
        let is_bad = |word: &str| matches!(word, "NaN" | "inf");
        let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let mut names =
            words.clone().take_while(|word| !is_bad(word)).filter(|word| word.starts_with(char::is_lowercase));
        match words.clone().any(is_bad) {
            true => Err(format!("the frame's `{}` is not finite", names.by_ref().last().unwrap_or_default())),
            false => Ok(()),
        }
    }

    /// At the end of a throw.
    pub fn judge(&mut self, ledger: &Ledger) -> Verdict {
        self.gain = self.gain.max(ledger.gain());
        if ledger.gain() <= MOST_GAIN {
            return Ok(());
        }
        let (Ledger { excess, when, peak, .. }, percent) = (ledger, 100.0 * ledger.gain());
        Err(format!("it gained {excess:.1} J, or {percent:.1} % of its {peak:.0} J, by {when}"))
    }
}

/// Its center of mass. Where that lies outside of its hull and wheels, as a bicycle frame's does, the nearest one's middle.
fn mainstay(vehicle: &Vehicle) -> DVec3 {
    let center = vehicle.position();
    let touches =
        vehicle.capsules().map(|(from, to, radius)| (Shape::Capsule { from, to, radius }.touch(center), radius));
    let nearest = touches.min_by(|a, b| a.0.distance.total_cmp(&b.0.distance)).filter(|it| it.0.distance > 0.0);
    nearest.map_or(center, |(touch, radius)| center - touch.normal * (touch.distance + radius))
}

/// The first vehicle's energy since a throw began, J.
pub struct Ledger {
    start: f64,
    /// At the last entry, with who had been thrown off by then.
    last: (f64, u8),
    /// The work that loose things have done on it.
    given: f64,
    peak: f64,
    excess: f64,
    when: String,
    began: f64,
}

impl Ledger {
    pub fn open(sim: &Sim) -> Self {
        let vehicle = sim.vehicle(AgentId(0));
        let (peak, start) = Self::read(vehicle, sim);
        Self {
            start,
            last: (start, vehicle.thrown()),
            given: 0.0,
            peak,
            excess: 0.0,
            when: String::new(),
            began: sim.time(),
        }
    }

    /// The kinetic energy and the whole. A rover's motors hold their joints even at rest, so their work is taken off.
    fn read(vehicle: &Vehicle, sim: &Sim) -> (f64, f64) {
        let (kinetic, potential) = vehicle.energies(sim.gravity());
        let work = if vehicle.model().rover().is_some() { vehicle.monitor().energy } else { 0.0 };
        (kinetic, kinetic + potential - work)
    }

    /// After each step.
    pub fn follow(&mut self, sim: &Sim, is_traced: bool) {
        let vehicle = sim.vehicle(AgentId(0));
        let ([force, torque], flight) = (vehicle.shoved(), vehicle.flight());
        self.given += (force.dot(flight.velocity) + torque.dot(flight.spin)) * STEP;
        if !sim.steps().is_multiple_of(STEPS_PER_ENTRY) && vehicle.thrown() == self.last.1 && !is_traced {
            return;
        }
        let (kinetic, energy) = Self::read(vehicle, sim);
        if vehicle.thrown() != self.last.1 {
            // Whoever is thrown off takes their energy along.
            self.start += energy - self.last.0;
        }
        // They may hand some of it back, and a prop may fall on the vehicle.
        let (excess, time) = (energy - self.start - self.given.max(0.0), sim.time() - self.began);
        if is_traced {
            println!("{time:.3} s into the throw: {excess:+.2} J, with {kinetic:.2} J kinetic");
        }
        (self.last, self.peak) = ((energy, vehicle.thrown()), self.peak.max(kinetic));
        if excess > self.excess {
            (self.excess, self.when) = (excess, format!("{time:.3} s into the throw, at {:.1}", vehicle.position()));
        }
    }

    /// The most that it has been above its start, as a share of the peak kinetic energy.
    pub fn gain(&self) -> f64 {
        self.excess / self.peak
    }
}
