//! A driver that knows where it is from GNSS, a gyro and its wheels, and who else is there from a LiDAR and V2V.
//!
//! Invariant: beyond those it has only the map with its signals' programs, its own vehicle's driveline, and the pose at
//! which it was set down.

mod locator;
mod perception;
mod priority;

use glam::DVec3;
use locator::Locator;
use perception::Perception;
use skidpad_control::{Handling, Manners, Motorist, Outlook};
use skidpad_course::{Referee, Sight};
use skidpad_road::User;
use skidpad_sim::{AgentId, Sim, middle_of, read_sensor};
use skidpad_spec::{Error, Result};
use skidpad_vehicle::{Controls, Model};
use skidpad_world::World;

/// A vehicle that has a sensor of one of these names keeps its own.
const LIDAR: &str = "auto-lidar";
const GNSS: &str = "auto-gnss";
const IMU: &str = "auto-imu";
const ODOMETRY: &str = "auto-odometry";
/// Of the LiDAR above the ground, m.
const LIDAR_HEIGHT: f64 = 0.6;
/// Its LiDAR finds a standing car in time from this speed, m/s.
const FASTEST: f64 = 28.0;
/// Two sweeps, s.
const REACTION: f64 = 0.2;
/// With no sweep or no fix for this long, s, it stops.
const PATIENCE: f64 = 2.0;

#[derive(Clone, Debug)]
pub struct Autopilot {
    pub motorist: Motorist,
    /// None until it has been set down.
    locator: Option<Locator>,
    perception: Perception,
}

impl Autopilot {
    pub fn new(manners: Manners, seed: u32) -> Self {
        let manners = Manners { speed: manners.speed.min(FASTEST), reaction: REACTION, ..manners };
        Self { motorist: Motorist::new(manners, seed), locator: None, perception: Perception::default() }
    }

    /// Whether it can drive that vehicle there.
    pub fn check(model: &Model, world: &World) -> Result<()> {
        if world.roads().is_empty() {
            Err(Error::new("the autonomous driver needs roads; try `--world town`, `highway` or a map"))
        } else if model.is_single_track() || model.is_on_foot() || model.rover().is_some() {
            Err(Error::new(format!("the autonomous driver cannot drive `{}`; try `sedan`, `suv` or `utv`", model.name)))
        } else {
            Ok(())
        }
    }

    /// After the vehicle has been put somewhere else.
    pub fn lose_track(&mut self) {
        self.motorist.lose_track();
        (self.locator, self.perception) = Default::default();
    }

    /// Takes in the readings of the last `seconds`. At first it mounts its sensors.
    pub fn perceive(&mut self, sim: &mut Sim, id: AgentId, seconds: f64) {
        let Some(locator) = &mut self.locator else {
            mount_sensors(sim, id);
            self.locator = Some(Locator::set_down(sim.vehicle(id), sim.time()));
            self.perception.time = sim.time();
            return;
        };
        locator.update(
            [GNSS, IMU, ODOMETRY].map(|name| sim.reading(id, name).map(|it| &**it)),
            sim.world().geo(),
            seconds,
        );
        let Some(reading) = sim.reading(id, LIDAR).filter(|it| it.time > self.perception.time).cloned() else { return };
        if let Some((sweep, (way, distance))) = sim.sweep(&reading).zip(self.motorist.way()) {
            let standing = perception::standing_points(&sweep, &reading.sensor, locator, sim.time());
            let course = perception::Course { network: sim.world().roads(), way, distance };
            self.perception.update(&standing, course, locator, sim.vehicle(id).model().size, reading.time);
        }
    }

    pub fn drive(&mut self, sight: &Sight, handling: &Handling, referee: &Referee) -> Controls {
        let (Sight { sim, agent, vehicle, seconds, .. }, Some(locator)) = (*sight, &self.locator) else {
            return Controls::default();
        };
        let (usual, own) = (super::road::outlook(sight, referee), locator.as_user(&sim.users()[agent.0]));
        // To pass something, it follows its lane as if it were beside where it is.
        let aside = (own.direction.perp() * self.perception.swerve(own.speed * seconds)).extend(0.0);
        let mut known = Vec::new();
        if self.motorist.will_look(seconds) {
            known.extend(sim.hearsay(agent).iter().map(|it| User { position: it.user.position - aside, ..it.user }));
        }
        let heard = known.len();
        known.extend(self.perception.users(sim.time()).chain(sim.unseen_dangers(agent)));
        let mut motion = locator.motion();
        motion.position -= aside;
        let is_blind = sim.time() - self.perception.time.min(locator.fixed_at) > PATIENCE;
        let outlook = Outlook {
            users: &known,
            own: &own,
            hold: &|way, distance, own: &User| priority::hold(usual.network, way, distance, own, &known[..heard]),
            cap: if is_blind { 0.0 } else { usual.cap },
            ..usual
        };
        self.motorist.update(vehicle, &motion, handling, &outlook, seconds)
    }
}

fn mount_sensors(sim: &mut Sim, id: AgentId) {
    let model = sim.vehicle(id).model().clone();
    let (center, nose) = (model.as_one_body().0, middle_of(&model).x + 0.5 * model.size.x);
    let at = |point: DVec3| format!("position = [{:.3}, {:.3}, {:.3}]", point.x, point.y, point.z);
    // Its rings are close about the horizon, so that two of them fall on a car that is far away.
    let beams =
        [-5.0, -3.0, -1.5, -0.8, -0.4, 0.0, 0.4, 0.8, 1.5, 3.0].map(|degrees| format!("'{degrees} deg'")).join(",");
    let fan = format!("horizontal_samples = 267\nhorizontal_angles = ['-80 deg', '80 deg']\nbeams = [{beams}]");
    let tables = [
        (LIDAR, format!("kind = 'lidar'\n{}\n{fan}\nrange = [0.2, 100]", at(DVec3::new(nose, 0.0, LIDAR_HEIGHT)))),
        (GNSS, "kind = 'gnss'\npreset = 'rtk'".to_owned()),
        (IMU, "kind = 'imu'".to_owned()),
        (ODOMETRY, format!("kind = 'odometry'\nrate = 100\n{}", at(center.with_z(0.0)))),
    ];
    for (name, keys) in tables {
        if sim.sensors(id).all(|sensor| sensor.name != name)
            && let Ok(sensor) = read_sensor(&format!("name = '{name}'\n{keys}"), &model)
        {
            sim.mount_sensor(id, sensor);
        }
    }
}
