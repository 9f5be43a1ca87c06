//! The kinds of trial, and how a seed varies each. A trial is an ordinary scenario.

use skidpad_spec::Random;

const SKILLS: [&str; 3] = ["novice", "expert", "very-expert"];

pub struct Kind {
    pub name: &'static str,
    /// What it was written to be. It counts as what happened.
    pub is_fall: bool,
    write: fn(&mut Trial),
}

const fn kind(name: &'static str, is_fall: bool, write: fn(&mut Trial)) -> Kind {
    Kind { name, is_fall, write }
}

pub static KINDS: [Kind; 15] = [
    kind("low-side on a slick patch", true, slick_patch),
    kind("low-side under power", true, power_slide),
    kind("high-side", true, high_side),
    kind("locked front wheel", true, locked_front),
    kind("loop or flip", true, loop_over),
    kind("wall", true, wall),
    kind("obstacle", true, obstacle),
    kind("slalom", false, slalom),
    kind("ABS stop", false, abs_stop),
    kind("corner exit", false, corner_exit),
    kind("rear skid", false, skid),
    kind("wheelie", false, wheelie),
    kind("bumps", false, bumps),
    kind("jump", false, jump),
    kind("deep lean", false, deep_lean),
];

pub struct Trial {
    pub kind: &'static Kind,
    pub skill: &'static str,
    /// m/s, rad, and a share of dry asphalt's grip.
    pub speed: f64,
    pub lean: f64,
    pub friction: f64,
    /// Unless it ends in a fall.
    pub seconds: f64,
    pub scenario: String,
    /// For the vehicle, which is not the scenario's own.
    pub set: Vec<String>,
    /// Among its kind.
    index: usize,
    dice: Random,
}

impl Trial {
    pub fn draw(seed: u32, kind: usize, index: usize) -> Self {
        let (dice, skill) =
            (u64::from(seed) << 32 | (kind << 16 | index) as u64, SKILLS[(index + kind) % SKILLS.len()]);
        let set = ["abs=false", "traction=false", "airbag=true"].map(|it| format!("vehicle.assist.{it}"));
        let set = set.into_iter().chain([format!("vehicle.rider.skill={skill}")]).collect();
        let (kind, scenario) = (&KINDS[kind], String::new());
        let mut trial = Self {
            kind,
            skill,
            speed: 0.0,
            lean: 0.0,
            friction: 1.0,
            seconds: 4.0,
            scenario,
            set,
            index,
            dice: Random(dice),
        };
        (kind.write)(&mut trial);
        let Self { speed, lean, friction, scenario, .. } = &trial;
        trial.scenario = format!(
            "ends_on_crash = false\nstart = {{ x = 0, y = 0, heading = 0, speed = {speed}, lean = {lean} }}\n\
             controls = {{ speed = {speed}, roll = {lean} }}\n\
             world.base = 'flat'\nworld.surfaces.asphalt.friction = {friction}\n{scenario}"
        );
        trial
    }

    /// Evenly between two values, to three decimals.
    fn roll(&mut self, [from, to]: [f64; 2]) -> f64 {
        (1e3 * self.dice.between(from, to)).round() / 1e3
    }

    /// The lean is in degrees, and to either side.
    fn start(&mut self, speed: [f64; 2], lean: [f64; 2], friction: [f64; 2]) {
        let side = self.roll([-1.0, 1.0]).signum();
        (self.speed, self.friction) = (self.roll(speed), self.roll(friction));
        self.lean = side * self.roll(lean.map(f64::to_radians));
    }

    fn world(&mut self, line: String) {
        self.scenario = format!("world.{line}\n{}", self.scenario);
    }

    fn event(&mut self, when: &str, controls: &str) {
        self.scenario += &format!("[[event]]\nwhen = {{ {when} }}\ncontrols = {{ {controls} }}\n");
    }

    fn assist(&mut self, name: &str) {
        self.set.push(format!("vehicle.assist.{name}=true"));
    }
}

const SOON: &str = "after = 0.5";
/// Gears are chosen by hand, and one that would overspeed the engine does not go in.
const FLAT_OUT: &str = "throttle = 1, manual = 1, gear = 1";

fn slick_patch(trial: &mut Trial) {
    trial.start([12.0, 35.0], [28.0, 42.0], [1.0, 1.0]);
    let (friction, from) = (trial.roll([0.08, 0.3]), 0.6 * trial.speed);
    trial.world(format!("surfaces.ice.friction = {friction}"));
    trial
        .world(format!("region = [{{ surface = 'ice', area = {{ at = [{}, 0], size = [200, 200] }} }}]", from + 100.0));
}

fn power_slide(trial: &mut Trial) {
    trial.start([12.0, 22.0], [20.0, 30.0], [0.5, 0.7]);
    trial.event(SOON, FLAT_OUT);
}

/// The rear tire spins out on slick ground, which ends as the rider shuts the throttle.
fn high_side(trial: &mut Trial) {
    trial.start([14.0, 26.0], [12.0, 18.0], [0.3, 0.4]);
    let end = trial.speed * trial.roll([1.2, 1.45]);
    trial.world("surfaces.rock.friction = 1.1".to_owned());
    trial
        .world(format!("region = [{{ surface = 'rock', area = {{ at = [{}, 0], size = [200, 200] }} }}]", end + 100.0));
    trial.event(SOON, FLAT_OUT);
    trial.event(&format!("channel = 'x', above = {end}"), "throttle = 0, clutch = 1");
}

fn locked_front(trial: &mut Trial) {
    trial.start([12.0, 35.0], [3.0, 22.0], [0.4, 0.8]);
    trial.event(SOON, "throttle = 0, brake_front = 1");
}

/// Backward under power, or forward over the bars.
fn loop_over(trial: &mut Trial) {
    let is_forward = trial.index % 2 == 1;
    trial.start(if is_forward { [15.0, 30.0] } else { [10.0, 16.0] }, [0.0, 1.0], [1.1, 1.3]);
    let (weight, controls) = if is_forward { (1, "throttle = 0, brake_front = 1") } else { (-1, FLAT_OUT) };
    trial.event(SOON, &format!("lean_forward = {weight}, {controls}"));
}

fn wall(trial: &mut Trial) {
    trial.start([8.0, 22.0], [0.0, 0.0], [0.6, 1.0]);
    let (x, skew, height) = (trial.speed, trial.roll([-4.0, 4.0]), trial.roll([0.8, 3.0]));
    trial.world(format!("box = [{{ at = [{x}, 0], size = [0.3, 30, {height}], heading = {} }}]", 0.2 * skew));
}

fn obstacle(trial: &mut Trial) {
    trial.start([10.0, 25.0], [0.0, 0.0], [0.6, 1.0]);
    let (x, y, height, heading) =
        (trial.speed, trial.roll([-0.3, 0.3]), trial.roll([0.4, 0.9]), trial.roll([-0.6, 0.6]));
    trial.world(format!("box = [{{ at = [{x}, {y}], size = [0.6, 1.2, {height}], heading = {heading} }}]"));
}

/// The rider is asked for the other lean all at once, and gets there as fast as they can.
fn slalom(trial: &mut Trial) {
    trial.start([12.0, 30.0], [22.0, 38.0], [0.95, 1.0]);
    let half = trial.roll([0.9, 1.4]);
    for count in 0..4 {
        let roll = if count % 2 == 0 { -trial.lean } else { trial.lean };
        trial.event(&format!("after = {}", 0.3 + half * f64::from(count)), &format!("roll = {roll}"));
    }
    trial.seconds = 1.0 + 4.0 * half;
}

fn abs_stop(trial: &mut Trial) {
    trial.start([12.0, 30.0], [0.0, 12.0], [0.4, 1.0]);
    trial.assist("abs");
    trial.event(SOON, "throttle = 0, brake = 1");
    trial.event("slower_than = 10", "roll = 0");
    trial.seconds = 2.0 + trial.speed / (8.0 * trial.friction);
}

fn corner_exit(trial: &mut Trial) {
    trial.start([12.0, 25.0], [15.0, 32.0], [0.65, 1.0]);
    trial.assist("traction");
    trial.event(SOON, FLAT_OUT);
}

/// The rear wheel is locked until the machine has swung out.
fn skid(trial: &mut Trial) {
    trial.start([14.0, 24.0], [4.0, 14.0], [0.8, 1.0]);
    let slide = trial.roll([0.15, 0.4]);
    trial.event(SOON, "throttle = 0, brake_rear = 1, clutch = 1");
    trial.event(&format!("channel = 'side_slip', above = {slide}, either_way = true"), "brake_rear = 0");
    trial.event("slower_than = 8", "roll = 0");
}

fn wheelie(trial: &mut Trial) {
    trial.start([10.0, 16.0], [0.0, 0.0], [1.0, 1.1]);
    let pitch = trial.roll([0.12, 0.35]);
    trial.event(SOON, &format!("lean_forward = -1, {FLAT_OUT}"));
    trial.event(&format!("channel = 'pitch', below = -{pitch}"), "throttle = 0, lean_forward = 0");
}

fn bumps(trial: &mut Trial) {
    trial.start([10.0, 25.0], [0.0, 25.0], [0.9, 1.0]);
    let (x, length, height, spacing) =
        (0.6 * trial.speed, trial.roll([0.6, 2.0]), trial.roll([0.03, 0.06]), trial.roll([4.0, 8.0]));
    trial.world(format!(
        "bump = [{{ at = [{x}, 0], size = [{length}, 60, {height}], count = 3, spacing = {spacing} }}]"
    ));
    trial.world("roughness = 'C'".to_owned());
}

fn jump(trial: &mut Trial) {
    trial.start([10.0, 18.0], [0.0, 0.0], [0.8, 1.0]);
    let (x, height) = (trial.speed, trial.roll([0.3, 0.8]));
    trial.world(format!("ramp = [{{ at = [{x}, 0], size = [6, 4, {height}] }}]"));
}

fn deep_lean(trial: &mut Trial) {
    trial.start([18.0, 40.0], [0.0, 0.0], [1.0, 1.0]);
    let roll = trial.lean.signum() * trial.roll([42.0, 50.0].map(f64::to_radians));
    trial.event(SOON, &format!("roll = {roll}"));
}
