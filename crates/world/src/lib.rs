//! The ground, what covers it and what stands on it: contact and ray queries, and the meshes that get drawn.
//! Invariant: a `World` never changes and knows nothing of vehicles; what is drawn is sampled from what is hit.
//!
//! Axes are x east, y north and z up, in meters. Headings are counterclockwise from +x.

mod area;
mod build;
mod built;
mod bvh;
mod cells;
mod cover;
mod draw;
mod geo;
pub mod geodesy;
mod ground;
mod hull;
mod input;
mod noise;
mod plots;
mod route;
mod ruts;
mod scenery;
mod shape;
mod shared;
mod sky;
mod soil;
pub mod spec;
mod surface;
mod weather;
mod woods;
mod world;

#[cfg(feature = "schema")]
pub mod schema;

pub use built::{Building, DECK, HEADROOM, Roadwork, RoadworkKind};
pub use cover::Trail;
pub use draw::streets::{Blocks, Streets};
pub use geo::Geo;
pub use hull::Hull;
pub use input::*;
pub use route::Route;
pub use ruts::{Imprint, Rut, Ruts};
pub use scenery::*;
pub use shape::{Obstacle, Shape, Touch};
pub use skidpad_streets as streets;
pub use sky::Body;
pub use soil::Soil;
pub use spec::{GroundSpec, Up, WorldSpec};
pub use surface::{Surface, SurfaceId};
pub use weather::{Weather, WeatherKind};
pub use world::{Hit, Nearby, Place, Start, World};
