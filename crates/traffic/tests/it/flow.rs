use skidpad_traffic::*;

#[test]
fn without_roads_there_is_no_traffic() {
    let spec = TrafficSpec { vehicles: 10, pedestrians: 10, bicyclists: 10, ..TrafficSpec::default() };
    let mut traffic = Traffic::new(Default::default(), &spec, 1, &[]);
    traffic.step(0.0, &[], Conditions::default());
    assert_eq!(traffic.members().count(), 0);
}
