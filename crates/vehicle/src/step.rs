//! One step of one vehicle.

use crate::Model;
use crate::contact::{Hard, MOST_CONTACTS, Surroundings};
use crate::state::State;
use glam::DVec3;
use skidpad_multibody::{Solver, Tree};
use skidpad_world::{Nearby, Obstacle, Ruts, World};

/// Sized once; nothing in it outlives a step but a cache.
#[derive(Clone, Debug)]
pub struct Scratch {
    solver: Solver,
    surroundings: Surroundings,
    hard: Vec<Hard>,
    rolling_resistance: Vec<f64>,
}

/// All that a vehicle moves among.
#[derive(Clone, Copy)]
pub struct Outside<'a> {
    pub world: &'a World,
    /// m/s², in world axes.
    pub gravity: DVec3,
    /// Obstacles that are not the world's, with ids of their own. They must include all within half a meter.
    pub props: &'a [Obstacle],
    pub ruts: &'a Ruts,
}

impl<'a> Outside<'a> {
    /// With no props and no ruts.
    pub fn bare(world: &'a World, gravity: DVec3) -> Self {
        Self { world, gravity, props: &[], ruts: Ruts::none() }
    }
}

pub struct Step<'a> {
    pub model: &'a Model,
    /// What the solver works on. It has the model's coordinates.
    pub tree: &'a Tree,
    pub world: &'a World,
    pub nearby: &'a Nearby,
    pub ruts: &'a Ruts,
    /// m/s², in world axes.
    pub gravity: DVec3,
    pub dt: f64,
    pub old: &'a State,
    pub new: &'a mut State,
    pub solver: &'a mut Solver,
    pub hard: &'a mut Vec<Hard>,
    /// For each of the model's brakes, N·m.
    pub rolling_resistance: &'a mut [f64],
}

impl Scratch {
    pub fn new(model: &Model) -> Self {
        let rows = model.driveline.rows() + model.actuators.rows() + model.limits.len() + 1 + 3 * MOST_CONTACTS;
        Self {
            solver: Solver::new(&model.tree, rows),
            surroundings: Surroundings::default(),
            hard: Vec::with_capacity(MOST_CONTACTS),
            rolling_resistance: vec![0.0; model.driveline.brake_count()],
        }
    }

    /// Writes the state after `old` into `new`.
    pub fn step(&mut self, model: &Model, outside: Outside, dt: f64, old: &State, new: &mut State) {
        let Outside { world, gravity, props, ruts } = outside;
        let gravity = model.gravity.map_or(gravity, |own| gravity.normalize_or_zero() * own);
        let tree = model.planar.as_ref().map_or_else(|| model.tree_without(old.thrown), |planar| &planar.shafts);
        new.follow(old);
        new.bodies.drift(dt);
        new.turns += turns_between(old, new);
        let Self { solver, surroundings, hard, rolling_resistance } = self;
        surroundings.follow(world, new.bodies.position, model.reach, props);
        let approach = props.iter().map(|prop| prop.velocity.length() * dt).fold(0.0, f64::max);
        if approach > 0.0 {
            new.clearances.iter_mut().for_each(|clearance| *clearance -= approach);
        }
        solver.begin(tree, &new.bodies, gravity, dt);
        hard.clear();
        rolling_resistance.fill(0.0);
        let mut step = Step {
            model,
            tree,
            world,
            nearby: &surroundings.nearby,
            ruts,
            gravity,
            dt,
            old,
            new,
            solver,
            hard,
            rolling_resistance,
        };

        match &model.planar {
            Some(planar) => step.step_planar(&planar.car, gravity),
            None => step.step_freely(gravity),
        }
    }
}

impl Step<'_> {
    fn step_freely(&mut self, gravity: DVec3) {
        self.solver.push(0, self.new.bodies.position, self.new.shove[0], self.new.shove[1]);
        self.touch_wheels();
        self.touch_hull();
        if self.new.controls.drawbar != 0.0 {
            self.pull_on_drawbar();
        }
        self.apply_springs();
        self.apply_servos();
        if let Some(riding) = &self.old.riding {
            self.apply_limbs(*riding, gravity);
        }
        if let Some(legs) = self.model.legs {
            self.apply_legs(legs, gravity);
        }
        self.apply_steering();
        self.apply_air_and_water();
        self.drive_shafts();
        self.solver.factor(self.tree);

        self.add_driveline_rows();
        let steering_row = self.add_steering_row();
        let actuator_rows = (self.model.actuators.rows() > 0).then(|| self.add_actuator_rows(gravity));
        self.add_limit_rows();
        self.add_contact_rows();
        self.solver.finish(self.tree, &mut self.new.bodies);

        self.read_driveline_rows();
        self.read_steering(steering_row);
        if let Some(first) = actuator_rows {
            self.read_actuator_rows(first);
        }
        self.read_contact_rows();
        self.hold_on(gravity);
    }
}

/// 1 or -1 if the heading passed through due -x, where its arctangent jumps.
fn turns_between(old: &State, new: &State) -> i32 {
    let [before, after] = [old, new].map(|state| state.bodies.rotation * DVec3::X);
    let crossed = i32::from(after.y.is_sign_negative()) - i32::from(before.y.is_sign_negative());
    if before.x + after.x < 0.0 { crossed } else { 0 }
}
