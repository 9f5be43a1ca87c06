//! Other people's `.tir` files, against MFeval's results and the figures that come with them.

use crate::rig::{self, assert_near, at};
use skidpad_tire::Operating;

fn are_there() -> bool {
    let are_there = rig::files().get("MagicFormula61_expected.csv").is_ok();
    if !are_there {
        eprintln!("skipped: ../shared/samples is absent");
    }
    are_there
}

#[test]
fn forces_and_moments_are_mfevals() {
    if !are_there() {
        return;
    }
    for (version, count) in [(52, 12), (61, 33)] {
        let tire = rig::tire(&format!("MagicFormula{version}_Parameters.tir"));
        let table = rig::files().text(&format!("MagicFormula{version}_expected.csv")).unwrap().into_owned();
        assert_eq!(table.lines().count(), count + 1);
        let mut worst = [0.0_f64; 5];
        for line in table.lines().skip(1) {
            let row: Vec<f64> = line.split(',').map(|cell| cell.parse().unwrap()).collect();
            let (speed, pressure) = (Some(row[4]), (version == 61).then(|| row[5]));
            let found = tire.measure(&Operating { camber: row[3], speed, pressure, ..at(row[0], row[1], row[2]) });
            for (index, found) in [found.fx, found.fy, found.mx, found.my, found.mz].into_iter().enumerate() {
                let expected = row[row.len() - 5 + index];
                assert_near(found, expected, 0.01, format_args!("output {index} of {line}"));
                worst[index] = worst[index].max((found - expected).abs());
            }
        }
        println!("{version}: the largest errors in Fx, Fy, Mx, My and Mz are {worst:.5?}");
    }
}

#[test]
fn each_file_has_its_stated_figures() {
    if !are_there() {
        return;
    }
    for (name, load, radius, stiffness, fy, fx, has_ellipse) in [
        ("Polaris_Pac02Tire", 1489.9, 0.3683, 25043.0, -1044.0, -1604.2, false),
        ("Sedan_Pac02Tire", 3928.5, 0.344, 68865.0, -2768.7, -4438.3, true),
        ("CityBus_Pac02Tire", 35000.0, 0.548, 198180.0, -9876.2, -26508.1, false),
        ("335_65R22_5_G275MSA_60psi", 21674.0, 0.4987, 192740.0, -8856.6, -17341.5, true),
        ("MagicFormula52_Parameters", 9416.6, 0.4, 71101.0, -3538.2, -7771.6, false),
        ("MagicFormula61_Parameters", 6752.0, 0.3943, 137436.0, -5353.9, -7388.5, false),
    ] {
        let tire = rig::tire(&format!("{name}.tir"));
        let fz = tire.nominal_load();
        assert_near(fz, load, 0.05, name);
        assert_eq!(tire.radius, radius);
        assert_near(tire.cornering_stiffness(fz), stiffness, 0.5, name);
        assert_near(tire.measure(&at(fz, 0.0, 0.05)).fy, fy, 0.05, name);
        assert_near(tire.measure(&at(fz, -0.1, 0.0)).fx, fx, 0.05, name);
        assert!(tire.measure(&at(fz, 0.1, 0.0)).fx > 0.5 * fz, "{name} must drive, whatever range it states");
        assert_eq!(tire.warnings.iter().any(|it| it.contains("friction ellipse")), has_ellipse, "{name}");
        assert!(tire.warnings.len() <= 5, "{:#?}", tire.warnings);
        println!("{:#?} {}", tire.warnings, tire.relaxation_lengths(fz));
    }
    assert_eq!(rig::tire("MagicFormula61_Parameters.tir").warnings, [""; 0]);
}
