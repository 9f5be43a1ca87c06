//! The audio thread's module: a thin front for `skidpad-sound`.
//!
//! Invariant: it imports nothing, since an AudioWorklet lacks what wasm-bindgen's glue needs. Numbers cross in two
//! buffers in its memory, which never grows once [`start`] has returned.
#![allow(unsafe_code, reason = "exporting a function by its name counts as unsafe")]

use skidpad_sound::{Packed, Params, Synth};

/// The most samples that one call renders for each speaker.
const BLOCK: usize = 128;

pub struct Player {
    synth: Synth,
    params: Packed,
    samples: [[f32; BLOCK]; 6],
}

/// The player lives as long as the module. The other functions take what this returns.
#[unsafe(no_mangle)]
pub extern "C" fn start(sample_rate: f32) -> &'static mut Player {
    let (synth, params) = (Synth::new(sample_rate), Params::default().pack());
    Box::leak(Box::new(Player { synth, params, samples: [[0.0; BLOCK]; 6] }))
}

/// Where to write a frame's `sound` before calling [`set`].
#[unsafe(no_mangle)]
pub extern "C" fn params(player: &mut Player) -> *mut f32 {
    player.params.as_mut_ptr()
}

#[unsafe(no_mangle)]
pub extern "C" fn params_length(player: &Player) -> usize {
    player.params.len()
}

#[unsafe(no_mangle)]
pub extern "C" fn set(player: &mut Player) {
    player.synth.set(Params::unpack(player.params));
}

/// Where [`render`] leaves a block of samples for each speaker: left and right, and then the rest of 5.1.
#[unsafe(no_mangle)]
pub extern "C" fn samples(player: &Player) -> *const f32 {
    player.samples.as_flattened().as_ptr()
}

#[unsafe(no_mangle)]
pub extern "C" fn block_length() -> usize {
    BLOCK
}

#[unsafe(no_mangle)]
pub extern "C" fn render(player: &mut Player, count: usize, speakers: usize) {
    for index in 0..count.min(BLOCK) {
        let samples: &[f32] = if speakers == 6 { &player.synth.surround() } else { &player.synth.stereo() };
        player.samples.iter_mut().zip(samples).for_each(|(block, &sample)| block[index] = sample);
    }
}
