//! What a surface belongs to, and how it looks.

use glam::{DVec2, DVec3, Vec3};
use skidpad_road::{Aspect, Timing};

/// What a ray has met. The numbers are those of class images and point clouds, and never change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum Class {
    #[default]
    Sky,
    Terrain,
    Road,
    Marking,
    Sidewalk,
    Water,
    Vegetation,
    Building,
    Barrier,
    Pole,
    Sign,
    Signal,
    Vehicle,
    Person,
    Object,
    Weather,
}

impl Class {
    /// By number.
    pub const ALL: [Self; 16] = {
        use Class::*;
        [
            Sky, Terrain, Road, Marking, Sidewalk, Water, Vegetation, Building, Barrier, Pole, Sign, Signal, Vehicle,
            Person, Object, Weather,
        ]
    };

    pub fn name(self) -> &'static str {
        let names = "sky terrain road marking sidewalk water vegetation building barrier pole sign signal vehicle person \
            object weather";
        names.split(' ').nth(self as usize).unwrap_or_default()
    }
}

/// sRGB from `0xrrggbb`, each 0 to 1.
pub const fn rgb(hex: u32) -> Vec3 {
    Vec3::new((hex >> 16) as f32 / 255.0, (hex >> 8 & 255) as f32 / 255.0, (hex & 255) as f32 / 255.0)
}

pub fn of_bytes([red, green, blue]: [u8; 3]) -> Vec3 {
    rgb(u32::from_be_bytes([0, red, green, blue]))
}

#[derive(Clone, Debug)]
pub struct Coat {
    pub class: Class,
    /// sRGB, 0 to 1.
    pub color: Vec3,
    /// 0 matte to 1 polished.
    pub gloss: f32,
    pub pattern: Pattern,
}

#[derive(Clone, Debug)]
pub enum Pattern {
    Plain,
    /// Mottled, as stone, bark and concrete are.
    Rough,
    Birch,
    /// Shaded as a crown about this point.
    Leaves(DVec3),
    Roof,
    /// The road on a bridge or in a tunnel, which is ground.
    Deck,
    Facade(Box<Facade>),
    Board(Box<Board>),
    Lamp(Lamp),
}

#[derive(Clone, Debug)]
pub enum Lamp {
    Street,
    /// Lit while its program shows one of these.
    Signal(Box<(Timing, [Aspect; 2])>),
    Head,
    Tail,
    /// On the side that it lies on.
    Turn,
}

/// One wall, seen from outside.
#[derive(Clone, Debug)]
pub struct Facade {
    /// At the ground floor's level.
    pub corner: DVec3,
    /// Unit.
    pub along: DVec2,
    /// Its length, and its height above the floor, m.
    pub size: [f32; 2],
    pub style: Style,
    /// The building's own random number.
    pub lot: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    House,
    Block,
    Office,
    Shed,
    Monument,
}

/// An upright face with a figure on it.
#[derive(Clone, Debug)]
pub struct Board {
    pub center: DVec3,
    /// Unit, to its readers' right.
    pub right: DVec2,
    /// Half of its width and height, m.
    pub half: [f32; 2],
    pub sign: Sign,
}

#[derive(Clone, Debug)]
pub enum Sign {
    Limit(String),
    Stop,
    Yield,
    NoEntry,
    Crossing,
    /// 1 to the right, -1 to the left.
    Bend(f32),
    Text(String, Vec3),
}

impl Coat {
    pub fn new(class: Class, color: Vec3) -> Self {
        Self { class, color, gloss: 0.0, pattern: Pattern::Plain }
    }

    pub fn with(self, pattern: Pattern) -> Self {
        Self { pattern, ..self }
    }

    pub fn glossy(self, gloss: f32) -> Self {
        Self { gloss, ..self }
    }
}
