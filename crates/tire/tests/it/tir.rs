//! `.tir` files as they come.

use crate::rig::{self, ROAD, assert_near, at};
use skidpad_tire::{Operating, Tire};

/// Figures that between them depend on every value with a unit.
fn fingerprint(tire: &Tire) -> Vec<f64> {
    let point = Operating { camber: 1.0, speed: Some(30.0), pressure: Some(2.4e5), ..at(11_000.0, 0.03, 0.05) };
    let (forces, lengths) = (tire.measure(&point), tire.relaxation_lengths(3000.0));
    let twisting = skidpad_tire::Patch { bore_rate: 0.01, ..rig::patch(tire, 4000.0, glam::DVec2::ZERO, 0.0) };
    let sizes = [tire.radius, tire.width, tire.rim_radius, tire.rolling_radius(0.02), tire.load(0.02, 1.0)];
    let others = [lengths.x, lengths.y, rig::settled(tire, &twisting).moment];
    [&[forces.fx, forces.fy, forces.mx, forces.my, forces.mz][..], &sizes, &others].concat()
}

#[track_caller]
fn assert_same(bytes: impl AsRef<[u8]>, what: &str) -> Tire {
    let tire = rig::read("other.TIR", bytes).unwrap_or_else(|error| panic!("{what}: {error}"));
    for (found, expected) in fingerprint(&tire).into_iter().zip(fingerprint(&rig::tire("road.tir"))) {
        assert_near(found / expected, 1.0, 1e-9, what);
    }
    tire
}

/// `road.tir` in units of these names and sizes: length, force, angle and time. Pressure has its own size.
fn in_units(names: [&str; 4], [length, force, angle, time]: [f64; 4], pressure: f64) -> String {
    let convert = |line: &str| {
        let Some((key, value)) = line.split_once(" = ") else { return line.to_owned() };
        if let Some(index) = ["LENGTH", "FORCE", "ANGLE", "TIME"].iter().position(|it| *it == key) {
            return format!("{key} = '{}'", names[index]);
        }
        let size = match key {
            "UNLOADED_RADIUS" | "WIDTH" | "RIM_RADIUS" => length,
            "FNOMIN" | "FZMAX" => force,
            "CAMMIN" | "CAMMAX" => angle,
            "LONGVL" => length / time,
            "INFLPRES" | "NOMPRES" => pressure,
            "VERTICAL_DAMPING" => force * time / length,
            "YAW_STIFFNESS" => force * length / angle,
            _ if key.ends_with("STIFFNESS") => force / length,
            _ => return line.to_owned(),
        };
        format!("{key} = {:E}", value.parse::<f64>().unwrap() / size)
    };
    ROAD.lines().map(|line| convert(line) + "\n").collect()
}

#[test]
fn other_units_give_the_same_tire() {
    let (degree, pound) = (1_f64.to_radians(), 4.448_221_615_260_5);
    let metric = |pressure| in_units(["mm", "kN", "deg", "ms"], [1e-3, 1e3, degree, 1e-3], pressure);
    assert_same(metric(1e9), "mm");
    assert_same(metric(1e5).replace("MASS", "PRESSURE = 'bar'\nMASS"), "bar");
    assert!(assert_same(metric(1.0), "pascals left alone").warnings.iter().any(|it| it.contains("taken as Pa")));
    let sizes = [0.0254, pound, 1.0, 1.0];
    assert_same(in_units(["Inches", "pound_force", "RADIAN", "sec"], sizes, pound / 0.0254 / 0.0254), "inches");
}

#[test]
fn other_spellings_give_the_same_tire() {
    for (from, to) in [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", " ! a remark, PDY1 = 7\n\n"),
        ("\n", "\t# it's [not] a section\n// PDY1 = 7\n% PDY1 = 7\n$PDY1 = 7\n"),
        ("'", "\""),
        ("'", ""),
        (" = ", "\t=\t"),
        (" = ", "="),
        ("PDX1 = 1.1", "PDX1 = +.11D+001;"),
        ("PDX1 = 1.1", "PDX1 = '1.1'\nPDX1 =\nPDX3 = $ not fitted\nPEX2 = ''"),
        ("[UNITS]", "(COMMENTS)\n{comment_string}\n'PDY1 = 7'\n[UNITS]"),
        (
            "SSZ2 = 0.03\n",
            "SSZ2 = 0.03\n[ACME]\nWIDTH = 205\nPDY1 = 7\nFNOMIN = 'high'\nLENGTH = 3\n[INERTIA]\nMASS = 9\n\x1a",
        ),
    ] {
        assert_same(ROAD.replace(from, to), to);
    }
    assert_same(ROAD.to_lowercase(), "lower case");
    assert_same(format!("\u{feff}{ROAD}"), "a byte-order mark");
    assert_same(Vec::from_iter(format!("\u{feff}{ROAD}").encode_utf16().flat_map(u16::to_le_bytes)), "UTF-16");
    assert_same([b"$ 20 \xb0C\n", ROAD.as_bytes()].concat(), "Latin-1");
    let twice = assert_same(ROAD.replace("PDY1 = 1\n", "PDY1 = 7\nPDY1 = 1\n"), "a repeated key");
    assert!(twice.warnings.iter().any(|it| it.contains("the last counts: PDY1")), "{:?}", twice.warnings);
    assert_eq!(rig::read("tire.txt", ROAD).unwrap().law_name(), "Magic Formula 6.1");
}

#[test]
fn a_sparse_file_is_filled_in_and_says_how() {
    let tire = rig::tire("plain.tir");
    assert_eq!((tire.law_name(), tire.nominal_load()), ("Magic Formula PAC2002", 4000.0));
    assert_near(tire.rim_radius, 0.3 - 0.5 * 0.205, 1e-12, "the rim, from the aspect ratio");
    assert_near(tire.load(0.02, 1.0), 4000.0 + 200.0, 1e-6, "the stiffness, from the load curve");
    // PAC2002's own formulas for the relaxation lengths, at 6000 N.
    assert_near(tire.relaxation_lengths(6000.0).x, 6000.0 * 1.65 * 0.3 / 5000.0, 1e-6, "along");
    assert_near(tire.relaxation_lengths(6000.0).y, 2.0 * libm::sin(2.0 * libm::atan(0.75)) * 0.3 * 0.8, 1e-6, "across");
    let fy = |camber: f64| tire.measure(&Operating { camber: camber.to_radians(), ..at(4000.0, 0.0, 0.0) }).fy;
    assert!(fy(-5.0) < fy(-6.0) && fy(-6.0) == fy(-7.0));
    let said = tire.warnings.join("\n");
    for words in ["plain.tir: ", "friction ellipse", "Mz is 0", "PEY1", "1 for LCX", "VERTICAL_STIFFNESS 200000 N/m"] {
        assert!(said.contains(words), "{words} is not in {said}");
    }
    assert!(tire.warnings.len() <= 4, "{said}");

    let lateral_only: String =
        ROAD.split_inclusive('\n').filter(|line| line.get(2..3) != Some("X") || line.starts_with('Q')).collect();
    let tire = rig::read("lateral.tir", lateral_only).unwrap();
    assert!(
        tire.warnings.iter().any(|it| it.contains("no longitudinal"))
            && tire.measure(&at(4000.0, 0.1, 0.0)).fx > 3500.0
    );
}

#[test]
fn other_kinds_of_file_are_refused_by_name() {
    let of_format = |format: &str| format!("[MODEL]\nPROPERTY_FILE_FORMAT = '{format}'\n[DIMENSION]\nWIDTH = 0.2\n");
    for (text, words) in [
        (of_format("FTIRE"), "FTire"),
        (of_format("FIALA"), "Fiala"),
        (of_format("UATIRE"), "UA (University"),
        (of_format("RMOD-K"), "RMOD-K"),
        (of_format("PAC89"), "Pacejka '89"),
        (of_format("5.2.1"), "`5.2.1`"),
        (of_format("USER") + "FUNCTION_NAME = 'cdtire::tyr'\n", "CDTire"),
        (of_format("USER") + "[TMEASY_PARAMETERS]\n", "TMeasy"),
        (of_format("USER") + "[PARAMETER]\nCSLIP = 1000\nCALPHA = 800\n", "Fiala"),
        ("[MDI_HEADER]\nFILE_TYPE = 'rdf'\n[MODEL]\nROAD_TYPE = 'flat'\n".to_owned(), "road file"),
        (ROAD.replace("PCY1", "PCY2 = 0.6\nPCY1"), "MF-MCTyre"),
        ("$ cosin/ftire\0\x01".to_owned(), "FTire"),
        ("Dear Sir,\n".to_owned(), "no Magic Formula coefficients"),
        (String::new(), "empty"),
    ] {
        let error = rig::read("other.tir", &text).unwrap_err().to_string();
        assert!(error.starts_with("other.tir") && error.contains(words), "{text} gives {error}");
    }
}

#[test]
fn a_wrong_value_is_placed_by_its_line() {
    for (from, to, words) in [
        ("PDY1 = 1", "PDY1 = 1,05", "comma"),
        ("PDY1 = 1", "PDY1 = NaN", "not a number"),
        ("PDY1 = 1", "PDY1 = 0", "no force"),
        ("PDY2 = -0.1", "PDY2 -0.1", "no `=`"),
        ("WIDTH = 0.2", "WIDTH = 200 mm", "[UNITS]"),
        ("FNOMIN = 4000", "FNOMIN = -4000", "positive"),
        ("UNLOADED_RADIUS = 0.32", "UNLOADED_RADIUS = 320", "check LENGTH"),
        ("LENGTH = 'meter'", "LENGTH = 'cubit'", "meter, mm"),
        ("FITTYP = 61", "FITTYP = 99", "61 and 62"),
    ] {
        let line = ROAD.lines().position(|line| line.starts_with(from)).unwrap() + 1;
        let error = rig::read("bad.tir", ROAD.replace(from, to).replace('\n', "\r\n")).unwrap_err();
        assert!(error.line == Some(line as u32) && error.message.contains(words), "{to} gives {error}");
    }
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_refused_or_warned_of() {
    let (mut files, whole) = (rig::files(), rig::tire("road.tir"));
    for end in (0..ROAD.len() - 1).step_by(3) {
        files.insert("road.tir", &ROAD.as_bytes()[..end]);
        match skidpad_tire::find(&files, "road.tir") {
            Ok(tire) => {
                assert!(tire.warnings != whole.warnings && fingerprint(&tire).iter().all(|it| it.is_finite()), "{end}")
            }
            Err(error) => assert_eq!(error.file.as_deref(), Some("road.tir")),
        }
    }
}

#[test]
fn no_single_wild_value_gives_a_tire_that_is_not_finite() {
    let mut files = rig::files();
    for text in [ROAD, rig::PLAIN] {
        for (line, (key, _)) in text.lines().filter_map(|line| Some((line, line.split_once('=')?))) {
            for value in ["0", "-3", "1e-300", "1e11"] {
                files.insert("wild.tir", text.replace(line, &format!("{key}= {value}")).into_bytes());
                let Ok(tire) = skidpad_tire::find(&files, "wild.tir") else { continue };
                let tire = tire.mounted(skidpad_tire::Side::Right, [30.0; 2], 1.5);
                let sliding = rig::rolling(&tire, &Operating { camber: 0.5, ..at(9000.0, -0.5, 0.3) }, 1.0);
                let grip = rig::hold(&mut skidpad_tire::Carcass::default(), &tire, &sliding, 20);
                let sum = grip.force.element_sum() + grip.moment + grip.overturning + grip.resistance;
                assert!(sum.is_finite() && fingerprint(&tire).iter().all(|it| it.is_finite()), "{key}= {value}");
            }
        }
    }
}
