//! The physics, tested by driving, and judged by closed forms, conservation and symmetry.

mod allocation;
mod contact;
mod driveline;
mod files;
mod handling;
mod people;
mod props;
mod repeatability;
mod rig;
mod standstill;
