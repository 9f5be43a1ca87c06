//! Streets as a map has them: lines between shared points.

use glam::DVec2;
use skidpad_road::Class;

#[derive(Clone, Debug, Default)]
pub struct Sketch {
    pub nodes: Vec<Node>,
    /// They meet where they share a node, and nowhere else.
    pub streets: Vec<Street>,
    /// Limits are posted in miles an hour.
    pub is_in_mph: bool,
    /// Yellow paint divides opposing traffic, as in the Americas.
    pub has_yellow_lines: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub position: DVec2,
    /// Of the road, m. Without one the road follows the land.
    pub height: Option<f64>,
    /// On a junction it holds for the junction. Shortly before one, it holds for that approach.
    pub control: Option<Control>,
    /// People cross here, or every street of a junction; by a signal, if that is the node's control.
    pub is_crossing: bool,
    /// Of the bend here, in place of the street's, m.
    pub radius: Option<f64>,
    /// The map ends here, so a street that ends here needs no room to turn.
    pub is_cut_off: bool,
    /// What a sign here says, to the traffic of both directions.
    pub sign: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Control {
    /// On a junction, these two hold for its lesser streets, or for all if they are alike.
    Yield,
    Stop,
    Signals,
}

#[derive(Clone, Debug)]
pub struct Street {
    /// What its file calls it, for messages: "way 4250285".
    pub label: String,
    pub name: String,
    /// Into the sketch's nodes. They mark the middle of the paving.
    pub nodes: Vec<usize>,
    /// Paths are left out.
    pub class: Class,
    /// In the order of its nodes, and against it.
    pub lanes: [u8; 2],
    /// m; by default the class's.
    pub lane_width: Option<f64>,
    /// m/s.
    pub limit: Option<f64>,
    /// These three are left and right, looking along its nodes.
    pub sidewalks: [bool; 2],
    pub bike_lanes: [bool; 2],
    pub parking: [bool; 2],
    /// The width of the grass between its two directions, m.
    pub median: f64,
    pub structure: Structure,
    /// Of two streets that cross without a node, the one of the higher layer passes over the other.
    pub layer: i8,
    /// Its traffic has the right of way over all that enters it.
    pub is_roundabout: bool,
    /// It leads onto or off a greater road, to which it gives way.
    pub is_ramp: bool,
    pub has_lamps: bool,
    /// The name of a world's surface; none for asphalt. Only asphalt is painted.
    pub surface: Option<String>,
    /// Its nodes are corners, to be rounded with this radius or the greatest that fits, m. Without one, they were
    /// surveyed, and the street keeps close to them.
    pub radius: Option<f64>,
    /// Rise over run; by default the class's.
    pub steepest: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Structure {
    #[default]
    Ground,
    Bridge,
    Tunnel,
}

impl Sketch {
    /// All its streets together, m.
    pub const LONGEST: f64 = 3e6;
    /// In one direction.
    pub const MOST_LANES: u8 = 8;

    pub(crate) fn check(&self) -> Result<(), String> {
        let mut total = 0.0;
        for street in &self.streets {
            let fault = |what: &str| Err(format!("{}: {what}", street.label));
            let is_within = |value: Option<f64>, least, most| value.is_none_or(|it| (least..=most).contains(&it));
            let mut last = None;
            for &index in &street.nodes {
                let Some(node) = self.nodes.get(index) else { return fault("it names a point that does not exist") };
                if !node.position.abs().cmplt(DVec2::splat(1e8)).all() || !is_within(node.height, -1e5, 1e5) {
                    return fault("one of its points is nowhere on Earth");
                }
                if !is_within(node.radius, 0.0, 1e6) || !is_within(street.radius, 0.0, 1e6) {
                    return fault("a radius must be from 0 to 1000 km");
                }
                total += last.replace(node.position).map_or(0.0, |last: DVec2| last.distance(node.position));
            }
            if total > Self::LONGEST {
                return fault("with it there are over 3000 km of road; use a smaller map");
            }
            if street.lanes == [0; 2] {
                return fault("it has no lanes");
            }
            if !is_within(street.limit, 1e-3, 1e3) || !is_within(street.steepest, 1e-3, 1.0) {
                return fault("its speed limit and its steepest grade must be above 0, and possible");
            }
            if !is_within(street.lane_width, 0.0, 1e3) || !is_within(Some(street.median), 0.0, 100.0) {
                return fault("its lanes or its median have a width that no road has");
            }
        }
        Ok(())
    }
}

impl Node {
    pub fn at(position: DVec2) -> Self {
        Self { position, ..Self::default() }
    }
}

impl Street {
    /// What is usual for its class, with no limit posted.
    pub fn new(label: String, class: Class, nodes: Vec<usize>) -> Self {
        let is_urban = matches!(class, Class::Street | Class::Avenue);
        Self {
            label,
            name: String::new(),
            nodes,
            class,
            lanes: [if class == Class::Motorway { 2 } else { 1 }; 2],
            lane_width: None,
            limit: None,
            sidewalks: [is_urban; 2],
            bike_lanes: [false; 2],
            parking: [false; 2],
            median: if class == Class::Motorway { 4.0 } else { 0.0 },
            structure: Structure::Ground,
            layer: 0,
            is_roundabout: false,
            is_ramp: false,
            has_lamps: is_urban,
            surface: None,
            radius: None,
            steepest: None,
        }
    }

    /// What it is laid out for, m/s.
    pub fn speed(&self) -> f64 {
        let most = if self.is_roundabout {
            9.0
        } else if self.is_ramp {
            20.0
        } else {
            40.0
        };
        self.limit.unwrap_or(self.class.usual_speed()).clamp(5.0, most)
    }

    /// Whether it is a road out of town, which is banked and has lines along its edges.
    pub(crate) fn is_open(&self) -> bool {
        self.class >= Class::Country
    }

    /// Of two that cross, the higher passes over.
    pub(crate) fn level(&self) -> i8 {
        match self.structure {
            Structure::Ground => 0,
            Structure::Bridge => self.layer.max(1),
            Structure::Tunnel => self.layer.min(-1),
        }
    }

    pub(crate) fn grade(&self) -> f64 {
        self.steepest.unwrap_or(match self.class {
            Class::Motorway if !self.is_ramp => 0.05,
            Class::Motorway | Class::Country => 0.09,
            Class::Avenue => 0.12,
            _ => 0.18,
        })
    }
}
