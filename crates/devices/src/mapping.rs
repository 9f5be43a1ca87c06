//! Which axis and which button is which control.

use serde::{Deserialize, Serialize};
use skidpad_spec::{suggest, unit};
use std::collections::BTreeMap;
use ts_rs::TS;

/// The keys of [`Mapping::buttons`]. Those from `rewind` on are also the names of the page's actions, but for `stop`.
#[rustfmt::skip]
pub const BUTTON_NAMES: [&str; 32] = [
    "gear_1", "gear_2", "gear_3", "gear_4", "gear_5", "gear_6", "gear_7", "gear_8", "reverse", "starter",
    "rewind", "stop", "shift_up", "shift_down", "manual", "reset", "retry", "camera", "pause", "menu", "lights",
    "signal_left", "signal_right", "cruise", "cruise_faster", "cruise_slower", "cruise_gap",
    "dialog_next", "dialog_previous", "dialog_select", "detect", "four_wheel_drive",
];
/// Of an axis that runs from -1 to 1. Less is noise.
pub(crate) const LEAST_TRAVEL: f64 = 0.05;

/// One joystick or gamepad, as it is now.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Device {
    /// Unique among those that are plugged in.
    pub name: String,
    /// -1 to 1.
    pub axes: Vec<f64>,
    pub buttons: Vec<bool>,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Mapping {
    /// How far the wheel or handlebar turns from one end of `steer` to the other, rad.
    #[serde(deserialize_with = "range")]
    #[cfg_attr(feature = "schema", schemars(schema_with = "skidpad_spec::schema::positive::angle::<f64>"))]
    pub range: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steer: Option<Travel>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub throttle: Option<Travel>,
    /// All brakes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub brake: Option<Travel>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub brake_front: Option<Travel>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub brake_rear: Option<Travel>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clutch: Option<Travel>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub handbrake: Option<Travel>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lean: Option<Travel>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lean_forward: Option<Travel>,
    #[cfg_attr(feature = "schema", schemars(with = "Buttons"))]
    pub buttons: BTreeMap<String, Button>,
}

/// A control's raw values on an axis, or on a button, which is 0 or 1.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Travel {
    /// Its name, or a part of that.
    pub device: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub axis: Option<u16>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub button: Option<u16>,
    /// Let go, or in the middle.
    #[serde(default)]
    pub rest: f64,
    /// Pressed down, or fully left or forward.
    pub full: f64,
    /// Fully right or back. Without it, as far from `rest` as `full` is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opposite: Option<f64>,
    /// The share of the travel, from `rest`, that does nothing.
    #[serde(default, deserialize_with = "unit::non_negative::number")]
    pub dead_zone: f64,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Button {
    pub device: String,
    pub button: u16,
}

#[cfg(feature = "schema")]
enum Buttons {}

#[cfg(feature = "schema")]
skidpad_spec::form!(Buttons, "Buttons", |generator| {
    skidpad_spec::schema::table(BUTTON_NAMES.map(|name| (name, generator.subschema_for::<Button>())))
});

/// Unlike other angles, a bare one may be over a full turn.
fn range<'de, D: serde::Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "write an angle such as \"900 deg\"")]
    enum Given {
        Radians(f64),
        Text(String),
    }
    match Given::deserialize(from)? {
        Given::Radians(angle) => Ok(angle),
        Given::Text(text) => unit::ANGLE.parse(&text).map_err(serde::de::Error::custom),
    }
}

impl Default for Mapping {
    fn default() -> Self {
        Self {
            range: 900_f64.to_radians(),
            steer: None,
            throttle: None,
            brake: None,
            brake_front: None,
            brake_rear: None,
            clutch: None,
            handbrake: None,
            lean: None,
            lean_forward: None,
            buttons: BTreeMap::new(),
        }
    }
}

impl Mapping {
    pub(crate) fn travels(&self) -> impl Iterator<Item = (&'static str, &Travel)> {
        let all = [
            ("steer", &self.steer),
            ("throttle", &self.throttle),
            ("brake", &self.brake),
            ("brake_front", &self.brake_front),
            ("brake_rear", &self.brake_rear),
            ("clutch", &self.clutch),
            ("handbrake", &self.handbrake),
            ("lean", &self.lean),
            ("lean_forward", &self.lean_forward),
        ];
        all.into_iter().filter_map(|(name, travel)| Some((name, travel.as_ref()?)))
    }

    pub fn is_empty(&self) -> bool {
        self.travels().next().is_none() && self.buttons.is_empty()
    }

    /// The key that is wrong, and why.
    pub fn check(&self) -> Result<(), (String, String)> {
        if !(10.0..=3600.001).contains(&self.range.to_degrees()) {
            let why = "it runs from 10 to 3600 deg, lock to lock; a bare angle is in radians";
            return Err(("range".into(), why.into()));
        }
        if let Some(name) = self.buttons.keys().find(|name| !BUTTON_NAMES.contains(&name.as_str())) {
            return Err((format!("buttons.{name}"), format!("unknown key; {}", suggest(name, BUTTON_NAMES))));
        }
        self.travels().try_for_each(|(name, travel)| travel.check().map_err(|why| (name.into(), why.into())))
    }
}

impl Travel {
    fn check(&self) -> Result<(), &'static str> {
        let Self { rest, full, opposite, .. } = *self;
        if self.axis.is_some() == self.button.is_some() {
            Err("give either `axis` or `button`")
        } else if ![rest, full, opposite.unwrap_or(0.0)].iter().all(|value| value.abs() <= 1.0) {
            Err("`rest`, `full` and `opposite` run from -1 to 1")
        } else if (full - rest).abs() < LEAST_TRAVEL {
            Err("`full` must lie at least 0.05 from `rest`")
        } else if opposite.is_some_and(|opposite| (rest - opposite) * (full - rest).signum() < LEAST_TRAVEL) {
            Err("`rest` must lie between `full` and `opposite`, at least 0.05 from each")
        } else if !(0.0..=0.9).contains(&self.dead_zone) {
            Err("`dead_zone` runs from 0 to 90 %")
        } else {
            Ok(())
        }
    }

    /// None while it is unplugged.
    pub(crate) fn raw(&self, devices: &[Device]) -> Option<f64> {
        let device = &devices[Device::find(devices, &self.device)?];
        let value = match self.axis {
            Some(axis) => *device.axes.get(usize::from(axis))?,
            None => f64::from(*device.buttons.get(usize::from(self.button?))?),
        };
        value.is_finite().then_some(value)
    }

    /// 0 at rest, 1 at `full` and -1 at `opposite`.
    pub(crate) fn share(&self, raw: f64) -> f64 {
        let share = (raw - self.rest) / (self.full - self.rest);
        self.opposite.filter(|_| share < 0.0).map_or(share, |end| (self.rest - raw) / (end - self.rest))
    }

    /// The same, less the dead zone.
    pub(crate) fn read(&self, raw: f64) -> f64 {
        let share = self.share(raw).clamp(-1.0, 1.0);
        let beyond = (share.abs() - self.dead_zone) / (1.0 - self.dead_zone);
        if beyond > 0.0 { beyond.copysign(share) } else { 0.0 }
    }
}

impl Button {
    /// None while it is unplugged.
    pub(crate) fn is_down(&self, devices: &[Device]) -> Option<bool> {
        devices[Device::find(devices, &self.device)?].buttons.get(usize::from(self.button)).copied()
    }
}

impl Device {
    /// The one with this very name, or else the first that has it in its name.
    pub fn find(devices: &[Self], name: &str) -> Option<usize> {
        let exact = devices.iter().position(|device| device.name == name);
        exact.or_else(|| devices.iter().position(|device| device.name.contains(name)))
    }
}
