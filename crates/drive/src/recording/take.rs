//! Watches a run, and turns it into entries.

use super::columns::Means;
use super::convert;
use super::survey::Survey;
use crate::run::TICK_RATE;
use crate::view::Gauges;
use crate::{Command, Drive, GearFrame, PeerStill, Playback, Reel, Sensed, Setup, Still, TICKS_PER_POSE};
use serde_json::json;
use skidpad_record::{self as record, Checkpoint, Crash, Entry, Header, PropMotion};
use skidpad_spec::{Error, Result};
use std::collections::BTreeMap;

pub const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// In a headless run, and in a person's ride, which tends to be long.
const TICKS_PER_STILL: [u32; 2] = [20, 40];
/// A prop farther away than this, m, has its moves written only once in so many stills.
const FAR: f64 = 60.0;
pub const STILLS_PER_FAR_MOVE: usize = 6;
/// Traffic is written this often, s, and with each still while any of it that has been hit is moving.
const TRAFFIC_PERIOD: f64 = 0.1;

/// A run is advanced through its take, which queues the entries until they are drained.
pub struct Take {
    header: Header,
    entries: Vec<(u64, Entry)>,
    /// For a bag. With the steps that lay behind the simulation at the last look.
    sensed: (Vec<(u64, Sensed)>, u64),
    is_channels_only: bool,
    means: Option<Means>,
    /// The tick that was last looked at.
    seen: Option<u64>,
    /// How many samples have fallen due.
    samples: u64,
    /// The simulated times of the last sample and the last still. Nothing is written while time stands still.
    sampled: Option<f64>,
    stilled: Option<f64>,
    /// The revision of the last scene, and the setup of its world.
    scene: Option<(u32, Setup)>,
    /// Of each of its vehicles.
    bodies: Vec<Vec<String>>,
    /// Of its peers.
    kits: Vec<u32>,
    gear: GearFrame,
    gauges: Gauges,
    /// As last written.
    props: BTreeMap<u32, PropMotion>,
    /// When any traffic was last written, s.
    traffic: Option<f64>,
    stills: usize,
    survey: Survey,
    crashes: u32,
    /// The last crash's tick, and how it plays out.
    reel: Option<(u64, Reel)>,
}

impl Take {
    /// Of a run at its start, with `rate` samples of the channels a second.
    pub fn new(drive: &Drive, rate: f64) -> Result<Self> {
        if !(rate > 0.0 && rate <= f64::from(TICK_RATE)) {
            return Err(Error::new(format!("the rate is {rate} Hz; it must be above 0 and at most {TICK_RATE}")));
        }
        let header = Header {
            version: record::VERSION,
            release: RELEASE.to_owned(),
            setup: json!(drive.setup()),
            tick_rate: TICK_RATE,
            ticks_per_still: TICKS_PER_STILL[usize::from(drive.setup().person)],
            sample_rate: rate,
            channels: super::channels(drive),
            study: super::study(drive),
            is_bag: false,
        };
        Ok(Self {
            header,
            entries: Vec::new(),
            sensed: (Vec::new(), drive.sim().steps()),
            is_channels_only: false,
            means: None,
            seen: None,
            samples: 0,
            sampled: None,
            stilled: None,
            scene: None,
            bodies: Vec::new(),
            kits: Vec::new(),
            gear: GearFrame::default(),
            gauges: Gauges::new(&drive.still()),
            props: BTreeMap::new(),
            traffic: None,
            stills: 0,
            survey: Survey::default(),
            crashes: 0,
            reel: None,
        })
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Saves the work of the rest.
    pub fn leave_out_all_but_channels(&mut self) {
        self.is_channels_only = true;
    }

    /// Makes the header a bag's, and follows the sensors for [`Self::take_sensed`].
    pub fn follow_sensors(&mut self) {
        self.header.is_bag = true;
    }

    /// It is no part of the entries, which alone are played and verified.
    pub fn take_sensed(&mut self) -> Vec<(u64, Sensed)> {
        std::mem::take(&mut self.sensed.0)
    }

    fn sense(&mut self, drive: &Drive) {
        let (tick, sim, (sensed, steps)) = (drive.tick(), drive.sim(), &mut self.sensed);
        if tick.is_multiple_of(TICKS_PER_POSE) || drive.ended() {
            sensed.push((tick, drive.carriages()));
        }
        if std::mem::replace(steps, sim.steps()) < sim.steps() {
            sensed.extend(sim.fresh_readings().map(|reading| (tick, Sensed::Reading(reading.clone()))));
        }
    }

    /// Also averages these of the header's channels, for [`Self::drain_means`].
    pub fn average(&mut self, columns: &[usize]) {
        self.means = Some(Means::new(&self.header, columns));
    }

    /// One row for each sample of the channels.
    pub fn drain_means(&mut self) -> impl Iterator<Item = Vec<f64>> {
        self.means.iter_mut().flat_map(|means| means.rows.drain(..))
    }

    /// Up to `tick`, or to the run's end.
    pub fn advance(&mut self, drive: &mut Drive, tick: u64) {
        loop {
            if self.seen.replace(drive.tick()) != Some(drive.tick()) {
                self.look(drive, false);
                if self.header.is_bag {
                    self.sense(drive);
                }
            }
            if drive.tick() >= tick || drive.ended() {
                return;
            }
            // A fault ends a headless run, and a person's next commands deal with it.
            _ = drive.advance(1);
        }
    }

    pub fn send(&mut self, drive: &mut Drive, command: Command) {
        self.entries.push((drive.tick(), Entry::Command(json!(command))));
        let is_gear = matches!(command, Command::Wear { .. });
        drive.send(command);
        if is_gear {
            self.gear = drive.frame().gear;
        }
    }

    /// A command that was sent to the drive directly.
    pub fn note(&mut self, stamped: &crate::Stamped) {
        self.entries.push((stamped.tick, Entry::Command(json!(stamped.command))));
    }

    /// Adds the last state and the report.
    pub fn finish(&mut self, drive: &Drive) {
        self.look(drive, true);
        // A run that a crash ends would stop before there is anything to see.
        if let Some((_, reel)) = self.reel.take().filter(|(tick, _)| *tick == drive.tick() && drive.ended()) {
            self.play_out(drive, &reel);
        }
        let analysis = Some(super::analysis(drive)).filter(|it| *it != record::Analysis::default());
        self.entries.extend(analysis.map(|it| (drive.tick(), Entry::Analysis(it))));
        self.entries.push((drive.tick(), Entry::Report(convert::report(drive.report()))));
    }

    fn play_out(&mut self, drive: &Drive, reel: &Reel) {
        let mut playback = Playback::new(reel.stills.len(), Reel::SPACING, 0.0);
        let (length, spacing) = (playback.frame().length, self.header.seconds(self.header.ticks_per_still.into()));
        for seconds in
            (1..).map(|step| reel.crash_at + f64::from(step) * spacing).take_while(|&seconds| seconds <= length)
        {
            playback.obey(&Command::Seek { seconds });
            self.still(drive, &playback.still(|index| &reel.stills[index]));
        }
    }

    pub fn drain(&mut self) -> impl Iterator<Item = (u64, Entry)> {
        self.entries.drain(..)
    }

    fn look(&mut self, drive: &Drive, is_last: bool) {
        let (tick, time) = (drive.tick(), Some(drive.time()));
        if !self.is_channels_only && self.scene.as_ref().is_none_or(|(revision, _)| *revision != drive.revision()) {
            self.change_scene(drive);
        }
        // Each sample is taken at the tick nearest its time, so that any rate keeps its average.
        let is_due = tick as f64 >= (self.samples as f64 * (f64::from(TICK_RATE) / self.header.sample_rate)).round();
        self.samples += u64::from(is_due);
        if let Some(means) = &mut self.means {
            means.add(drive.time(), |column| read(&self.header, drive, column));
        }
        if (is_due || is_last) && self.sampled != time {
            self.sampled = time;
            let sample = Vec::from_iter((0..self.header.channels.len()).map(|index| read(&self.header, drive, index)));
            self.means.iter_mut().for_each(|means| means.close(&sample));
            self.entries.push((tick, Entry::Channels(sample)));
        }
        if self.is_channels_only {
            return;
        }
        if (tick.is_multiple_of(self.header.ticks_per_still.into()) || is_last) && self.stilled != time {
            self.still(drive, &drive.still());
        }
        if tick.is_multiple_of(TICK_RATE.into()) && !is_last {
            self.entries.push((tick, Entry::Checkpoint(Checkpoint { digest: drive.digest() })));
        }
        if std::mem::replace(&mut self.crashes, drive.crashes()) != drive.crashes() {
            let cause = drive.cause().unwrap_or_default().to_owned();
            self.entries.push((tick, Entry::Crash(Crash { cause, time: drive.time() })));
            if let Some((findings, reel)) = drive.debrief() {
                self.entries.push((tick, Entry::Findings(convert::findings(findings))));
                self.reel = Some((tick, reel));
            }
        }
    }

    fn change_scene(&mut self, drive: &Drive) {
        let scene = drive.scene();
        let last = self.scene.replace((scene.revision, scene.landscape.clone()));
        if last.is_some_and(|(_, landscape)| landscape != scene.landscape) {
            self.survey = Survey::default();
        }
        let names = |vehicle: &crate::SceneVehicle| vehicle.outline.bodies.iter().map(|it| it.name.clone()).collect();
        self.bodies = scene.vehicles.iter().map(names).collect();
        self.traffic = None;
        (self.stilled, self.props, self.gear) = (None, BTreeMap::new(), drive.frame().gear);
        self.kits = scene.peers.iter().map(|peer| peer.kit).collect();
        let peers = drive.kits.record(drive.stage().world.gravity());
        let scene = record::Scene { peers, ..convert::scene(&scene, drive.stage()) };
        self.entries.push((drive.tick(), Entry::Scene(scene.into())));
    }

    fn still(&mut self, drive: &Drive, still: &Still) {
        let (tick, stage) = (drive.tick(), drive.stage());
        match self.stilled.replace(still.time) {
            Some(last) => self.gauges.follow(still, (still.time - last).abs()),
            None => self.gauges = Gauges::new(still),
        }
        let tiles = self.survey.visit(&stage.world, still.position);
        self.entries.extend(tiles.into_iter().map(|tile| (tick, Entry::Ground(tile))));

        self.stills += 1;
        let props = BTreeMap::from_iter(still.props.iter().map(convert::prop).map(|prop| {
            let is_far = still.position.distance(prop.origin.into()) > FAR;
            let last =
                self.props.get(&prop.index).filter(|_| is_far && !self.stills.is_multiple_of(STILLS_PER_FAR_MOVE));
            (prop.index, last.cloned().unwrap_or(prop))
        }));
        let gone = self.props.keys().filter(|index| !props.contains_key(index));
        let gone = gone.map(|&index| PropMotion { index, ..PropMotion::default() });
        let changed = props.values().filter(|&prop| self.props.get(&prop.index) != Some(prop)).cloned();
        self.entries.extend(gone.chain(changed).map(|prop| (tick, Entry::Prop(prop))));
        self.props = props;
        let is_tumbling = still.traffic.users.iter().any(|user| user.is_hit && user.velocity.length() > 0.5);
        if is_tumbling || self.traffic.is_none_or(|last| (still.time - last).abs() > 0.99 * TRAFFIC_PERIOD) {
            let traffic = still.traffic.record(still.time, still.position);
            let now = (!traffic.users.is_empty()).then_some(still.time);
            let is_news = std::mem::replace(&mut self.traffic, now).or(now).is_some();
            self.entries.extend(is_news.then_some((tick, Entry::Traffic(traffic))));
        }
        let peers = Vec::from_iter(still.peers.iter().filter(|it| self.kits.contains(&it.kit)).map(PeerStill::record));
        self.entries.extend((!peers.is_empty()).then_some((tick, Entry::Peers(peers))));
        for (other, bodies) in still.others.iter().zip(&self.bodies[1..]) {
            self.entries
                .push((tick, Entry::Other(convert::still(other, &Gauges::new(other), self.gear, bodies).into())));
        }
        self.entries.push((tick, Entry::Still(convert::still(still, &self.gauges, self.gear, &self.bodies[0]).into())));
    }
}

/// The header's channel with this index, which a lesson's own vehicle may not have.
fn read(header: &Header, drive: &Drive, index: usize) -> f64 {
    let (wanted, mut channels) =
        (&header.channels[index].name, drive.channels().get(index).into_iter().chain(drive.channels()));
    channels.find(|channel| channel.name == *wanted).map_or(f64::NAN, |channel| channel.read(drive.sim()))
}
