//! Users' own vehicle files.

use crate::rig::*;
use skidpad_spec::{Document, Kind};
use skidpad_vehicle::Controls;

#[test]
fn the_manuals_trike_drives_with_no_template() {
    let manual = include_str!("../../../../docs/vehicles.md");
    let text =
        manual.split("```toml").filter_map(|block| block.split("```").next()).find(|block| block.contains("\"Trike\""));
    let files = skidpad_content::files();
    let doc = Document::from_text(&files, Kind::Vehicle, "trike.toml", text.unwrap()).unwrap();
    let mut rig = QUAD.start_with(skidpad_vehicle::load(&doc, &files).unwrap(), world("", None));
    rig.drive(8.0, |rig| Some(Controls { steer: 0.3, ..rig.cruise(3.0) }));
    let motion = rig.motion();
    assert!(motion.speed > 2.0 && motion.yaw_rate > 0.15 && motion.tilt < 0.1, "{motion:?}");
}

#[test]
fn impossible_vehicles_are_refused_with_the_key_and_the_remedy() {
    for (set, expected) in [
        ("quad.curb.mass=-285", "quad.curb.mass: it is -285 kg; it must be positive"),
        ("quad.curb.mass=nan", "must be a finite number"),
        ("quad.curb.mass=60", "the wheels and suspension alone have"),
        ("quad.curb.mass=5000", "would stand on their rims"),
        ("quad.curb.inertia=[5, 5, 5]", "quad.curb.inertia: the wheels and suspension alone"),
        ("quad.curb.front_share=51", "`50 %`"),
        ("quad.wheelbas=1.3", "did you mean `wheelbase`?"),
        ("quad.steering.lock=32", "did you mean `32 deg`?"),
        ("quad.steering.caster=4", "did you mean `4 deg`?"),
        ("quad.front.wheel_inertia=0.001", "too light for so stiff a tire"),
        ("quad.front.tire.rim_radius=1", "quad.front.tire.rim_radius: it must be less than `radius`"),
        ("tire=slick", "there is no built-in tire `slick`"),
        ("engine.torque=[1, 2]", "give one for each of `speeds`"),
        ("engine.idle_speed=1400", "bare speeds are rad/s"),
        ("shape.frame.body=chasis", "did you mean `chassis`?"),
        ("shape.frame.from=[720, 0, 420]", "bare lengths are meters"),
        ("cvt.on.axle=1", "there is no coordinate `axle`"),
    ] {
        let message = model("quad", &[set]).map(drop).unwrap_err().to_string();
        assert!(message.contains(expected), "{set}: {message}");
    }
}

#[test]
fn one_tire_can_be_put_on_all_wheels() {
    let outline = model("quad", &["tire=utv"]).unwrap().outline();
    assert!(outline.wheels.iter().all(|wheel| wheel.radius == 0.34));
}
