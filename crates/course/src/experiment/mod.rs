//! What a study of drivers puts into a scenario: staged hazards, dialog tasks and a detection task, and their metrics.

mod detection;
mod dialog;
mod hazard;
mod keeping;
mod response;
pub mod spec;

pub use dialog::{DialogView, Press};

use crate::attempt::Held;
use crate::condition::{Condition, Names, Progress};
use crate::{Findings, Scenario, Sight};
use detection::{Detection, Detections};
use dialog::Dialog;
use hazard::Hazard;
use keeping::Keeping;
use skidpad_sim::Extra;
use skidpad_spec::{Result, suggest};
use spec::{DialogSpec, HazardSpec};
use std::sync::Arc;

/// Of hazards, and of dialog tasks.
const MOST: usize = 100;
/// An experiment with nothing else to end it ends this long after its last part, s.
const LINGERING: f64 = 2.0;

#[derive(Clone, Debug, Default)]
pub struct Experiment {
    /// Each with its `from` and its `when`.
    hazards: Vec<(HazardSpec, Option<Condition>, Condition)>,
    dialogs: Vec<(DialogSpec, Condition)>,
    has_detection: bool,
}

impl Scenario {
    pub(crate) fn experiment(&self, names: &Names) -> Result<Experiment> {
        let (spec, error) = (&self.spec, |key: String, why: &str| Err(self.document.error(&key, why)));
        let hazards = spec.hazard.iter().enumerate().map(|(index, it)| (format!("hazard.{index}"), &it.name));
        let parts =
            Vec::from_iter(hazards.chain((0..).zip(&spec.dialog).map(|(i, it)| (format!("dialog.{i}"), &it.name))));
        for (index, (key, name)) in parts.iter().enumerate() {
            if index == MOST {
                return error(key.clone(), &format!("{MOST} hazards and dialog tasks are the most"));
            } else if parts[..index].iter().any(|other| other.1 == *name) {
                return error(
                    format!("{key}.name"),
                    &format!("`{name}` is taken, and metrics go by name; choose another"),
                );
            }
        }
        let mut experiment = Experiment { has_detection: spec.detection, ..Experiment::default() };
        for (hazard, (key, _)) in spec.hazard.iter().zip(&parts) {
            if names.world.roads().is_empty() {
                return error(key.clone(), "a hazard needs a world with roads, such as `town` or `highway`");
            } else if let Some((part, why)) = hazard.mistake() {
                return error(format!("{key}.{part}"), why);
            }
            let from =
                hazard.from.as_ref().map(|from| Condition::new(from, &format!("{key}.from"), names)).transpose()?;
            experiment.hazards.push((
                hazard.clone(),
                from,
                Condition::new(&hazard.when, &format!("{key}.when"), names)?,
            ));
        }
        for (dialog, (key, _)) in spec.dialog.iter().zip(&parts[spec.hazard.len()..]) {
            if dialog.step.is_empty() {
                return error(key.clone(), "there is nothing to do; add a `[[dialog.step]]`");
            }
            if let Some((index, step)) = dialog.step.iter().enumerate().find(|(_, it)| !it.options.contains(&it.answer))
            {
                let why =
                    format!("`{}` is not among the options; {}", step.answer, suggest(&step.answer, &step.options));
                return error(format!("{key}.step.{index}.answer"), &why);
            }
            experiment.dialogs.push((dialog.clone(), Condition::new(&dialog.when, &format!("{key}.when"), names)?));
        }
        Ok(experiment)
    }
}

impl Experiment {
    /// Whether there is anything to stage or to ask.
    pub fn has_parts(&self) -> bool {
        !(self.hazards.is_empty() && self.dialogs.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        !(self.has_parts() || self.has_detection)
    }
}

/// Stays true once its condition has held long enough.
#[derive(Clone, Copy, Debug, Default)]
struct Latch(Held, bool);

impl Latch {
    fn is_set(&mut self, condition: &Condition, sight: &Sight, progress: Progress) -> bool {
        self.1 = self.1 || self.0.lasted(condition.holds(sight, progress), sight.seconds, condition.lasting);
        self.1
    }
}

/// How one attempt's experiment stands.
#[derive(Clone, Debug, Default)]
pub struct Trial {
    experiment: Arc<Experiment>,
    hazards: Vec<(Hazard, [Latch; 2])>,
    dialogs: Vec<(Dialog, Latch)>,
    detection: Option<Detection>,
    /// While no dialog task is under way.
    baseline: Detections,
    keeping: Keeping,
    /// Since all its hazards and tasks were over, s.
    over_for: f64,
}

impl Trial {
    pub fn begin(experiment: Arc<Experiment>) -> Self {
        Self {
            hazards: vec![Default::default(); experiment.hazards.len()],
            dialogs: vec![Default::default(); experiment.dialogs.len()],
            experiment,
            ..Self::default()
        }
    }

    pub(crate) fn look(&mut self, sight: &Sight, progress: Progress) {
        let experiment = self.experiment.clone();
        self.keeping.look(sight);
        if experiment.has_detection && self.detection.is_none() {
            self.detection = Some(Detection::new(sight.sim.seed()));
        }
        for (index, ((hazard, latches), (spec, from, when))) in
            self.hazards.iter_mut().zip(&experiment.hazards).enumerate()
        {
            let is_due = latches[1].is_set(when, sight, progress);
            let is_on = is_due || from.as_ref().is_none_or(|from| latches[0].is_set(from, sight, progress));
            hazard.look(index, spec, sight, [is_on, is_due], progress.time);
        }
        let mut is_free = self.open().is_none();
        for ((dialog, latch), (spec, when)) in self.dialogs.iter_mut().zip(&experiment.dialogs) {
            if latch.is_set(when, sight, progress) && is_free && dialog.open() {
                is_free = false;
            }
            dialog.look(spec, sight);
        }
        let open = self.open();
        if let Some((task, missed)) = self.detection.as_mut().and_then(|it| it.pass(sight.seconds, open)) {
            self.tally(task).add(missed);
        }
        let is_over = self.hazards.iter().all(|it| it.0.is_over()) && self.dialogs.iter().all(|it| it.0.is_over());
        self.over_for = if is_over { self.over_for + sight.seconds } else { 0.0 };
    }

    /// After the attempt's end, hazards that have had their turn drive on, and the others are called off.
    pub(crate) fn play_out(&mut self, sight: &Sight, progress: Progress) {
        for (index, ((hazard, _), (spec, ..))) in self.hazards.iter_mut().zip(&self.experiment.hazards).enumerate() {
            match hazard.is_over() {
                true => hazard.look(index, spec, sight, [false; 2], progress.time),
                false => hazard.call_off(),
            }
        }
    }

    fn open(&self) -> Option<usize> {
        self.dialogs.iter().position(|(dialog, _)| dialog.is_open())
    }

    fn tally(&mut self, task: Option<usize>) -> &mut Detections {
        task.map_or(&mut self.baseline, |task| &mut self.dialogs[task].0.detections)
    }

    pub fn is_over(&self) -> bool {
        self.over_for > LINGERING
    }

    pub fn press(&mut self, press: Press) {
        if press == Press::Detect {
            if let Some((task, time)) = self.detection.as_mut().and_then(Detection::respond) {
                self.tally(task).add(time);
            }
        } else if let Some(index) = self.open() {
            self.dialogs[index].0.press(&self.experiment.dialogs[index].0, press);
        }
    }

    pub fn dialog(&self) -> Option<DialogView<'_>> {
        self.open().map(|index| self.dialogs[index].0.view(&self.experiment.dialogs[index].0))
    }

    /// Whether the detection task's light is on; none without that task.
    pub fn stimulus(&self) -> Option<bool> {
        self.detection.as_ref().map(Detection::is_lit)
    }

    /// The hazards that are on the road.
    pub fn staged(&self) -> impl Iterator<Item = Extra> {
        self.hazards.iter().filter_map(|(hazard, _)| hazard.staged())
    }

    pub fn report(&self, findings: &mut Findings) {
        let experiment = &self.experiment;
        self.keeping.metrics().into_iter().for_each(|it| put(findings, "", it));
        let responses =
            self.hazards.iter().zip(&experiment.hazards).map(|(it, (spec, ..))| (&spec.name, it.0.response));
        let mut happened = Vec::new();
        for (name, response) in responses {
            match response {
                Some(response) if response.reaction.is_none() => findings.remark(format!("nobody reacted to `{name}`")),
                None => findings.remark(format!("`{name}` did not happen before the run ended")),
                Some(_) => {}
            }
            if experiment.hazards.len() > 1 {
                response::metrics(response.as_slice()).into_iter().for_each(|it| put(findings, name, it));
            }
            happened.extend(response);
        }
        response::metrics(&happened).into_iter().for_each(|it| put(findings, "", it));

        let dialogs = Vec::from_iter(self.dialogs.iter().map(|it| it.0));
        for (dialog, (spec, _)) in dialogs.iter().zip(&experiment.dialogs).filter(|_| dialogs.len() > 1) {
            dialog::metrics(&[*dialog]).into_iter().for_each(|it| put(findings, &spec.name, it));
        }
        dialog::metrics(&dialogs).into_iter().for_each(|it| put(findings, "", it));
        put(findings, "", ("baseline_detection_time", self.baseline.mean_time()));
        put(findings, "", ("baseline_detection_rate", self.baseline.rate()));
    }
}

/// A metric that may have no value.
type Figure = (&'static str, Option<f64>);

/// As `OWNER.name`, or with no owner as `name`.
fn put(findings: &mut Findings, owner: &str, (name, value): Figure) {
    let name = if owner.is_empty() { name.to_owned() } else { format!("{owner}.{name}") };
    findings.metrics.extend(value.filter(|value| value.is_finite()).map(|value| (name, value + 0.0)));
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (count, sum) = values.fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
    (count > 0.0).then(|| sum / count)
}
