//! How hard someone has to brake. Decelerations are positive, m/s².

use super::Lead;

/// Beyond any brake, m/s².
const HOPELESS: f64 = 20.0;
/// A speed that is too high already has to be shed within this time, s.
const SHEDDING: f64 = 0.5;

/// A vehicle that goes on as it is for a time, and then brakes evenly.
#[derive(Clone, Copy)]
pub struct Reaction {
    /// m/s, m/s² and s.
    pub speed: f64,
    pub acceleration: f64,
    pub time: f64,
}

impl Reaction {
    /// The speed and the distance when the time is up. Braking ends at rest.
    fn end(self) -> (f64, f64) {
        let time = if self.acceleration < 0.0 { self.time.min(self.speed / -self.acceleration) } else { self.time };
        let speed = self.speed + self.acceleration * time;
        (speed, 0.5 * (self.speed + speed) * time)
    }

    /// To be down to `target` (m/s) within `distance` (m). It is negative if there is no need.
    pub fn to_reach(self, target: f64, distance: f64) -> f64 {
        let (speed, gone) = Self { time: self.time.min(distance / self.speed.max(0.1)), ..self }.end();
        (speed * speed - target * target) / (2.0 * (distance - gone).max(SHEDDING * speed).max(0.1))
    }

    /// To stay `margin` (m) behind a lead that goes on braking as it does.
    pub fn to_stay_behind(self, lead: &Lead, margin: f64) -> f64 {
        let (speed, gone) = self.end();
        let braking = (-lead.acceleration).max(0.0);
        let (lead_speed, lead_gone) = Self { speed: lead.speed.max(0.0), acceleration: -braking, ..self }.end();
        let oncoming = lead.speed.min(0.0) * self.time;
        let (room, closing) = (lead.gap + lead_gone + oncoming - gone - margin, speed - lead_speed);
        // The speeds match after 2·room/closing seconds, unless the lead has stopped by then.
        let needed = if closing > 0.0 && 2.0 * room * braking <= closing * lead_speed {
            braking + closing * closing / (2.0 * room.max(0.05))
        } else if braking > 0.0 {
            speed * speed / (2.0 * room + lead_speed * lead_speed / braking).max(0.1)
        } else {
            0.0
        };
        needed.min(HOPELESS)
    }
}
