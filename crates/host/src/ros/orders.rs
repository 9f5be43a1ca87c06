//! Drive commands from ROS, as controls that are held.

use std::collections::BTreeMap;

use skidpad_drive::{Command, Drive, Member, TICK_RATE};
use skidpad_ros::Order;

/// An order lapses after this many ticks without another.
const PATIENCE: u64 = TICK_RATE as u64 / 2;
/// m/s: the most that `speed` takes, and the least at which a rate of turn means a curve.
const FASTEST: f64 = 150.0;
const STANDING: f64 = 1e-3;
/// rad.
const MOST_LEAN: f64 = 1.0;

type Inputs = Vec<(String, Option<f64>)>;

/// By each vehicle's name: the tick of its last order, and what that holds.
#[derive(Default)]
pub struct Orders(BTreeMap<String, (u64, Inputs)>);

impl Orders {
    /// Call it often, with or without an order. It gives a command when the controls change.
    pub fn follow(&mut self, order: Option<Order>, member: &Member, drive: &Drive) -> Option<Command> {
        let hold = |inputs| Command::Hold { vehicle: Some(member.name.clone()), inputs };
        if let Some(order) = order {
            let inputs = controls(order, member, drive.stage().world.gravity());
            let before = self.0.insert(member.name.clone(), (drive.tick(), inputs.clone()));
            return before.is_none_or(|(_, held)| held != inputs).then(|| hold(inputs));
        }
        // A restored snapshot takes the tick back.
        self.0.get(&member.name).filter(|(heard, _)| drive.tick().abs_diff(*heard) > PATIENCE)?;
        let (_, held) = self.0.remove(&member.name)?;
        let (setup, is_ridden) = (drive.setup(), drive.stage().shown().next()?.name == member.name);
        let has_driver =
            member.inputs.is_some() || is_ridden && (setup.person || setup.driver.is_some() || setup.inputs.is_some());
        Some(hold(held.into_iter().map(|(name, _)| (name, (!has_driver).then_some(0.0))).collect()))
    }
}

fn controls(order: Order, Member { model, .. }: &Member, gravity: f64) -> Inputs {
    let wheelbase = model.wheelbase.max(0.3);
    let (Order::Twist { speed, .. } | Order::Ackermann { speed, .. }) = order;
    let speed = if speed.abs() < STANDING { 0.0 } else { speed.clamp(-FASTEST, FASTEST) };
    let angle = match order {
        Order::Ackermann { steering_angle, .. } => steering_angle,
        Order::Twist { .. } if speed == 0.0 => 0.0,
        Order::Twist { yaw_rate, .. } => libm::atan(yaw_rate * wheelbase / speed),
    };
    let lock = model.max_steer_angle.clamp(0.01, 1.5);
    let (angle, spinner) = (angle.clamp(-lock, lock), model.rover().filter(|rover| rover.can_spin));
    let share = |yaw_rate: f64, most: f64| ("steer", (yaw_rate / most).clamp(-1.0, 1.0));
    let steering = match (order, spinner, model.single_track()) {
        (Order::Twist { yaw_rate, .. }, Some(rover), _) if !rover.has_steered_wheels => {
            share(yaw_rate, rover.tank_rate)
        }
        (Order::Twist { yaw_rate, .. }, Some(rover), _) if speed == 0.0 => share(yaw_rate, rover.spot_rate),
        // Its rider does the balancing.
        (.., Some(track)) => {
            let lat_acc = speed * speed * libm::tan(angle) / wheelbase;
            ("roll", track.lean_for(lat_acc, gravity).clamp(-MOST_LEAN, MOST_LEAN))
        }
        _ if model.legs().is_some() => ("steer", angle / lock),
        _ => ("steer_angle", angle),
    };
    [("speed", speed), steering].map(|(name, value)| (name.to_owned(), Some(value))).into()
}
