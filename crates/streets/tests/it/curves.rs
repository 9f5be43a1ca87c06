use super::*;
use skidpad_road::{Line, SignKind};

/// One right-angled bend to the left, at 80 km/h.
fn bend(radius: f64) -> Network {
    let mut sketch = Sketch::default();
    add(&mut sketch, Class::Country, &[[-500.0, 0.0], [0.0, 0.0], [0.0, 500.0]]).radius = Some(radius);
    network(&sketch, Side::Right)
}

#[test]
fn a_corner_becomes_an_arc_between_two_clothoids() {
    let (radius, network) = (200.0, bend(200.0));
    let road = &network.roads[0];
    let at = |s: f64| road.plan.at(s);
    // A clothoid of length L sets its arc in by L²/24R, less L⁴/2688R³.
    let length = 2.5 * 80.0 / 3.6;
    let shift = length * length / (24.0 * radius) * (1.0 - length * length / (112.0 * radius * radius));
    let middle = at(0.5 * road.length());
    assert_near(middle.curvature, 1.0 / radius, 1e-7);
    assert_near(middle.position.length(), (radius + shift) * 2.0_f64.sqrt() - radius, 1e-4);
    for s in (1..road.length() as u32).map(f64::from) {
        assert!((at(s).curvature - at(s - 1.0).curvature).abs() < 1.01 / (radius * length));
    }
    assert_near(at(road.length()).position.x, 0.0, 1e-6);
}

#[test]
fn a_fast_bend_is_banked_inward_and_a_sharp_one_has_signs_and_a_solid_line() {
    let [easy, sharp] = [400.0, 100.0].map(bend);
    let bank = |network: &Network| network.roads[0].superelevation.at(0.5 * network.roads[0].length());
    assert_near(bank(&easy), -0.35 * 493.827 / 400.0 / 9.81, 1e-4);
    assert_near(bank(&sharp), -0.07, 1e-3);
    let kinds = |network: &Network| Vec::from_iter(network.signs.iter().map(|sign| sign.kind.clone()));
    assert_eq!((kinds(&easy), kinds(&sharp)), (vec![], vec![SignKind::BendRight, SignKind::BendLeft]));
    let line = |network: &Network| {
        let road = &network.roads[0];
        road.sections[0].marks.iter().rfind(|mark| mark.s < 0.5 * road.length()).unwrap().lines[0]
    };
    assert_eq!([line(&easy), line(&sharp)], [Some(Line::Broken), Some(Line::Solid)]);
}

#[test]
fn a_surveyed_circle_comes_out_as_one_closed_circle() {
    let corner = |index: u32| f64::from(index) * std::f64::consts::TAU / 24.0;
    let points = Vec::from_iter((0..=24).map(corner).map(|at| [60.0 * libm::cos(at), 60.0 * libm::sin(at)]));
    let mut sketch = Sketch::default();
    add(&mut sketch, Class::Street, &points).radius = None;
    let network = network(&sketch, Side::Right);
    // The polygon's inscribed circle.
    let radius = 60.0 * libm::cos(0.5 * corner(1));
    for lane in driving(&network) {
        assert_eq!(lane.next.len(), 1);
        lane.stations().iter().for_each(|it| assert_near((it.position.xy().length() - radius).abs(), 1.5, 0.1));
    }
}

#[test]
fn widths_taper_lanes_merge_and_limits_are_posted_where_a_road_changes() {
    for side in SIDES {
        let mut sketch = Sketch::default();
        add(&mut sketch, Class::Motorway, &[[0.0, 0.0], [900.0, 0.0]]).limit = Some(120.0 / 3.6);
        add(&mut sketch, Class::Country, &[[900.0, 0.0], [1400.0, 0.0], [1700.0, 100.0]]).limit = Some(80.0 / 3.6);
        let village = add(&mut sketch, Class::Street, &[[1700.0, 100.0], [2000.0, 100.0]]);
        (village.limit, village.parking) = (Some(50.0 / 3.6), [true, false]);
        let network = network(&sketch, side);
        assert!(audit::is_connected(&network));
        let open =
            || driving(&network).filter(|lane| lane.turn != skidpad_road::Turn::Back && lane.class > Class::Street);
        for lane in open().filter(|lane| lane.at(0.0).position.x.max(lane.at(lane.length).position.x) < 1100.0) {
            assert!(lane.stations().iter().all(|it| it.curvature.abs() * 494.0 < 1.5));
        }
        let eastward = network.signs.iter().filter(|sign| libm::cos(sign.post.heading) > 0.0);
        let limits =
            eastward.filter_map(|sign| if let SignKind::SpeedLimit(limit) = sign.kind { Some(limit) } else { None });
        assert_eq!(Vec::from_iter(limits), [120, 80, 50]);
        for lane in driving(&network).filter(|lane| label(&network, lane) == "0") {
            assert!(lane.at(0.0).position.y * lane.at(0.0).direction.x * side.sign() > 2.0);
        }
    }
}
