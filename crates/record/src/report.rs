//! A run as one self-contained HTML page: its outcome, its metrics, its crashes, its path and its plots.
//! It keeps a bounded summary of the entries that it is given, however long the run.

mod clip;
mod map;
mod metrics;
mod page;
mod plots;
mod sketch;
mod words;

pub use metrics::{Glossary, Term};
pub(crate) use words::Words;

use crate::chart::Series;
use crate::page::Provenance;
use crate::{Analysis, Crash, Entry, Findings, Ground, Header, Plotter, PropMotion, Report, Scene};
use clip::{Clip, Instant};
use map::Track;
use skidpad_spec::Text;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

/// A replay runs from this long before its crash to this long after, s.
const BEFORE: f64 = 3.0;
const AFTER: f64 = 1.0;
/// The last few crashes get a replay, and the last many their sentences.
const MOST_CLIPS: usize = 3;
const MOST_INCIDENTS: usize = 50;
/// Whatever rate a recording claims.
const MOST_RECENT: usize = 400;
/// About 10 MB, or 25 km of new ground.
const MOST_TILES: usize = 3000;

pub struct HtmlReport {
    header: Header,
    scene: Option<Rc<Scene>>,
    props: BTreeMap<u32, Rc<PropMotion>>,
    /// Where each was first seen, for the map.
    first_props: BTreeMap<u32, Rc<PropMotion>>,
    clock: Clock,
    /// On that clock, as of the last sample. The stills of a final crash go on beyond it.
    length: f64,
    /// By channel; empty for those that are not plotted.
    series: Vec<Series>,
    /// For the scenario's own plots.
    plotter: Plotter,
    track: Track,
    ground: Ground,
    /// The instants that a replay would begin with, were there a crash now.
    traffic: crate::TrafficMotion,
    recent: VecDeque<Rc<Instant>>,
    incidents: VecDeque<Incident>,
    crashes: usize,
    /// Around the least margin so far, for a run without a crash.
    closest: Option<(f32, Clip)>,
    top_speed: f64,
    analysis: Analysis,
    report: Option<Report>,
}

struct Incident {
    /// From 1.
    number: usize,
    /// On the [`Clock`], s.
    at: f64,
    place: [f64; 2],
    crash: Crash,
    findings: Option<Findings>,
    clip: Option<Clip>,
}

/// Time ridden. Unlike simulated time it stands still in a rewind, so a stretch that is ridden twice is shown twice.
#[derive(Default)]
struct Clock {
    ridden: f64,
    time: Option<f64>,
    is_going_back: bool,
}

impl Clock {
    /// Gives whether time is going forward.
    fn follow(&mut self, time: f64) -> bool {
        let step = time - self.time.replace(time).unwrap_or(time);
        if step != 0.0 && step.is_finite() {
            self.is_going_back = step < 0.0;
            self.ridden += step.max(0.0);
        }
        !self.is_going_back
    }
}

impl HtmlReport {
    pub fn new(header: &Header) -> Self {
        Self {
            header: header.clone(),
            scene: None,
            props: BTreeMap::new(),
            first_props: BTreeMap::new(),
            traffic: Default::default(),
            clock: Clock::default(),
            length: 0.0,
            series: vec![Series::default(); header.channels.len()],
            plotter: Plotter::new(&header.study.plots, &header.channels),
            track: Track::default(),
            ground: Ground::default(),
            recent: VecDeque::new(),
            incidents: VecDeque::new(),
            crashes: 0,
            closest: None,
            top_speed: 0.0,
            analysis: Analysis::default(),
            report: None,
        }
    }

    pub fn write(&mut self, entry: &Entry) {
        match entry {
            Entry::Scene(scene) => {
                self.scene = Some(Rc::new(Scene::clone(scene)));
                self.props.clear();
                self.first_props.clear();
                self.traffic.users.clear();
                self.recent.clear();
            }
            Entry::Channels(values) => self.sample(values),
            Entry::Prop(prop) => {
                let prop = Rc::new(prop.clone());
                self.first_props.entry(prop.index).or_insert_with(|| prop.clone());
                self.props.insert(prop.index, prop);
            }
            Entry::Traffic(traffic) => self.traffic.clone_from(traffic),
            Entry::Still(still) if self.clock.follow(still.time) => {
                self.see(Instant::new(self.clock.ridden, still, self.props.values(), &self.traffic));
            }
            Entry::Still(_) => self.recent.clear(),
            Entry::Ground(tile) if self.ground.tiles().len() < MOST_TILES => self.ground.insert(tile.clone()),
            Entry::Crash(crash) => self.crash(crash),
            Entry::Findings(findings) => {
                self.incidents.back_mut().into_iter().for_each(|last| last.findings = Some(findings.clone()));
            }
            Entry::Analysis(analysis) => self.analysis = analysis.clone(),
            Entry::Report(report) => self.report = Some(report.clone()),
            Entry::Ground(_) | Entry::Other(_) | Entry::Peers(_) | Entry::Command(_) | Entry::Checkpoint(_) => {}
        }
    }

    /// The page. `damage` says why the entries stopped short, if they did.
    pub fn finish(&self, text: &Text, glossary: &Glossary, provenance: &Provenance, damage: Option<&str>) -> String {
        page::render(self, &Words(text), glossary, provenance, damage)
    }

    fn sample(&mut self, values: &[f64]) {
        let channels = || self.header.channels.iter().zip(values);
        if channels().find(|(channel, _)| channel.name == "time").is_some_and(|(_, &time)| self.clock.follow(time)) {
            self.length = self.clock.ridden;
            self.plotter.sample(self.clock.ridden, values);
            for ((channel, &value), series) in channels().zip(&mut self.series) {
                if plots::is_plotted(&channel.name) {
                    series.push(self.clock.ridden, [self.clock.ridden, value]);
                }
            }
        }
    }

    fn see(&mut self, instant: Instant) {
        let (instant, Some(scene)) = (Rc::new(instant), &self.scene) else { return };
        let (still, speed) = (&instant.still, instant.speed());
        self.top_speed = self.top_speed.max(speed);
        let is_continuous = self.recent.back().is_some_and(|last| last.leads_to(&instant));
        self.track.push([still.origin[0], still.origin[1]], still.level, is_continuous);
        if is_continuous {
            let open = self.incidents.back_mut().and_then(|last| last.clip.as_mut());
            for clip in open.into_iter().chain(self.closest.as_mut().map(|(_, clip)| clip)) {
                clip.extend(self.recent.back(), &instant, AFTER);
            }
        } else {
            self.recent.clear();
        }
        self.recent.push_back(instant.clone());
        let most = (BEFORE / self.header.seconds(self.header.ticks_per_still.into())) as usize;
        self.recent.drain(..self.recent.len().saturating_sub(most.min(MOST_RECENT)));
        if self.closest.as_ref().is_none_or(|(least, _)| still.margin < *least) {
            self.closest = Some((still.margin, Clip::new(scene, &self.recent)));
        }
    }

    fn crash(&mut self, crash: &Crash) {
        self.crashes += 1;
        let clip = self.scene.as_ref().filter(|_| self.recent.len() > 1).map(|scene| Clip::new(scene, &self.recent));
        let [x, y] = self.track.last();
        let (number, at, crash) = (self.crashes, self.clock.ridden, crash.clone());
        self.incidents.push_back(Incident { number, at, place: [x, y], crash, findings: None, clip });
        self.incidents.iter_mut().rev().skip(MOST_CLIPS).for_each(|older| older.clip = None);
        self.incidents.drain(..self.incidents.len().saturating_sub(MOST_INCIDENTS));
    }
}
