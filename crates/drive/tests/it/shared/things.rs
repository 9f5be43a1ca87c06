//! Ruts, loose objects and traffic, which all agents must see alike.

use super::*;
use skidpad_props::PropId;
use skidpad_road::UserKind;

#[test]
fn ruts_are_the_same_for_their_maker_a_neighbor_and_a_latecomer() {
    let mut table = Table::lockstep(setup("free", &["world.surface=regolith"]), 2);
    table.join("maker", "rover-4", &["start.x=0"]);
    table.join("neighbor", "rover-4", &["start.x=0", "start.y=20"]);
    table.hold(0, "throttle", 1.0);
    table.pass(5.0);
    table.join("late", "rover-4", &["start.x=0", "start.y=-20"]);
    table.pass(0.1);
    // Behind the rear wheels, where the maker presses no more.
    let rear = table.vehicle(0).wheels().map(|wheel| wheel.point.x).fold(f64::MAX, f64::min) - 0.2;
    let points =
        || (0..40).flat_map(|x| (-30..30).map(move |y| glam::dvec2(rear - 0.05 * f64::from(x), 0.05 * f64::from(y))));
    let depths = |seat: usize| Vec::from_iter(points().map(|point| table.sim(seat).ruts().at(point).depth));
    assert!(depths(0).iter().filter(|&&depth| depth > 0.0).count() > 20);
    assert!(depths(0) == depths(1) && depths(0) == depths(2));
}

#[test]
fn a_cone_lies_where_the_last_to_hit_it_left_it_for_everyone() {
    let yard = files(&[("yard.toml", "[[actor]]\nname = \"cone\"\nprop = \"cone\"\nat = [10, 0]\n")]);
    let mut table =
        Table::new(setup("yard.toml", &[]), Rules { pace: Pace::Lockstep, agents: 2, ..Rules::default() }, yard, 0);
    table.join("first", "sedan", &["start.x=5", "start.speed=6"]);
    table.join("second", "sedan", &["start.x=0", "start.y=15"]);
    let cone = |table: &Table, seat: usize| table.sim(seat).props().parts(PropId(0))[0].pose.position;
    let mut last = DVec3::X * 10.0;
    for hitter in [0, 1] {
        table.pass(0.8);
        table.hold(hitter, "brake", 1.0);
        table.pass(3.5);
        if hitter == 1 {
            table.join("late", "quad", &["start.x=0", "start.y=-15"]);
            table.pass(0.2);
        }
        let here = cone(&table, hitter);
        assert!(here.distance(last) > 1.0, "it was hit");
        (0..table.seats.len()).for_each(|seat| assert!(cone(&table, seat).distance(here) < 0.02, "{seat}: {here}"));
        last = here;
        if hitter == 0 {
            table.seats[0].drive.send(Command::Place { vehicle: None, at: [0.0, 30.0, 0.0, 0.0] });
            table.seats[1].drive.send(Command::Place { vehicle: None, at: [here.x - 5.0, here.y, 0.0, 6.0] });
        }
    }
}

#[test]
fn all_see_one_traffic_and_one_wreck_in_it() {
    let mut table = Table::lockstep(setup("town", &["traffic.vehicles=60", "traffic.pedestrians=10"]), 3);
    [("a", "sedan"), ("b", "sedan"), ("c", "pedestrian")]
        .iter()
        .for_each(|(name, vehicle)| table.join(name, vehicle, &[]));
    table.pass(2.0);
    for seat in 0..2 {
        let lane = table.sim(seat).roadway(AgentId(0)).horizon.ahead(table.sim(seat).world().roads(), 0.0).unwrap();
        assert!(
            lane.position.truncate().distance(table.vehicle(seat).position().truncate()) < 0.5,
            "slots are in lanes"
        );
    }
    let here = table.vehicle(0).position();
    let near = |table: &Table, seat: usize| table.sim(seat).passersby(|user| user.position.distance(here) < 150.0);
    let seen = near(&table, 0);
    assert!(
        seen.iter().filter(|it| it.velocity.length() > 1.0).count() > 3
            && seen == near(&table, 1)
            && seen == near(&table, 2)
    );

    // `a` is set down behind a car, too fast to stop.
    let is_clear = |it: &&skidpad_sim::Passerby| {
        it.kind == UserKind::Car && it.velocity.length() > 5.0 && it.curvature.abs() < 1e-3
    };
    let target = *seen.iter().find(is_clear).unwrap();
    let behind = target.pose.position - target.velocity.normalize() * 30.0;
    let at = [behind.x, behind.y, target.heading(), target.velocity.length() + 15.0];
    table.seats[0].drive.send(Command::Place { vehicle: None, at });
    table.pass(3.0);
    let wreck = |seat: usize| table.sim(seat).passersby(|_| true).into_iter().find(|it| it.is_hit).expect("no wreck");
    assert!(table.sim(0).is_hit(wreck(0).id) && !table.sim(1).is_hit(wreck(0).id), "it is the hitter's");
    assert!(wreck(1).id == wreck(0).id && wreck(1).pose.position.distance(wreck(0).pose.position) < 0.1);
}
