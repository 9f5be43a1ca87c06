use crate::geometry::plan;
use glam::{DVec2, DVec3, Vec3Swizzles};
use skidpad_road::*;

/// Two lanes run 300 m east. The right one goes straight on, and the left one turns north.
fn fork() -> Network {
    let road = |plan, lanes: usize, junction: bool| {
        let right = vec![Strip::new(StripKind::Driving, 3.5, true); lanes];
        let road = Road::new(String::new(), plan, vec![Section { right, ..Section::default() }]);
        Road { junction: junction.then_some(JunctionId(0)), ..road }
    };
    let mut roads = vec![
        road(plan([0.0; 2], 0.0, 300.0, Curve::Line), 2, false),
        road(plan([300.0, -3.5], 0.0, 40.0, Curve::Line), 1, true),
        road(plan([300.0, 0.0], 0.0, 10.0 * std::f64::consts::PI, Curve::Arc(0.05)), 1, true),
    ];
    roads[0].limits = vec![(0.0, Some(20.0)), (200.0, Some(10.0))];
    let join = |number, to| Join([(strip(to, -1), End::Start), (strip(0, number), End::Finish)]);
    let controls = vec![Control { strip: strip(0, -1), s: 298.0, rule: Rule::Stop }];
    Network::new(Layout { roads, joins: vec![join(-2, 1), join(-1, 2)], controls, ..Layout::default() })
}

fn strip(road: usize, number: i32) -> StripId {
    StripId { road: RoadId(road), section: 0, number }
}

fn point(network: &Network, road: usize, number: i32, along: f64) -> LanePoint {
    LanePoint { lane: network.lane_of(strip(road, number)).unwrap(), along }
}

#[test]
fn lanes_know_their_neighbors_turns_and_limits() {
    let network = fork();
    let [left, right, turning] = [(0, -1), (0, -2), (2, -1)].map(|it| point(&network, it.0, it.1, 0.0).lane);
    assert_eq!((network.lane(right).left, network.lane(left).right), (Some(left), Some(right)));
    assert_eq!(network.lane(left).next, [turning]);
    assert_eq!(network.lane(turning).turn, Turn::Left);
    assert!((network.lane(turning).at(9.0).curvature - 1.0 / 21.75).abs() < 1e-4);
    assert_eq!([199.0, 201.0].map(|along| network.lane(left).limit(along)), [Some(20.0), Some(10.0)]);
    assert_eq!(network.lane(turning).limit(0.0), Some(10.0));
}

#[test]
fn a_route_changes_lanes_smoothly_to_reach_a_turn() {
    let network = fork();
    let way = network.route(point(&network, 0, -2, 10.0), point(&network, 2, -1, 20.0)).unwrap();
    assert!((way.end() - 310.0).abs() < 1e-6);
    assert!((way.at(&network, 0.0).position.y + 5.25).abs() < 1e-9);
    for distance in (1..310).map(f64::from) {
        let [here, next] = [0.0, 0.2].map(|more| way.at(&network, distance + more));
        assert!((next.position - here.position).xy().distance(0.2 * here.direction) < 0.005);
    }
    let controls = Vec::from_iter(way.controls(&network, 0.0));
    assert!(controls.len() == 1 && (controls[0].0 - 288.0).abs() < 1e-6);
    assert!(network.route(point(&network, 2, -1, 0.0), point(&network, 0, -1, 0.0)).is_none());
}

#[test]
fn a_horizon_follows_its_vehicle_from_lane_to_lane() {
    let (network, mut horizon) = (fork(), Horizon::default());
    let mut last_road = |x: f64, y: f64| {
        horizon.update(&network, DVec3::new(x, y, 0.5), DVec2::X, None);
        horizon.way().map(|way| (network.lane(way.point(way.end()).lane).strip.road.0, horizon.offset))
    };
    assert_eq!(last_road(20.0, -5.0), Some((1, 0.25)));
    assert_eq!(last_road(21.0, -2.0), Some((2, -0.25)));
    assert_eq!(last_road(22.0, 30.0), None);
}
