//! Files and `--set` arguments give the right values, or an error that names the place and the remedy.

use serde::Deserialize;
use skidpad_spec::{Document, Error, Files, Kind, unit};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Cart {
    #[serde(deserialize_with = "unit::positive::mass")]
    mass: f64,
    #[serde(default, deserialize_with = "unit::angle")]
    slope: f64,
    #[serde(default)]
    wheel: Vec<Wheel>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Wheel {
    name: String,
    #[serde(deserialize_with = "unit::positive::length")]
    radius: f64,
}

const CART: &str = "kind = 'vehicle'\nversion = 1\nmass = '100 lb'\n\n[[wheel]]\nname = 'wheel.l'\nradius = '12 in'\n\n[[wheel]]\nname = 'wheel.r'\nradius = 0.3\n";

fn load(text: impl AsRef<[u8]>, sets: &[&str]) -> Result<Cart, Error> {
    let mut files = Files::default();
    files.insert("garage/cart.toml", CART.as_bytes());
    files.insert("garage/mine.toml", text.as_ref());
    let mut document = Document::open(&files, Kind::Vehicle, "garage/mine.toml")?;
    sets.iter().try_for_each(|set| document.set(set))?;
    document.parse()
}

#[test]
fn units_become_si() {
    for (dimension, text, si) in [
        (unit::SPEED, "80 km/h", 22.222_222_222),
        (unit::ANGLE, "15deg", 0.261_799_388),
        (unit::PRESSURE, "5 psi", 34_473.786_466),
        (unit::TORQUE, "3 N·m", 3.0),
        (unit::INERTIA, "1e1 kg m²", 10.0),
        (unit::ANGULAR_SPEED, "60 RPM", std::f64::consts::TAU),
    ] {
        assert!((dimension.parse(text).unwrap() - si).abs() < 1e-6, "{text}");
    }
}

#[test]
fn a_file_changes_its_base_by_name_and_arguments_change_both() {
    let mine = "base = 'cart.toml'\n[[wheel]]\nname = 'wheel.r'\nradius = 0.5";
    let cart = load(mine, &["wheel.wheel.l.radius=40 cm", "slope=90 deg"]).unwrap();
    assert_eq!((cart.mass, cart.slope), (45.359237, std::f64::consts::FRAC_PI_2));
    let wheels: Vec<_> = cart.wheel.iter().map(|wheel| (wheel.name.as_str(), wheel.radius)).collect();
    assert_eq!(wheels, [("wheel.l", 0.4), ("wheel.r", 0.5)]);
}

#[test]
fn windows_encodings_read_the_same() {
    let text = "# 15°\r\nmass = 2\r\n";
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{feff}{text}").into_bytes(), utf16, b"# 15\xb0\nmass = 2".to_vec()] {
        assert_eq!(load(bytes, &[]).unwrap().mass, 2.0);
    }
}

#[test]
fn errors_name_the_place_and_the_remedy() {
    let cases: [(&str, &[&str], &str); 13] = [
        ("mass = 1\nslop = 0", &[], "mine.toml:2:1: slop: unknown key; did you mean `slope`?"),
        ("\nmass = -3", &[], "mine.toml:2:1: mass: it is -3 kg; it must be positive"),
        ("mass = nan", &[], "it is NaN; it must be a finite number"),
        ("mass = '3 m'", &[], "`m` is not a unit of mass; use kg"),
        ("mass = '3,5 kg'", &[], "has a comma"),
        ("mass = \"3", &[], "the file may be cut off"),
        ("version = 9", &[], "update Skidpad"),
        ("kind = 'world'", &[], "this is a world, where a vehicle is wanted"),
        ("base = 'mine.toml'", &[], "in a circle"),
        ("base = 'cart.toml'\n[[wheel]]\nname = 'wheel.r'\nradius = 0", &[], "mine.toml:4:1: wheel.wheel.r.radius"),
        (
            CART,
            &["slope=15"],
            "--set slope=15: slope: a bare angle is in radians, and 15 is over a full turn; did you mean `15 deg`?",
        ),
        (CART, &["engine.power=1"], "--set engine.power=1: engine: unknown key"),
        (CART, &["wheel.spare.radius=1"], "the list has no entry named `spare`"),
    ];
    for (text, sets, expected) in cases {
        let message = load(text, sets).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_missing_file_is_asked_for_beside_the_one_that_names_it() {
    assert_eq!(load(r"base = 'old\van.toml'", &[]).unwrap_err().needs(), Some("garage/old/van.toml"));
}

#[test]
fn a_file_or_a_name_in_the_wrong_place_is_sent_to_the_right_one() {
    let mut files = Files::with_builtins([("vehicles/cart.toml", CART.as_bytes())]);
    files.insert("a.tir", &b"[MODEL]\nFITTYP = 61 $ version\n"[..]);
    files.insert("a.csv", &b"time,throttle\n0,1\n"[..]);
    for (reference, remedy) in [("a.tir", "vehicle.tire=FILE"), ("a.csv", "--inputs"), ("cart", "--vehicle cart")] {
        let error = Document::find(&files, Kind::Scenario, reference).unwrap_err();
        assert!(error.message.contains(remedy), "{error}");
    }
}

/// If each one doubled what the document remembers, a dozen vehicles would fill the memory.
#[test]
fn a_hundred_sections_are_inlined_and_errors_still_point_to_their_source() {
    let mut files = Files::default();
    files.insert("cart.toml", CART.as_bytes());
    let text = String::from_iter((0..100).map(|it| format!("c{it} = {{ base = 'cart.toml', slope = 0 }}\n")));
    let mut document = Document::from_text(&files, Kind::Scenario, "all.toml", &text).unwrap();
    document.set("c7.slope=1").unwrap();
    for key in (0..100).map(|it| format!("c{it}")) {
        document.inline(&key, document.open_at(&files, Kind::Vehicle, &key).unwrap());
    }
    for (key, place) in [("c99.slope", "all.toml:100"), ("c0.mass", "cart.toml:3"), ("c7.slope", "--set c7.slope=1")] {
        let error = document.error(key, "wrong").to_string();
        assert!(error.contains(place), "{error}");
    }
}
