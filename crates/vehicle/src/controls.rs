//! What a person can do to a vehicle.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Controls {
    /// 0 to 1.
    pub throttle: f64,
    /// 0 to 1.
    pub brake_front: f64,
    /// 0 to 1.
    pub brake_rear: f64,
    /// 0 to 1. It works the rear brakes, unless it has brakes of its own.
    pub handbrake: f64,
    /// -1 to 1, left positive.
    pub steer: f64,
    /// -1 to 1, left positive.
    pub lean: f64,
    /// -1 to 1.
    pub lean_forward: f64,
    /// 0 to 1; at 1 the engine is disconnected.
    pub clutch: f64,
    /// Negative is reverse, 0 neutral, positive forward.
    pub gear: i8,
    /// Whether `gear` is the very gear and `clutch` its pedal. Otherwise a program shifts, and only the sign counts.
    pub manual: bool,
    /// With `manual`: the program still works the clutch.
    pub auto_clutch: bool,
    pub starter: bool,
    /// The button that switches traction and stability control off. ABS has none.
    pub assists_off: bool,
    pub four_wheel_drive: bool,
    /// The cruise control's speed, m/s; 0 is off.
    pub cruise: f64,
    /// The time by which it follows a vehicle ahead, s.
    pub cruise_gap: f64,
    pub lights: LightSwitch,
    /// These four are for actuators. It turns by driving its two sides at different speeds, with its wheels straight.
    pub tank_steering: bool,
    /// Its legs keep the chassis level.
    pub leveling: bool,
    /// Where the mast is to point, rad.
    pub mast_pan: f64,
    pub mast_tilt: f64,
    /// With which a dynamometer holds the vehicle back, N.
    pub drawbar: f64,
    /// Imposed at the road wheels, rad. It overrides the other ways to steer.
    pub steer_angle: Option<f64>,
    /// Imposed at the handlebar or steering wheel, rad.
    pub steering_wheel_angle: Option<f64>,
    /// At the handlebar or steering wheel, which is otherwise free, N·m.
    pub steer_torque: Option<f64>,
    /// Asked of a two-wheeler's rider in place of `steer`.
    pub aim: Option<Aim>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// rad, positive to the right.
    Roll(f64),
    /// Of the path, 1/m, positive to the left.
    Curvature(f64),
}

/// In the order of the values of an inputs file's `lights`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum LightSwitch {
    Off,
    Low,
    High,
    /// The low beam, whenever the weather calls for it.
    #[default]
    Auto,
}

impl LightSwitch {
    pub const ALL: [Self; 4] = [Self::Off, Self::Low, Self::High, Self::Auto];
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            throttle: 0.0,
            brake_front: 0.0,
            brake_rear: 0.0,
            handbrake: 0.0,
            steer: 0.0,
            lean: 0.0,
            lean_forward: 0.0,
            clutch: 0.0,
            gear: 1,
            manual: false,
            auto_clutch: false,
            starter: false,
            assists_off: false,
            four_wheel_drive: false,
            cruise: 0.0,
            cruise_gap: 1.8,
            lights: LightSwitch::Auto,
            tank_steering: false,
            leveling: true,
            mast_pan: 0.0,
            mast_tilt: 0.0,
            drawbar: 0.0,
            steer_angle: None,
            steering_wheel_angle: None,
            steer_torque: None,
            aim: None,
        }
    }
}

impl Controls {
    /// With every value in its range. One that is not a number counts as let go.
    #[inline]
    pub(crate) fn limited(self) -> Self {
        let within = |value: f64, least: f64| if value.is_nan() { 0.0 } else { value.clamp(least, 1.0) };
        let finite = |value: Option<f64>| value.filter(|value| value.is_finite());
        Self {
            throttle: within(self.throttle, 0.0),
            brake_front: within(self.brake_front, 0.0),
            brake_rear: within(self.brake_rear, 0.0),
            handbrake: within(self.handbrake, 0.0),
            steer: within(self.steer, -1.0),
            lean: within(self.lean, -1.0),
            lean_forward: within(self.lean_forward, -1.0),
            clutch: within(self.clutch, 0.0),
            mast_pan: finite(Some(self.mast_pan)).unwrap_or(0.0),
            mast_tilt: finite(Some(self.mast_tilt)).unwrap_or(0.0),
            steer_angle: finite(self.steer_angle),
            steering_wheel_angle: finite(self.steering_wheel_angle),
            steer_torque: finite(self.steer_torque),
            ..self
        }
    }
}
