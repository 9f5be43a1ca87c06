//! Motion cues: washout filters, and the platforms that they move.
//!
//! Axes are x forward, y left and z up. Roll is positive with the right side down, pitch with the nose down, and yaw to
//! the left. A platform's pose is measured from where it rests.
//!
//! Invariant: no clock, file, socket or thread, and no input takes an output past its travel or its rate.

mod chair;
mod cueing;
mod filter;
mod guard;
mod hexapod;
mod knobs;
mod log;
mod mock_up;
mod preview;
mod sample;
mod shaker;
mod spec;
mod washout;

pub use cueing::{Cueing, Message, Pose, RAMP};
pub use knobs::{Knob, knobs};
pub use log::{Row, recorded_rows, row};
pub use preview::{Preview, preview};
pub use sample::{CHANNELS, Sample};
pub use spec::{Limits, MotionSpec, Platform};

/// Writes the page's types.
pub fn export_types(directory: impl AsRef<std::path::Path>) -> Result<(), ts_rs::ExportError> {
    <Knob as ts_rs::TS>::export_all(&ts_rs::Config::new().with_out_dir(directory.as_ref()))
}
