//! A virtual driver who rides a person's own path again, as they rode it but under a speed cap.

use crate::{Driver, Handling, Style, Task};
use glam::DVec3;
use skidpad_vehicle::{Controls, Motion, Vehicle};
use skidpad_world::Route;
use std::sync::Arc;

/// It is clear once it has gone this far past where the person's path ended, m, and for this long, s.
const CLEAR: f64 = 4.0;
const CLEAR_TIME: f64 = 1.3;

/// A person's ride up to a crash.
#[derive(Clone, Debug)]
pub struct Path {
    route: Arc<Route>,
    /// Their controls, by how far along the route they had come, m.
    controls: Vec<(f64, Controls)>,
    /// Where the trouble began, m along the route.
    pub trouble_at: f64,
    /// If they were trying to stop: where they began to, and how hard they braked.
    braking: Option<(f64, Controls)>,
}

impl Path {
    /// From what was `ridden`, with trouble beginning at one index of it and braking at another, and points `beyond` it.
    pub fn new(ridden: &[(DVec3, Controls)], trouble: usize, braking: Option<usize>, beyond: &[DVec3]) -> Option<Self> {
        let corners: Vec<DVec3> = ridden.iter().map(|&(point, _)| point).chain(beyond.iter().copied()).collect();
        let (mut along, mut last) = (0.0, *corners.first()?);
        let measure = |&(point, controls): &(DVec3, Controls)| {
            along += (point - std::mem::replace(&mut last, point)).truncate().length();
            (along, controls)
        };
        let controls: Vec<(f64, Controls)> = ridden.iter().map(measure).collect();
        let braking = braking.map(|first| {
            let hardest =
                |lever: fn(&Controls) -> f64| controls[first..].iter().map(|it| lever(&it.1)).fold(0.0, f64::max);
            let (brake_front, brake_rear) = (hardest(|it| it.brake_front), hardest(|it| it.brake_rear));
            (controls[first].0, Controls { brake_front, brake_rear, ..Controls::default() })
        });
        let route = Arc::new(Route::through(&corners, |point| point)?);
        Some(Self { route, trouble_at: controls.get(trouble)?.0, controls, braking })
    }
}

#[derive(Clone, Debug)]
pub struct Retrace {
    path: Arc<Path>,
    driver: Driver,
    /// How far along the path it must come, m.
    finish: f64,
}

impl Retrace {
    /// `cap` is in m/s.
    pub fn new(path: Arc<Path>, cap: f64) -> Self {
        // It must not slow for the end of its route, which is not where the person meant to stop.
        let style = Style { speed: cap, cornering: 1e3, braking: 1e3, stops: false, ..Style::RECKLESS };
        let task = Task { route: path.route.clone(), style, is_reverse: false, controls: Default::default() };
        let mut driver = Driver::new(Arc::new(task), 0);
        driver.take_over(path.controls[0].1);
        let finish = path.controls[path.controls.len() - 1].0 + (CLEAR_TIME * cap).max(CLEAR);
        Self { finish: finish.min(path.route.length() - 1.0), path, driver }
    }

    pub fn update(&mut self, vehicle: &Vehicle, motion: &Motion, handling: &Handling, seconds: f64) -> Controls {
        /// On the way down to the cap it brakes no harder than this.
        const GENTLE: f64 = 0.3;
        let own = self.driver.update(vehicle, motion, handling, None, &[], seconds);
        let (along, controls) = (self.driver.along(), &self.path.controls);
        let theirs = controls[controls.partition_point(|it| it.0 < along).min(controls.len() - 1)].1;
        let pedals = match self.path.braking {
            Some((from, braking)) if along >= from => braking,
            _ => Controls {
                brake_front: own.brake_front.min(GENTLE),
                brake_rear: own.brake_rear.min(0.6 * GENTLE),
                ..own
            },
        };
        let Controls { lean, lean_forward, four_wheel_drive, .. } = theirs;
        Controls { steer: own.steer, aim: own.aim, lean, lean_forward, four_wheel_drive, ..pedals }
    }

    pub fn has_reached_the_trouble(&self) -> bool {
        self.driver.along() >= self.path.trouble_at
    }

    /// Whether it has done what the person was trying to: stopped, or else got clear.
    pub fn is_through(&self, motion: &Motion) -> bool {
        match self.path.braking {
            Some((from, _)) => self.driver.along() >= from && motion.velocity.length() < 0.2,
            None => self.driver.along() >= self.finish,
        }
    }
}
