//! Where each lane leads for one vehicle, so that a driver without a goal can keep going.

use skidpad_road::{Class, Lane, LaneId, LanePoint, Leg, Network, StripKind, Turn};

/// A change by one lane needs this long at the lane's pace, s, and at least this much road, m.
const CHANGE: (f64, f64) = (2.0, 18.0);
/// A lane that runs out has ended where it is narrower than this, m.
const NARROW: f64 = 2.0;
/// Of two ways that end, the shorter is as good if it is within this, m.
const ALIKE: f64 = 30.0;

#[derive(Debug)]
pub struct Atlas {
    /// How far along each lane the vehicle can go, m.
    usable: Vec<f64>,
    /// How far it can go from each lane's start, m; infinite if it comes to a loop.
    reach: Vec<f64>,
}

impl Atlas {
    /// For a vehicle whose `tightest` turn has this curvature, 1/m.
    pub fn new(network: &Network, tightest: f64) -> Self {
        let usable = Vec::from_iter(network.lanes().map(|(_, lane)| usable(lane, tightest)));
        let mut atlas = Self { reach: vec![f64::INFINITY; usable.len()], usable };
        // Lanes are settled from the dead ends backward. Those that are left over lead into a loop.
        let (mut waiting, mut before) = (vec![0_u32; atlas.reach.len()], vec![Vec::new(); atlas.reach.len()]);
        let start = |lane| LanePoint { lane, along: 0.0 };
        for (id, _) in network.lanes() {
            for next in atlas.choices(network, start(id)).filter_map(|(_, next)| next) {
                waiting[id.0] += 1;
                before[next.0].push(id);
            }
        }
        let mut ready = Vec::from_iter(network.lanes().map(|(id, _)| id).filter(|id| waiting[id.0] == 0));
        while let Some(id) = ready.pop() {
            atlas.reach[id.0] = atlas.choices(network, start(id)).map(|it| atlas.length(it)).fold(0.0, f64::max);
            for earlier in &before[id.0] {
                waiting[earlier.0] -= 1;
                ready.extend((waiting[earlier.0] == 0).then_some(earlier));
            }
        }
        atlas
    }

    /// Each leg that can be driven from a point, with each lane that may follow it.
    fn choices(&self, network: &Network, from: LanePoint) -> impl Iterator<Item = (Leg, Option<LaneId>)> {
        let own = network.lane(from.lane);
        let room = (CHANGE.0 * own.pace(from.along)).max(CHANGE.1);
        let has_room = move |changes: f64| own.junction.is_none() && changes * room <= own.length - from.along;
        let lanes = network.abreast(from.lane).filter(move |&(changes, _)| changes == 0.0 || has_room(changes));
        lanes.flat_map(move |(changes, id)| {
            let (lane, along) = (network.lane(id), network.across(from, id).along);
            let to = self.usable[id.0].max(along);
            let leg = Leg { lane: id, from: along, to, out_of: (changes > 0.0).then_some(from.lane) };
            let next = lane.next.iter().copied().filter(move |_| to >= lane.length);
            next.map(Some).chain([None]).map(move |next| (leg, next))
        })
    }

    fn length(&self, (leg, next): (Leg, Option<LaneId>)) -> f64 {
        leg.to - leg.from + next.map_or(0.0, |next| self.reach[next.0])
    }

    /// The leg to drive from a point, and the lane after it. `whim` gives numbers from 0 to 1.
    pub fn choose(&self, network: &Network, from: LanePoint, mut whim: impl FnMut() -> f64) -> (Leg, Option<LaneId>) {
        let farthest = self.choices(network, from).map(|it| self.length(it)).fold(0.0, f64::max);
        let own = network.lane(from.lane);
        let is_open_road = own.class >= Class::Country;
        let is_steep = own.stations().iter().any(|it| it.bank.abs() > 0.3);
        let appeal = |(leg, next): (Leg, Option<LaneId>)| {
            let is_homeward = own.beside(network.side) == Some(leg.lane) && is_open_road && leg.to - leg.from > 300.0;
            let changing = match () {
                // The outer lanes of a steep bank climb and dive.
                () if is_steep => -f64::from(network.lane(leg.lane).strip.number.abs()),
                () if is_homeward => 1.0,
                () => -0.7 * f64::from(leg.out_of.is_some()),
            };
            let Some(next) = next.map(|next| network.lane(next)) else { return changing - 10.0 };
            let onto = next.next.first().filter(|_| next.junction.is_some()).map_or(next, |&id| network.lane(id));
            let turning = match next.turn {
                Turn::Straight if is_open_road => 2.0,
                Turn::Straight => 0.2,
                Turn::Left | Turn::Right => 0.0,
                Turn::Back => -2.0,
            };
            // On the open road the straighter of two branches is the road itself.
            let bending = f64::from(is_open_road) * (1.0 - next.at(0.0).direction.dot(onto.at(60.0).direction));
            changing + turning - 100.0 * bending.min(0.03) + 0.3 * f64::from(onto.class as u8)
        };
        let far = self.choices(network, from).filter(|&it| self.length(it) >= farthest - ALIKE);
        let rated = far.map(|it| (appeal(it) + if is_open_road { 0.0 } else { whim() }, it));
        rated.max_by(|a, b| a.0.total_cmp(&b.0)).map_or((Leg::onward(network, from), None), |it| it.1)
    }
}

fn usable(lane: &Lane, tightest: f64) -> f64 {
    if lane.kind != StripKind::Driving {
        return 0.0;
    }
    let widest = lane.stations().iter().map(|it| it.width).fold(0.0, f64::max);
    let spacing = lane.length / (lane.stations().len() - 1) as f64;
    let last_wide = lane.stations().iter().rposition(|it| it.width >= NARROW.min(0.9 * widest));
    let end = lane.too_tight_for(tightest).into_iter().chain(last_wide).min().unwrap_or(0);
    if end + 1 == lane.stations().len() { lane.length } else { end as f64 * spacing }
}
