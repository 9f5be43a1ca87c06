//! A stand-in for SDL3 with one wheel, which the tests compile as a library. It talks to them by UDP.
//!
//! In: whether it is plugged in, its buttons as bits, and three axes. Out: a letter for each haptic call, and the
//! bytes that the call was given.
#![allow(non_snake_case)]

use std::ffi::{c_char, c_int};
use std::net::UdpSocket;
use std::sync::{Mutex, OnceLock};

static SOCKET: OnceLock<UdpSocket> = OnceLock::new();
static STATE: Mutex<[u8; 8]> = Mutex::new([0; 8]);
static ID: u32 = 7;
/// `sizeof(SDL_HapticEffect)`.
type Effect = [u8; 72];

fn state() -> [u8; 8] {
    *STATE.lock().unwrap()
}

fn tell(letter: u8, bytes: &[u8]) -> bool {
    _ = SOCKET.get().unwrap().send(&[&[letter], bytes].concat());
    true
}

macro_rules! export {
    ($($name:ident($($argument:tt: $kind:ty),*) -> $result:ty $body:block)*) => {
        $(#[unsafe(no_mangle)] pub extern "C" fn $name($($argument: $kind),*) -> $result $body)*
    };
}

export! {
    SDL_SetHint(_: usize, _: usize) -> bool { true }
    SDL_InitSubSystem(flags: u32) -> bool {
        SOCKET.get_or_init(|| {
            let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
            socket.connect(std::env::var("FAKE_SDL").unwrap()).and(socket.set_nonblocking(true)).unwrap();
            socket
        });
        tell(b'I', &flags.to_le_bytes())
    }
    SDL_GetError() -> *const c_char { c"no error".as_ptr() }
    SDL_free(_: usize) -> () {}
    SDL_SetJoystickEventsEnabled(_: bool) -> () {}
    SDL_UpdateJoysticks() -> () { while SOCKET.get().unwrap().recv(&mut *STATE.lock().unwrap()).is_ok() {} }
    SDL_GetJoysticks(count: &mut c_int) -> *const u32 { *count = state()[0].into(); &ID }
    SDL_OpenJoystick(_: u32) -> usize { 1 }
    SDL_CloseJoystick(_: usize) -> () { tell(b'J', &[]); }
    SDL_JoystickConnected(_: usize) -> bool { state()[0] != 0 }
    SDL_GetJoystickName(_: usize) -> *const c_char { c"Fake Wheel".as_ptr() }
    SDL_GetJoystickType(_: usize) -> c_int { 2 }
    SDL_GetNumJoystickAxes(_: usize) -> c_int { 3 }
    SDL_GetNumJoystickButtons(_: usize) -> c_int { 8 }
    SDL_GetNumJoystickHats(_: usize) -> c_int { 0 }
    SDL_GetJoystickAxis(_: usize, axis: c_int) -> i16 { i16::from_le_bytes(state().as_chunks().0[1 + axis as usize]) }
    SDL_GetJoystickButton(_: usize, button: c_int) -> bool { state()[1] >> button & 1 != 0 }
    SDL_GetJoystickHat(_: usize, _: c_int) -> u8 { 0 }
    SDL_OpenHapticFromJoystick(_: usize) -> usize { 2 }
    SDL_CloseHaptic(_: usize) -> () { tell(b'H', &[]); }
    SDL_GetHapticFeatures(_: usize) -> u32 { 1 | 1 << 17 }
    SDL_SetHapticGain(_: usize, gain: c_int) -> bool { tell(b'G', &gain.to_le_bytes()) }
    SDL_SetHapticAutocenter(_: usize, share: c_int) -> bool { tell(b'A', &share.to_le_bytes()) }
    SDL_CreateHapticEffect(_: usize, effect: &Effect) -> c_int { tell(b'C', effect); 5 }
    SDL_UpdateHapticEffect(_: usize, id: c_int, effect: &Effect) -> bool { id == 5 && tell(b'U', effect) }
    SDL_RunHapticEffect(_: usize, id: c_int, times: u32) -> bool { id == 5 && tell(b'R', &times.to_le_bytes()) }
    SDL_StopHapticEffect(_: usize, _: c_int) -> bool { tell(b'S', &[]) }
}
