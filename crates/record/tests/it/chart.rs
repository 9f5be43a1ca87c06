use skidpad_record::chart::{Axis, Chart, Pen, figure, svg_file};

/// The words in an SVG, in order.
fn labels(svg: &str) -> Vec<&str> {
    svg.split("</text>").filter_map(|part| part.rsplit_once('>').map(|(_, words)| words)).collect()
}

fn chart(points: impl IntoIterator<Item = [f64; 2]>) -> Chart {
    let mut chart = Chart::new("A <title>", Axis::of("speed", "m/s"), Axis::of("roll", "rad"));
    chart.add("a & b", Pen::Line(0), points);
    chart
}

#[test]
fn axes_have_round_marks_in_an_engineers_units() {
    let svg = chart([[0.0, -0.01], [25.0, 0.06]]).svg();
    let labels = labels(&svg).join("|");
    assert_eq!(labels, "A &lt;title&gt;|a &amp; b|0|1|2|3|0|20|40|60|80|roll, deg|speed, km/h|");
}

#[test]
fn a_line_keeps_its_spike_and_its_gap_and_loses_what_lies_straight() {
    let value = |row: i32| match row {
        200 => 1.0,
        300..310 => f64::NAN,
        _ => 0.0,
    };
    let svg = chart((0..500).map(|row| [f64::from(row), value(row)])).svg();
    let path = svg.split("</title><path d=\"").nth(1).unwrap().split('"').next().unwrap();
    let counts = Vec::from_iter(path.split('M').skip(1).map(|stretch| stretch.split(' ').count() / 2));
    assert_eq!(counts, [5, 2], "{path}");
}

#[test]
fn any_values_make_a_sound_picture() {
    for value in [0.0, 1e-300, -7.0, 1e300, f64::NAN, f64::INFINITY] {
        for is_logarithmic in [false, true] {
            let mut chart = chart([[value, value], [1.0, value], [value, 1.0]]);
            chart.x.is_logarithmic = is_logarithmic;
            let svg = svg_file(&[chart]);
            assert!(!svg.contains("NaN") && !svg.contains("inf") && svg.len() < 5000, "{value}: {svg}");
        }
    }
}

#[test]
fn figures_have_four_digits() {
    assert_eq!(
        [1234.56, 12.0, 0.012_346, -99_999.7, 3e-7, f64::NAN].map(figure),
        ["1235", "12", "0.01235", "-100000", "3.00e-7", "–"]
    );
}
