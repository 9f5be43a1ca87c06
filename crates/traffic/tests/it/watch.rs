//! Runs traffic and judges it only by what it shows of its members.

use glam::{DVec2, Vec3Swizzles};
use skidpad_road::{Network, User, UserId, UserKind};
use skidpad_traffic::{Conditions, Member, STEP, Traffic, TrafficSpec};
use std::sync::Arc;

pub struct Watch {
    pub traffic: Traffic,
    pub time: f64,
    pub conditions: Conditions,
    pub outsiders: Vec<User>,
    /// As of the last step.
    pub members: Vec<Option<Member>>,
    /// How long each has stood, s.
    standing: Vec<f64>,
    pub record: Record,
}

#[derive(Debug, Default)]
pub struct Record {
    /// Each pair's first, with the time.
    pub collisions: Vec<(f64, User, User)>,
    /// How often someone left the roads.
    pub departures: usize,
    /// The extremes among vehicles, each with who it was and when: s, m/s², and m beyond what its speed explains.
    pub longest_stand: (f64, usize, f64),
    pub hardest_braking: (f64, usize, f64),
    pub farthest_jump: (f64, usize, f64),
    /// Of a pedestrian, s.
    pub longest_wait: (f64, usize, f64),
    /// Of all motor vehicles together, m and s.
    pub distance: f64,
    pub hours: f64,
}

pub fn spec(vehicles: u32, bicyclists: u32, pedestrians: u32) -> TrafficSpec {
    TrafficSpec { vehicles, bicyclists, pedestrians, ..TrafficSpec::default() }
}

impl Watch {
    pub fn new(network: &Arc<Network>, spec: &TrafficSpec, seed: u64, outsiders: &[User]) -> Self {
        let traffic = Traffic::new(network.clone(), spec, seed, outsiders);
        let members = Vec::from_iter((0..traffic.len()).map(|index| traffic.member(index)));
        let (standing, outsiders) = (vec![0.0; members.len()], outsiders.to_vec());
        Self {
            traffic,
            time: 0.0,
            conditions: Conditions::default(),
            outsiders,
            members,
            standing,
            record: Record::default(),
        }
    }

    pub fn users(&self) -> impl Iterator<Item = User> {
        self.members.iter().flatten().map(|it| it.user)
    }

    /// Calls `each` after every step. Outsiders go straight on at their speed.
    pub fn run(&mut self, seconds: f64, mut each: impl FnMut(&mut Self)) -> &Record {
        for _ in 0..(seconds / STEP).round() as usize {
            self.step();
            each(self);
        }
        &self.record
    }

    fn step(&mut self) {
        self.traffic.step(self.time, &self.outsiders, self.conditions);
        self.time += STEP;
        for it in &mut self.outsiders {
            it.position += (it.direction * it.speed * STEP).extend(0.0);
        }
        let (record, time) = (&mut self.record, self.time);
        for (index, standing) in self.standing.iter_mut().enumerate() {
            let now = self.traffic.member(index);
            let Some(before) = std::mem::replace(&mut self.members[index], now) else { continue };
            let Some(now) = now.filter(|it| it.life == before.life).map(|it| it.user) else {
                (record.departures, *standing) = (record.departures + 1, 0.0);
                continue;
            };
            assert!(now.position.is_finite() && now.direction.is_normalized() && now.speed >= 0.0, "{now:?}");
            let moved = now.position.xy().distance(before.user.position.xy());
            *standing = if moved < 0.1 * STEP { *standing + STEP } else { 0.0 };
            let note = |most: &mut (f64, usize, f64), value: f64| {
                *most = if value > most.0 { (value, index, time) } else { *most }
            };
            note(&mut record.farthest_jump, moved - now.speed * STEP);
            if now.kind == UserKind::Pedestrian {
                note(&mut record.longest_wait, *standing);
            } else {
                note(&mut record.longest_stand, *standing);
                note(&mut record.hardest_braking, (before.user.speed - now.speed) / STEP);
            }
            if now.kind < UserKind::Bicyclist {
                (record.distance, record.hours) = (record.distance + moved, record.hours + STEP / 3600.0);
            }
        }
        self.find_collisions();
    }

    fn find_collisions(&mut self) {
        // On a bank, an outline is narrower when seen from above.
        let from_above =
            |it: &Member| User { size: it.user.size.with_y(it.user.size.y * libm::cos(it.roll)), ..it.user };
        let all = Vec::from_iter(self.members.iter().flatten().map(from_above).chain(self.outsiders.iter().copied()));
        let radius = |it: &User| 0.5 * it.size.xy().length();
        let mut order =
            Vec::from_iter(all.iter().map(|it| (it.position.x - radius(it), it.position.x + radius(it), it)));
        order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        for (place, &(_, east, a)) in order.iter().enumerate() {
            for &(_, _, b) in order[place + 1..].iter().take_while(|it| it.0 < east) {
                let apart = a.position - b.position;
                let is_near = apart.z.abs() < 2.0 && apart.y.abs() < radius(a) + radius(b);
                let is_known =
                    |it: &(f64, User, User)| [(it.1.id, it.2.id), (it.2.id, it.1.id)].contains(&(a.id, b.id));
                if is_near && touch(a, b) && !self.record.collisions.iter().any(is_known) {
                    self.record.collisions.push((self.time, *a, *b));
                }
            }
        }
    }
}

impl Record {
    /// km/h.
    pub fn mean_speed(&self) -> f64 {
        self.distance / 1000.0 / self.hours
    }

    /// No collision, no braking that a dry road does not give, and no jump.
    #[track_caller]
    pub fn assert_safe(&self, what: &str) {
        assert!(
            self.collisions.is_empty(),
            "{what}: {} collisions, first {:?}",
            self.collisions.len(),
            self.collisions[0]
        );
        assert!(self.hardest_braking.0 < 8.01 && self.farthest_jump.0 < 0.3, "{what}: {self:?}");
    }
}

fn corners(user: &User) -> [DVec2; 4] {
    let corner = |[x, y]: [f64; 2]| user.position.xy() + user.direction.rotate(0.5 * user.size.xy() * DVec2::new(x, y));
    [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]].map(corner)
}

/// By crossing edges and contained corners, which is not how traffic itself tests outlines.
pub fn touch(a: &User, b: &User) -> bool {
    let [a, b] = [a, b].map(corners);
    let edges = |it: [DVec2; 4]| (0..4).map(move |index| [it[index], it[(index + 1) % 4]]);
    let is_left = |[from, to]: [DVec2; 2], p: DVec2| (to - from).perp_dot(p - from) > 0.0;
    let straddles = |edge, [p, q]: [DVec2; 2]| is_left(edge, p) != is_left(edge, q);
    edges(a).all(|edge| is_left(edge, b[0]))
        || edges(b).all(|edge| is_left(edge, a[0]))
        || edges(a).any(|one| edges(b).any(|other| straddles(one, other) && straddles(other, one)))
}

/// An agent of a car's size, or a person's.
pub fn outsider(kind: UserKind, at: [f64; 2], direction: DVec2, speed: f64) -> User {
    let size = if kind == UserKind::Pedestrian { [0.35, 0.5, 1.75] } else { [4.6, 1.85, 1.45] }.into();
    let position = DVec2::from(at).extend(0.0);
    User { id: UserId::Agent(0), kind, position, direction, speed, acceleration: 0.0, size, signal: None }
}

#[test]
fn the_watch_sees_outlines_that_overlap_and_only_those() {
    let car = |x, y, direction| outsider(UserKind::Car, [x, y], direction, 0.0);
    let own = car(0.0, 0.0, DVec2::X);
    assert!(touch(&own, &car(4.5, 1.8, DVec2::X)) && !touch(&own, &car(4.7, 0.0, DVec2::X)));
    assert!(touch(&own, &car(0.0, 0.0, DVec2::Y)) && !touch(&own, &car(0.0, 3.3, DVec2::Y)));
    assert!(touch(&own, &outsider(UserKind::Pedestrian, [1.0, 0.0], DVec2::Y, 0.0)));

    let mut watch = Watch::new(
        &Arc::default(),
        &spec(0, 0, 0),
        1,
        &[own, User { id: UserId::Prop(0), ..car(20.0, 0.0, -DVec2::X) }],
    );
    watch.outsiders[1].speed = 10.0;
    assert!((watch.run(3.0, |_| {}).collisions[0].0 - 1.55).abs() < 1e-9);
}
