//! Reads devices through a mapping.

use crate::{BUTTON_NAMES, Device, Levers, Mapping, Travel};
use serde::Serialize;
use ts_rs::TS;

/// Of [`BUTTON_NAMES`]: a shifter's gates come first, and these follow them.
const REVERSE: usize = 8;
const STARTER: usize = 9;
const REWIND: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Reading {
    /// None while nothing that is mapped is plugged in.
    pub levers: Option<Levers>,
    /// The buttons that have gone down since the last reading, other than those that are held.
    pub pressed: Vec<&'static str>,
    pub rewind: bool,
    /// The devices that are mapped but not plugged in, or that lack the axis or button.
    pub missing: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Mapper {
    mapping: Mapping,
    /// At the last reading; none while unplugged, so that a button which is down when it comes is no press.
    down: [Option<bool>; BUTTON_NAMES.len()],
    /// For each pedal: whether it has reported anything but exactly 0 since it was plugged in.
    has_spoken: [bool; 6],
}

impl Mapper {
    /// Fails with the key that is wrong, and why.
    pub fn new(mapping: Mapping) -> Result<Self, (String, String)> {
        mapping.check()?;
        Ok(Self { mapping, down: Default::default(), has_spoken: Default::default() })
    }

    pub fn mapping(&self) -> &Mapping {
        &self.mapping
    }

    pub fn read(&mut self, devices: &[Device]) -> Reading {
        let (mapping, mut reading, mut is_any) = (&self.mapping, Reading::default(), false);
        let travels = mapping.travels().map(|(_, it)| (&it.device, it.raw(devices).is_some()));
        let buttons = mapping.buttons.values().map(|it| (&it.device, it.is_down(devices).is_some()));
        for (device, is_there) in travels.chain(buttons) {
            is_any |= is_there;
            if !is_there && !reading.missing.contains(device) {
                reading.missing.push(device.clone());
            }
        }
        for (index, (name, was)) in BUTTON_NAMES.into_iter().zip(&mut self.down).enumerate() {
            let now = mapping.buttons.get(name).and_then(|button| button.is_down(devices));
            if std::mem::replace(was, now) == Some(false) && now == Some(true) && index > REWIND {
                reading.pressed.push(name);
            }
        }
        reading.rewind = self.down[REWIND] == Some(true);
        let levers = self.levers(devices);
        Reading { levers: is_any.then_some(levers), ..reading }
    }

    /// Whether the emergency stop's button is down, however long it has been.
    pub fn is_stopping(&self) -> bool {
        self.down[REWIND + 1] == Some(true)
    }

    fn levers(&mut self, devices: &[Device]) -> Levers {
        let Mapping { throttle, brake, brake_front, brake_rear, clutch, handbrake, .. } = &self.mapping;
        let pedals = [throttle, brake, brake_front, brake_rear, clutch, handbrake];
        let [throttle, brake, front, rear, clutch, handbrake] = std::array::from_fn(|index| {
            let found = pedals[index].as_ref().and_then(|travel| Some((travel, travel.raw(devices)?)));
            // Many pedals read 0, which is half way down, until they are first touched.
            let has_spoken = &mut self.has_spoken[index];
            *has_spoken = found.is_some_and(|(travel, raw)| *has_spoken || raw != 0.0 || travel.button.is_some());
            found.filter(|_| *has_spoken).map_or(0.0, |(travel, raw)| travel.read(raw).max(0.0) as f32)
        });
        let centered = |travel: &Option<Travel>| travel.as_ref().and_then(|it| Some(it.read(it.raw(devices)?)));
        let (steer, reach) = (centered(&self.mapping.steer), self.mapping.range / 2.0);
        let gate = self.down[..=REVERSE].iter().rposition(|&down| down == Some(true));
        let has_shifter = self.down[..REVERSE].iter().any(Option::is_some);
        Levers {
            angle: steer.map(|share| (share * reach) as f32),
            reach: steer.map(|_| reach as f32),
            throttle,
            brake_front: brake.max(front),
            brake_rear: brake.max(rear),
            handbrake,
            clutch,
            lean: centered(&self.mapping.lean).unwrap_or(0.0) as f32,
            lean_forward: centered(&self.mapping.lean_forward).unwrap_or(0.0) as f32,
            gear: gate.map(|gate| if gate == REVERSE { -1 } else { gate as i8 + 1 }).or(has_shifter.then_some(0)),
            starter: self.down[STARTER] == Some(true),
            ..Levers::default()
        }
    }
}
