//! The one table of what a run can measure.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Metric {
    pub name: &'static str,
    /// SI; empty for a count or a ratio.
    pub unit: &'static str,
    pub meaning: &'static str,
}

pub fn metric(name: &str) -> Option<&'static Metric> {
    METRICS.iter().find(|metric| metric.name == name)
}

const fn row(name: &'static str, unit: &'static str, meaning: &'static str) -> Metric {
    Metric { name, unit, meaning }
}

/// In the order in which to show them: each maneuver's main ones, then those that many have.
#[rustfmt::skip]
pub const METRICS: &[Metric] = &[
    row("understeer_gradient", "rad/(m/s²)", "Road-wheel angle beyond the geometric one, for each m/s²; negative is oversteer"),
    row("characteristic_speed", "m/s", "Where understeer has doubled the steering that a turn needs"),
    row("critical_speed", "m/s", "Above it, oversteer makes straight running unstable"),
    row("steering_wheel_gradient", "rad/(m/s²)", "Steering-wheel angle for each m/s² on the circle"),
    row("roll_gradient", "rad/(m/s²)", "Roll for each m/s²"),
    row("side_slip_gradient", "rad/(m/s²)", "Side slip for each m/s² on the circle"),
    row("steer_torque_gradient", "N·m/(m/s²)", "Steering torque for each m/s²"),
    row("limit_steer_torque", "N·m", "Steering torque at the greatest lateral acceleration"),
    row("limit_speed", "m/s", "Speed at the greatest lateral acceleration"),
    row("radius", "m", "Of the circle"),

    row("yaw_rate_gain", "1/s", "Steady yaw rate for each radian at the road wheels"),
    row("lat_acc_gain", "m/s²/rad", "Steady lateral acceleration for each radian at the road wheels"),
    row("steering_wheel_yaw_gain", "1/s", "Steady yaw rate for each radian at the steering wheel"),
    row("yaw_rate_response_time", "s", "From half the steering to 90 % of the steady yaw rate"),
    row("yaw_rate_peak_time", "s", "From half the steering to the greatest yaw rate"),
    row("yaw_rate_overshoot", "", "Greatest yaw rate beyond the steady one, as a share of it"),
    row("lat_acc_response_time", "s", "From half the steering to 90 % of the steady lateral acceleration"),
    row("lat_acc_peak_time", "s", "From half the steering to the greatest lateral acceleration"),
    row("lat_acc_overshoot", "", "Greatest lateral acceleration beyond the steady one, as a share of it"),
    row("tb_factor", "rad·s", "The yaw rate's peak time, times the size of the steady side slip"),
    row("steady_yaw_rate", "rad/s", "At the end of the step"),
    row("steady_lat_acc", "m/s²", "At the end of the step"),
    row("steady_side_slip", "rad", "At the end of the step; negative with the nose into the turn"),
    row("steady_roll", "rad", "At the end of the step"),

    row("yaw_rate_resonance", "Hz", "Where the yaw rate's gain is greatest"),
    row("yaw_rate_peak_ratio", "", "The yaw rate's greatest gain over its steady one"),
    row("yaw_rate_bandwidth", "Hz", "Where the yaw rate's gain falls 3 dB below its steady one"),
    row("lat_acc_bandwidth", "Hz", "Where the lateral acceleration's gain falls 3 dB below its steady one"),
    row("yaw_rate_phase_1hz", "rad", "Of the yaw rate against the steering wheel at 1 Hz; negative lags"),
    row("lat_acc_phase_1hz", "rad", "Of the lateral acceleration against the steering wheel at 1 Hz; negative lags"),
    row("yaw_rate_delay_1hz", "s", "The yaw rate's phase at 1 Hz, as a delay"),
    row("lat_acc_delay_1hz", "s", "The lateral acceleration's phase at 1 Hz, as a delay"),

    row("cones_hit", "", "How many cones the vehicle touched or knocked over"),
    row("entry_speed", "m/s", "At the first cone"),
    row("exit_speed", "m/s", "At the last cone"),
    row("mean_speed", "m/s", "The course's length over its time"),
    row("course_time", "s", "From the first cone to the last"),
    row("max_line_error", "m", "The farthest from the smoothest line between the cones"),
    row("cone_spacing", "m", "From one cone of the slalom to the next"),
    row("yaw_rate_lag", "s", "By which the yaw rate trails the steering wheel"),
    row("lat_acc_lag", "s", "By which the lateral acceleration trails the steering wheel"),

    row("two_wheel_lift", "", "1 if all the wheels of one side were 2 inches off the ground at once, else 0"),
    row("lift_height", "m", "The most that all the wheels of one side were off the ground at once"),
    row("lift_time", "s", "How long the wheels of one side carried nothing"),
    row("least_inner_load", "N", "The least that the wheels of one side carried together"),
    row("steering_for_0_3_g", "rad", "The steering wheel's angle at 0.3 g in a slowly increasing steer"),
    row("dwell_time", "s", "From the first steer's end to the reversal"),
    row("max_roll_rate", "rad/s", "The greatest, either way"),

    row("time_to_50_kmh", "s", "From opening the throttle"),
    row("time_to_100_kmh", "s", "From opening the throttle"),
    row("time_to_400_m", "s", "From opening the throttle"),
    row("speed_at_400_m", "m/s", "On passing 400 m"),
    row("max_long_acc", "m/s²", "The greatest, over 0.1 s"),
    row("max_wheelspin", "m/s", "The most by which a tread outran the ground"),
    row("wheelspin_time", "s", "How long a tread outran the ground by over 20 % and 1 m/s"),

    row("stopping_time", "s", "From the brakes to a standstill"),
    row("mean_deceleration", "m/s²", "Mean fully developed deceleration: over the distance from 80 to 10 % of the speed"),
    row("max_deceleration", "m/s²", "The greatest, over 0.1 s"),
    row("lateral_deviation", "m", "The farthest from the line on which it began"),
    row("yaw_deviation", "rad", "The farthest from the heading on which it began"),
    row("locked_time", "s", "How long any wheel was locked, above 1 m/s"),

    row("parking_torque", "N·m", "The greatest steering torque at a standstill"),
    row("mean_parking_torque", "N·m", "The mean from lock to lock"),
    row("parking_work", "J", "Done on the steering wheel from lock to lock"),
    row("turns_lock_to_lock", "", "Of the steering wheel"),
    row("turning_circle", "m", "Curb to curb: across the circle of the outermost tire's edge"),

    row("shuffle_frequency", "Hz", "At which the acceleration swings after the throttle opens"),
    row("shuffle_damping_ratio", "", "Of that swing"),
    row("long_acc_step", "m/s²", "The steady change of the acceleration"),
    row("long_acc_overshoot", "", "Greatest acceleration beyond that change, as a share of it"),
    row("long_acc_delay", "s", "From the throttle to half of that change"),
    row("max_jerk", "m/s³", "The fastest change of the acceleration, over 0.02 s"),

    row("weighted_rms_acc", "m/s²", "Vertical, on the floor under the driver, weighted by ISO 2631-1's Wk"),
    row("vibration_dose", "m/s^1.75", "VDV: the fourth root of the weighted acceleration's fourth power over the run"),
    row("rms_acc", "m/s²", "Vertical, on the floor under the driver, unweighted"),
    row("rms_wheel_load", "N", "About its mean, at the wheel where it is greatest"),
    row("wheel_load_variation", "", "RMS load about its mean over that mean, at the wheel where it is greatest"),
    row("rms_travel", "m", "Suspension travel about its mean, at the wheel where it is greatest"),
    row("travel_range", "m", "From the most droop to the most bump, at the wheel where it is greatest"),

    row("slip", "", "1 − v/(ω·r) of the driven wheels, over the last third of the climb; 1 when stuck"),
    row("sinkage", "m", "The wheels' mean depth below the undisturbed ground"),
    row("slope", "rad", "Of the ground at the start, along the heading"),
    row("climb_speed", "m/s", "Up the slope; negative when sliding back"),
    row("wheel_speed", "m/s", "Of the driven wheels' rims"),
    row("drive_torque", "N·m", "On all the driven wheels together"),
    row("climb_efficiency", "", "The work of lifting the vehicle over that put into the wheels"),

    row("max_pull_ratio", "", "The greatest drawbar pull over the vehicle's weight"),
    row("pull_ratio_at_20", "", "Drawbar pull over weight at 20 % slip"),
    row("max_pull", "N", "The greatest drawbar pull"),
    row("slip_at_max_pull", "", "1 − v/(ω·r) there"),
    row("self_propelled_slip", "", "At which it pulls only itself"),
    row("max_tractive_efficiency", "", "The work at the drawbar over that put into the wheels, at its best"),
    row("max_sinkage", "m", "The wheels' mean depth below the undisturbed ground, at its greatest"),

    row("max_lat_acc", "m/s²", "The greatest, either way"),
    row("max_yaw_rate", "rad/s", "The greatest, either way"),
    row("max_roll", "rad", "The greatest, either way"),
    row("max_side_slip", "rad", "The greatest, either way"),
    row("max_steering_wheel_angle", "rad", "The greatest, either way"),
    row("max_steer_torque", "N·m", "The greatest, either way"),
    row("steering_amplitude", "rad", "To which the robot turned the steering wheel"),
    row("test_speed", "m/s", "At which the maneuver was driven"),
    row("tip_angle", "rad", "Of the tilt table when the last uphill wheel unloaded"),
    row("lap_time", "s", "With the time lost to crashes"),
    row("crashes", "", "In a race"),
    row("stars", "", "Earned by a pass, 1 to 3"),
    row("distance", "m", "The length of the main body's path"),
    row("max_speed", "m/s", "The greatest, in any direction"),
    row("max_tilt", "rad", "The farthest from upright"),
];
