//! Plays a recording, without simulating. A host treats it as it treats a `Drive`.

pub(crate) mod convert;
mod film;
mod landscape;
mod moves;

use crate::listen::{Soundscape, listen};
use crate::recording::recorded_files;
use crate::run::TICK_RATE;
use crate::{Catalog, Command, Frame, GearFrame, Playback, PlaybackFrame, Scene, SceneProp, SceneVehicle, Still, View};
use film::Film;
use serde::Serialize;
use skidpad_record::Recording;
use skidpad_spec::{Files, Result, Text};
use ts_rs::TS;

/// Along the time line.
const TRACE_POINTS: usize = 120;

#[derive(Clone, Debug, Serialize)]
pub struct ShownFrame {
    #[serde(flatten)]
    pub frame: Frame,
    pub replay: ReplayFrame,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ReplayFrame {
    pub playback: PlaybackFrame,
    /// The speed (m/s) and the margin (1 all, 0 nothing) at even steps over the playback.
    pub trace: Vec<[f64; 2]>,
    pub crashes: Vec<ReplayCrash>,
    /// What is missing from it, if anything.
    pub notice: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ReplayCrash {
    /// Where in the playback it comes, s.
    pub at: f64,
    pub title: String,
    pub sentences: Vec<String>,
}

pub struct Replay {
    film: Film,
    files: Files,
    text: Text,
    playback: Playback,
    view: View,
    /// The index of the still that the view last sampled.
    shown: usize,
    tick: u64,
    is_paused: bool,
    trace: Vec<[f64; 2]>,
    notice: Option<String>,
}

impl Replay {
    /// `files` are the built-in ones, and the translation `text` if there is one.
    pub fn new(recording: &Recording, files: &Files, text: Option<&str>) -> Result<Self> {
        let (text, mut files) = (Text::load(files, text)?, recorded_files(recording, files));
        let film = Film::new(recording, &mut files)?;
        let damaged = recording.damage.as_ref().map(|damage| text.say("replay.damaged", &[("damage", damage)]));
        let stand_in = film.landscapes.iter().any(|it| it.is_stand_in).then(|| text.say("replay.stand_in", &[]));
        let act = film.act(0);
        Ok(Self {
            playback: Playback::new(film.stills.len(), film.spacing, 1.0),
            view: View::new(
                convert::mounts(&act.scene.vehicle),
                film.landscapes[act.landscape].world.clone(),
                film.still(0, 0.0),
            ),
            shown: 0,
            tick: 0,
            is_paused: false,
            trace: trace(&film),
            notice: damaged.into_iter().chain(stand_in).reduce(|first, second| format!("{first} {second}")),
            film,
            files,
            text,
        })
    }

    /// The built-in content, in the viewer's language.
    pub fn catalog(&self) -> Catalog {
        crate::catalog(&self.files, &self.text)
    }

    /// With these, `load_world` builds each scene's `landscape`.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// It heeds those for playback, pause and the camera.
    pub fn send(&mut self, command: &Command) {
        self.view.obey(command);
        self.playback.obey(command);
        match *command {
            Command::Pause { paused } => self.is_paused = paused,
            Command::Seek { .. } => self.cut(),
            _ => {}
        }
    }

    pub fn advance(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.tick += 1;
            if !self.is_paused && self.playback.tick() {
                self.cut();
            }
            if !self.view.tick() {
                continue;
            }
            let (index, _) = self.place();
            if (self.shown..index).all(|passed| self.film.runs_on(passed)) {
                self.shown = index;
                self.view.sample(self.still());
            } else {
                self.cut();
            }
        }
    }

    /// The index of the present still, and the share of the way to the next.
    fn place(&self) -> (usize, f64) {
        // The end must not round down to the still before it.
        let at = self.playback.frame().position / self.film.spacing + 1e-6;
        ((at as usize).min(self.film.stills.len() - 1), at.fract())
    }

    fn still(&self) -> Still {
        let (index, share) = self.place();
        self.film.still(index, share)
    }

    fn cut(&mut self) {
        let (revision, (index, _)) = (self.revision(), self.place());
        self.shown = index;
        if revision != self.revision() {
            let act = self.film.act(index);
            self.view.restage(convert::mounts(&act.scene.vehicle), self.film.landscapes[act.landscape].world.clone());
        }
        self.view.cut(self.still());
    }

    /// As [`Scene::revision`], except that it goes back when the playback does.
    pub fn revision(&self) -> u32 {
        self.film.stills[self.shown].0 as u32
    }

    pub fn frame(&self) -> ShownFrame {
        let (_, still) = &self.film.stills[self.shown];
        let gear = GearFrame { helmet: still.helmet, belt: Some(still.belt), passenger: None };
        let (trace, crashes, notice) = (self.trace.clone(), self.film.crashes.clone(), self.notice.clone());
        let frame = Frame { scene: self.revision(), gear, paused: self.is_paused, ..self.view.frame(self.tick) };
        ShownFrame {
            frame: Frame { sound: listen(&frame, &self.soundscape(), self.playback.frame().rate), ..frame },
            replay: ReplayFrame { playback: self.playback.frame(), trace, crashes, notice },
        }
    }

    fn soundscape(&self) -> Soundscape<'_> {
        let act = self.film.act(self.shown);
        Soundscape {
            vehicle: &act.scene.vehicle.figure.name,
            abilities: convert::abilities(&act.scene.vehicle),
            weight: act.scene.vehicle.weight,
            surfaces: &self.film.landscapes[act.landscape].surfaces,
            engines: act.scene.props.iter().map(|prop| prop.has_engine).collect(),
        }
    }

    pub fn scene(&self) -> Scene {
        let act = self.film.act(self.shown);
        let scene = &act.scene;
        let vehicle = |vehicle: &skidpad_record::Vehicle| SceneVehicle {
            name: vehicle.name.clone(),
            outline: convert::outline(&vehicle.figure),
            weight: vehicle.weight,
            has_four_wheel_drive: vehicle.has_four_wheel_drive,
            title: self.text.translate(&vehicle.figure.name),
            abilities: convert::abilities(vehicle),
            warnings: Vec::new(),
        };
        let props =
            scene.props.iter().map(|it| SceneProp { outline: convert::outline(&it.figure), has_engine: it.has_engine });
        let peer = |it: &skidpad_record::PeerKit| crate::ScenePeer {
            kit: it.kit,
            outline: convert::outline(&it.vehicle.figure),
            abilities: convert::abilities(&it.vehicle),
            lamp: it.lamp,
        };
        Scene {
            revision: self.revision(),
            title: scene.title.clone(),
            world: scene.world.clone(),
            landscape: self.film.landscapes[act.landscape].setup.clone(),
            surfaces: scene.surfaces.iter().map(|surface| surface.name.clone()).collect(),
            vehicles: std::iter::once(&scene.vehicle).chain(&scene.others).map(vehicle).collect(),
            props: props.collect(),
            peers: scene.peers.iter().map(peer).collect(),
            fittings: Vec::new(),
            tuning: Vec::new(),
            places: Vec::new(),
            destinations: Vec::new(),
            can_tidy: false,
            channels: Vec::new(),
            lessons: Vec::new(),
            rewards: Vec::new(),
            translation: self.text.translation().clone(),
            start: self.film.stills[self.shown].1.origin,
            tick_rate: TICK_RATE,
            warnings: Vec::new(),
        }
    }
}

/// Each point has the highest speed and the least margin of its stretch.
fn trace(film: &Film) -> Vec<[f64; 2]> {
    let (count, points) = (film.stills.len(), TRACE_POINTS.min(film.stills.len()));
    let point = |index: usize| {
        let stretch = film.stills[index * count / points..(index + 1) * count / points].iter().map(|(_, still)| still);
        let speed = stretch.clone().map(|still| glam::Vec3::from(still.velocity).length()).fold(0.0, f32::max);
        let margin = stretch.map(|still| still.margin).fold(1.0, f32::min);
        [speed, margin].map(|value| (f64::from(value) * 100.0).round() / 100.0)
    };
    (0..points).map(point).collect()
}
