use skidpad_spec::{Document, Kind, Result};

use super::{Look, load, load_alone};

const QUAD: [&str; 6] = ["chassis", "knuckle.fl", "knuckle.fr", "swingarm", "axle", "handlebar"];

fn quad_with(text: &str, bodies: &[&str]) -> Result<Look> {
    let text = format!("base = \"quad\"\n{text}");
    load(&Document::from_text(&skidpad_content::files(), Kind::Look, "mine.toml", &text)?, bodies)
}

#[test]
fn every_built_in_look_loads() {
    let files = skidpad_content::files();
    for name in files.builtin_names(Kind::Look) {
        let look = load_alone(&Document::find(&files, Kind::Look, &name).unwrap()).unwrap();
        assert!(!look.group.is_empty(), "{name} draws nothing");
    }
}

#[test]
fn what_belongs_to_an_absent_body_is_left_out() {
    let pack = "[group.pack]\nbody = \"rider\"\nonly_with = \"rider\"\npaint = \"body\"";
    let empty = quad_with(pack, &QUAD).unwrap();
    assert!(empty.person.is_empty() && !empty.group.contains_key("pack"));
    let ridden = quad_with(pack, &[&QUAD[..], &["rider"]].concat()).unwrap();
    assert!(ridden.person.contains_key("rider") && ridden.group.contains_key("pack"));
}

#[test]
fn a_mistake_is_refused_at_its_line() {
    let part = |part: &str| format!("[group.extra]\nbody = \"chassis\"\npaint = \"body\"\n{part}");
    let rings = "[[[0, 0, 0], [0, 1, 0], [0, 0, 1]], [[1, 0, 0], [1, 1, 0], [1, 0, 1]]]";
    let panel =
        |keys: &str| part(&format!("lofts = [{{ rings = {rings}, panels = [{{ paint = \"body\", {keys} }}] }}]"));
    let cockpit = |keys: &str| format!("[cockpit]\neye = [0, 0, 1.2]\n{keys}");
    let mirror =
        |keys: &str| cockpit(&format!("mirrors = [{{ size = [0.2, 0.1], paint = \"body\", rim = \"body\", {keys} }}]"));
    let gauge = |keys: &str| {
        let panel = "at = [0.7, 0, 1], face = \"body\", ink = \"body\", needle = \"body\"";
        cockpit(&format!("instruments = {{ {panel}, gauges = [{{ at = [0, 0], size = 0.1, {keys} }}] }}"))
    };
    let cases = [
        ("[paints.body]\nclear = 1.5".to_owned(), 3, "0 to 1"),
        (part("cylinders = [{ from = [0, 0, 0], to = [0, 1, 0], radius = 0.1, bore = 0.2 }]"), 5, "less than"),
        ("[person.rider]\ntuck = 20".to_owned(), 3, "20 deg"),
        (panel("view = \"side\", outline = [[0, 0], [1, 0], [0.3, 0.3], [0, 1]]"), 5, "convex"),
        (panel("view = \"side\", outline = [[0, 0], [1, 1], [2, 2]]"), 5, "no area"),
        (panel("view = \"front\", outline = [[-1, 0], [1, 0], [0, 1]]"), 5, "left half"),
        (panel("view = \"top\", outline = [[0, 0]], width = 0.01"), 5, "at least 2"),
        (mirror("at = [0.6, 0, 1.3], aim = [1, 0, 0], view = \"30 deg\""), 4, "to the rear"),
        (mirror("at = [0.6, 0, 1.3], aim = [-1, 0, 0], view = \"170 deg\""), 4, "120 deg"),
        (mirror("at = [-0.6, 0, 1.3], aim = [-1, 0, 0], view = \"30 deg\""), 4, "ahead of"),
        (gauge("shows = \"tacometer\""), 4, "`tachometer`"),
        (gauge("shows = \"speedometer\""), 4, "a `top`"),
        (gauge("shows = \"speedometer\", top = 240"), 4, "with its unit"),
        (cockpit("steering_wheel = { body = \"wheel\", from = [0, 0, 1], to = [1, 0, 1] }"), 4, "no body `wheel`"),
        ("[paints.body]\ncolor = \"orange\"".to_owned(), 3, "hex digits"),
        ("[group.extra]\nbody = \"chasis\"\npaint = \"body\"".to_owned(), 3, "`chassis`"),
        ("[twins]\n\"knuckle.fl\" = \"knuckle.rf\"".to_owned(), 3, "no body `knuckle.rf`"),
        (part("balls = [{ at = [0, 0, 1], size = [1, 1, 1], paint = \"aloy\" }]"), 5, "`alloy`"),
        (part("balls = [{ at = [0, 0, 860], size = [1, 1, 1] }]"), 5, "meters"),
        (part("boxes = [{ at = [0, 0, nan], size = [1, 1, 1] }]"), 5, "finite"),
        (part("tubes = [{ points = [], radius = 0.1 }]"), 5, "at least 2"),
        (part("tubes = [{ points = [[0, 0, 1], [0, 0, 1]], radius = 0.1 }]"), 5, "the same"),
        (part("lofts = [{ rings = [[[0, 0, 0], [0, 1, 0], [0, 0, 1]], [[1, 0, 0]]] }]"), 5, "same number"),
    ];
    for (text, line, remedy) in cases {
        let error = quad_with(&text, &QUAD).unwrap_err().to_string();
        assert!(error.contains(&format!("mine.toml:{line}")) && error.contains(remedy), "{text}\n{error}");
    }
}
