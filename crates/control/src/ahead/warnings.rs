//! Speed alert, curve warning and frontal collision warning. Each asks how hard the driver would have to brake after a
//! second's reaction, and speaks up while ordinary firm braking will still do.

use super::braking::Reaction;
use super::connected::{Tip, tips};
use super::{GRAVITY, Now};
use serde::Serialize;
use ts_rs::TS;

/// s.
const REACTION: f64 = 1.0;
/// On a dry road, m/s²: the braking at which a caution and an alarm come.
pub const THRESHOLDS: [f64; 2] = [3.0, 4.5];
/// A level ends below this share of its threshold, and lasts this long at least, s.
const RELEASE: f64 = 0.7;
const SHORTEST: f64 = 0.6;
/// Whoever brakes within this of what is needed has seen it, m/s².
const HEEDING: f64 = 0.5;
/// Up to this, m/s², speeding up is ordinary driving, which ends in time. Only what exceeds it is taken to go on.
const ORDINARY: f64 = 1.5;
/// The half axes of the safe maneuver's ellipse, along and across, on a dry road, m/s².
const SAFE: f64 = 4.0;
/// Braking has to be over this long before a bend, s: that is how long a motorcycle takes to lean into it.
const TURN_IN: f64 = 1.0;
/// The advice is for this share of that maneuver's turning, since a driver's line is tighter in places than the lane's.
const ADVISED: f64 = 0.75;
/// A caution comes this far over the limit, m/s; an alarm, this share farther.
const TOLERANCE: f64 = 5.0 / 3.6;
const FAR_OVER: f64 = 0.2;
/// Is kept to the lead, m.
const MARGIN: f64 = 1.0;
/// Below this no warning starts, m/s.
const SLOWEST: f64 = 2.5;
/// A speed alert's caution is only seen and felt in the throttle once it has lasted this long, s.
const NAGGING: f64 = 2.0;

/// In rising order of importance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Danger {
    Speed,
    Curve,
    /// These two are heard of by V2V.
    BrakeLight,
    Junction,
    Collision,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Urgency {
    Caution = 1,
    Alarm,
}

/// Each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, TS)]
pub struct Haptics {
    /// How much stiffer the throttle is.
    pub throttle: f64,
    /// How hard the handle presses on the hand.
    pub handle: f64,
    /// How hard the glove vibrates.
    pub glove: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Warning {
    pub danger: Danger,
    pub urgency: Urgency,
    /// The speed to slow to, m/s, and how far ahead, m.
    pub speed: f64,
    pub distance: f64,
    /// Of a bend, or of where a crossing vehicle comes from.
    pub is_left: bool,
    /// s.
    age: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Warnings {
    /// These two are in the order of [`Danger`].
    active: [Option<Warning>; 5],
    counts: [u32; 5],
    pub tips: [Option<Tip>; 2],
    pub haptics: Haptics,
}

/// What a danger asks of the driver.
#[derive(Clone, Copy, Debug, Default)]
pub struct Need {
    /// The braking, in m/s² of a dry and straight road.
    pub braking: f64,
    /// As in [`Warning`].
    pub speed: f64,
    pub distance: f64,
    pub is_left: bool,
}

impl Danger {
    pub const ALL: [Self; 5] = [Self::Speed, Self::Curve, Self::BrakeLight, Self::Junction, Self::Collision];

    /// Which of three sounds and beats it has. Those by V2V have the collision's.
    pub fn tone(self) -> usize {
        (self as usize).min(2)
    }
}

impl Warning {
    pub fn is_insistent(&self) -> bool {
        self.danger != Danger::Speed || self.urgency == Urgency::Alarm || self.age < NAGGING
    }

    /// The more important the danger, the quicker the beat.
    fn haptics(&self) -> Haptics {
        let strength = if self.urgency == Urgency::Alarm { 1.0 } else { 0.6 };
        let beat = (self.age / [1.0, 0.5, 0.2][self.danger.tone()] + 1e-6).fract();
        let felt = if self.is_insistent() { strength } else { 0.0 };
        Haptics { throttle: strength, handle: felt * (1.0 - 0.5 * beat), glove: if beat < 0.5 { felt } else { 0.0 } }
    }
}

impl Warnings {
    /// Silent, with the counts of `before`.
    pub fn after(before: &Self) -> Self {
        Self { counts: before.counts, ..Self::default() }
    }

    pub(super) fn update(&mut self, now: &Now) {
        let assists = now.around.vehicle.model().assists();
        let acceleration = now.acceleration - now.acceleration.clamp(0.0, ORDINARY);
        let reaction = Reaction { speed: now.speed.max(0.0), acceleration, time: REACTION };
        self.tips = tips(now, reaction, self.tips);
        let [braker, crosser] = self.tips.map(|tip| Some(tip.map(|tip| tip.need).unwrap_or_default()));
        let needs = [
            assists.speed_alert.then(|| for_limits(now, reaction)),
            assists.curve_warning.then(|| for_bends(now, reaction)),
            braker,
            crosser,
            assists.collision_warning.then(|| for_the_lead(now, reaction)),
        ];
        for (index, need) in needs.into_iter().enumerate() {
            let last = self.active[index];
            self.active[index] = need.and_then(|need| judge(Danger::ALL[index], need, last, now));
            self.counts[index] += u32::from(last.is_none() && self.active[index].is_some());
        }
        let (felt, senses) = (self.foremost().map(|it| it.haptics()).unwrap_or_default(), assists.warn);
        self.haptics = Haptics {
            throttle: felt.throttle * f64::from(senses.throttle),
            handle: felt.handle * f64::from(senses.handle),
            glove: felt.glove * f64::from(senses.glove),
        };
    }

    /// The one that the driver is given.
    pub fn foremost(&self) -> Option<Warning> {
        self.active.iter().flatten().last().copied()
    }

    pub fn urgency(&self, danger: Danger) -> Option<Urgency> {
        self.active[danger as usize].map(|warning| warning.urgency)
    }

    pub fn count(&self, danger: Danger) -> u32 {
        self.counts[danger as usize]
    }

    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        // Those by V2V count only while they are on.
        let own = [Danger::Speed, Danger::Curve, Danger::Collision].map(|danger| &self.active[danger as usize]);
        own.into_iter()
            .chain(self.active[2..4].iter().filter(|it| it.is_some()))
            .flat_map(|it| it.map_or([0.0; 2], |it| [f64::from(it.urgency as u8), it.age]))
    }
}

fn judge(danger: Danger, need: Need, last: Option<Warning>, now: &Now) -> Option<Warning> {
    let is_heeded = need.braking < HEEDING - now.acceleration / now.around.grip;
    let reaches = |&urgency: &Urgency| {
        let share = if last.is_some_and(|last| last.urgency >= urgency) { RELEASE } else { 1.0 };
        need.braking > share * THRESHOLDS[urgency as usize - 1]
    };
    let urgency = [Urgency::Alarm, Urgency::Caution].into_iter().find(reaches);
    let age = last.map_or(0.0, |last| last.age + now.dt);
    match urgency.filter(|_| !is_heeded && now.speed > SLOWEST) {
        Some(urgency) => {
            Some(Warning { danger, urgency, speed: need.speed, distance: need.distance, is_left: need.is_left, age })
        }
        None => last.filter(|_| age < SHORTEST).map(|last| Warning { age, ..last }),
    }
}

fn harder(a: Need, b: Need) -> Need {
    if b.braking > a.braking { b } else { a }
}

/// What a descent adds to the braking on the way to a point, m/s². A climb is not counted on.
fn downhill(now: &Now, index: usize) -> f64 {
    let (here, there) = (&now.path.points[0], &now.path.points[index]);
    GRAVITY * (here.position.z - there.position.z).max(0.0) / there.distance.max(10.0)
}

fn for_limits(now: &Now, reaction: Reaction) -> Need {
    let present = now.path.points[0].limit;
    // Being over the limit is no matter of braking, so it counts as the threshold that it has passed.
    let over = present.map(|limit| {
        let (excess, [caution, alarm]) = (now.speed - limit, THRESHOLDS);
        let far = ((excess - TOLERANCE) / (FAR_OVER * limit)).max(0.0);
        let braking = caution * (excess / TOLERANCE).min(1.0) + (alarm - caution) * far;
        Need { braking, speed: limit, ..Need::default() }
    });
    let coming = now.path.points.iter().enumerate().filter_map(|(index, point)| {
        let limit = now.path.limit(index).filter(|&limit| present.is_none_or(|present| limit < present))?;
        let braking = reaction.to_reach(limit + TOLERANCE, point.distance);
        let braking = if braking > 0.0 { (braking + downhill(now, index)) / now.around.grip } else { 0.0 };
        Some(Need { braking, speed: limit, distance: point.distance, is_left: false })
    });
    over.into_iter().chain(coming).fold(Need::default(), harder)
}

/// Plans the fastest safe maneuver backward from the end of the path, and finds the braking that joins it.
fn for_bends(now: &Now, reaction: Reaction) -> Need {
    let (points, safe) = (&now.path.points, SAFE * now.around.grip);
    let (mut planned, mut slowest) = (f64::INFINITY, f64::INFINITY);
    let (mut bend, mut worst) = (Need::default(), Need::default());
    for (index, point) in points.iter().enumerate().rev() {
        let (speed, run) =
            (point.bend_speed(safe), points.get(index + 1).map_or(0.0, |it| it.distance - point.distance));
        // The advice is for the slowest part of the bend, though a part before that may be the first to need braking.
        slowest = if speed > 2.0 * slowest { speed } else { slowest.min(speed) };
        if speed <= planned {
            planned = speed;
            let speed = slowest * ADVISED.sqrt();
            bend = Need { braking: 0.0, speed, distance: point.distance, is_left: point.curvature > 0.0 };
        } else {
            // The turn leaves the brakes what the ellipse (aₓ/a)² + (a_y/a)² = 1 allows.
            let used = planned * planned / (speed * speed);
            planned = (planned * planned + 2.0 * run * safe * (1.0 - used * used).sqrt()).sqrt().min(speed);
        }
        let braking = reaction.to_reach(planned, (point.distance - TURN_IN * bend.speed).max(0.0));
        if braking > 0.0 {
            worst = harder(worst, Need { braking: (braking + downhill(now, index)) / now.around.grip, ..bend });
        }
    }
    worst
}

fn for_the_lead(now: &Now, reaction: Reaction) -> Need {
    let Some(lead) = now.lead.filter(|lead| !lead.is_dodged) else { return Need::default() };
    // A turn, and most of all a lean, leaves less of the grip for braking.
    let used = now.turning / (0.8 * GRAVITY * now.around.grip);
    let left = now.around.grip * (1.0 - used * used).max(0.25).sqrt();
    let braking = reaction.to_stay_behind(&lead, MARGIN) / left;
    Need { braking, speed: lead.speed.max(0.0), distance: lead.gap.max(0.0), is_left: false }
}
