//! What others see of traffic, and what it is told of the weather.

use skidpad_road::User;

/// One vehicle, bicyclist or pedestrian.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Member {
    pub user: User,
    /// A random number of its own, from which to choose its model and colors.
    pub look: u32,
    /// What its brakes do, m/s², never negative. About 1 while they hold it at rest.
    pub braking: f64,
    /// How far it has come, m: what turns its wheels and moves its legs.
    pub travel: f64,
    /// Of the ground under it, rad: positive with the nose up, and with the left side up.
    pub pitch: f64,
    pub roll: f64,
    /// Of its path, 1/m, positive to the left.
    pub curvature: f64,
    /// Changes whenever it enters the roads anew, so that nobody draws it on the way there.
    pub life: u32,
}

impl From<User> for Member {
    fn from(user: User) -> Self {
        Self { user, look: 0, braking: 0.0, travel: 0.0, pitch: 0.0, roll: 0.0, curvature: 0.0, life: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conditions {
    /// As a share of a dry road's.
    pub grip: f64,
    /// m.
    pub visibility: f64,
}

impl Default for Conditions {
    fn default() -> Self {
        Self { grip: 1.0, visibility: f64::INFINITY }
    }
}
