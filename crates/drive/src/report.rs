//! How a run went.

use crate::Drive;
use crate::pilot::Source;
use crate::ride::Ride;
use serde::Serialize;
use skidpad_course::{Curve, Findings, Mishap, Outcome, Plot, Verdict};
use std::collections::BTreeMap;

/// What `skidpad run --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    pub outcome: Outcome,
    /// Why it failed. A run that goes on through crashes gives its first one.
    pub cause: Option<String>,
    /// s.
    pub time: f64,
    /// Of the whole physical state, in hexadecimal.
    pub digest: String,
    /// [`metric`](crate::metric) has the unit and the meaning of each.
    pub metrics: BTreeMap<String, f64>,
    /// Why a metric is left out, and whatever else bears on how to read them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

impl Drive {
    /// Those that its scenario asks for.
    pub fn plots(&self) -> &[Plot] {
        &self.course().plots
    }

    /// What its maneuver has worked out so far.
    pub fn curves(&self) -> Vec<Curve> {
        self.ride.findings().curves
    }

    /// As in [`Self::report`], without the work of the metrics.
    pub fn digest(&self) -> String {
        self.ride.digest()
    }
}

impl Ride {
    fn findings(&self) -> Findings {
        self.run.state.referee.attempt().map(|attempt| attempt.findings()).unwrap_or_default()
    }

    fn digest(&self) -> String {
        format!("{:016x}", self.run.sim.digest())
    }

    /// The first thing that went wrong, if that fails the run.
    pub fn fatal_crash(&self) -> Option<&str> {
        let (mishap, cause) = self.first_crash.as_ref()?;
        (self.run.state.referee.course().ends_on_crash || matches!(mishap, Mishap::Limit(_))).then_some(cause)
    }

    /// Were it to end now.
    pub fn report(&self) -> Report {
        let (referee, score) = (&self.run.state.referee, &self.journal.score);
        let failed = |cause: &str| Verdict { outcome: Outcome::Failed, cause: Some(cause.to_owned()) };
        let verdict = referee.attempt().and_then(|attempt| attempt.verdict.clone());
        let has_finished = verdict.as_ref().is_some_and(|verdict| verdict.outcome == Outcome::Passed);
        let Verdict { outcome, cause } = match (verdict, self.fatal_crash()) {
            // A person may crash on the way to a pass; a race that was rewound headless has failed.
            (Some(verdict), crash) if crash.is_none() || self.has_person() => verdict,
            _ if self.fault.is_some() => failed("diverged"),
            (_, Some(cause)) => failed(cause),
            _ if referee.course().has_end() => failed("timeout"),
            _ => Verdict { outcome: Outcome::Finished, cause: self.first_crash.clone().map(|(_, cause)| cause) },
        };
        let findings = self.findings();
        let (mut warnings, mut metrics) = (findings.warnings(), findings.metrics);
        if referee.course().is_maneuver() && self.library.setup.driver.is_some() {
            warnings.push("a maneuver has its own driver, so `--driver` did not drive".to_owned());
        }
        if referee.course().is_maneuver()
            && matches!(&self.run.state.pilot.source, Source::Inputs(inputs) if inputs.columns().any(|it| it.name().starts_with("steer")))
        {
            warnings
                .push("the inputs file steered in the robot's place, so this was not the standard's test".to_owned());
        }
        warnings.extend(self.event_changes.refusal.clone());
        let is_timed = referee.course().is_timed;
        let own = [
            ("stars", f64::from(score.star_count()), outcome == Outcome::Passed && !referee.course().is_maneuver()),
            ("lap_time", score.time(), is_timed && has_finished),
            ("crashes", f64::from(score.crashes), is_timed),
        ];
        metrics.extend(own.into_iter().filter(|it| it.2).map(|(name, value, _)| (name.to_owned(), value)));
        Report { outcome, cause, time: self.run.time(), digest: self.digest(), metrics, warnings }
    }
}
