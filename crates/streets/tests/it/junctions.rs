use super::*;
use skidpad_road::{Rule, Turn};
use skidpad_streets::Control;

/// The labels of the streets on which a rule holds, once for each lane.
fn ruled(network: &Network, rule: Rule) -> Vec<&str> {
    let lanes = driving(network).filter(|lane| lane.controls.iter().any(|it| it.1 == rule));
    lanes.map(|lane| label(network, lane)).collect()
}

#[test]
fn crossroads_have_every_turn_from_its_proper_lane_and_the_lesser_street_yields() {
    for side in SIDES {
        let mut sketch = Sketch::default();
        add(&mut sketch, Class::Avenue, &[[-150.0, 0.0], [150.0, 0.0]]).lanes = [2, 2];
        add(&mut sketch, Class::Street, &[[0.0, -150.0], [0.0, 150.0]]);
        let network = network(&sketch, side);
        let count = |turn| driving(&network).filter(|lane| lane.junction.is_some() && lane.turn == turn).count();
        assert_eq!([Turn::Straight, Turn::Left, Turn::Right].map(count), [6, 4, 4]);
        for lane in driving(&network).filter(|lane| matches!(lane.turn, Turn::Left | Turn::Right)) {
            let toward = if lane.turn == Turn::Left { Side::Left } else { Side::Right };
            assert_eq!(network.lane(lane.previous[0]).beside(toward), None);
        }
        assert_eq!(ruled(&network, Rule::Yield), ["1", "1"]);
        assert!(audit::is_connected(&network));

        // Two crossed rectangles, and what four quarter circles leave of their squares.
        let outline = network.junctions.iter().map(|it| &it.outline).find(|it| it[0].length() < 30.0).unwrap();
        let area = skidpad_road::signed_area(&Vec::from_iter(outline.iter().map(|p| p.xy())));
        let radius = outline.iter().map(|p| p.x).fold(0.0, f64::max) - 3.35;
        let rounded = radius.min(outline.iter().map(|p| p.y).fold(0.0, f64::max) - 6.85);
        let (wide, high) = (3.35 + radius, outline.iter().map(|p| p.y).fold(0.0, f64::max));
        let expected = 4.0 * (wide * 6.85 + 3.35 * (high - 6.85)) + (4.0 - std::f64::consts::PI) * rounded * rounded;
        assert!((6.5..7.0).contains(&rounded));
        assert_near(area, expected, 0.5);
    }
}

#[test]
fn streets_meet_at_any_angle() {
    for (degrees, side) in [12.0_f64, 20.0, 35.0, 50.0, 65.0, 80.0, 130.0].into_iter().zip(SIDES.into_iter().cycle()) {
        let (sin, cos) = libm::sincos(degrees.to_radians());
        for start in [0.0, -200.0] {
            let mut sketch = Sketch::default();
            add(&mut sketch, Class::Avenue, &[[-200.0, 0.0], [200.0, 0.0]]).parking = [true, false];
            add(&mut sketch, Class::Street, &[[start * cos, start * sin], [200.0 * cos, 200.0 * sin]]);
            assert!(audit::is_connected(&network(&sketch, side)), "{degrees}");
        }
    }
}

#[test]
fn a_divided_road_and_its_cross_street_make_one_junction_with_no_wrong_way() {
    let mut sketch = Sketch::default();
    for y in [-6.0, 6.0] {
        let half = add(&mut sketch, Class::Avenue, &[[20.0 * y, y], [-20.0 * y, y]]);
        (half.lanes, half.radius) = ([2, 0], None);
    }
    add(&mut sketch, Class::Street, &[[0.0, -100.0], [0.0, 100.0]]).radius = None;
    sketch.nodes.iter_mut().for_each(|node| node.is_cut_off = true);
    let network = network(&sketch, Side::Right);
    assert_eq!(network.junctions.len(), 1);
    let count = |turn| driving(&network).filter(|lane| lane.junction.is_some() && lane.turn == turn).count();
    assert_eq!([Turn::Straight, Turn::Left, Turn::Right, Turn::Back].map(count), [6, 4, 4, 0]);
    assert_eq!(ruled(&network, Rule::Yield), ["2", "2"]);
}

#[test]
fn a_roundabout_of_any_size_runs_the_right_way_and_all_entries_yield() {
    for (radius, side) in
        [12.0, 14.0, 20.0, 45.0, 12.0, 17.0].into_iter().zip([SIDES, SIDES, [Side::Left, Side::Right]].concat())
    {
        let mut sketch = Sketch::default();
        add(&mut sketch, Class::Street, &[[-150.0, 0.0], [150.0, 0.0]]);
        add(&mut sketch, Class::Avenue, &[[-20.0, -150.0], [20.0, 150.0]]);
        sketch.add_roundabout(Street::new("ring".into(), Class::Street, Vec::new()), DVec2::ZERO, radius, side);
        let network = network(&sketch, side);
        assert!(audit::is_connected(&network), "{radius}");
        assert_eq!(ruled(&network, Rule::Yield), ["0", "0", "1", "1"]);
        for station in driving(&network).filter(|lane| label(&network, lane) == "ring").flat_map(Lane::stations) {
            assert_near(station.position.xy().length(), radius, 1e-3);
            assert_near(station.curvature, -side.sign() / radius, 1e-3);
        }
    }
}

#[test]
fn ramps_leave_and_join_a_motorway_gently_on_its_own_side() {
    for side in SIDES {
        let (mut sketch, y) = (Sketch::default(), side.sign());
        add(&mut sketch, Class::Motorway, &[[-1200.0, 0.0], [1200.0, 0.0]]);
        let ramp =
            add(&mut sketch, Class::Motorway, &[[-600.0, 0.0], [-200.0, 60.0 * y], [200.0, 60.0 * y], [600.0, 0.0]]);
        (ramp.lanes, ramp.is_ramp, ramp.radius) = ([1, 0], true, Some(400.0));
        let network = network(&sketch, side);
        assert!(audit::is_connected(&network));
        assert_eq!(ruled(&network, Rule::Yield), ["1"]);
        let ramp = driving(&network).find(|lane| label(&network, lane) == "1").unwrap();
        for links in [&ramp.previous, &ramp.next] {
            let [link] = links[..] else { panic!("{links:?}") };
            for station in network.lane(link).stations() {
                assert!(
                    station.position.y * y > 8.0 && station.curvature.abs() * 772.0 < 2.0,
                    "at 100 km/h, {station:?}"
                );
            }
        }
    }
}

#[test]
fn a_stop_holds_for_the_lesser_street_for_all_that_are_alike_or_for_its_own_approach() {
    let cross = |class, at: [f64; 2]| {
        let mut sketch = Sketch::default();
        add(&mut sketch, class, &[[-150.0, 0.0], [150.0, 0.0]]);
        add(&mut sketch, Class::Street, &[[0.0, -150.0], at, [0.0, 150.0]]);
        sketch.nodes[3].control = Some(Control::Stop);
        let network = network(&sketch, Side::Right);
        [Rule::Stop, Rule::Yield].map(|rule| ruled(&network, rule).concat())
    };
    assert_eq!(cross(Class::Avenue, [0.0, 0.0]), ["11", ""]);
    assert_eq!(cross(Class::Street, [0.0, 0.0]), ["0011", ""]);
    assert_eq!(cross(Class::Avenue, [0.0, -15.0]), ["1", "1"]);
}
