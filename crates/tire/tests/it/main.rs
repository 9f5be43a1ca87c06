mod carcass;
mod laws;
mod magic;
mod motorcycle;
mod rig;
mod samples;
mod tir;
mod tmeasy;
