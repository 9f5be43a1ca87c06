//! A wheel's motor: one constant force, which dies unless it is renewed.

use super::{Handle, Stick};
use std::ffi::c_int;
use std::sync::Arc;
use std::time::{Duration, Instant};

const CONSTANT: u16 = 1;
const HAS_GAIN: u32 = 1 << 16;
const HAS_AUTOCENTER: u32 = 1 << 17;
const STEERING_AXIS: u8 = 3;
/// The driver or the wheel itself ends the force after this long, ms, so even a frozen program lets go.
const LIFETIME: u32 = 50;
const RENEWAL: Duration = Duration::from_millis(15);

/// `SDL_HapticEffect` as an `SDL_HapticConstant`, with its padding spelled out so that every byte is set.
#[repr(C, align(8))]
#[derive(Default)]
pub(super) struct Effect {
    kind: u16,
    _after_kind: u16,
    direction_kind: u8,
    _after_direction_kind: [u8; 3],
    direction: [i32; 3],
    /// ms.
    length: u32,
    delay: u16,
    button: u16,
    interval: u16,
    level: i16,
    envelope: [u16; 4],
    /// The union's larger members.
    _rest: [u64; 4],
}

const _: () = assert!(size_of::<Effect>() == 72 && std::mem::offset_of!(Effect, level) == 30);

/// SDL's haptic calls take no lock, so one thread opens, uses and drops it.
pub struct Motor {
    stick: Arc<Stick>,
    handle: Handle,
    id: c_int,
    effect: Effect,
    /// None while the effect is stopped.
    renewed: Option<Instant>,
}

impl Motor {
    pub fn open(stick: Arc<Stick>) -> Result<Self, String> {
        let (api, name) = (stick.api, stick.name.clone());
        let refusal =
            |why: &str| format!("{name} takes no steering force ({why}); check that its maker's driver is installed");
        let (direction_kind, direction) = (STEERING_AXIS, [1, 0, 0]);
        let effect = Effect { kind: CONSTANT, direction_kind, direction, length: LIFETIME, ..Effect::default() };
        // SAFETY: the joystick stays open for as long as the motor, whose handle is checked before it is used.
        unsafe {
            let handle = (api.SDL_OpenHapticFromJoystick)(stick.handle);
            if handle.is_null() {
                return Err(refusal(&api.error()));
            }
            let mut motor = Self { stick, handle, id: -1, effect, renewed: None };
            let features = (api.SDL_GetHapticFeatures)(handle);
            if features & u32::from(CONSTANT) == 0 {
                return Err(refusal("it can only rumble"));
            }
            if features & HAS_AUTOCENTER != 0 {
                (api.SDL_SetHapticAutocenter)(handle, 0);
            }
            if features & HAS_GAIN != 0 {
                (api.SDL_SetHapticGain)(handle, 100);
            }
            motor.id = (api.SDL_CreateHapticEffect)(handle, &motor.effect);
            if motor.id < 0 { Err(refusal(&api.error())) } else { Ok(motor) }
        }
    }

    pub fn name(&self) -> &str {
        &self.stick.name
    }

    /// `level` runs from -1 to 1, in SDL's own sense. After a failure nothing is renewed.
    pub fn push(&mut self, level: f64, now: Instant) -> Result<(), String> {
        let (api, level) = (self.stick.api, (level.clamp(-1.0, 1.0) * f64::from(i16::MAX)).round() as i16);
        let is_due = level != 0 && self.renewed.is_none_or(|renewed| now - renewed >= RENEWAL);
        let has_changed = std::mem::replace(&mut self.effect.level, level) != level;
        // SAFETY: the handle is open, and the effect is as large as SDL's union.
        let is_done = unsafe {
            (!(has_changed || is_due) || (api.SDL_UpdateHapticEffect)(self.handle, self.id, &self.effect))
                && (!is_due || (api.SDL_RunHapticEffect)(self.handle, self.id, 1))
        };
        if !is_done {
            self.renewed = None;
            return Err(format!("{} refused a force: {}", self.name(), api.error()));
        }
        self.renewed = if is_due { Some(now) } else { self.renewed };
        Ok(())
    }
}

impl Drop for Motor {
    fn drop(&mut self) {
        // SAFETY: it was opened. Closing destroys its effect.
        unsafe {
            if self.id >= 0 {
                (self.stick.api.SDL_StopHapticEffect)(self.handle, self.id);
            }
            (self.stick.api.SDL_CloseHaptic)(self.handle);
        }
    }
}
