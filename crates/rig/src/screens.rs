//! A rig's screens and speakers: what each window must draw, so that together they are one picture around the seat.
//!
//! All is in the seat's frame: x forward, y left, z up, with the eye at the origin.

mod projector;
pub(crate) mod spec;
mod surface;
mod view;

use serde::Serialize;
use skidpad_spec::{Document, Result, suggest};
pub use spec::Speakers;
use spec::Tables;
use surface::Surface;
use ts_rs::TS;
pub use view::{RigScreen, Warp};

const MOST_SCREENS: usize = 16;

/// A key of one table, and what is wrong with it.
type Misfit = (&'static str, String);

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct RigDisplay {
    pub screens: Vec<RigScreen>,
    /// The screen that the leading page shows, under the instruments and menus.
    pub main: Option<String>,
    /// The projectors' light goes as a pixel's value to this power.
    pub gamma: f64,
    /// Whether one's own vehicle is drawn from the seat.
    pub vehicle: bool,
    /// The share of the vehicle's roll that the view from the seat takes.
    pub roll: f64,
    pub speakers: Speakers,
}

/// Writes the TypeScript form of these types, one file each, into `directory`.
pub fn export_types(directory: impl AsRef<std::path::Path>) -> Result<(), ts_rs::ExportError> {
    RigDisplay::export_all(&ts_rs::Config::new().with_out_dir(directory.as_ref()))
}

impl RigDisplay {
    /// From a rig's `[screens]`, `[[screen]]` and `[sound]`.
    pub fn read(document: &Document) -> Result<Self> {
        let Tables { screens: common, screen: specs, sound } = document.parse()?;
        common.check().map_err(|(key, why)| document.error(&format!("screens.{key}"), why))?;
        if specs.len() > MOST_SCREENS {
            let why = format!("there are {} screens; a rig may have {MOST_SCREENS}", specs.len());
            return Err(document.error("screen", why));
        }
        let at = |index: usize| move |(key, why): Misfit| document.error(&format!("screen.{index}.{key}"), why);

        let mut surfaces = Vec::<Surface>::new();
        for (index, spec) in specs.iter().enumerate() {
            surfaces.push(spec.place(&specs[..index], &surfaces).map_err(at(index))?);
        }
        let pairs = || specs.iter().zip(&surfaces);
        let projected = Vec::from_iter(pairs().filter(|(spec, _)| spec.projector.is_some()).map(|(_, it)| *it));
        let view = |(index, (spec, surface))| RigScreen::of(spec, surface, common.widen, &projected).map_err(at(index));
        let screens = pairs().enumerate().map(view).collect::<Result<_>>()?;

        let names = || specs.iter().map(|spec| &spec.name);
        if let Some(main) = common.main.as_ref().filter(|main| names().all(|name| name != *main)) {
            let why = format!("no screen is called `{main}`; {}", suggest(main, names()));
            return Err(document.error("screens.main", why));
        }
        let ahead = |surface: &Surface| surface.center.normalize().x;
        let foremost = pairs().max_by(|a, b| ahead(a.1).total_cmp(&ahead(b.1))).map(|(spec, _)| spec.name.clone());
        Ok(Self {
            screens,
            main: common.main.or(foremost),
            gamma: common.gamma,
            vehicle: common.vehicle,
            roll: common.roll,
            speakers: sound.speakers,
        })
    }
}
