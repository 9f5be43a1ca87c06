//! The figures that the page offers for tuning.

use crate::spec::WashoutSpec;
use crate::{MotionSpec, Platform};
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Knob {
    /// Within `motion`.
    pub key: String,
    /// All three in `unit`, which a file may be given.
    pub value: f64,
    pub least: f64,
    pub most: f64,
    pub unit: &'static str,
}

pub fn knobs(spec: &MotionSpec) -> Vec<Knob> {
    let knob = |key: &str, value: f64, least, most, unit: &'static str| {
        let value = if unit.starts_with("deg") { value.to_degrees() } else { value };
        Knob { key: key.to_owned(), value, least, most, unit }
    };
    let (WashoutSpec { translation, tilt, rotation }, mock_up, chair) = (&spec.washout, &spec.mock_up, &spec.yaw_chair);
    match spec.platform {
        Platform::Hexapod | Platform::Seat => vec![
            knob("washout.translation.scale", translation.scale, 0.0, 1.0, ""),
            knob("washout.translation.frequency", translation.frequency, 0.5, 8.0, "rad/s"),
            knob("washout.translation.return_frequency", translation.return_frequency, 0.0, 2.0, "rad/s"),
            knob("washout.tilt.frequency", tilt.frequency, 0.5, 10.0, "rad/s"),
            knob("washout.tilt.limit", tilt.limit, 0.0, 30.0, "deg"),
            knob("washout.tilt.rate", tilt.rate, 1.0, 15.0, "deg/s"),
            knob("washout.rotation.scale", rotation.scale, 0.0, 1.0, ""),
            knob("washout.rotation.frequency", rotation.frequency, 0.1, 4.0, "rad/s"),
        ],
        Platform::MockUp => {
            let filters = [
                knob("mock_up.input_frequency", mock_up.input_frequency, 2.0, 60.0, "rad/s"),
                knob("mock_up.output_frequency", mock_up.output_frequency, 2.0, 60.0, "rad/s"),
            ];
            let gains = mock_up.gains.rows().into_iter().flat_map(|(axis, row)| row.iter().map(move |it| (axis, it)));
            let gains = gains.map(|(axis, (input, &gain))| {
                let is_force = input.ends_with("_acc") || input.ends_with("_force") || input.ends_with("_torque");
                let most = gain.abs().max(if is_force { 0.05 } else { 1.0 });
                knob(&format!("mock_up.gains.{axis}.{input}"), gain, -most, most, "")
            });
            filters.into_iter().chain(gains).collect()
        }
        Platform::YawChair => vec![
            knob("yaw_chair.scale", chair.scale, 0.0, 1.0, ""),
            knob("yaw_chair.return_frequency", chair.return_frequency, 0.0, 1.0, "rad/s"),
            knob("yaw_chair.travel", chair.travel, 10.0, 360.0, "deg"),
            knob("yaw_chair.rate", chair.rate, 10.0, 120.0, "deg/s"),
        ],
        Platform::Fixed => Vec::new(),
    }
}
