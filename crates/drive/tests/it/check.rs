use crate::files;
use skidpad_drive::check;
use skidpad_spec::Kind;

#[test]
fn every_built_in_file_checks_as_its_kind_without_a_warning() {
    let files = skidpad_content::files();
    for kind in Kind::OF_A_RUN {
        for name in files.builtin_names(kind) {
            let facts =
                check(&files.locate(kind, &name, None).unwrap(), &files).unwrap_or_else(|error| panic!("{error}"));
            assert_eq!(facts["kind"], kind.name());
            assert_eq!(facts["warnings"], serde_json::json!([]), "{name}");
        }
    }
}

#[test]
fn a_vehicles_axles_carry_its_weight() {
    let facts = check("quad", &skidpad_content::files()).unwrap();
    let loads: Vec<f64> = serde_json::from_value(facts["axle_loads"].clone()).unwrap();
    assert_eq!(loads.len(), 2);
    assert!((loads.iter().sum::<f64>() / (facts["mass"].as_f64().unwrap() * 9.81) - 1.0).abs() < 0.005, "{facts}");
}

#[test]
fn a_car_has_the_ride_and_roll_of_its_springs_and_tires_in_series() {
    let facts = check("reference-car", &skidpad_content::files()).unwrap();
    // By hand, from its file: 21,181 N/m under 266.4 kg, and 17,469 N/m under 216.5 kg.
    for (end, expected) in [1.4192, 1.4297].into_iter().enumerate() {
        assert!((facts["ride_frequencies"][end].as_f64().unwrap() - expected).abs() < 1e-3, "{facts}");
    }
    // Chrono's model of the same car rolls by 0.01647 rad for each m/s² at 0.41 g, which is a little less than
    // the slope at small angles.
    assert!((facts["roll_gradient"].as_f64().unwrap() / 0.01647 - 1.0).abs() < 0.05, "{facts}");
}

#[test]
fn a_file_that_states_no_kind_is_known_by_its_keys_or_its_base() {
    let files = files(&[
        ("hill.toml", "slope = \"5 deg\""),
        ("mine.toml", "base = \"utv\""),
        ("again.toml", "base = \"mine.toml\""),
        ("stop.toml", "[[goal]]\nname = \"a\"\nat = [9, 0]"),
        ("go.csv", "time,throttle\n0,0\n2,1"),
        ("go.txt", "time\tsteer\n0\t1"),
        ("empty.toml", ""),
        ("letter.doc", "Dear rider"),
    ]);
    let kinds = [
        ("hill.toml", "world"),
        ("again.toml", "vehicle"),
        ("stop.toml", "scenario"),
        ("go.csv", "inputs"),
        ("go.txt", "inputs"),
    ];
    for (name, kind) in kinds {
        assert_eq!(check(name, &files).unwrap()["kind"], kind);
    }
    assert!(check("empty.toml", &files).unwrap_err().message.contains("add `kind"));
    assert!(check("letter.doc", &files).unwrap_err().message.contains("does not read"));
    assert_eq!(check("absent.toml", &files).unwrap_err().needs(), Some("absent.toml"));
}
