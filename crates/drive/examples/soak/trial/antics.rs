//! Random and violent driving.

use super::watch::{Verdict, Watch};
use super::{happens, of_any_size, pick, spots};
use skidpad_drive::{Command, CruiseButton, Drive, Gear, Input};
use skidpad_sim::{AgentId, Placement, STEP};
use skidpad_spec::Random;
use skidpad_vehicle::{Aim, Controls, Model};

/// After this long it starts elsewhere, since by then it often lies on its roof, s.
const BOUT: f64 = 10.0;
/// m/s.
const FASTEST_START: f64 = 50.0;
/// A person's keys change no more often, in ticks.
const FRAME: u32 = 20;

/// Often at either end.
fn pedal(random: &mut Random, chance: f64) -> f64 {
    if happens(random, chance) { random.between(0.0, 2.0).min(1.0) } else { 0.0 }
}

fn either_way(random: &mut Random, chance: f64) -> f64 {
    pedal(random, chance) * pick(random, &[-1.0, 1.0])
}

/// Up to twice as fast as the vehicle may be able to go.
fn start_speed(model: &Model, random: &mut Random) -> f64 {
    let own = model.legs().map(|legs| legs.run).or(model.rover().map(|rover| rover.top_speed));
    random.unit() * own.map_or(FASTEST_START, |top| 2.0 * top) * pick(random, &[0.0, 0.4, 1.0, 1.0, -0.3])
}

pub fn work_controls(drive: &Drive, random: &mut Random, watch: &mut Watch) -> Verdict {
    let (mut sim, model) = (drive.sim().clone(), &drive.stage().model);
    while !watch.is_over() {
        let spot = Placement { speed: start_speed(model, random), ..spots::any(sim.world(), random) };
        sim.place(AgentId(0), spot).map_err(|error| error.to_string())?;
        let (end, longest_hold) = (sim.time() + BOUT, pick(random, &[0.02, 0.5, 3.0, 3.0]));
        let (mut controls, mut until) = (Controls::default(), 0.0);
        while sim.time() < end && !watch.is_over() {
            if sim.time() >= until {
                controls = any_controls(model, random);
                until = sim.time() + of_any_size(random, STEP, longest_hold);
            }
            sim.set_controls(AgentId(0), controls);
            watch.step(&mut sim)?;
        }
        watch.read_channels(drive.channels(), &sim)?;
    }
    Ok(())
}

fn any_controls(model: &Model, random: &mut Random) -> Controls {
    let mut controls = Controls {
        throttle: pedal(random, 0.8),
        brake_front: pedal(random, 0.2),
        brake_rear: pedal(random, 0.2),
        handbrake: pedal(random, 0.1),
        steer: either_way(random, 0.7),
        lean: either_way(random, 0.4),
        lean_forward: either_way(random, 0.4),
        clutch: pedal(random, 0.15),
        gear: pick(random, &[1, 1, 1, 1, 1, 1, 2, 3, 6, 20, 0, -1]),
        manual: happens(random, 0.3),
        auto_clutch: happens(random, 0.5),
        starter: happens(random, 0.2),
        assists_off: happens(random, 0.5),
        four_wheel_drive: happens(random, 0.5),
        cruise: 70.0 * pedal(random, 0.05),
        tank_steering: happens(random, 0.3),
        leveling: happens(random, 0.7),
        mast_pan: 6.0 * either_way(random, 0.5),
        mast_tilt: 6.0 * either_way(random, 0.5),
        ..Controls::default()
    };
    let turn = 1.2 * either_way(random, 1.0);
    match random.below(10) {
        0 => controls.steer_angle = Some(turn * model.max_steer_angle),
        1 => controls.steering_wheel_angle = Some(turn * model.max_steer_angle * model.steering_ratio),
        2 => controls.steer_torque = Some(turn * of_any_size(random, 1.0, 100.0)),
        3 => controls.aim = Some(Aim::Roll(turn)),
        _ => {}
    }
    controls
}

pub fn hammer_keys(mut drive: Drive, random: &mut Random, watch: &mut Watch) -> Verdict {
    // Time stands still in rewinds and debriefs, so this bounds the ticks in case it never goes on.
    let (mut next_bout, last_tick) = (0.0, (100.0 * super::LENGTH / STEP) as u64);
    while !watch.is_over() {
        if watch.seconds() >= next_bout {
            let Placement { position, heading, .. } = spots::any(&drive.stage().world, random);
            let speed = start_speed(&drive.stage().model, random);
            drive.send(Command::Place { vehicle: None, at: [position.x, position.y, heading, speed] });
            next_bout += BOUT;
        }
        drive.send(Command::Input { input: any_keys(random) });
        if happens(random, 0.3) {
            let command = any_command(&drive, random);
            drive.send(command);
        }
        for _ in 0..of_any_size(random, 1.0, 100.0) as u32 {
            let before = drive.sim().steps();
            drive.advance(FRAME).map_err(|fault| fault.to_string())?;
            watch.pass(drive.sim().steps().saturating_sub(before).min(FRAME.into()));
            watch.look(drive.sim())?;
        }
        watch.read_channels(drive.channels(), drive.sim())?;
        watch.read_frame(&drive.frame())?;
        drive.send(Command::Rewind { held: false });
        drive.send(Command::Continue);
        if drive.tick() > last_tick {
            return Err("time stands still".to_owned());
        }
    }
    Ok(())
}

fn any_keys(random: &mut Random) -> Input {
    Input {
        analog: happens(random, 0.3),
        forward: pedal(random, 0.8),
        back: pedal(random, 0.15),
        brake_front: pedal(random, 0.1),
        brake_rear: pedal(random, 0.1),
        steer: either_way(random, 0.6),
        lean: either_way(random, 0.3),
        lean_forward: either_way(random, 0.3),
        handbrake: pedal(random, 0.1),
        clutch: pedal(random, 0.1),
        starter: happens(random, 0.1),
        raw_steering: happens(random, 0.1),
    }
}

fn any_command(drive: &Drive, random: &mut Random) -> Command {
    let [first, second, third] = [0; 3].map(|_| happens(random, 0.5));
    match random.below(12) {
        0 => Command::Rewind { held: true },
        1 => Command::Reset,
        2 => Command::Wear { gear: Gear { helmet: first, belt: second, passenger: third } },
        3 => Command::ToggleFourWheelDrive,
        4 => Command::ToggleManual,
        5 => Command::Cruise { button: pick(random, &[CruiseButton::Toggle, CruiseButton::Faster]) },
        6 => Command::NextCamera,
        7 => Command::Prefer { metric: first, debriefs: second },
        8 if drive.stage().fleet.len() > 1 => Command::Switch { to: None },
        // A lesson may lead to another vehicle and world, or wait for an answer.
        9 => Command::Leave,
        _ => Command::Shift { up: first },
    }
}
