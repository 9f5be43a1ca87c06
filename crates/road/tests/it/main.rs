mod geometry;
mod graph;
