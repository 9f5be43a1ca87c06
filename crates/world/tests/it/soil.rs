use super::*;
use glam::dvec2;
use skidpad_world::{Imprint, Rut, Ruts, Soil};

fn soil_of(text: &str, sets: &[&str]) -> Option<Soil> {
    let mut document = document(text).unwrap();
    sets.iter().for_each(|set| document.set(set).unwrap());
    let world = World::new(&document, None).unwrap_or_else(|error| panic!("{error}"));
    world.surface(world.surface_at(DVec3::ZERO)).soil
}

#[test]
fn one_constant_changes_however_the_soil_was_given() {
    let sand = soil_of("surface = 'dry-sand'", &[]).unwrap();
    for given in ["like = 'dry-sand'", "soil = 'dry-sand'", "soil = { like = 'dry-sand' }"] {
        let found = soil_of(&format!("surface = 'a'\n[surfaces.a]\n{given}"), &["surfaces.a.soil.cohesion=2 kPa"]);
        assert_eq!(found, Some(Soil { cohesion: 2e3, ..sand }), "{given}");
    }
    assert_eq!(soil_of("surface = 'regolith'", &["surfaces.regolith.soil=none"]), None);
    assert_eq!(soil_of("surface = 'sand'", &[]), None);
}

#[test]
fn the_moduli_are_read_in_any_units() {
    // Wong's table gives dry sand in both systems.
    let sets = ["surfaces.dry-sand.soil.kc=0.1 lb/in^(n+1)", "surfaces.dry-sand.soil.kphi=3.9 lbf/in^3.1"];
    let sand = soil_of("surface = 'dry-sand'", &sets).unwrap();
    assert_near(sand.kc, 990.0, 10.0);
    assert_near(sand.kphi, 1_528_430.0, 2000.0);
    let lunar = soil_of("surface = 'regolith'", &["surfaces.regolith.soil.kphi=0.82 N/cm^3"]).unwrap();
    assert_near(lunar.kphi, 820e3, 1e-3);
}

#[test]
fn a_wrong_soil_is_refused_with_its_key_and_a_remedy() {
    for (text, key, remedy) in [
        ("soil = 'dry-snad'", "soil", "did you mean `dry-sand`"),
        ("soil = 3", "soil", "name in quotes"),
        ("soil = { n = 1 }", "soil", "`kphi` is missing"),
        ("soil = { like = 'grc-1', kphi = 820 }", "soil.kphi", "did you mean `820 kN/m^(n+2)`"),
        ("soil = { like = 'dry-sand', kphi = '820 kN/m^3' }", "soil.kphi", "must be 3.1"),
        ("soil = { like = 'grc-1', kc = '2 kPa' }", "soil.kc", "kN/m^(n+1)"),
        ("soil = { like = 'grc-1', kphi = '-1 kN/m^3' }", "soil.kphi", "positive"),
        ("soil = { like = 'grc-1', friction_angle = 35 }", "soil.friction_angle", "35 deg"),
        ("soil = { like = 'grc-1', shear_deformation = 18 }", "soil.shear_deformation", "0.2 m"),
        ("soil = { like = 'grc-1', cohesoin = 1 }", "soil.cohesoin", "did you mean `cohesion`"),
        ("friction = 1, restitution = 1.2", "restitution", "0 to 1"),
        ("friction = 1, softness = 1", "softness", "m/N"),
    ] {
        let error = try_world(&format!("surfaces.a = {{ {text} }}"), None).err().unwrap_or_else(|| panic!("{text}"));
        assert_eq!(error.key, Some(format!("surfaces.a.{key}")), "{error}");
        assert!(error.message.contains(remedy), "{error}");
    }
}

fn stretch(x: f64, depth: f64) -> Imprint {
    let (from, to) = (dvec2(x - 0.5, 0.3 * x), dvec2(x, 0.3 * x));
    Imprint { from, to, across: dvec2(0.0, 0.1), rut: Rut { depth, packed: depth }, reach: depth }
}

#[test]
fn a_copy_of_the_ruts_keeps_what_it_had_and_a_shallow_rut_spares_a_deep_one() {
    let (mut ruts, spot) = (Ruts::default(), dvec2(-1.2, -0.3));
    ruts.press(&stretch(-1.0, 0.02));
    let copy = ruts.clone();
    ruts.press(&stretch(-1.0, 0.05));
    ruts.press(&stretch(-1.0, 0.01));
    assert_near(copy.at(spot).depth, 0.02, 1e-9);
    assert_near(ruts.at(spot).depth, 0.05, 1e-9);
    assert!(ruts.digest() != copy.digest() && ruts.at(spot + 0.25 * DVec2::Y) == Rut::default());
}

#[test]
fn a_long_drive_forgets_its_oldest_ruts() {
    let mut ruts = Ruts::default();
    (0..20_000).for_each(|step| ruts.press(&stretch(0.5 * f64::from(step), 0.02)));
    let is_kept = |x: f64| ruts.at(dvec2(x - 0.1, 0.3 * x)).depth > 0.0;
    assert!(ruts.bytes() <= Ruts::MOST_BYTES && Ruts::MOST_BYTES < 9_000_000);
    assert!((0..100).all(|x| !is_kept(f64::from(x))) && (9000..10_000).all(|x| is_kept(f64::from(x))));
}
