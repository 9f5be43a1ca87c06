//! A soil bin: a soil's constants, a plate's sinkage in it, and a wheel's steady figures on it.

use serde_json::{Value, json};
use skidpad_drive::Setup;
use skidpad_record::chart::figure;
use skidpad_record::page::{Cell, Table};
use skidpad_spec::suggest;
use skidpad_tire::SoilFigures;
use skidpad_vehicle::earth;
use skidpad_world::Soil;

use crate::{Error, Result, files};

/// What to put into the bin.
#[derive(Clone, Debug, Default)]
pub struct Trial {
    /// A plate's pressure (Pa) and width (m).
    pub plate: Option<(f64, f64)>,
    /// A tire's name or file, and its load (N).
    pub wheel: Option<(String, f64)>,
    pub slips: Vec<f64>,
    /// rad.
    pub alpha: f64,
}

pub struct SoilBin {
    name: String,
    soil: Soil,
    trial: Trial,
    /// m.
    plate_sinkage: Option<f64>,
    /// For each slip.
    figures: Vec<SoilFigures>,
    pub warnings: Vec<String>,
}

impl SoilBin {
    /// `name` is a surface of the world that `setup` names and changes.
    pub fn open(name: &str, setup: Setup, trial: Trial) -> Result<Self> {
        let (drive, mut files) = files::start(&Setup { scenario: Some("free".to_owned()), ..setup })?;
        let world = drive.sim().world();
        let soft = || world.surfaces().iter().filter_map(|surface| Some((surface, surface.soil?)));
        let Some((surface, soil)) = soft().find(|(surface, _)| surface.name == name) else {
            let is_hard = world.surfaces().iter().any(|surface| surface.name == name);
            let why = if is_hard { format!("`{name}` is rigid ground") } else { format!("there is no soil `{name}`") };
            return Err(Error::input(format!("{why}; {}", suggest(name, soft().map(|(surface, _)| &surface.name)))));
        };
        let under = |width: f64| earth(surface, width, world.gravity());
        let too_much = |what: &str| Error::input(format!("`{name}` does not bear that {what} at any depth up to 10 m"));
        let mut bin =
            Self { name: name.to_owned(), soil, trial, plate_sinkage: None, figures: Vec::new(), warnings: Vec::new() };
        if let Some((pressure, width)) = bin.trial.plate {
            let sinkage = under(width).and_then(|earth| earth.plate_sinkage(pressure));
            bin.plate_sinkage = Some(sinkage.ok_or_else(|| too_much("pressure"))?);
        }
        if let Some((reference, load)) = &bin.trial.wheel {
            let tire = files::load(&mut files, |files| skidpad_tire::find(files, reference))?;
            let run = |&slip: &f64| tire.on_soil(&under(tire.width)?, *load, slip, bin.trial.alpha);
            bin.figures = bin.trial.slips.iter().map(run).collect::<Option<_>>().ok_or_else(|| too_much("load"))?;
            bin.warnings.clone_from(&tire.warnings);
            if bin.figures.iter().any(|it| it.sinkage > tire.radius) {
                bin.warnings.push("the wheel is in above its axle, where the law no longer holds".to_owned());
            }
        }
        Ok(bin)
    }

    /// Each with its key, its value in SI, and the unit to show it in with that unit's size.
    fn constants(&self) -> [(&'static str, f64, &'static str, f64); 8] {
        let Soil { n, kc, kphi, cohesion, friction_angle, shear_deformation, density, digging } = self.soil;
        [
            ("n", n, "", 1.0),
            ("kc", kc, "kN/m^(n+1)", 1e3),
            ("kphi", kphi, "kN/m^(n+2)", 1e3),
            ("cohesion", cohesion, "kPa", 1e3),
            ("friction_angle", friction_angle, "deg", 1f64.to_radians()),
            ("shear_deformation", shear_deformation, "mm", 1e-3),
            ("density", density, "kg/m^3", 1.0),
            ("digging", digging, "", 1.0),
        ]
    }

    /// For each slip, in the form of the constants.
    fn rows(&self) -> impl Iterator<Item = [(&'static str, f64, &'static str, f64); 8]> {
        let load = self.trial.wheel.as_ref().map_or(1.0, |(_, load)| *load);
        self.trial.slips.iter().zip(&self.figures).map(move |(&slip, it)| {
            [
                ("slip", slip, "%", 0.01),
                ("sinkage", it.sinkage, "mm", 1e-3),
                ("entry_angle", it.entry_angle, "deg", 1f64.to_radians()),
                ("drawbar_pull", it.drawbar_pull, "N", 1.0),
                ("pull_ratio", it.drawbar_pull / load, "", 1.0),
                ("resistance", it.resistance, "N", 1.0),
                ("side_force", it.side_force, "N", 1.0),
                ("torque", it.torque, "N·m", 1.0),
            ]
        })
    }

    pub fn json(&self) -> Value {
        let object =
            |row: [(&str, f64, &str, f64); 8]| Value::from_iter(row.map(|(key, value, ..)| (key, json!(value))));
        let plate = self.plate_sinkage.map(|sinkage| json!({ "sinkage": sinkage }));
        json!({ "soil": object(self.constants()), "plate": plate, "wheel": Value::from_iter(self.rows().map(object)) })
    }

    /// It starts with the constants as TOML.
    pub fn text(&self) -> String {
        let line = |(key, value, unit, size): (&str, f64, &str, f64)| match ((value / size) as f32, unit) {
            (value, "") => format!("{key} = {value}"),
            (value, unit) => format!("{key} = \"{value} {unit}\""),
        };
        let mut text = format!("[surfaces.{}.soil]\n{}", self.name, self.constants().map(line).join("\n"));
        if let Some(((pressure, width), sinkage)) = self.trial.plate.zip(self.plate_sinkage) {
            let [pressure, width, sinkage] = [1e-3 * pressure, width, 1e3 * sinkage].map(figure);
            text += &format!("\n\nA plate {width} m wide under {pressure} kPa sinks {sinkage} mm.");
        }
        if let Some(((tire, load), first)) = self.trial.wheel.as_ref().zip(self.rows().next()) {
            let mut table = Table::new(first.map(|(key, _, unit, _)| format!("{key} {unit}").trim_end().to_owned()));
            let cells = |(_, value, _, size): (&str, f64, &str, f64)| Cell::Number(figure(value / size));
            table.rows.extend(self.rows().map(|row| row.map(cells).into()));
            text += &format!("\n\n`{tire}` under {} N:\n{}", figure(*load), table.text());
        }
        text
    }
}
