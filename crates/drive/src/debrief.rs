//! What a rider is shown and told after a crash.

mod inquiry;

use crate::pilot::Wishes;
use crate::rewind::{AFTERMATH, History, SPACING};
use crate::run::{Moment, Run, seconds_in, ticks_in};
use crate::view::Gauges;
use crate::words::Words;
use crate::{Findings, Still};
use inquiry::Inquiry;
use skidpad_course::debrief::{Sample, Trial, diagnose, remarks};
use skidpad_course::{Mishap, Referee};
use skidpad_vehicle::Gear;

/// The cause is sought this far back from the crash, and the replay begins this far back, s.
const EVIDENCE: f64 = 12.0;
const REPLAY: f64 = 2.5;

/// A crash that is still playing out.
#[derive(Clone)]
pub struct Incident {
    mishap: Mishap,
    step: u64,
    referee: Referee,
    gear: Gear,
}

#[derive(Clone)]
pub struct Debrief {
    /// The replay, at even steps of [`Reel::SPACING`].
    pub reel: Reel,
    /// The speed and the margin at each of its stills.
    pub trace: Vec<[f64; 2]>,
    /// With the advice as its second sentence.
    findings: Findings,
    inquiry: Option<Inquiry>,
}

/// The seconds around a crash.
#[derive(Clone)]
pub struct Reel {
    pub stills: Vec<Still>,
    /// From the first still, s.
    pub crash_at: f64,
}

impl Reel {
    /// Between stills, s.
    pub const SPACING: f64 = SPACING as f64 * crate::run::TICK;
}

impl Incident {
    pub fn new(mishap: Mishap, run: &Run, gear: Gear) -> Self {
        // With nobody aboard, no helmet is missed.
        let gear = Gear {
            helmet: gear.helmet
                || run.stage.model.rover().is_some()
                || run.stage.model.is_on_foot()
                || run.stage.model.is_pedaled(),
            ..gear
        };
        Self { mishap, step: run.state.steps, referee: run.state.referee.clone(), gear }
    }

    pub fn has_played_out(&self, run: &Run) -> bool {
        run.state.steps >= self.step + ticks_in(AFTERMATH)
    }

    /// Plays the rest out on a copy of the run.
    pub fn debrief_now(&self, run: &Run, history: &History, words: &Words) -> Debrief {
        let (mut run, mut history) = (run.clone(), history.clone());
        run.hand_over();
        while !self.has_played_out(&run) && run.step(&Wishes::default()).is_ok() {
            history.record(&run);
        }
        Debrief::new(self, &run, history.moments(), words)
    }
}

impl Debrief {
    /// `moments` must not be empty.
    pub fn new<'a>(incident: &Incident, run: &Run, moments: impl Iterator<Item = &'a Moment>, words: &Words) -> Self {
        let since = |seconds: f64| incident.step.saturating_sub(ticks_in(seconds));
        let moments = Vec::from_iter(moments.filter(|moment| moment.state.steps + SPACING > since(EVIDENCE)));
        let (mut run, mut samples, mut stills) = (run.clone(), Vec::new(), Vec::new());
        for moment in &moments {
            run.restore(moment);
            samples.push(Sample::new(&run.sight(), moment.state.controls, &words.text));
            stills.extend((moment.state.steps + SPACING > since(REPLAY)).then(|| Still::of(&run)));
        }
        let crash = moments.partition_point(|moment| moment.state.steps < incident.step).min(moments.len() - 1);
        let diagnosis = diagnose(&samples, crash, incident.mishap, &incident.referee, &words.text);

        let mut gauges = Gauges::new(&stills[0]);
        let point = |still: &Still| {
            gauges.follow(still, Reel::SPACING);
            [still.velocity.length(), gauges.margin().0]
        };
        let findings = Findings {
            cause: incident.referee.cause(incident.mishap).to_owned(),
            title: diagnosis.title,
            sentences: vec![diagnosis.cause, suited(diagnosis.advice, &run, words)],
            is_working: false,
            speed: diagnosis.speed,
            safer_speed: None,
            remarks: remarks(&samples[..], incident.gear, &run.stage.model, &words.text),
        };
        let inquire =
            |trial: Trial| Inquiry::new(run, moments[trial.from].clone(), trial, diagnosis.speed, words.speed_unit());
        let inquiry = diagnosis.trial.map(inquire);
        let crash_at = (seconds_in(incident.step) - stills[0].time).max(0.0);
        Self { trace: stills.iter().map(point).collect(), reel: Reel { stills, crash_at }, findings, inquiry }
    }

    /// Does one tick's share of the search for a safer speed, and gives whether there is more to do.
    pub fn work(&mut self) -> bool {
        self.inquiry.as_mut().is_some_and(Inquiry::work)
    }

    pub fn findings(&self, words: &Words) -> Findings {
        let mut findings = self.findings.clone();
        if let Some(inquiry) = &self.inquiry {
            (findings.is_working, findings.safer_speed) = (inquiry.is_working(), inquiry.safer_speed());
            if findings.is_working {
                findings.sentences.pop();
            } else if let Some(speed) = findings.safer_speed {
                findings.sentences[1] =
                    words.text.say(inquiry.trial.conclusion, &[("speed", &format!("{{{speed} m/s}}"))]);
            }
        }
        findings.sentences.iter_mut().chain(&mut findings.remarks).for_each(|it| *it = words.in_units(it));
        findings
    }
}

/// Advice to lean, or to use one brake, is no good in a cabin or for a rover.
fn suited(advice: String, run: &Run, words: &Words) -> String {
    let keys = ["turn", "turn_on_slope", "side_slope", "looped", "rolled_back", "nose_over", "water", "tripped"];
    let is_driven = run.stage.model.has_cabin || run.stage.model.rover().is_some();
    let is_meant = |key: &&str| is_driven && words.say(&format!("debrief.advice.{key}")) == advice;
    keys.into_iter().find(is_meant).map_or_else(|| advice.clone(), |key| words.say(&format!("debrief.cabin.{key}")))
}
