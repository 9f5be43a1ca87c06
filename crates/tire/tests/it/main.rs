mod carcass;
mod laws;
mod magic;
mod rig;
mod samples;
mod tir;
mod tmeasy;
