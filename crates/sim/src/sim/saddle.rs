//! The virtual rider of a vehicle with one track, between whoever sets its controls and the vehicle.

use super::{AgentId, Sim};
use glam::DVec3;
use skidpad_control::{Practice, Rider};
use skidpad_spec::{Error, Result};
use skidpad_vehicle::{Aim, Controls, Model, Outside, Placement, Turn, Vehicle};
use skidpad_world::World;
use std::sync::Arc;

/// How long a rider takes to settle into the turn at the start, s, and how near its lean that must end, rad.
const TURN_IN_TIME: f64 = 8.0;
const SETTLED: f64 = 0.03;

#[derive(Clone, Debug)]
pub struct Saddle {
    pub practice: Arc<Practice>,
    pub rider: Rider,
}

impl Saddle {
    pub fn of(model: &Model, gravity: DVec3) -> Option<Box<Self>> {
        let practice = Arc::new(Practice::of(model, gravity.length())?);
        Some(Box::new(Self { practice, rider: Rider::default() }))
    }
}

impl Sim {
    /// The rider of a vehicle with one track.
    pub fn rider(&self, id: AgentId) -> Option<&Rider> {
        self.agents[id.0].saddle.as_ref().map(|saddle| &saddle.rider)
    }

    /// Puts a rider on a vehicle that has just settled, if it has one track, and rides it into the start's turn.
    pub(super) fn mount(&self, vehicle: &mut Vehicle, placement: Placement) -> Result<Option<Box<Saddle>>> {
        let (model, Turn { lean, yaw_rate, .. }) = (Arc::clone(vehicle.model()), placement.turn);
        let refuse = |message: String| Err(Error::new(message).at_key("start.lean"));
        let Some(mut saddle) = Saddle::of(&model, self.gravity) else {
            return if lean == 0.0 {
                Ok(None)
            } else {
                refuse("only a two-wheeler leans; try `--vehicle motorcycle`".into())
            };
        };
        if lean.abs() > std::f64::consts::FRAC_PI_2 {
            return refuse(format!("a bare angle is in radians; did you mean `{lean} deg`?"));
        }
        if lean == 0.0 && (yaw_rate == 0.0 || placement.speed <= 0.0) {
            return Ok(Some(saddle));
        }
        let aim = if lean == 0.0 { Aim::Curvature(yaw_rate / placement.speed) } else { Aim::Roll(lean) };
        let mut turn_in = |vehicle: &mut Vehicle, world: &World| {
            let (dt, Saddle { practice, rider }) = (1.0 / self.rate, &mut *saddle);
            *rider = Rider::default();
            rider.ask(Controls { aim: Some(aim), gear: 0, ..Controls::default() }, vehicle);
            let outside = Outside::bare(world, self.gravity);
            let ridden =
                vehicle.ride_on_the_spot(outside, placement, TURN_IN_TIME, &mut |it| rider.ride(practice, it, dt));
            rider.start_afresh();
            ridden.is_ok() && (vehicle.motion().roll - if lean == 0.0 { rider.aim() } else { lean }).abs() < SETTLED
        };
        if turn_in(vehicle, &self.world) {
            return Ok(Some(saddle));
        }
        // This ground cannot hold that turn, so the machine comes onto it from dry asphalt.
        let (asphalt, level) = (World::flat(0.0, "asphalt"), Placement { position: DVec3::ZERO, ..placement });
        if let Ok(mut other) = Vehicle::new(model, &asphalt, self.gravity, level, 1.0 / self.rate)
            && turn_in(&mut other, &asphalt)
        {
            let flight = other.flight();
            other.launch(placement.position, flight.velocity, flight.spin);
            *vehicle = other;
            return Ok(Some(saddle));
        }
        let (degrees, speed) = (lean.to_degrees(), placement.speed);
        refuse(format!("the rider cannot hold {degrees:.0} deg at {speed} m/s; lean less, or give more `start.speed`"))
    }
}
