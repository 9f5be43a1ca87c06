use super::*;

#[test]
fn a_wrong_file_is_refused_with_its_place_and_a_remedy() {
    let cases = [
        ("surface = 'grvel'", "surface", "did you mean `gravel`"),
        ("slope = 15", "slope", "15 deg"),
        ("slope = 3", "slope", "3 deg"),
        ("slope = '90 deg'", "slope", "from -80 to 80"),
        ("gravity = nan", "gravity", "finite"),
        ("ground = { size = [1e9, 100] }", "ground.size", "50000"),
        ("ground = { size = [9000, 9000], cell = 0.1 }", "ground.cell", "or more"),
        ("trail = [{ name = 'a', points = [[0, 0]] }]", "trail.a.points", "from 2"),
        ("trail = [{ name = 'a', points = [[0, 0], [0, 0]] }]", "trail.a.points", "remove one"),
        ("trail = [{ name = 'a', points = [[0, 0], [9e4, 0]] }]", "trail.a.points", "50 km"),
        ("trail = [{ name = 'a', points = [[0, 0], [9, 0], [0, 0]], turn_radius = 5 }]", "trail.a.turn_radius", "fit"),
        ("pad = [{ name = 'a', area = { at = [0, 0], radius = 9e4 } }]", "pad.a", "smaller"),
        ("pad = [{ name = 'a', area = { at = [0, 0] } }]", "pad.a.area", "radius"),
        ("tree = [{ name = 'a', at = [556440, 5394932] }]", "tree.a.at", "map coordinates"),
        ("scatter = [{ name = 'a', of = 'rock', count = 4000000000 }]", "scatter.a.count", "fewer"),
        ("place = [{ name = 'a', trail = 'b' }]", "place.a.trail", "no trail"),
        ("water = [{ name = 'a', level = 1 }]", "water.a", "area"),
        ("box = [{ name = 'a', at = [0, 0], size = [1, 1, 1], color = 'red' }]", "box.a.color", "#"),
        ("roughness = 'Z'", "roughness", "\"A\" to \"H\""),
        ("roughness = 256", "roughness", "256e-6"),
        ("roughness = nan", "roughness", "256e-6"),
        ("roughness = true", "roughness", "ISO 8608"),
        ("region = [{ name = 'a', surface = 'ice', roughness = 'B' }]", "region.a.roughness", "`area`"),
        ("bump = [{ name = 'a', at = [0, 0], size = [3.7, 7, 75] }]", "bump.a.size", "half as high"),
        ("bump = [{ name = 'a', at = [0, 0], size = [4, 7, 0.1], spacing = 2 }]", "bump.a.spacing", "from 4"),
        ("bump = [{ name = 'a', at = [0, 0], size = [4, 7, 0.1], count = 0 }]", "bump.a.count", "from 1"),
        ("marking = [{ name = 'a', text = 'A' }]", "marking.a", "`at`"),
        ("marking = [{ name = 'a', area = { at = [0, 0] } }]", "marking.a.area", "`radius`"),
        ("sign = [{ name = 'a', at = [0, 0], text = ' ' }]", "sign.a.text", "lines"),
        ("barrier = [{ name = 'a', trail = 'b' }]", "barrier.a", "`offset`"),
        ("barrier = [{ name = 'a', line = [[0, 0], [9e4, 0]] }]", "barrier.a", "shorten"),
        ("prop = [{ name = 'a', prop = 'cone', at = [0, 0], count = 2 }]", "prop.a.count", "`step"),
        (
            "trail = [{ name = 'a', points = [[0, 0], [9, 0]], turn_radii = [5] }]",
            "trail.a.turn_radii",
            "each of the 2",
        ),
    ];
    for (text, key, remedy) in cases {
        let error = try_world(&format!("seed = 1\n{text}"), None).err().unwrap_or_else(|| panic!("{text} was taken"));
        let place = (error.file.as_deref(), error.line, error.key.as_deref());
        assert_eq!(place, (Some("mine.toml"), Some(2), Some(key)), "{error}");
        assert!(error.message.contains(remedy), "{error}");
    }
}

#[test]
fn unusable_ground_is_refused() {
    let message = |survey| try_world("", survey).err().unwrap().message.clone();
    assert!(message(grid([1, 9], [1.0; 2], |_| 0.0)).contains("2 by 2"));
    assert!(message(grid([4, 4], [0.0, 1.0], |_| 0.0)).contains("units"));
    assert!(message(grid([4, 4], [1.0; 2], |_| f64::NAN)).contains("void"));
    assert!(message(Some(Survey::Mesh(Default::default()))).contains("no triangle"));
}

#[test]
fn awkward_worlds_load_and_say_what_is_amiss() {
    let crowded = world("scatter = [{ of = 'birch', count = 500, area = { at = [30, 0], radius = 5 } }]", None);
    assert!(crowded.warnings()[0].contains("room for only"));
    let tiny = world("", grid([2, 2], [0.5; 2], |p| p.x));
    assert!(tiny.warnings()[0].contains("[start]") && tiny.start().position.is_finite());
    let doubled_back = world("trail = [{ points = [[0, 0], [10, 0], [0, 0]] }]", None);
    assert!(points(100).all(|p| doubled_back.field(12.0 * p).unwrap().distance.is_finite()));
}
