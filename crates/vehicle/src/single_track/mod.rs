//! A vehicle with two wheels in line: its figures, and the limbs of whoever keeps it up.

mod lateral;
mod limbs;
mod start;

pub use lateral::Lateral;
pub use limbs::{Arms, Limbs, Riding};

use crate::Model;
use glam::DVec3;
use serde::Deserialize;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Skill {
    Novice,
    #[default]
    Expert,
    VeryExpert,
}

#[derive(Clone, Debug)]
pub struct SingleTrack {
    /// With none, nobody touches the handlebar until a turn is asked for.
    pub skill: Option<Skill>,
    /// The curvature of its path at full lock, 1/m.
    pub tightest: f64,
    /// The most that its tires have on dry asphalt.
    pub friction: f64,
    /// The indices of the front and the rear wheel.
    pub wheels: [usize; 2],
    /// Their shares of the weight.
    pub shares: [f64; 2],
    /// The rider's, if it has one with legs, in the design frame, m.
    pub hip: Option<DVec3>,
    /// Of the center of mass, m.
    height: f64,
    /// About the line between the tires, kg·m².
    roll_inertia: f64,
    /// The tires' mean crown radius over the height of the center of mass above the crowns' centers.
    crown: f64,
    /// The share that the wheels' spin adds to the moment that tips it out of a turn.
    spin: f64,
    /// A point on the steering axis, m, and its direction.
    head: DVec3,
    axis: DVec3,
}

impl SingleTrack {
    /// None unless the model has two wheels in line, and steers the front one by a hinge.
    pub(crate) fn of(model: &Model, skill: Option<Skill>) -> Option<Self> {
        let [first, second] = &model.wheels[..] else { return None };
        let wheels = if first.center.x > second.center.x { [0, 1] } else { [1, 0] };
        let (bodies, center) = (model.tree.bodies(), model.center_of_mass());
        let joint = model.steering_joint(model.wheels[wheels[0]].body)?;
        let shares = model.load_shares(wheels);
        let mean = |of: &dyn Fn(&crate::model::Wheel) -> f64| {
            shares[0] * of(&model.wheels[wheels[0]]) + shares[1] * of(&model.wheels[wheels[1]])
        };
        let crown = mean(&|wheel| if wheel.tire.is_flat { 0.0 } else { wheel.tire.crown_radius() });
        let is_in_line = first.center.y.abs().max(second.center.y.abs()) < 1e-6 && model.wheelbase > 0.1;
        let stands = shares.iter().all(|&share| share > 0.0) && center.z > 2.0 * crown && joint.axis.z > 0.1;
        let spin: f64 = model.wheels.iter().map(|wheel| wheel.inertia / wheel.tire.radius).sum();
        let rider = (0..model.people.len()).find(|&person| model.is_rider(person));
        (is_in_line && stands).then(|| Self {
            skill,
            tightest: libm::tan(model.max_steer_angle.min(0.8)) * joint.axis.z / model.wheelbase,
            friction: model.highest_friction(),
            wheels,
            shares,
            hip: rider.map(|person| model.people[person].person.hip),
            height: center.z,
            roll_inertia: bodies.iter().map(|it| it.inertia.x_axis.x + it.mass * it.center.z * it.center.z).sum(),
            crown: crown / (center.z - crown),
            spin: spin / (model.mass * center.z),
            head: joint.at,
            axis: joint.axis,
        })
    }

    /// The roll of a steady turn, rad, positive to the right. `lat_acc` is positive to the left; both it and `gravity`
    /// are in m/s². The tires' width and the wheels' spin add to what a thin, light wheel would need.
    pub fn lean_for(&self, lat_acc: f64, gravity: f64) -> f64 {
        let pull = -lat_acc * (1.0 + self.spin);
        libm::atan2(pull, gravity) + libm::asin(self.crown * pull / (pull * pull + gravity * gravity + 1e-12).sqrt())
    }

    /// The inverse of [`Self::lean_for`].
    pub fn turn_at(&self, roll: f64, gravity: f64) -> f64 {
        let (sin, cos) = libm::sincos(roll.clamp(-1.5, 1.5));
        -gravity * sin / ((cos + self.crown) * (1.0 + self.spin))
    }

    /// The handlebar's angle at which wheels that do not slip follow a `curvature` (1/m), upright, rad.
    pub fn steering_for(&self, curvature: f64, wheelbase: f64) -> f64 {
        libm::atan(curvature * wheelbase / self.axis.z)
    }
}

impl Model {
    pub fn is_single_track(&self) -> bool {
        self.single_track.is_some()
    }

    pub fn single_track(&self) -> Option<&SingleTrack> {
        self.single_track.as_deref()
    }

    /// The steering's hinge, if it carries this body.
    fn steering_joint(&self, mut body: usize) -> Option<&skidpad_multibody::Joint> {
        let (rack, bodies) = (self.steering.as_ref()?.rack, self.tree.bodies());
        while body != 0 {
            if let Some(joint) = bodies[body].joints.iter().find(|joint| joint.coordinate == rack) {
                return Some(joint).filter(|joint| joint.kind == skidpad_multibody::JointKind::Hinge);
            }
            body = bodies[body].parent;
        }
        None
    }

    /// Of the weight, on the front and the rear wheel.
    fn load_shares(&self, [_, rear]: [usize; 2]) -> [f64; 2] {
        let front = (self.center_of_mass().x - self.wheels[rear].center.x) / self.wheelbase;
        [front, 1.0 - front]
    }
}
