//! Lamps, signals and signs. In a post's own frame, x is the way that its readers travel and y is to their left.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, FRAC_PI_8, SQRT_2};

use glam::{DQuat, DVec3, Vec3, Vec3Swizzles};
use skidpad_road::{Aspect, Timing};
use skidpad_vehicle::Pose;
use skidpad_world::{Lettering, Streets};

use crate::scene::builder::{Builder, ring};
use crate::scene::coat::{Board, Class, Coat, Lamp, Pattern, Sign, of_bytes, rgb};

const IRON: Vec3 = rgb(0x3f4a50);
const ZINC: Vec3 = rgb(0xa4abb0);
const RED: Vec3 = rgb(0xd8322a);
const GOLD: Vec3 = rgb(0xf6c431);
/// Between a signal's lenses, m.
const PITCH: f64 = 0.34;

struct Post<'a> {
    out: &'a mut Builder,
    pose: Pose,
}

impl<'a> Post<'a> {
    fn new(out: &'a mut Builder, position: [f64; 3], heading: f64) -> Self {
        Self { out, pose: Pose { position: position.into(), rotation: DQuat::from_rotation_z(heading) } }
    }
}

pub fn posts(out: &mut Builder, streets: &Streets) {
    for look in &streets.posts {
        let (mut post, text) = (Post::new(out, look.position, look.heading), look.text.clone().unwrap_or_default());
        let [cycle, start, amber, red] = look.timing;
        let timing = Timing { cycle, start, green: amber - start, amber: red - amber };
        match look.kind {
            "lamp" => post.lamp(),
            "signal" => post.signal(timing, look.reach, false),
            "walk" => post.signal(timing, 0.0, true),
            "limit" => post.sign(Sign::Limit(text), RED, (20, 0.0), [0.45; 2]),
            "stop" => post.sign(Sign::Stop, RED, (8, FRAC_PI_8), [0.48; 2]),
            "yield" => post.sign(Sign::Yield, RED, (3, -FRAC_PI_2), [0.56; 2]),
            "no_entry" => post.sign(Sign::NoEntry, RED, (20, 0.0), [0.4; 2]),
            "crossing" => post.sign(Sign::Crossing, rgb(0x1f5fb0), (4, FRAC_PI_4), [0.34; 2]),
            "bend_left" => post.sign(Sign::Bend(-1.0), GOLD, (4, 0.0), [0.62; 2]),
            "bend_right" => post.sign(Sign::Bend(1.0), GOLD, (4, 0.0), [0.62; 2]),
            _ => {
                let widest = text.lines().map(|line| line.chars().count()).max().unwrap_or(0).min(24);
                let half = [0.3 + 0.13 * widest as f64, 0.2 + 0.22 * text.lines().count().min(4) as f64];
                post.sign(Sign::Text(text, rgb(0xf4f2ec)), rgb(0x1d7a55), (4, FRAC_PI_4), half);
            }
        }
    }
}

/// The face of one of the world's own signs, whose board is among its solids.
pub fn lettering(out: &mut Builder, look: &Lettering) {
    if let Some(board) = look.board {
        let sign = Sign::Text(look.text.clone(), of_bytes(look.color));
        let mut post = Post::new(out, look.position, look.heading);
        post.board(DVec3::X * -5e-4, sign, of_bytes(board), (4, FRAC_PI_4), look.size.map(|side| 0.5 * side));
    }
}

impl Post<'_> {
    /// The pole that vehicles hit, and thinner arms through these points.
    fn pole(&mut self, radius: f64, height: f64, color: Vec3, arms: &[[f64; 3]]) {
        let coat = self.out.coat(Coat::new(Class::Pole, color).glossy(0.2));
        self.out.capsule([-0.3, height].map(|z| self.pose.point(DVec3::Z * z)), radius, coat);
        for pair in arms.windows(2) {
            self.out.capsule([0, 1].map(|end| self.pose.point(pair[end].into())), 0.7 * radius, coat);
        }
    }

    fn cuboid(&mut self, center: [f64; 3], half: [f64; 3], coat: Coat) {
        let coat = self.out.coat(coat);
        self.out.cuboid(self.pose.point(center.into()), self.pose.rotation, half.into(), coat);
    }

    fn lamp(&mut self) {
        self.pole(0.1, 8.0, IRON, &[[0.0, 0.0, 7.8], [0.6, 0.0, 8.1], [1.5, 0.0, 8.16]]);
        self.cuboid([1.8, 0.0, 8.13], [0.45, 0.17, 0.07], Coat::new(Class::Pole, IRON));
        let glass = Coat::new(Class::Pole, rgb(0xffdfa8)).with(Pattern::Lamp(Lamp::Street));
        self.cuboid([1.85, 0.0, 8.01], [0.35, 0.14, 0.05], glass);
    }

    fn signal(&mut self, timing: Timing, reach: f64, is_for_walkers: bool) {
        use Aspect::{Amber, Green, Red};
        let (has_arm, side) = ((1.5..11.0).contains(&reach.abs()), reach.signum());
        let arm = [[0.0, 0.0, 3.4], [0.0, 0.0, 5.1], [0.0, 0.3 * side, 5.7], [0.0, side, 6.0], [0.0, reach, 6.1]];
        self.pole(0.08, 3.4, IRON, if has_arm { &arm } else { &[] });
        // From the top down. Walkers may not start while others finish crossing.
        let lenses: &[_] = match is_for_walkers {
            true => &[(0xff3b2a, [Red, Amber]), (0x2cf5a0, [Green; 2])],
            false => &[(0xff3b2a, [Red; 2]), (0xffb020, [Amber; 2]), (0x2cf5a0, [Green; 2])],
        };
        let (half, black) = (0.5 * PITCH * lenses.len() as f64, Coat::new(Class::Signal, rgb(0x23272b)));
        for (y, z) in [(0.0, if is_for_walkers { 2.3 } else { 3.1 })].into_iter().chain(has_arm.then_some((reach, 5.9)))
        {
            self.cuboid(
                [-0.18, y, z],
                [0.12, 0.19, half],
                Coat::new(Class::Signal, if is_for_walkers { IRON } else { GOLD }),
            );
            self.cuboid([-0.305, y, z], [0.005, 0.17, half - 0.02], black.clone());
            if !is_for_walkers {
                self.cuboid([-0.145, y, z], [0.015, 0.3, half + 0.11], black.clone());
            }
            for (index, &(color, aspects)) in lenses.iter().enumerate() {
                let lamp = Pattern::Lamp(Lamp::Signal(Box::new((timing, aspects))));
                let coat = self.out.coat(Coat::new(Class::Signal, rgb(color)).with(lamp));
                let center = self.pose.point(DVec3::new(-0.32, y, z + half - PITCH * (index as f64 + 0.5)));
                let radius = if is_for_walkers { 0.1 } else { 0.135 };
                self.out.face(&ring(center, [self.pose.rotation * DVec3::Y * radius, DVec3::Z * radius], 10), coat);
            }
        }
    }

    fn sign(&mut self, sign: Sign, color: Vec3, shape: (u32, f64), half: [f64; 2]) {
        let middle = if matches!(sign, Sign::Text(..)) { 2.3 + half[1] } else { 2.6 };
        self.pole(0.05, 2.6, ZINC, &[]);
        let front = self.board(DVec3::new(-0.08, 0.0, middle), sign, color, shape, half);
        let (back, zinc) = (self.pose.rotation * DVec3::X * 0.02, self.out.coat(Coat::new(Class::Sign, ZINC)));
        self.out.face(&Vec::from_iter(front.into_iter().map(|corner| corner + back)), zinc);
    }

    /// A regular polygon with so many sides and its first corner at an angle, stretched to `half`. Gives its corners.
    fn board(
        &mut self,
        center: DVec3,
        sign: Sign,
        color: Vec3,
        (sides, turn): (u32, f64),
        half: [f64; 2],
    ) -> Vec<DVec3> {
        let (center, right) = (self.pose.point(center), self.pose.rotation * DVec3::NEG_Y);
        let board = Board { center, right: right.xy(), half: half.map(|it| it as f32), sign };
        let coat = self.out.coat(Coat::new(Class::Sign, color).with(Pattern::Board(Box::new(board))));
        let ((sin, cos), swell) = (libm::sincos(turn), if turn == FRAC_PI_4 { SQRT_2 } else { 1.0 });
        let (u, v) = (right * half[0] * swell, DVec3::Z * half[1] * swell);
        let corners = ring(center, [u * cos + v * sin, v * cos - u * sin], sides);
        self.out.face(&corners, coat);
        corners
    }
}
