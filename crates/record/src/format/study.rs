//! What a run's report shows besides its channels.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Study {
    /// It is an engineer's run, and no lesson or ride.
    pub is_test: bool,
    pub description: String,
    pub plots: Vec<Plot>,
    /// What was assumed while the files were read.
    pub warnings: Vec<String>,
}

/// Channels against a channel.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Plot {
    pub title: String,
    pub x: String,
    pub y: Vec<String>,
}

/// What was worked out from the whole run, besides its metrics.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Analysis {
    pub curves: Vec<Curve>,
    /// Why a metric is left out.
    pub warnings: Vec<String>,
}

/// Such as a frequency response.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    pub title: String,
    pub x: super::Channel,
    pub y: super::Channel,
    /// Along x.
    pub is_logarithmic: bool,
    pub lines: Vec<CurveLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CurveLine {
    pub name: String,
    /// SI, and finite.
    pub points: Vec<[f64; 2]>,
    /// They are not joined.
    pub is_dots: bool,
}
