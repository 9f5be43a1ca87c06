//! Joysticks and their force feedback through SDL3, which is loaded at run time so that nothing needs it to build.
#![allow(unsafe_code)]

mod motor;

pub use motor::Motor;

use libloading::Library;
use skidpad_devices::Device;
use std::ffi::{CStr, OsString, c_char, c_int, c_void};
use std::sync::Arc;

/// Names the library, where it is not in a usual place.
const VARIABLE: &str = "SKIDPAD_SDL";
const INIT_JOYSTICK: u32 = 0x200;
const INIT_HAPTIC: u32 = 0x1000;
const TYPE_WHEEL: c_int = 2;
/// Of axes, buttons or hats on one device.
const MOST_PARTS: c_int = 256;

/// Where to look, and how to get it.
const PLACES: (&[&str], &str) = if cfg!(windows) {
    (&["SDL3.dll"], "put SDL3.dll from libsdl.org beside skidpad.exe")
} else if cfg!(target_os = "macos") {
    (
        &["libSDL3.0.dylib", "/opt/homebrew/lib/libSDL3.0.dylib", "/usr/local/lib/libSDL3.0.dylib"],
        "run `brew install sdl3`",
    )
} else {
    (&["libSDL3.so.0"], "install your system's package of it, such as libsdl3-0 or SDL3")
};

type Handle = *mut c_void;

macro_rules! functions {
    ($($name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        #[allow(non_snake_case)]
        struct Api {
            $($name: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
        }

        impl Api {
            fn of(library: &Library) -> Result<Self, libloading::Error> {
                // SAFETY: the types are those of SDL3's headers, whose ABI is stable.
                Ok(Self { $($name: *unsafe { library.get(stringify!($name)) }?,)* })
            }
        }
    };
}

functions! {
    SDL_SetHint(*const c_char, *const c_char) -> bool;
    SDL_InitSubSystem(u32) -> bool;
    SDL_GetError() -> *const c_char;
    SDL_free(*mut c_void);
    SDL_SetJoystickEventsEnabled(bool);
    SDL_UpdateJoysticks();
    SDL_GetJoysticks(*mut c_int) -> *mut u32;
    SDL_OpenJoystick(u32) -> Handle;
    SDL_CloseJoystick(Handle);
    SDL_JoystickConnected(Handle) -> bool;
    SDL_GetJoystickName(Handle) -> *const c_char;
    SDL_GetJoystickType(Handle) -> c_int;
    SDL_GetNumJoystickAxes(Handle) -> c_int;
    SDL_GetNumJoystickButtons(Handle) -> c_int;
    SDL_GetNumJoystickHats(Handle) -> c_int;
    SDL_GetJoystickAxis(Handle, c_int) -> i16;
    SDL_GetJoystickButton(Handle, c_int) -> bool;
    SDL_GetJoystickHat(Handle, c_int) -> u8;
    SDL_OpenHapticFromJoystick(Handle) -> Handle;
    SDL_CloseHaptic(Handle);
    SDL_GetHapticFeatures(Handle) -> u32;
    SDL_SetHapticGain(Handle, c_int) -> bool;
    SDL_SetHapticAutocenter(Handle, c_int) -> bool;
    SDL_CreateHapticEffect(Handle, *const motor::Effect) -> c_int;
    SDL_UpdateHapticEffect(Handle, c_int, *const motor::Effect) -> bool;
    SDL_RunHapticEffect(Handle, c_int, u32) -> bool;
    SDL_StopHapticEffect(Handle, c_int) -> bool;
}

impl Api {
    /// Of the last call on this thread.
    fn error(&self) -> String {
        // SAFETY: SDL gives a string that lasts until its next call.
        unsafe { text((self.SDL_GetError)()) }
    }
}

/// A device names itself, so nothing in its name may reach a terminal as a control.
unsafe fn text(pointer: *const c_char) -> String {
    // SAFETY: the caller gives null or a C string.
    let text = if pointer.is_null() { c"" } else { unsafe { CStr::from_ptr(pointer) } };
    text.to_string_lossy().replace(char::is_control, " ").trim().to_owned()
}

/// An open joystick. It closes when the last of its users lets go.
pub struct Stick {
    api: &'static Api,
    handle: Handle,
    id: u32,
    name: String,
    buttons: c_int,
    pub is_wheel: bool,
}

// SAFETY: SDL locks around every call on a joystick.
unsafe impl Send for Stick {}
// SAFETY: as above.
unsafe impl Sync for Stick {}

impl Drop for Stick {
    fn drop(&mut self) {
        // SAFETY: it was opened, and nothing else has the handle.
        unsafe { (self.api.SDL_CloseJoystick)(self.handle) }
    }
}

/// All that are plugged in. Keep it on the main thread, where macOS delivers their reports.
pub struct Joysticks {
    api: &'static Api,
    pub sticks: Vec<Arc<Stick>>,
    /// In the same order. A hat is four more buttons: up, right, down and left.
    pub devices: Vec<Device>,
    /// Those that would not open, which are not tried again.
    refused: Vec<u32>,
}

impl Joysticks {
    /// Fails with how to get SDL3.
    pub fn open() -> Result<Self, String> {
        let (names, remedy) = PLACES;
        let beside = std::env::current_exe().ok().map(|program| program.with_file_name(names[0]).into_os_string());
        let places: Vec<OsString> = match std::env::var_os(VARIABLE).filter(|path| !path.is_empty()) {
            Some(path) => vec![path],
            None => beside.into_iter().chain(names.iter().map(OsString::from)).collect(),
        };
        // SAFETY: loading SDL runs nothing but its own initializers.
        let library = places.iter().find_map(|place| unsafe { Library::new(place) }.ok()).ok_or_else(|| {
            let tried = places[places.len() - 1].display();
            format!("wheels and force feedback need SDL3, and {tried} did not load; {remedy}, or name it in {VARIABLE}")
        })?;
        let api =
            Api::of(&library).map_err(|error| format!("the library that was found is not SDL3 ({error}); {remedy}"))?;
        // SDL has threads of its own, so it is never unloaded.
        std::mem::forget(library);
        let api = Box::leak(Box::new(api));
        // SAFETY: these take strings that end in a zero, and plain values.
        unsafe {
            // The browser has the focus, and Ctrl+C is ours.
            (api.SDL_SetHint)(c"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS".as_ptr(), c"1".as_ptr());
            (api.SDL_SetHint)(c"SDL_NO_SIGNAL_HANDLERS".as_ptr(), c"1".as_ptr());
            if !(api.SDL_InitSubSystem)(INIT_JOYSTICK) {
                return Err(format!("SDL3 cannot read joysticks: {}", api.error()));
            }
            // If this fails, opening a motor says why.
            (api.SDL_InitSubSystem)(INIT_HAPTIC);
            (api.SDL_SetJoystickEventsEnabled)(false);
        }
        Ok(Self { api, sticks: Vec::new(), devices: Vec::new(), refused: Vec::new() })
    }

    /// Reads every device, and gives whether any has come or gone.
    pub fn poll(&mut self) -> bool {
        let api = self.api;
        // SAFETY: every handle is open, and SDL checks each index.
        unsafe {
            (api.SDL_UpdateJoysticks)();
            let has_changed = self.drop_unplugged() | self.open_new();
            for (stick, device) in self.sticks.iter().zip(&mut self.devices) {
                for (axis, index) in device.axes.iter_mut().zip(0..) {
                    *axis = (f64::from((api.SDL_GetJoystickAxis)(stick.handle, index)) / 32767.0).max(-1.0);
                }
                for (button, index) in device.buttons.iter_mut().zip(0..) {
                    *button = match index - stick.buttons {
                        ..0 => (api.SDL_GetJoystickButton)(stick.handle, index),
                        way => (api.SDL_GetJoystickHat)(stick.handle, way / 4) & (1 << (way % 4)) != 0,
                    };
                }
            }
            has_changed
        }
    }

    fn drop_unplugged(&mut self) -> bool {
        let before = self.sticks.len();
        // SAFETY: a handle stays valid until it is closed, plugged in or not.
        while let Some(gone) = self.sticks.iter().position(|it| !unsafe { (it.api.SDL_JoystickConnected)(it.handle) }) {
            self.sticks.remove(gone);
            self.devices.remove(gone);
        }
        self.sticks.len() != before
    }

    fn open_new(&mut self) -> bool {
        let (api, before, mut count) = (self.api, self.sticks.len(), 0);
        // SAFETY: SDL gives null or `count` ids, which are ours to free.
        unsafe {
            let ids = (api.SDL_GetJoysticks)(&mut count);
            for index in 0..if ids.is_null() { 0 } else { count.max(0) as usize } {
                let id = *ids.add(index);
                if !self.sticks.iter().any(|stick| stick.id == id) && !self.refused.contains(&id) {
                    self.add(id);
                }
            }
            (api.SDL_free)(ids.cast());
        }
        self.sticks.len() != before
    }

    fn add(&mut self, id: u32) {
        let api = self.api;
        // SAFETY: the handle is checked before it is used.
        unsafe {
            let handle = (api.SDL_OpenJoystick)(id);
            if handle.is_null() {
                return self.refused.push(id);
            }
            let [axes, buttons, hats] =
                [api.SDL_GetNumJoystickAxes, api.SDL_GetNumJoystickButtons, api.SDL_GetNumJoystickHats]
                    .map(|count| count(handle).clamp(0, MOST_PARTS));
            let own = Some(text((api.SDL_GetJoystickName)(handle))).filter(|name| !name.is_empty());
            let own = own.unwrap_or_else(|| "Joystick".to_owned());
            let numbered = |number| if number == 1 { own.clone() } else { format!("{own} #{number}") };
            let is_free = |name: &String| self.devices.iter().all(|device| device.name != *name);
            let name = (1..=self.devices.len() + 1).map(numbered).find(is_free).unwrap_or_default();
            let is_wheel = (api.SDL_GetJoystickType)(handle) == TYPE_WHEEL;
            let (axes, all_buttons) = (vec![0.0; axes as usize], vec![false; (buttons + 4 * hats) as usize]);
            self.devices.push(Device { name: name.clone(), axes, buttons: all_buttons });
            self.sticks.push(Arc::new(Stick { api, handle, id, name, buttons, is_wheel }));
        }
    }
}
