//! Drag in air and in water. There is no buoyancy.

use crate::step::Step;
use glam::DVec3;
use std::f64::consts::PI;

/// kg/m³.
const WATER_DENSITY: f64 = 1000.0;
/// On a part's whole outline. It is low because parts shelter each other.
const WATER_DRAG_COEFFICIENT: f64 = 0.4;

impl Step<'_> {
    pub(crate) fn apply_air_and_water(&mut self) {
        let (model, center) = (self.model, self.new.bodies.position);
        let velocity = self.solver.kinematics.velocity(0, center);
        if let Some((at, areas)) = model.air_load {
            let kinematics = &self.solver.kinematics;
            let ahead = velocity.dot(kinematics.direction(0, DVec3::X));
            let force = areas.with_x(areas.x * ahead.signum()) * (0.5 * self.world.air_density() * ahead * ahead);
            self.solver.push(0, kinematics.point(0, at), kinematics.direction(0, force), DVec3::ZERO);
        } else {
            self.drag(0, center, velocity, 0.5 * self.world.air_density() * model.drag_area);
        }
        if self.world.water_depth(center - DVec3::Z * model.reach) <= 0.0 {
            return;
        }
        for wheel in &model.wheels {
            self.wade(wheel.body, wheel.center, wheel.tire.radius, 2.0 * wheel.tire.radius * wheel.tire.width);
        }
        for shape in model.shapes.iter().filter(|shape| shape.person & self.old.thrown == 0) {
            let area = shape.radius * (PI * shape.radius + 2.0 * shape.half_length);
            self.wade(shape.body, shape.from.midpoint(shape.to), shape.radius, area);
        }
    }

    /// Water's drag on a part of `area` m² that reaches `radius` below its center.
    fn wade(&mut self, body: usize, center: DVec3, radius: f64, area: f64) {
        let point = self.solver.kinematics.point(body, center);
        let immersed = (self.world.water_depth(point - DVec3::Z * radius) / (2.0 * radius)).clamp(0.0, 1.0);
        let velocity = self.solver.kinematics.velocity(body, point);
        self.drag(body, point, velocity, 0.5 * WATER_DENSITY * WATER_DRAG_COEFFICIENT * area * immersed);
    }

    /// F = −`factor`·|v|·v, but never so much that one step could reverse the body.
    fn drag(&mut self, body: usize, point: DVec3, velocity: DVec3, factor: f64) {
        let most = 0.05 * self.model.tree.bodies()[body].mass / self.dt;
        self.solver.push(body, point, velocity * -(factor * velocity.length()).min(most), DVec3::ZERO);
    }
}
