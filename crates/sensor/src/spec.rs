//! A vehicle's `[[sensor]]` tables.

use crate::gnss::GnssSpec;
use crate::imu::ImuSpec;
use crate::{Camera, CameraSpec, Gnss, Imu, Lidar, LidarSpec, Odometer};
use glam::{DQuat, DVec3, EulerRot};
use serde::Deserialize;
use skidpad_spec::{Document, Error, Result, suggest, unit};

/// On one vehicle.
pub const MOST_SENSORS: usize = 32;
const LONGEST_NAME: usize = 40;
/// Hz. The fastest is one reading for each step of the physics.
const RATES: [f64; 2] = [0.1, 1000.0];
/// From the design frame's origin, m.
const FARTHEST: f64 = 30.0;
const COMMON_KEYS: [&str; 8] = ["kind", "name", "preset", "body", "position", "rotation", "rate", "noise"];

#[derive(Clone, Debug, PartialEq)]
pub struct Sensor {
    pub name: String,
    pub body: usize,
    /// In the design frame, m.
    pub position: DVec3,
    /// Design frame from sensor.
    pub rotation: DQuat,
    /// Hz.
    pub rate: f64,
    pub is_noisy: bool,
    pub device: Device,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Device {
    Imu(Imu),
    Gnss(Gnss),
    Odometry(Odometer),
    Lidar(Lidar),
    Camera(Camera),
}

/// What a sensor's table may refer to on its vehicle. Points are in the design frame, m.
pub struct Carrier<'a> {
    pub bodies: &'a [String],
    /// The chassis' center of mass.
    pub center: DVec3,
    /// The height of the roof, or of the rider's head.
    pub top: f64,
    pub has_wheels: bool,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Imu,
    Gnss,
    Odometry,
    Lidar,
    Camera,
}

/// The keys of every kind. The others are the device's.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Deserialize)]
pub(crate) struct Common {
    kind: Kind,
    /// Letters, digits, `_` and `-`, beginning with a letter; by default the kind. It names the topics and the frame in
    /// ROS.
    name: Option<String>,
    /// Figures that the kind's own keys override; by default the first of its kind.
    preset: Option<String>,
    /// Any of the vehicle's bodies, in place of the chassis. With it, `position` is needed.
    body: Option<String>,
    /// In the design frame, on whichever body.
    #[serde(default, deserialize_with = "unit::length")]
    position: Option<DVec3>,
    /// Roll, pitch and yaw about the design frame's axes, in that order, as in URDF. A positive pitch looks down.
    #[serde(default, deserialize_with = "unit::angle")]
    rotation: Option<DVec3>,
    /// 0.1 to 1000 Hz. By default 100 for an IMU, 50 for odometry and 10 for the others.
    #[serde(default, deserialize_with = "unit::positive::frequency")]
    rate: Option<f64>,
    /// `false` gives exact readings.
    noise: Option<bool>,
}

/// The one of this name, or else the first.
pub(crate) fn preset<T: Clone>(name: Option<&str>, presets: &[(&str, T)]) -> Result<T> {
    let name = name.unwrap_or(presets[0].0);
    let found = presets.iter().find(|it| it.0 == name).map(|it| it.1.clone());
    found.ok_or_else(|| no_preset(name, &Vec::from_iter(presets.iter().map(|it| it.0))))
}

pub(crate) fn no_preset(name: &str, known: &[&str]) -> Error {
    Error::new(format!("there is no preset `{name}`; {}", suggest(name, known))).at_key("preset")
}

pub(crate) fn check(holds: bool, key: &str, remedy: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::new(remedy).at_key(key)) }
}

impl Sensor {
    /// Those of a vehicle's document: a list of tables, or tables by their names as `--set` makes them.
    pub fn read_all(vehicle: &Document, carrier: &Carrier) -> Result<Vec<Self>> {
        let Some(all) = vehicle.get("sensor") else { return Ok(Vec::new()) };
        let keys: Vec<String> = match (all.as_array(), all.as_table()) {
            (Some(list), _) if list.iter().all(|it| it.is_table()) => (0..list.len()).map(|i| i.to_string()).collect(),
            (_, Some(named)) if named.values().all(|it| it.is_table()) => named.keys().cloned().collect(),
            _ => return Err(vehicle.error("sensor", "write one `[[sensor]]` table, in double brackets, for each")),
        };
        if keys.len() > MOST_SENSORS {
            return Err(vehicle.error("sensor", format!("there are {}, and {MOST_SENSORS} is the most", keys.len())));
        }
        let mut sensors: Vec<Self> = Vec::new();
        for (index, key) in keys.iter().enumerate() {
            let path = format!("sensor.{key}");
            let table = vehicle.section(&path).ok_or_else(|| vehicle.error("sensor", name_rule(key)))?;
            // A list's entry is found by its name before its index, so one that is named by a number would hide another.
            if let Some(name) = all.get(index).and_then(|it| it.get("name")?.as_str()).filter(|it| !is_name(it)) {
                return Err(table.error("name", name_rule(name)));
            }
            let sensor = Self::read(&table, all.is_table().then_some(key), carrier)?;
            if sensors.iter().any(|other| other.is_namesake_of(&sensor)) {
                let message = format!("there is a sensor named `{}` already; give this one a `name`", sensor.name);
                return Err(table.error("name", message));
            }
            sensors.push(sensor);
        }
        Ok(sensors)
    }

    /// One table. Without a `name` it has `usual_name`, or else that of its kind.
    pub fn read(table: &Document, usual_name: Option<&str>, carrier: &Carrier) -> Result<Self> {
        let common: Common = table.parse()?;
        let rate = common.rate.unwrap_or(match common.kind {
            Kind::Imu => 100.0,
            Kind::Odometry => 50.0,
            Kind::Gnss | Kind::Lidar | Kind::Camera => 10.0,
        });
        if !(RATES[0]..=RATES[1]).contains(&rate) {
            return Err(table.error("rate", format!("it is {rate} Hz; it runs from {} to {}", RATES[0], RATES[1])));
        }
        let device = device(table, &common, rate)?;
        let name = common.name.as_deref().or(usual_name).unwrap_or(device.kind()).to_owned();
        if !is_name(&name) {
            return Err(table.error("name", name_rule(&name)));
        }
        let (body, position) = place(table, &common, carrier)?;
        let [roll, pitch, yaw] = common.rotation.unwrap_or_default().to_array();
        let rotation = DQuat::from_euler(EulerRot::ZYX, yaw, pitch, roll);
        Ok(Self { name, body, position, rotation, rate, is_noisy: common.noise.unwrap_or(true), device })
    }

    /// ROS has no `-`, so two names that differ only by it are one.
    pub fn is_namesake_of(&self, other: &Self) -> bool {
        self.name.replace('-', "_") == other.name.replace('-', "_")
    }

    /// When the reading with this number is due, s.
    pub fn time_of(&self, count: u64) -> f64 {
        count as f64 / self.rate
    }
}

impl Device {
    /// As files have it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Imu(_) => "imu",
            Self::Gnss(_) => "gnss",
            Self::Odometry(_) => "odometry",
            Self::Lidar(_) => "lidar",
            Self::Camera(_) => "camera",
        }
    }
}

/// A sensor's frame in ROS is `NAME_link`, and `base_link` is the vehicle's.
fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
        && name.len() <= LONGEST_NAME
        && name != "base"
}

fn name_rule(name: &str) -> String {
    let name = String::from_iter(name.chars().take(LONGEST_NAME));
    let rule = format!("begin with a letter, use up to {LONGEST_NAME} of a-z, 0-9, _ and -, and avoid `base`");
    format!("`{}` cannot name a sensor; {rule}", name.escape_debug())
}

fn device(table: &Document, common: &Common, rate: f64) -> Result<Device> {
    let own: &[&str] = match common.kind {
        Kind::Imu => ImuSpec::KEYS,
        Kind::Gnss => GnssSpec::KEYS,
        Kind::Odometry => Odometer::KEYS,
        Kind::Lidar => &LidarSpec::KEYS[..],
        Kind::Camera => &CameraSpec::KEYS[..],
    };
    let mut keys = table.value().as_table().cloned().unwrap_or_default();
    keys.retain(|key, _| !COMMON_KEYS.contains(&key));
    if let Some(key) = keys.keys().find(|key| !own.contains(&key.as_str())) {
        return Err(table.error(key, format!("unknown key; {}", suggest(key, COMMON_KEYS.iter().chain(own)))));
    }
    let (rest, preset) = (table.with_tree(keys.into()), common.preset.as_deref());
    let device = match common.kind {
        Kind::Imu => rest.parse::<ImuSpec>()?.compile(preset).map(Device::Imu),
        Kind::Gnss => rest.parse::<GnssSpec>()?.compile(preset).map(Device::Gnss),
        Kind::Odometry if preset.is_some() => Err(Error::new("odometry has no presets").at_key("preset")),
        Kind::Odometry => Ok(Device::Odometry(rest.parse()?)),
        Kind::Lidar => rest.parse::<LidarSpec>()?.compile(preset, rate).map(Device::Lidar),
        Kind::Camera => rest.parse::<CameraSpec>()?.compile(preset).map(Device::Camera),
    };
    device.map_err(|error| table.error(error.key.as_deref().unwrap_or_default(), &error.message))
}

fn place(table: &Document, common: &Common, carrier: &Carrier) -> Result<(usize, DVec3)> {
    let find = |name: &str| {
        let unknown = || table.error("body", format!("there is no body `{name}`; {}", suggest(name, carrier.bodies)));
        carrier.bodies.iter().position(|known| known == name).ok_or_else(unknown)
    };
    let body = common.body.as_deref().map_or(Ok(0), find)?;
    if common.kind == Kind::Odometry && !carrier.has_wheels {
        return Err(table.error("kind", "odometry needs wheels, and this has none"));
    }
    if common.kind == Kind::Odometry && (body != 0 || common.rotation.is_some_and(|it| it != DVec3::ZERO)) {
        let key = if body == 0 { "rotation" } else { "body" };
        return Err(table.error(key, "odometry follows a point of the chassis, in its axes; leave this out"));
    }
    let position = match (common.position, common.kind) {
        (Some(position), _) => position,
        _ if body != 0 => return Err(table.error("position", "say where on that body it is, in the design frame")),
        (_, Kind::Imu) => carrier.center,
        (_, Kind::Odometry) => DVec3::ZERO,
        (_, Kind::Gnss | Kind::Camera) => carrier.center.with_z(carrier.top + 0.1),
        (_, Kind::Lidar) => carrier.center.with_z(carrier.top + 0.4),
    };
    if position.length() > FARTHEST {
        let message =
            format!("it is {:.0} m out, and {FARTHEST} is the most; bare lengths are meters", position.length());
        return Err(table.error("position", message));
    }
    Ok((body, position))
}
