//! The real SDL3, where it is installed or named in `SKIDPAD_SDL`, with one of its virtual joysticks.
#![cfg(all(target_os = "linux", target_pointer_width = "64"))]
#![allow(unsafe_code)]

use libloading::Library;
use skidpad_rig::sdl::{Joysticks, Motor};
use std::ffi::{c_int, c_void};

#[test]
fn a_virtual_wheel_comes_is_read_and_goes() {
    let mut joysticks = match Joysticks::open() {
        Ok(joysticks) => joysticks,
        Err(why) => return eprintln!("skipped: {why}"),
    };
    let name = std::env::var_os("SKIDPAD_SDL").unwrap_or("libSDL3.so.0".into());
    // `SDL_VirtualJoystickDesc`: its size, a wheel, 3 axes, 2 buttons, 1 hat, and a name.
    let mut description = [0_u64; 17];
    description[..5].copy_from_slice(&[136 | 2 << 32, 3 << 32 | 2 << 48, 1 << 16, 0, 0]);
    description[5] = c"Test\x1bwheel".as_ptr() as u64;
    // SAFETY: the types are those of SDL_joystick.h.
    unsafe {
        let sdl = Library::new(&name).unwrap();
        let attach = sdl.get::<unsafe extern "C" fn(*const u64) -> u32>("SDL_AttachVirtualJoystick").unwrap();
        let detach = sdl.get::<unsafe extern "C" fn(u32) -> bool>("SDL_DetachVirtualJoystick").unwrap();
        let handle = sdl.get::<unsafe extern "C" fn(u32) -> *mut c_void>("SDL_GetJoystickFromID").unwrap();
        let axis =
            sdl.get::<unsafe extern "C" fn(*mut c_void, c_int, i16) -> bool>("SDL_SetJoystickVirtualAxis").unwrap();
        let byte = |name: &str| sdl.get::<unsafe extern "C" fn(*mut c_void, c_int, u8) -> bool>(name).unwrap();
        joysticks.poll();
        let (others, ids) = (joysticks.devices.len(), [attach(description.as_ptr()), attach(description.as_ptr())]);
        assert!(joysticks.poll() && !joysticks.poll());

        let wheel = handle(ids[0]);
        assert!(axis(wheel, 0, i16::MIN) && axis(wheel, 2, i16::MAX));
        assert!(byte("SDL_SetJoystickVirtualButton")(wheel, 1, 1) && byte("SDL_SetJoystickVirtualHat")(wheel, 0, 8));
        joysticks.poll();
        let [first, second] = &joysticks.devices[others..] else { panic!("{:?}", joysticks.devices) };
        assert_eq!([&first.name, &second.name], ["Test wheel", "Test wheel #2"]);
        assert_eq!(first.axes, [-1.0, 0.0, 1.0]);
        assert_eq!(first.buttons, [false, true, false, false, false, true]);
        assert!(joysticks.sticks[others].is_wheel);
        let refusal = Motor::open(joysticks.sticks[others].clone()).err().unwrap();
        assert!(refusal.starts_with("Test wheel takes no steering force"), "{refusal}");

        assert!(detach(ids[0]) && joysticks.poll());
        assert_eq!(Vec::from_iter(joysticks.devices[others..].iter().map(|it| &it.name)), ["Test wheel #2"]);
    }
}
