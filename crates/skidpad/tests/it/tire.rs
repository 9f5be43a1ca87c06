use std::path::Path;

use crate::Desk;

#[test]
fn values_may_be_negative_or_carry_units_and_default_to_nominal() {
    let desk = Desk::new();
    let bare = desk.json("tire brush --fz 3000 --alpha -0.05 --kappa -0.1");
    assert!(bare.as_object().unwrap().keys().eq(["fx", "fy", "mx", "my", "mz"]));
    assert!(bare["fx"].as_f64().unwrap() < -1000.0 && bare["fy"].as_f64().unwrap() > 500.0, "{bare}");
    assert_eq!(desk.json("tire brush --fz 3kN --alpha -0.05rad --kappa -10%"), bare);
    let nominal = &desk.json("check brush")["nominal_load"];
    assert_eq!(desk.json("tire brush --alpha 2deg"), desk.json(&format!("tire brush --alpha 2deg --fz {nominal}")));

    desk.output("tire magic-formula --out a.html");
    assert_eq!(desk.read("a.html").matches("<figure").count(), 6);
    desk.assert_refuses("tire brush --alpha 5", &["did you mean `5 deg`"]);
    desk.assert_refuses("tire brush --pressure 2.2", &["2.2 bar"]);
    desk.assert_refuses("tire brush --fz -4000", &["positive"]);
    desk.assert_refuses("tire brsh", &["did you mean `brush`"]);
}

#[test]
fn every_flag_reaches_a_tir_file() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/samples/tir");
    let Ok(expected) = std::fs::read_to_string(samples.join("MagicFormula61_expected.csv")) else {
        return eprintln!("skipped: there are no samples in {}", samples.display());
    };
    let desk = Desk::new();
    desk.write("a.tir", std::fs::read(samples.join("MagicFormula61_Parameters.tir")).unwrap());
    for row in expected.lines().skip(1) {
        let cells = Vec::from_iter(row.split(','));
        let flags = ["fz", "kappa", "alpha", "camber", "speed", "pressure"].iter().zip(&cells);
        let found = desk
            .json(&format!("tire a.tir{}", String::from_iter(flags.map(|(flag, value)| format!(" --{flag} {value}")))));
        for (force, cell) in ["fx", "fy"].into_iter().zip(&cells[6..]) {
            assert!((found[force].as_f64().unwrap() - cell.parse::<f64>().unwrap()).abs() < 0.1, "{row}: {found}");
        }
    }
}
