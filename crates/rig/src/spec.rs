//! A rig's file.

use crate::screens::RigDisplay;
use crate::telemetry::TelemetrySpec;
use crate::udp::{Address, Addresses, LONGEST_TOKEN, MOST_VALUES};
use serde::Deserialize;
use serde::de::IgnoredAny;
use skidpad_devices::Mapping;
use skidpad_motion::MotionSpec;
use skidpad_spec::{Document, Files, Kind, Result, unit};
use std::ops::RangeInclusive;

/// Of the keys of `--set` that belong to the rig.
const PREFIX: &str = "rig.";
pub const MOST_GAIN: f64 = 2.0;

/// A rig's file, read and checked.
#[derive(Clone, Debug)]
pub struct Rig {
    /// The built-in name or the file; empty for a rig that only `--set` made.
    pub name: String,
    pub spec: RigSpec,
    /// `motion.send_to`.
    pub motion_to: Addresses,
    /// What the page needs to know of the screens and the sound.
    pub display: serde_json::Value,
    /// For errors that name their place.
    pub document: Document,
    /// The keys that `--set` gave, without `rig.`.
    pub overridden: Vec<String>,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RigSpec {
    pub description: String,
    /// Whether `run` keeps to the clock. It does by itself where something outside listens.
    pub real_time: Option<bool>,
    /// With this table, joysticks are read.
    pub controls: Option<Mapping>,
    pub force_feedback: Option<ForceSpec>,
    pub motion: Option<MotionSpec>,
    /// Where OutSim's short packet goes.
    pub outsim: Addresses,
    /// Where its long one goes.
    pub outsim_long: Addresses,
    /// Where OutGauge's goes.
    pub outgauge: Addresses,
    pub telemetry: TelemetrySpec,
    pub udp: UdpSpec,
    pub hil: Option<HilSpec>,
    pub safety: SafetySpec,
    /// [`RigDisplay`] reads these three.
    #[cfg_attr(feature = "schema", schemars(skip))]
    pub screens: IgnoredAny,
    #[cfg_attr(feature = "schema", schemars(skip))]
    pub screen: IgnoredAny,
    #[cfg_attr(feature = "schema", schemars(skip))]
    pub sound: IgnoredAny,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ForceSpec {
    /// The wheel's torque for each N·m of the model's.
    #[serde(deserialize_with = "unit::non_negative::number")]
    pub gain: f64,
    /// What the wheel gives at its full level, N·m.
    #[serde(deserialize_with = "unit::positive::torque")]
    pub strength: f64,
    /// The share of that which is never passed.
    #[serde(deserialize_with = "unit::non_negative::number")]
    pub limit: f64,
    /// The least time in which the level goes from nothing to full, s.
    #[serde(deserialize_with = "unit::positive::time")]
    pub rise_time: f64,
    /// The time constant of a low-pass filter, s.
    #[serde(deserialize_with = "unit::non_negative::time")]
    pub smoothing: f64,
    /// Against the wheel's turning, N·m·s/rad.
    #[serde(deserialize_with = "unit::non_negative::torsional_damping")]
    pub damping: f64,
    /// How often the wheel is told, Hz.
    #[serde(deserialize_with = "unit::positive::frequency")]
    pub rate: f64,
    /// Whether the wheel pushes back beyond the vehicle's lock.
    pub soft_lock: bool,
    /// Whether SDL's positive force turns it right; none until that has been checked.
    pub invert: Option<bool>,
}

impl Default for ForceSpec {
    fn default() -> Self {
        Self {
            gain: 0.5,
            strength: 5.0,
            limit: 1.0,
            rise_time: 0.02,
            smoothing: 0.004,
            damping: 0.02,
            rate: 1000.0,
            soft_lock: true,
            invert: None,
        }
    }
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct UdpSpec {
    /// Where controls come in.
    pub listen: Option<Address>,
    /// Where the feel goes, at `rate` Hz.
    pub send_to: Addresses,
    #[serde(deserialize_with = "unit::positive::frequency")]
    pub rate: f64,
    /// With which every message that comes in must end.
    pub token: String,
    /// The reading that works the front brake fully, Pa.
    #[serde(deserialize_with = "unit::positive::pressure")]
    pub full_front_pressure: f64,
    /// That for the rear brake, Pa.
    #[serde(deserialize_with = "unit::positive::pressure")]
    pub full_rear_pressure: f64,
    /// The difference between the footpegs' loads that is a full lean, N.
    #[serde(deserialize_with = "unit::positive::force")]
    pub full_peg_load: f64,
    /// The rider's lean that is a full one, rad.
    #[serde(deserialize_with = "unit::positive::angle")]
    pub full_lean: f64,
    /// The limit of the steering torque that goes out, N·m.
    #[serde(deserialize_with = "unit::non_negative::torque")]
    pub max_torque: f64,
    /// That of a pedal's force, N.
    #[serde(deserialize_with = "unit::non_negative::force")]
    pub max_pedal_force: f64,
    /// That of the handlebar's angle, rad.
    #[serde(deserialize_with = "unit::non_negative::angle")]
    pub max_angle: f64,
    /// That of its rate, rad/s.
    #[serde(deserialize_with = "unit::positive::angular_speed")]
    pub max_angle_rate: f64,
}

impl Default for UdpSpec {
    fn default() -> Self {
        Self {
            listen: None,
            send_to: Addresses::default(),
            rate: 1000.0,
            token: String::new(),
            full_front_pressure: 20e5,
            full_rear_pressure: 20e5,
            full_peg_load: 600.0,
            full_lean: 20_f64.to_radians(),
            max_torque: 10.0,
            max_pedal_force: 100.0,
            // The steering axis of Padova's motorcycle mock-up.
            max_angle: 10_f64.to_radians(),
            max_angle_rate: 50_f64.to_radians(),
        }
    }
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HilSpec {
    /// The controller.
    pub send_to: Address,
    /// The channels that it gets.
    pub reads: Vec<String>,
    /// The inputs that it may override.
    #[serde(default)]
    pub writes: Vec<String>,
    /// Hz.
    #[serde(default = "usual_hil_rate", deserialize_with = "unit::positive::frequency")]
    pub rate: f64,
    /// Whether time waits for each answer.
    #[serde(default)]
    pub lockstep: bool,
    /// How long it may be silent, s.
    #[serde(default, deserialize_with = "unit::positive::time")]
    pub timeout: Option<f64>,
}

fn usual_hil_rate() -> f64 {
    200.0
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SafetySpec {
    /// False starts it as after an emergency stop.
    pub armed: bool,
    /// How long the page, the physics or the controls may be silent, s.
    #[serde(deserialize_with = "unit::positive::time")]
    pub timeout: f64,
    /// How long the page alone may be silent, s, for one that draws slowly. By default, `timeout`.
    #[serde(deserialize_with = "unit::positive::time")]
    pub page_timeout: Option<f64>,
    /// How long the outputs take to come in, s.
    #[serde(deserialize_with = "unit::positive::time")]
    pub ramp_in: f64,
}

impl Default for SafetySpec {
    fn default() -> Self {
        Self { armed: true, timeout: 0.06, page_timeout: None, ramp_in: 1.0 }
    }
}

impl Rig {
    /// Takes the rig's own out of the arguments of `--set`.
    pub fn take_overrides(set: &mut Vec<String>) -> Vec<String> {
        set.extract_if(.., |argument| argument.trim_start().starts_with(PREFIX)).collect()
    }

    /// A built-in name or a file, or else a bare rig; with `overrides` such as `rig.udp.rate=100`.
    pub fn load(files: &Files, reference: Option<&str>, overrides: &[String]) -> Result<Self> {
        let bare = || Document::of_table(Default::default());
        let mut document = reference.map_or(Ok(bare()), |name| Document::find(files, Kind::Rig, name))?;
        if !overrides.is_empty() {
            let mut whole = bare();
            whole.inline("rig", document);
            overrides.iter().try_for_each(|argument| whole.set(argument))?;
            document = whole.section("rig").unwrap_or_else(bare);
        }
        let spec: RigSpec = document.parse()?;
        spec.check().map_err(|(key, why)| document.error(&key, why))?;
        if spec.motion.is_some() {
            MotionSpec::read(&document)?;
        }
        let motion_to = document.section("motion.send_to").map(|it| it.parse()).transpose()?.unwrap_or_default();
        let key = |argument: &String| Some(argument.split_once('=')?.0.trim().strip_prefix(PREFIX)?.to_owned());
        let (name, overridden) = (reference.unwrap_or_default().to_owned(), overrides.iter().filter_map(key).collect());
        let display = serde_json::to_value(RigDisplay::read(&document)?).unwrap_or_default();
        Ok(Self { name, spec, motion_to, display, document, overridden })
    }

    pub fn warnings(&self) -> Vec<String> {
        let is_unheard = self.spec.motion.is_some() && self.motion_to.0.is_empty();
        Vec::from_iter(is_unheard.then(|| "no platform will move, since `motion.send_to` names none".to_owned()))
    }

    /// With its bases and overrides laid over each other.
    pub fn to_toml(&self) -> String {
        toml::to_string(self.document.value()).unwrap_or_default()
    }
}

/// The key that is wrong, and why.
type Checked = std::result::Result<(), (String, String)>;

fn within(key: &str, value: f64, range: RangeInclusive<f64>, unit: &str) -> Checked {
    let why = || format!("it is {value}{unit}; it runs from {} to {}{unit}", range.start(), range.end());
    if range.contains(&value) { Ok(()) } else { Err((key.to_owned(), why())) }
}

fn require(is_so: bool, key: &str, why: &str) -> Checked {
    if is_so { Ok(()) } else { Err((key.to_owned(), why.to_owned())) }
}

impl RigSpec {
    /// Whether it works something that can push a person, other than a wheel.
    pub fn moves(&self) -> bool {
        self.motion.is_some() || !self.udp.send_to.0.is_empty()
    }

    pub fn has_telemetry(&self) -> bool {
        [&self.outsim, &self.outsim_long, &self.outgauge].iter().any(|it| !it.0.is_empty())
    }

    fn needs_time(&self) -> bool {
        self.moves() || self.has_telemetry() || self.hil.as_ref().is_some_and(|hil| !hil.lockstep)
    }

    /// Whether a headless run keeps to the clock.
    pub fn keeps_time(&self) -> bool {
        self.real_time.unwrap_or(self.needs_time())
    }

    fn check(&self) -> Checked {
        if let Some(mapping) = &self.controls {
            mapping.check().map_err(|(key, why)| (format!("controls.{key}"), why))?;
        }
        if let Some(force) = &self.force_feedback {
            require(self.controls.is_some(), "force_feedback", "it needs a wheel to read; add `[controls]`")?;
            within("force_feedback.gain", force.gain, 0.0..=MOST_GAIN, "")?;
            within("force_feedback.strength", force.strength, 0.5..=100.0, " N m")?;
            within("force_feedback.limit", force.limit, 0.0..=1.0, "")?;
            within("force_feedback.rise_time", force.rise_time, 0.002..=1.0, " s")?;
            within("force_feedback.smoothing", force.smoothing, 0.0..=0.1, " s")?;
            within("force_feedback.rate", force.rate, 100.0..=1000.0, " Hz")?;
            within("force_feedback.damping", force.damping, 0.0..=1.0, " N m s/rad")?;
        }
        let why = "`motion`, `udp.send_to` and a controller that is not in lockstep all need real time";
        require(self.keeps_time() || !self.needs_time(), "real_time", why)?;
        within("telemetry.rate", self.telemetry.rate, 10.0..=1000.0, " Hz")?;
        within("udp.rate", self.udp.rate, 20.0..=1000.0, " Hz")?;
        require(self.udp.token.len() <= LONGEST_TOKEN, "udp.token", "it may have 128 bytes")?;
        if let Some(hil) = &self.hil {
            within("hil.rate", hil.rate, 1.0..=1000.0, " Hz")?;
            within("hil.timeout", hil.timeout.unwrap_or(1.0), 0.002..=3600.0, " s")?;
            require(hil.reads.len() <= MOST_VALUES, "hil.reads", "name at most 256 channels")?;
            require(hil.writes.len() <= MOST_VALUES, "hil.writes", "name at most 256 inputs")?;
        }
        within("safety.timeout", self.safety.timeout, 0.01..=1.0, " s")?;
        within("safety.page_timeout", self.safety.page_timeout.unwrap_or(1.0), 0.01..=1.0, " s")?;
        within("safety.ramp_in", self.safety.ramp_in, 0.1..=30.0, " s")
    }
}
