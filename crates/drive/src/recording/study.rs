//! What a report needs of a run besides its stills, in the recording's types.

use crate::{Drive, METRICS};
use skidpad_record::chart::Unit;
use skidpad_record::{Analysis, Channel, Curve, CurveLine, Glossary, Plot, Study, Term};

pub fn channels(drive: &Drive) -> Vec<Channel> {
    drive.channels().iter().map(|it| Channel { name: it.name.clone(), unit: drive.unit_of(it).to_owned() }).collect()
}

pub fn study(drive: &Drive) -> Study {
    let course = drive.course();
    let plots = drive.plots().iter().map(|it| Plot { title: it.title.clone(), x: it.x.clone(), y: it.y.clone() });
    Study {
        is_test: !drive.setup().person && (course.is_maneuver() || course.goals.is_empty()),
        description: drive.ride.library.scenario(crate::library::HUB).description().to_owned(),
        plots: plots.collect(),
        warnings: drive.warnings().to_vec(),
    }
}

pub fn analysis(drive: &Drive) -> Analysis {
    let axis = |it: crate::Axis| Channel { name: it.name.to_owned(), unit: it.unit.to_owned() };
    let line = |it: crate::Series| CurveLine { name: it.name.to_owned(), points: it.points, is_dots: it.is_marks };
    let curves = drive.curves().into_iter().map(|it| Curve {
        title: it.title.to_owned(),
        x: axis(it.x),
        y: axis(it.y),
        is_logarithmic: it.x.is_log,
        lines: it.series.into_iter().map(line).collect(),
    });
    Analysis { curves: curves.collect(), warnings: drive.report().warnings }
}

pub fn glossary() -> Glossary {
    let terms = METRICS.iter().map(|it| Term {
        name: it.name.to_owned(),
        unit: Unit::of(it.name, it.unit),
        meaning: it.meaning.to_owned(),
    });
    Glossary(terms.collect())
}
