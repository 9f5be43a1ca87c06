//! What the outputs need to know of a run.

use skidpad_drive::Drive;
use skidpad_motion::{CHANNELS, Sample};
use skidpad_rig::{Rig, Tick};

use super::telemeter::Telemeter;

/// Some of a run's channels, by name. A bare name means the ridden vehicle's.
pub struct Tap {
    names: Vec<String>,
    /// With the scene's revision that they belong to.
    places: (Option<u32>, Vec<Option<usize>>),
}

impl Tap {
    pub fn new(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { names: names.into_iter().map(Into::into).collect(), places: Default::default() }
    }

    /// For another run.
    pub fn forget(&mut self) {
        self.places.0 = None;
    }

    fn find(&mut self, drive: &Drive) {
        if self.places.0.replace(drive.revision()) != Some(drive.revision()) {
            let (stage, channels) = (drive.stage(), drive.channels());
            let place = |name: &str| channels.iter().position(|channel| channel.name == name);
            let own =
                |name: &String| place(&format!("{}/{name}", stage.fleet[stage.ridden.0].name)).or_else(|| place(name));
            self.places.1 = self.names.iter().map(own).collect();
        }
    }

    /// The first that this run does not have.
    pub fn lacking(&mut self, drive: &Drive) -> Option<&str> {
        self.find(drive);
        self.places.1.iter().position(Option::is_none).map(|index| self.names[index].as_str())
    }

    /// NaN for those that it does not have.
    pub fn read(&mut self, drive: &Drive) -> impl Iterator<Item = f64> {
        self.find(drive);
        self.places.1.iter().map(|place| place.map_or(f64::NAN, |index| drive.channels()[index].read(drive.sim())))
    }
}

pub struct Senses {
    motion: Option<Tap>,
    telemeter: Option<Telemeter>,
}

impl Senses {
    pub fn new(rig: &Rig) -> Self {
        Self {
            motion: rig.spec.motion.is_some().then(|| Tap::new(CHANNELS)),
            telemeter: rig.spec.has_telemetry().then(|| Telemeter::new(rig)),
        }
    }

    /// For another run.
    pub fn forget(&mut self) {
        self.motion.iter_mut().for_each(Tap::forget);
        self.telemeter.iter_mut().for_each(Telemeter::forget);
    }

    pub fn tick(&mut self, drive: &Drive) -> Tick {
        let sample = self.motion.as_mut().and_then(|tap| {
            let mut values = tap.read(drive);
            Sample::of(std::array::from_fn(|_| values.next().unwrap_or(f64::NAN)), drive.stage().world.gravity())
        });
        let reading = self.telemeter.as_mut().map(|telemeter| telemeter.read(drive));
        Tick { feel: drive.feel(), sample, reading, ..Tick::default() }
    }
}
