//! What the ground is made of.

use crate::Grain;
use crate::soil::{self, Family, Soil};
use crate::spec::Color;

/// An index into the world's surfaces. The built-in ones have the same id in every world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SurfaceId(pub u8);

impl SurfaceId {
    pub const ASPHALT: Self = Self(0);
    pub const WET_ASPHALT: Self = Self(1);
    pub const DIRT: Self = Self(2);
    pub const GRAVEL: Self = Self(3);
    pub const GRASS: Self = Self(4);
    pub const SNOW: Self = Self(6);
    pub const ICE: Self = Self(7);
    pub const REGOLITH: Self = Self(9);
    pub const ROCK: Self = Self(10);
    pub const WOOD: Self = Self(11);
    pub const PACKED_SNOW: Self = Self(12);
}

#[derive(Clone, Debug, PartialEq)]
pub struct Surface {
    pub name: String,
    /// Grip as a share of dry asphalt's.
    pub friction: f64,
    /// The same across a wheel's or a hull's heading.
    pub friction_across: f64,
    /// The share of a blow's speed that comes back. At 0, only what strikes it has any spring.
    pub restitution: f64,
    /// Slower blows get no restitution, m/s.
    pub bounce_speed: f64,
    /// How far it gives under each newton, and comes back, m/N.
    pub softness: f64,
    /// None for ground that takes no ruts.
    pub soil: Option<Soil>,
    /// Force over load. Soil's own resistance comes on top.
    pub rolling_resistance: f64,
    /// sRGB.
    pub color: [u8; 3],
    /// A second color, which comes and goes in patches.
    pub patches: [u8; 3],
    pub grain: Grain,
    /// How much dust a tire raises, 0 to 1.
    pub dust: f64,
    /// How much it mirrors the sky where its edges are sharp, 0 to 1.
    pub gloss: f64,
}

/// On soil, what a tire loses by flexing, as on asphalt.
pub(crate) const ROLLING_ON_SOIL: f64 = 0.015;

impl Surface {
    /// Whether it is rigid and dead, and grips alike in all directions.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.soil.is_none() && self.softness + self.restitution == 0.0 && self.friction_across == self.friction
    }

    /// Whether its restitution applies to a blow at this speed, m/s.
    pub fn bounces(&self, closing: f64) -> bool {
        self.restitution > 0.0 && closing > self.bounce_speed
    }
}

/// All estimates. Friction is the middle of the range usually quoted for a tire's peak, over 0.85 for dry asphalt.
pub(crate) fn built_in() -> Vec<Surface> {
    use Grain::{Hard, Loose, Plants, Snow};
    let table = [
        ("asphalt", 1.0, 0.015, 0x62636a, 0x68686d, Hard, 0.0),
        ("wet-asphalt", 0.7, 0.017, 0x41454f, 0x4b505a, Hard, 0.0),
        ("dirt", 0.8, 0.03, 0xb98d5c, 0xc79f6b, Loose, 1.0),
        ("gravel", 0.68, 0.04, 0xb3a78f, 0xc2b69c, Loose, 0.7),
        ("grass", 0.62, 0.06, 0x74963f, 0xa9ae4e, Plants, 0.1),
        ("mud", 0.38, 0.15, 0x5f4833, 0x70573c, Loose, 0.0),
        ("snow", 0.32, 0.04, 0xf3f5fa, 0xe4ecfa, Snow, 0.5),
        ("ice", 0.13, 0.012, 0x8fc0e4, 0xbfe0f4, Snow, 0.0),
        ("sand", 0.65, 0.15, 0xd9c394, 0xe2d0a6, Loose, 0.9),
        ("regolith", 0.65, ROLLING_ON_SOIL, 0x85827e, 0x9a9791, Loose, 1.0),
        ("rock", 0.94, 0.02, 0x7f7c80, 0xa0978c, Hard, 0.1),
        ("wood", 0.75, 0.015, 0xa57a4c, 0xb08756, Hard, 0.0),
        ("packed-snow", 0.32, 0.025, 0xd3e0f5, 0xe0e9f8, Snow, 0.35),
    ];
    let surface =
        |(name, friction, rolling_resistance, color, patches, grain, dust): (&str, _, _, _, _, _, _)| Surface {
            name: name.to_owned(),
            friction,
            friction_across: friction,
            restitution: 0.0,
            bounce_speed: 0.2,
            softness: 0.0,
            soil: soil::named(if name == "regolith" { "lunar-nominal" } else { name }),
            rolling_resistance,
            color: Color::hex(color).0,
            patches: Color::hex(patches).0,
            grain,
            dust,
            gloss: if matches!(name, "wet-asphalt" | "ice") { 0.8 } else { 0.0 },
        };
    let soils = soil::built_in().map(|(name, family, _)| match family {
        Family::Sand => (name, 0.65, ROLLING_ON_SOIL, 0xd9c394, 0xe2d0a6, Loose, 0.9),
        Family::Loam => (name, 0.7, ROLLING_ON_SOIL, 0x8a6844, 0x9a7850, Loose, 0.4),
        Family::Clay => (name, 0.5, ROLLING_ON_SOIL, 0x6f5038, 0x806044, Loose, 0.0),
        Family::Snow => (name, 0.32, ROLLING_ON_SOIL, 0xf3f5fa, 0xe4ecfa, Snow, 0.5),
        Family::Lunar => (name, 0.65, ROLLING_ON_SOIL, 0x85827e, 0x9a9791, Loose, 1.0),
    });
    table.into_iter().chain(soils).map(surface).collect()
}
