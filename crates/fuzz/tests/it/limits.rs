//! A small file cannot ask for much, and a large one is refused under any name.

use crate::{assert_refused, holding};
use skidpad_analysis::Table;
use skidpad_spec::{Document, Kind, Limit};

#[test]
fn the_manual_states_every_limit() {
    let manual = include_str!("../../../../docs/files.md").to_lowercase();
    for Limit { what, endings, megabytes, .. } in Limit::ALL {
        let row = manual.lines().find(|line| line.starts_with(&format!("| {} |", what.to_lowercase()))).expect(what);
        assert!(row.contains(&format!("| {megabytes} mb |")), "{row}");
        assert!(endings.iter().all(|ending| row.contains(&format!("`.{ending}`"))), "{row}");
    }
}

#[test]
fn a_reader_keeps_to_its_limit_whatever_the_file_is_called() {
    let mut bytes = b"[MDI_HEADER]".to_vec();
    bytes.resize(Limit::TOML.bytes() as usize + 1, b' ');
    for name in ["a.TOML", "a.tir", "a.urdf", "a.dat"] {
        assert_refused(name, &bytes, &[name, "over 16 MB"]);
    }
    let error = Document::open(&holding("a.txt", &bytes), Kind::Vehicle, "a.txt").unwrap_err();
    assert!(error.message.contains("over 16 MB"), "{error}");
}

#[test]
fn short_rows_under_a_wide_header_are_not_filled_up_without_end() {
    let header = String::from_iter((0..20_000).map(|column| format!(",c{column}")));
    let error = Table::parse("a.csv", &format!("time{header}\n{}", "1,2\n".repeat(6000))).unwrap_err();
    assert!(error.message.contains("100 million cells"), "{error}");
    assert_refused("a.csv", format!("time,throttle\n0{}", ",".repeat(1 << 20)), &["a.csv:2", "over 1 MB"]);
}
