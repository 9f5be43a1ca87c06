mod junctions;
mod lanes;
mod outsiders;
mod places;
mod watch;
mod worlds;
