//! The physics, tested by driving, and judged by closed forms, conservation and symmetry.

mod allocation;
mod assist_abs;
mod assist_stability;
mod assist_traction;
mod car;
mod contact;
mod crowd;
mod driveline;
mod driveline_axles;
mod driveline_gears;
mod driveline_hold;
mod driveline_rig;
mod files;
mod handling;
mod on_foot;
mod people;
mod props;
mod repeatability;
mod rig;
mod soil;
mod standstill;
mod surfaces;
