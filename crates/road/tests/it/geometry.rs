use glam::{DVec2, Vec3Swizzles};
use skidpad_road::*;

pub fn plan(start: [f64; 2], heading: f64, length: f64, curve: Curve) -> Plan {
    Plan::new(&[Geometry { start: start.into(), heading, length, curve }]).unwrap()
}

#[test]
fn an_arc_keeps_its_radius_and_curvature() {
    let arc = plan([0.0, -20.0], 0.0, 120.0, Curve::Arc(0.05));
    for step in 0..1200 {
        let at = arc.at(0.1 * f64::from(step));
        assert!((at.position.length() - 20.0).abs() < 1e-6);
        assert!((at.curvature - 0.05).abs() < 1e-6);
    }
}

#[test]
fn a_spiral_ends_at_the_fresnel_integrals() {
    // C(1) and S(1), from Abramowitz and Stegun's table 7.7, scaled by 100 m.
    let spiral = plan([0.0; 2], 0.0, 100.0, Curve::Spiral([0.0, std::f64::consts::PI / 100.0]));
    assert!(spiral.at(100.0).position.distance(DVec2::new(77.98934, 43.82591)) < 1e-5);
}

#[test]
fn a_poly3_runs_for_its_length() {
    // The parabola v = u²/2 is (√2 + asinh 1)/2 long up to u = 1.
    let length = 0.5 * (2f64.sqrt() + libm::asinh(1.0));
    let parabola = plan([0.0; 2], 0.0, length, Curve::Poly3([0.0, 0.0, 0.5, 0.0]));
    assert!(parabola.at(length).position.distance(DVec2::new(1.0, 0.5)) < 1e-6);
}

#[test]
fn steps_along_an_uneven_cubic_are_even() {
    let corners = [[0.0, 0.0], [5.0, 0.0], [200.0, 0.0], [300.0, 100.0]].map(DVec2::from);
    let curve = Plan::new(&[Geometry::bezier(corners)]).unwrap();
    for s in (1..curve.length() as u32).map(f64::from) {
        assert!((curve.at(s).position.distance(curve.at(s - 1.0).position) - 1.0).abs() < 1e-4);
    }
    assert!(curve.at(curve.length()).position.distance(corners[3]) < 1e-6);
}

#[test]
fn a_spot_undoes_a_point_and_has_the_slope_of_its_height() {
    let right = vec![Strip::new(StripKind::Driving, 4.0, true); 2];
    let plan = plan([5e4, -3e4], 1.0, 200.0, Curve::Spiral([0.0, 0.02]));
    let mut road = Road::new("road".into(), plan, vec![Section { right, ..Section::default() }]);
    road.elevation = Cubics(vec![Cubic::between(0.0, 200.0, [0.0, 0.05], [8.0, -0.02])]);
    road.superelevation = Cubics(vec![Cubic::between(0.0, 200.0, [0.0, 0.0], [-1.0, 0.0])]);
    let network = Network::new(Layout { roads: vec![road.clone()], ..Layout::default() });
    let only_spot = |p: DVec2| {
        let mut spots = Vec::new();
        network.spots(p, |spot| spots.push(spot));
        assert_eq!(spots.len(), 1);
        spots[0]
    };
    for (s, t) in (1..200).map(|s| (f64::from(s), -f64::from(s % 9))) {
        let point = road.point(s, t);
        let spot = only_spot(point.xy());
        assert!((spot.s - s).abs() < 1e-6 && (spot.t - t).abs() < 1e-6 && (spot.height - point.z).abs() < 1e-6);
        let rise = |step: DVec2| (only_spot(point.xy() + step).height - only_spot(point.xy() - step).height) / 0.02;
        assert!(spot.slope.distance(DVec2::new(rise(0.01 * DVec2::X), rise(0.01 * DVec2::Y))) < 1e-4);
    }
}
