//! Wheels, pedals, shifters and handlebars: from their raw axes to where a person's hands and feet are.
//!
//! Invariant: no clock and no device. A browser's gamepads and a rig's joysticks go through the same rules.

mod calibration;
mod levers;
mod mapper;
mod mapping;
mod status;

pub use calibration::{Calibration, rotation_range};
pub use levers::{Feel, Gearing, Levers};
pub use mapper::{Mapper, Reading};
pub use mapping::{BUTTON_NAMES, Button, Device, Mapping, Travel};
pub use status::{Direction, ForceStatus, Rest, RigRequest, RigStatus};

use ts_rs::TS;

/// Writes the TypeScript form of every type that reaches the page, one file each, into `directory`.
pub fn export_types(directory: impl AsRef<std::path::Path>) -> Result<(), ts_rs::ExportError> {
    let config = ts_rs::Config::new().with_out_dir(directory.as_ref());
    Reading::export_all(&config)?;
    RigRequest::export_all(&config)?;
    RigStatus::export_all(&config)
}
