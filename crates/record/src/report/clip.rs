//! A few seconds around a crash, seen from behind and from the side, as data for the page's script.

mod traffic;

use super::sketch::{self, Part, rounded};
use super::words::{KMH, MPH, Words};
use crate::{Ground, Pose, PropMotion, Scene, Still, TrafficMotion, UserMotion};
use glam::{DMat3, DQuat, DVec3, Quat, Vec3};
use serde::Serialize;
use serde_json::json;
use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

/// Props are kept while their origin is this near, m.
const NEAR: f64 = 14.0;
const MOST_SOLIDS: usize = 200;
/// A view's half width, in vehicle lengths.
const REACH: f64 = 1.1;
/// The share of a new force that shows at once; the rest steadies the arrows.
const RESPONSE: f64 = 0.5;

pub struct Instant {
    /// Time ridden, s.
    at: f64,
    pub still: Still,
    props: Vec<Rc<PropMotion>>,
    users: Vec<(UserMotion, Pose)>,
}

impl Instant {
    pub fn new<'a>(
        at: f64,
        still: &Still,
        props: impl Iterator<Item = &'a Rc<PropMotion>>,
        traffic: &TrafficMotion,
    ) -> Self {
        let is_near = |prop: &&Rc<PropMotion>| DVec3::from(prop.origin).distance(still.origin.into()) < NEAR;
        Self {
            at,
            still: still.clone(),
            props: props.filter(is_near).cloned().collect(),
            users: traffic::near(traffic, still),
        }
    }

    pub fn speed(&self) -> f64 {
        vector(self.still.velocity).length()
    }

    pub fn leads_to(&self, next: &Self) -> bool {
        self.still.leads_to(&next.still)
    }
}

pub struct Clip {
    scene: Rc<Scene>,
    instants: Vec<Rc<Instant>>,
    /// The index of the instant that it is about.
    key: usize,
}

/// In the axes of the view: ahead, left and up, from the vehicle.
#[derive(Serialize)]
struct Frame {
    caption: String,
    /// For each figure in sight, its index and the poses of its bodies; none for a body that is not drawn.
    figures: Vec<(usize, Vec<Option<[f32; 7]>>)>,
    /// Start and length; the last is that of weight and inertia.
    arrows: Vec<[[f32; 3]; 2]>,
    /// Lines across the two views.
    ground: [Vec<[f32; 3]>; 2],
    /// The height of any water.
    water: Option<f32>,
}

impl Clip {
    /// About the last of `recent`, of which there is at least one.
    pub fn new(scene: &Rc<Scene>, recent: &VecDeque<Rc<Instant>>) -> Self {
        Self { scene: scene.clone(), instants: recent.iter().cloned().collect(), key: recent.len() - 1 }
    }

    /// Adds the instant that follows `before`, if the clip ends there and is not yet `after` seconds past its key.
    pub fn extend(&mut self, before: Option<&Rc<Instant>>, next: &Rc<Instant>, after: f64) {
        let follows = before.zip(self.instants.last()).is_some_and(|(before, last)| Rc::ptr_eq(before, last));
        if follows
            && next.at > self.instants[self.instants.len() - 1].at
            && next.at <= self.instants[self.key].at + after
        {
            self.instants.push(next.clone());
        }
    }

    pub fn render(&self, ground: &Ground, words: &Words) -> String {
        let props = BTreeSet::from_iter(self.instants.iter().flat_map(|it| &it.props).map(|prop| prop.index));
        let props = Vec::from_iter(props);
        let bareheaded = (!self.instants[self.key].still.helmet).then_some(self.scene.vehicle.eye.body as usize);
        let others = props.iter().map(|&index| sketch::parts(&self.scene.props[index as usize].figure, None));
        let mut users = Vec::<UserMotion>::new();
        for (user, _) in self.instants.iter().flat_map(|it| &it.users) {
            users.extend((users.len() < MOST_SOLIDS && users.iter().all(|it| it.id != user.id)).then_some(*user));
        }
        let others = others.chain([self.solids(ground)]).chain(users.iter().map(traffic::parts));
        let figures = Vec::from_iter([sketch::parts(&self.scene.vehicle.figure, bareheaded)].into_iter().chain(others));
        let (mut ahead, mut forces) = (DVec3::ZERO, Vec::new());
        let mut frames = Vec::new();
        for instant in &self.instants {
            let view = view(&instant.still, &mut ahead);
            let arrows = self.arrows(&instant.still, view, &mut forces);
            frames.push(Frame { arrows, ..self.frame(instant, view, (&props, &users), ground, words) });
        }
        let last = frames.len() - 1;
        let seconds = self.instants[last].at - self.instants[0].at;
        // JSON in a script element must not hold a `<`; its captions have been escaped, and its colors checked.
        let data = format!(r#"{{"seconds":{seconds},"figures":{},"frames":{}}}"#, to_json(&figures), to_json(&frames));

        let reach = REACH * self.scene.vehicle.size;
        let view = |key: &str| {
            let (name, frame) = (words.get(key), json!([-reach, -0.82 * reach, 2.0 * reach, 1.45 * reach]).to_string());
            let frame = frame.trim_matches(['[', ']']);
            format!(
                r#"<div><svg class="view" viewBox="{frame}" role="img" aria-label="{name}"></svg><span>{name}</span></div>"#
            )
        };
        let [play, pause, position, tires, weight] =
            ["play", "pause", "position", "tires", "weight"].map(|key| words.get(&format!("clip.{key}")));
        format!(
            r#"<figure class="clip"><div class="views">{}{}</div>
<div class="player"><button type="button" data-play="{play}" data-pause="{pause}">{play}</button><input type="range" max="{last}" value="{}" aria-label="{position}"><output></output></div>
<ul class="legend"><li><i class="tire-force"></i>{tires}</li><li><i class="weight-force"></i>{weight}</li></ul>
<script type="application/json">{data}</script></figure>"#,
            view("clip.rear"),
            view("clip.side"),
            self.opening_frame(),
        )
    }

    /// Those that the vehicle comes near, as one figure about the first instant's origin.
    fn solids(&self, ground: &Ground) -> Vec<Part> {
        let (origin, reach) = (DVec3::from(self.instants[0].still.origin), REACH * self.scene.vehicle.size);
        let is_near = |points: &[DVec3]| {
            let (low, high) =
                points.iter().fold((DVec3::MAX, DVec3::MIN), |(low, high), &it| (low.min(it), high.max(it)));
            let mut path = self.instants.iter().step_by(3).map(|instant| DVec3::from(instant.still.origin));
            path.any(|at| at.min(high).max(low).distance(at) < reach)
        };
        let near = ground.solids().filter(|(_, points)| is_near(points)).take(MOST_SOLIDS);
        near.map(|(solid, points)| sketch::solid(solid, &Vec::from_iter(points.iter().map(|&it| it - origin))))
            .collect()
    }

    /// What shows at first, and in print: the last instant up to the key at which the forces still tell the story.
    fn opening_frame(&self) -> usize {
        let is_telling = |instant: &Rc<Instant>| {
            let still = &instant.still;
            still.wheels.iter().filter(|wheel| wheel.touching).count() >= 2
                && up(&still.bodies[0]).dot(-vector(still.down)) > 0.8
        };
        self.instants[..=self.key].iter().rposition(is_telling).unwrap_or(self.key)
    }

    fn frame(
        &self,
        instant: &Instant,
        view: DQuat,
        (props, users): (&[u32], &[UserMotion]),
        ground: &Ground,
        words: &Words,
    ) -> Frame {
        let (still, origin) = (&instant.still, DVec3::from(instant.still.origin));
        let pose = |pose: &Pose, offset: DVec3| {
            let [x, y, z] = rounded(view * (offset + vector(pose.position)));
            let [i, j, k, w] = (view * rotation(pose)).to_array().map(|part| ((part * 1e4).round() / 1e4) as f32);
            [x, y, z, i, j, k, w]
        };
        let bodies = (0..).zip(&still.bodies);
        let own = bodies.map(|(index, body)| (!still.empty_bodies.contains(&index)).then(|| pose(body, DVec3::ZERO)));
        let others = instant.props.iter().filter(|prop| !prop.bodies.is_empty()).map(|prop| {
            let poses = prop.bodies.iter().map(|body| Some(pose(body, DVec3::from(prop.origin) - origin)));
            (1 + props.partition_point(|&index| index < prop.index), poses.collect())
        });

        let fixed = Pose { position: [0.0; 3], rotation: Quat::IDENTITY.into() };
        let solids = (1 + props.len(), vec![Some(pose(&fixed, DVec3::from(self.instants[0].still.origin) - origin))]);

        let users = instant.users.iter().filter_map(|(user, place)| {
            Some((
                2 + props.len() + users.iter().position(|it| it.id == user.id)?,
                vec![Some(pose(place, DVec3::ZERO))],
            ))
        });

        let reach = 1.6 * REACH * self.scene.vehicle.size;
        let line = |axis: DVec3| {
            let along = (view.inverse() * axis).with_z(0.0).normalize_or(axis) * reach / 10.0;
            let points = (-10..=10).map(|step| (origin + along * f64::from(step)).truncate());
            points.filter_map(|at| Some(rounded(view * (at.extend(ground.height(at)?) - origin)))).collect()
        };
        let under = ground.spot(origin.truncate()).filter(|spot| spot.water_depth > 0.0);
        let (time, speed) = (instant.at - self.instants[self.key].at, instant.speed());
        let [kmh, mph] = [KMH, MPH].map(|unit| (speed * unit).round());
        Frame {
            caption: words.say("clip.caption", &[("seconds", &format!("{time:+.2}")), ("kmh", &kmh), ("mph", &mph)]),
            figures: [(0, own.collect())].into_iter().chain(others).chain([solids]).chain(users).collect(),
            arrows: Vec::new(),
            ground: [line(DVec3::Y), line(DVec3::X)],
            water: under.map(|spot| (spot.height + spot.water_depth - origin.z) as f32),
        }
    }

    fn arrows(&self, still: &Still, view: DQuat, forces: &mut Vec<DVec3>) -> Vec<[[f32; 3]; 2]> {
        let vehicle = &self.scene.vehicle;
        let all =
            || still.wheels.iter().map(|wheel| (wheel.point, wheel.force)).chain([(still.center_of_mass, still.force)]);
        if forces.is_empty() {
            forces.extend(all().map(|(_, force)| vector(force)));
        }
        let arrows = all().zip(forces).map(|((start, force), shown)| {
            *shown = shown.lerp(vector(force), RESPONSE);
            let length = (*shown / vehicle.weight.max(1.0)).clamp_length_max(1.5) * 0.55 * vehicle.size;
            [vector(start), length].map(|it| rounded(view * it))
        });
        arrows.collect()
    }
}

/// View from world. It turns with the vehicle while that is upright, and holds still to watch it tumble.
fn view(still: &Still, ahead: &mut DVec3) -> DQuat {
    let (body, above) = (&still.bodies[0], -vector(still.down).normalize_or(DVec3::NEG_Z));
    if up(body).dot(above) > 0.75 || *ahead == DVec3::ZERO {
        *ahead = ahead.lerp(rotation(body) * DVec3::X, 0.5);
    }
    *ahead = ahead.reject_from(above).normalize_or(above.any_orthonormal_vector());
    DQuat::from_mat3(&DMat3::from_cols(*ahead, above.cross(*ahead), above)).inverse()
}

pub fn vector(parts: [f32; 3]) -> DVec3 {
    Vec3::from(parts).as_dvec3()
}

pub fn rotation(pose: &Pose) -> DQuat {
    Quat::from_array(pose.rotation).as_dquat().normalize()
}

fn up(pose: &Pose) -> DVec3 {
    rotation(pose) * DVec3::Z
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
