//! What a rig's controls should feel like at this instant.

use crate::Drive;
use crate::pilot::{Source, Steering, steering};
use skidpad_devices::{Feel, Rest};

/// What brings a device that only asks for a turn back to its middle: this much at its lock, N·m.
const CENTERING: f64 = 2.0;

impl Drive {
    /// Cheap enough for every tick.
    pub fn feel(&self) -> Feel {
        let (ride, run) = (&self.ride, &self.ride.run);
        let (vehicle, ahead) = (run.vehicle(), &run.sim.roadway(run.stage.ridden).ahead);
        let reasons = [
            (ride.fault.is_some(), Rest::Fault),
            (ride.is_paused || ride.is_asking, Rest::Paused),
            (run.state.mishap.is_some() || vehicle.thrown() != 0, Rest::Crash),
            (ride.rewinder.is_active(), Rest::Rewind),
        ];
        let (torque, haptics) = (-vehicle.coming_steer_torque(), ahead.haptics());
        let device = ride.wishes.levers.filter(|levers| levers.torque.is_none()).and_then(|levers| {
            let (angle, (way, gearing)) = (f64::from(levers.angle?), steering(&levers, &run.stage.model));
            // Where someone or something else steers, the model's torque has nothing to do with this wheel's angle.
            let own = gearing.angle(angle);
            let is_coupled = matches!(run.state.pilot.source, Source::Person)
                && match (way, run.state.controls.steering_wheel_angle) {
                    (Steering::Imposed, imposed) => imposed == Some(own),
                    (Steering::Held, None) => run.state.controls.steer == own / gearing.lock,
                    _ => false,
                };
            let centering = -CENTERING * (angle / gearing.travel).clamp(-1.0, 1.0);
            Some([if is_coupled { torque * gearing.leverage() } else { centering }, gearing.travel])
        });
        Feel {
            rest: reasons.into_iter().find_map(|(is_so, rest)| is_so.then_some(rest)),
            jumps: ride.jumps.wrapping_add(ride.revision),
            torque,
            angle: vehicle.steering_wheel_angle(),
            device,
            pedal_forces: ahead.pedal_forces(),
            haptics: [haptics.throttle, haptics.handle, haptics.glove],
        }
    }
}
