//! A tire on a test rig: its steady forces at one point, and its curves.

use serde_json::{Value, json};
use skidpad_record::chart::{Axis, Chart, Pen, Unit, figure, svg_file};
use skidpad_record::page::{Cell, Page, Provenance, Table};
use skidpad_tire::{Forces, Operating, Tire};

use crate::documents::{Findings, finish};
use crate::{Error, Result, files};

/// The curves' loads, as multiples of the one that was asked for.
const LOADS: [f64; 4] = [0.5, 1.0, 1.5, 2.0];
/// How far the curves go either way: the slip ratio, and the slip angle and the camber in degrees.
const MOST_KAPPA: f64 = 0.5;
const MOST_ALPHA: f64 = 16.0;
const MOST_CAMBER: f64 = 5.0;
/// Of the curves of combined slip, deg.
const ALPHAS: [f64; 4] = [0.0, 2.0, 5.0, 10.0];
/// Beyond so many times its nominal load, no law's data holds.
const OVERLOAD: f64 = 3.0;

/// As [`Operating`], with the tire's nominal load unless there is another.
#[derive(Clone, Copy, Debug, Default)]
pub struct TirePoint {
    pub fz: Option<f64>,
    pub kappa: f64,
    pub alpha: f64,
    pub camber: f64,
    pub speed: Option<f64>,
    pub pressure: Option<f64>,
}

pub struct TireTest {
    name: String,
    tire: Tire,
    at: Operating,
    provenance: Provenance,
    pub warnings: Vec<String>,
}

impl TireTest {
    /// `reference` is a built-in name, a TOML file or a `.tir` file.
    pub fn open(reference: &str, point: TirePoint) -> Result<Self> {
        let mut files = skidpad_content::files();
        let tire = files::load(&mut files, |files| skidpad_tire::find(files, reference))?;
        let TirePoint { fz, kappa, alpha, camber, speed, pressure } = point;
        let at = Operating { fz: fz.unwrap_or(tire.nominal_load()), kappa, alpha, camber, speed, pressure };
        if at.fz < 0.0 {
            return Err(Error::input(format!(
                "--fz is {} N; a load presses the tire down, so give it as positive",
                at.fz
            )));
        }
        let mut warnings = tire.warnings.clone();
        if at.fz > OVERLOAD * tire.nominal_load() {
            warnings.push(format!("the load is {} times the tire's nominal one", figure(at.fz / tire.nominal_load())));
        }
        if kappa.abs() > 1.5 {
            warnings.push(format!("--kappa is a ratio, and -1 is a locked wheel; for percent, write `{kappa}%`"));
        }
        let probe =
            |pressure| tire.measure(&Operating { fz: tire.nominal_load(), kappa: 0.03, alpha: 0.03, pressure, ..at });
        if pressure.is_some_and(|pressure| probe(Some(pressure)) == probe(Some(1.1 * pressure))) {
            warnings.push("this tire's forces do not depend on pressure, so --pressure does nothing".to_owned());
        }
        let mut provenance = Provenance::default();
        provenance.add_files(files.user_files());
        let test = Self { name: reference.to_owned(), tire, at, provenance, warnings };
        if test.forces().iter().any(|(_, value, ..)| !value.is_finite()) {
            return Err(Error::in_file(
                reference,
                "its law gives no finite force there; choose a point nearer its data",
            ));
        }
        Ok(test)
    }

    /// The names of the files that it read.
    pub fn reads(&self) -> Vec<String> {
        self.provenance.files.iter().map(|(name, ..)| name.clone()).collect()
    }

    /// Each with its name, its unit and its meaning.
    fn forces(&self) -> [(&'static str, f64, &'static str, &'static str); 5] {
        let Forces { fx, fy, mx, my, mz } = self.tire.measure(&self.at);
        [
            ("fx", fx + 0.0, "N", "Longitudinal force"),
            ("fy", fy + 0.0, "N", "Lateral force"),
            ("mx", mx + 0.0, "N·m", "Overturning moment"),
            ("my", my + 0.0, "N·m", "Rolling resistance moment"),
            ("mz", mz + 0.0, "N·m", "Aligning moment"),
        ]
    }

    pub fn json(&self) -> Value {
        self.forces().into_iter().map(|(name, value, ..)| (name, json!(value))).collect()
    }

    /// The law and the point, in a line.
    pub fn summary(&self) -> String {
        let Operating { fz, kappa, alpha, camber, speed, pressure } = self.at;
        let [fz, kappa, alpha, camber] = [fz, kappa, alpha.to_degrees(), camber.to_degrees()].map(figure);
        let speed = speed.map(|speed| format!(", {} km/h", figure(3.6 * speed))).unwrap_or_default();
        let pressure = pressure.map(|pressure| format!(", {} kPa", figure(1e-3 * pressure))).unwrap_or_default();
        let law = self.tire.law_name();
        format!("{law} at {fz} N, slip ratio {kappa}, slip angle {alpha} deg, camber {camber} deg{speed}{pressure}")
    }

    pub fn table(&self) -> Table {
        let mut table = Table::new(["name", "value", "unit", "meaning"]);
        table.rows.extend(self.forces().map(|(name, value, unit, meaning)| {
            let value = Cell::Number(format!("{value:.2}"));
            vec![Cell::Code(name.into()), value, Cell::Text(unit.into()), Cell::Remark(meaning.into())]
        }));
        table
    }

    /// Of the curves, N.
    fn load(&self) -> f64 {
        if self.at.fz > 0.0 { self.at.fz } else { self.tire.nominal_load() }
    }

    fn charts(&self) -> Vec<Chart> {
        let force = |name: &str| Axis::new(name, Unit::new("kN", 1e-3));
        let (kappa, alpha) = (Axis::new("Slip ratio κ", Unit::new("%", 100.0)), Axis::of("Slip angle α", "rad"));
        let rolling = Operating { fz: self.load(), kappa: 0.0, alpha: 0.0, ..self.at };
        let loads = LOADS
            .map(|share| (format!("{:.0} N", share * rolling.fz), Operating { fz: share * rolling.fz, ..rolling }));
        let alphas = ALPHAS.map(|alpha| (format!("α {alpha}°"), Operating { alpha: alpha.to_radians(), ..rolling }));
        let cambers = [-MOST_CAMBER, 0.0, MOST_CAMBER]
            .map(|it| (format!("{it}°"), Operating { camber: it.to_radians(), ..rolling }));

        type Vary = fn(Operating, f64) -> Operating;
        let by_kappa: Vary = |at, share| Operating { kappa: MOST_KAPPA * share, ..at };
        let by_alpha: Vary = |at, share| Operating { alpha: MOST_ALPHA.to_radians() * share, ..at };
        let chart = |title: &str,
                     [x, y]: [Axis; 2],
                     cases: &[(String, Operating)],
                     vary: Vary,
                     read: fn(Operating, Forces) -> [f64; 2]| {
            let mut chart = Chart::new(title, x, y);
            for (index, (name, case)) in cases.iter().enumerate() {
                let points = (-400..=400).map(|step| vary(*case, f64::from(step) / 400.0));
                chart.add(name, Pen::Line(index), points.map(|at| read(at, self.tire.measure(&at))));
            }
            chart
        };
        vec![
            chart("Longitudinal force, by load", [kappa.clone(), force("Fx")], &loads, by_kappa, |at, it| {
                [at.kappa, it.fx]
            }),
            chart("Lateral force, by load", [alpha.clone(), force("Fy")], &loads, by_alpha, |at, it| [at.alpha, it.fy]),
            chart("Aligning moment, by load", [alpha.clone(), Axis::of("Mz", "N·m")], &loads, by_alpha, |at, it| {
                [at.alpha, it.mz]
            }),
            chart("Lateral force, by camber", [alpha, force("Fy")], &cambers, by_alpha, |at, it| [at.alpha, it.fy]),
            chart("Combined slip: longitudinal force", [kappa, force("Fx")], &alphas, by_kappa, |at, it| {
                [at.kappa, it.fx]
            }),
            chart(
                "Combined slip: lateral against longitudinal force",
                [force("Fx"), force("Fy")],
                &alphas,
                by_kappa,
                |_, it| [it.fx, it.fy],
            ),
        ]
    }
}

impl Findings for TireTest {
    const FORMATS: &[(&str, &str)] = &[("html", "a report"), ("svg", "the curves")];

    fn document(&self, ending: &str, command: &str) -> Result<String> {
        if ending == "svg" {
            return Ok(svg_file(&self.charts()));
        }
        let (tire, load) = (&self.tire, self.load());
        let mut page =
            Page::new("Skidpad tire", self.name.rsplit(['/', '\\']).next().unwrap_or_default(), tire.law_name());
        if !tire.description.starts_with(tire.law_name()) {
            page.remark(&tire.description);
        }
        page.warnings(&self.warnings);
        let figures = [
            ("Nominal load", tire.nominal_load(), "N"),
            ("Radius", 1e3 * tire.radius, "mm"),
            ("Cornering stiffness", tire.cornering_stiffness(load).to_radians(), "N/deg"),
            ("Slip stiffness", 0.01 * tire.slip_stiffness(load), "N/%"),
        ];
        page.figures(figures.map(|(name, value, unit)| (name.to_owned(), format!("{} {unit}", figure(value)))));
        page.heading("Curves");
        page.remark(&format!(
            "Steady, on dry asphalt, in the tire's own axes. The load is {} N where no other is named.",
            figure(load)
        ));
        page.charts(&self.charts());
        page.heading("One point");
        page.remark(&format!("{}.", self.summary()));
        page.table(&self.table());
        finish(page, &self.provenance, command)
    }
}
