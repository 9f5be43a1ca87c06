//! Renders sound and measures it.

mod cars;
mod engine;
mod events;
mod ground;
mod measure;
mod robustness;
mod street;
mod surround;

use skidpad_sound::{Engine, Params, Synth, Time};

const RATE: f32 = 48_000.0;

/// Time runs, and nothing makes a sound.
fn quiet() -> Params {
    Params { time: Time { level: 1.0, pace: 1.0, ..Time::default() }, ..Params::default() }
}

fn running(cylinders: f32, rpm: f32, load: f32) -> Params {
    let speed = rpm * std::f32::consts::TAU / 60.0;
    Params { engine: Engine { identity: 1.0, cylinders, speed, load, level: 1.0, ..Engine::default() }, ..quiet() }
}

struct Player {
    synth: Synth,
    rate: f32,
}

impl Player {
    fn new(rate: f32) -> Self {
        Self { synth: Synth::new(rate), rate }
    }

    /// With the engine started and every level settled.
    fn settled(params: Params, rate: f32) -> Self {
        let mut player = Self::new(rate);
        player.play(params, if params.engine.cylinders > 0.0 { 3.5 } else { 0.5 });
        player
    }

    fn stereo(&mut self, params: Params, seconds: f32) -> [Vec<f32>; 2] {
        let [mut left, mut right] = [(); 2].map(|()| vec![0.0; (seconds * self.rate) as usize]);
        self.synth.set(params);
        self.synth.render(&mut left, &mut right);
        [left, right]
    }

    fn play(&mut self, params: Params, seconds: f32) -> Vec<f32> {
        let [left, _] = self.stereo(params, seconds);
        left
    }
}

/// A second of the left ear.
fn steady(params: Params) -> Vec<f32> {
    Player::settled(params, RATE).play(params, 1.0)
}
