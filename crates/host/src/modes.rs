//! A vehicle's modes against speed: trimmed by driving it, and linearized as it is driven.

use serde_json::{Value, json};
use skidpad_analysis::Modes;
use skidpad_drive::recording::resolved_toml;
use skidpad_drive::{Drive, Setup, TICK_RATE};
use skidpad_record::chart::{Axis, Chart, Pen, Unit, figure, svg_file};
use skidpad_record::page::{Cell, Page, Provenance, Table};
use skidpad_spec::Files;
use std::f64::consts::TAU;

use crate::documents::{Findings, finish};
use crate::{Error, Result, files, pool};

/// s. How long a vehicle runs at its speed before it counts as steady: under power, and coasting.
const TRIM_TIMES: (u32, u32) = (15, 1);
/// The name under which the speed is asked for, as an inputs file.
const INPUTS: &str = "the speed to hold";

pub struct ModeStudy {
    setup: Setup,
    files: Files,
    name: String,
    /// Then the rider's hands are off the handlebar.
    is_single_track: bool,
    /// By speed, m/s.
    pub(crate) found: Vec<(f64, Modes)>,
    pub warnings: Vec<String>,
}

impl ModeStudy {
    /// `setup` names the vehicle, and may name a world and set keys.
    pub fn open(setup: Setup) -> Result<Self> {
        let setup = Setup { scenario: Some("free".to_owned()), ..setup };
        let (drive, files) = files::start(&setup)?;
        let (name, warnings) = (drive.stage().model.name.clone(), drive.warnings().to_vec());
        let is_single_track = drive.stage().model.is_single_track();
        Ok(Self { setup, files, name, is_single_track, found: Vec::new(), warnings })
    }

    /// The names of the files that it read.
    pub fn reads(&self) -> Vec<String> {
        self.files.user_files().map(|(name, _)| name.to_owned()).collect()
    }

    pub fn run(&mut self, speeds: &[f64]) -> Result<()> {
        let results = pool::map(speeds.len(), None, |index| self.at(speeds[index]), |_| {});
        for (&speed, result) in speeds.iter().zip(results) {
            self.found.push((speed, result.map_err(Error::Failure)??));
        }
        Ok(())
    }

    pub(crate) fn at(&self, speed: f64) -> Result<Modes> {
        let (mut setup, mut files) = (self.setup.clone(), self.files.clone());
        let (column, cell) = if self.is_single_track { (",steer_torque", ",0") } else { ("", "") };
        files.insert(INPUTS, format!("time,speed{column}\n0,{speed}{cell}\n{},{speed}{cell}", TRIM_TIMES.0).as_bytes());
        setup.set.push(format!("start.speed={speed}"));
        setup.inputs = Some(INPUTS.to_owned());
        let mut drive = Drive::new(&setup, &files)?;
        let seconds = if drive.stage().model.has_engine() { TRIM_TIMES.0 } else { TRIM_TIMES.1 };
        drive.advance(seconds * TICK_RATE).map_err(|fault| Error::Failure(fault.to_string()))?;

        let (sim, rider) = (drive.sim(), Default::default());
        let motion = sim.vehicle(rider).motion();
        let refuse = |why: String| Error::input(format!("`{}` has no steady running at {speed} m/s: {why}", self.name));
        if (motion.speed - speed).abs() > 0.02 * speed + 0.05 {
            return Err(refuse(format!("it gets to {} m/s; choose speeds that it can hold", figure(motion.speed))));
        }
        if motion.roll.abs() > 0.1 || motion.velocity.z.abs() > 0.01 {
            return Err(refuse(
                "it leans, bounces or climbs; it needs smooth, level ground and an even load".to_owned(),
            ));
        }
        let linear = sim.linearize(rider).map_err(|part| refuse(format!("the step is not smooth in {part}")))?;
        Modes::of(&linear).ok_or_else(|| Error::Failure(format!("the eigenvalues at {speed} m/s did not converge")))
    }

    pub fn json(&self) -> Value {
        let entry = |(speed, modes): &(f64, Modes)| {
            let named: Value = modes.named.iter().map(|(name, root)| (*name, json!(root))).collect();
            json!({ "speed": speed, "eigenvalues": modes.roots, "modes": named })
        };
        self.found.iter().map(entry).collect()
    }

    pub fn table(&self) -> Table {
        let mut table = Table::new(["speed, m/s", "mode", "real, 1/s", "imaginary, rad/s", "Hz", "damping ratio", ""]);
        for (speed, modes) in &self.found {
            table.rows.extend(modes.named.iter().map(|&(name, [re, im])| {
                let number = |value: f64| Cell::Number(format!("{value:.3}"));
                let if_ringing = |value: f64| if im > 0.0 { number(value) } else { Cell::Text(String::new()) };
                let verdict = Cell::Remark(if re > 0.0 { "unstable" } else { "" }.to_owned());
                let ratio = if_ringing(-re / (re * re + im * im).sqrt());
                let speed = Cell::Number(figure(*speed));
                vec![speed, Cell::Code(name.into()), number(re), if_ringing(im), if_ringing(im / TAU), ratio, verdict]
            }));
        }
        table
    }

    pub(crate) fn charts(&self) -> [Chart; 2] {
        let mut found = Vec::from_iter(&self.found);
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut names = Vec::new();
        for (name, _) in found.iter().flat_map(|(_, modes)| &modes.named) {
            if !names.contains(name) {
                names.push(name);
            }
        }
        let axes = [
            ("Growth: above zero is unstable", "Real part", Unit::new("1/s", 1.0)),
            ("Frequency", "Frequency", Unit::new("Hz", 1.0 / TAU)),
        ];
        let mut part = 0..;
        axes.map(|(title, quantity, unit)| {
            let (mut chart, part) = (
                Chart::new(title, Axis::new("Speed", Unit::new("m/s", 1.0)), Axis::new(quantity, unit)),
                part.next().unwrap_or(0),
            );
            for (index, &name) in names.iter().enumerate() {
                let value =
                    |modes: &Modes| modes.named.iter().find(|it| it.0 == name).map_or(f64::NAN, |it| it.1[part]);
                if part == 0 || found.iter().any(|(_, modes)| value(modes) > 0.0) {
                    let pen = if found.len() > 15 { Pen::Line(index) } else { Pen::Dotted(index) };
                    chart.add(name, pen, found.iter().map(|(speed, modes)| [*speed, value(modes)]));
                }
            }
            chart
        })
    }
}

impl Findings for ModeStudy {
    const FORMATS: &[(&str, &str)] = &[("html", "a report"), ("svg", "the plots")];

    fn document(&self, ending: &str, command: &str) -> Result<String> {
        if ending == "svg" {
            return Ok(svg_file(&self.charts()));
        }
        let mut page = Page::new("Skidpad modes", &self.name, "In straight running, with its controls held");
        page.warnings(&self.warnings);
        page.charts(&self.charts());
        page.heading("Roots");
        page.table(&self.table());
        let mut provenance = Provenance { resolved: resolved_toml(&self.setup, &self.files)?, ..Provenance::default() };
        provenance.add_files(self.files.user_files());
        finish(page, &provenance, command)
    }
}
