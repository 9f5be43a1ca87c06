use skidpad_import::read_terrain;

use crate::{assert_near, assert_refused, assert_survives_damage, files, grid, read};

const HEADER: &str = "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 5400000\ncellsize 2\n";
const ROWS: &str = "1.5 2 3\n4 5 6.25\n";

#[test]
fn every_way_of_writing_one_grid_gives_that_grid() {
    let plain = format!("{HEADER}{ROWS}");
    let utf16: Vec<u8> = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        plain.clone(),
        plain.to_uppercase(),
        plain.replace("corner", "center"),
        plain.replace(' ', "\t \t"),
        plain.replace('.', ","),
        plain.replace('\n', "\r"),
        format!("\u{feff}{}", plain.replace('\n', "\r\n")),
        format!("\n  cellsize 2.0\nNROWS 2\nncols 3\n\n{ROWS}\n\n"),
        format!("{HEADER}1.5 2\n3 4\n5\n6.25"),
        format!("{HEADER}1.5,2,3\n4, 5, 6.25"),
        format!("{HEADER}NODATA_value -9999\n1.5e+00 2 3 4 +5 625E-2"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let grid = grid(read("a.asc", bytes));
        assert_eq!((grid.columns, grid.rows, grid.cell), (3, 2, [2.0, 2.0]));
        assert_eq!(grid.heights, [1.5, 2.0, 3.0, 4.0, 5.0, 6.25]);
    }
    assert_eq!(grid(read("a.txt", &plain)).columns, 3);
    assert_eq!(grid(read("a.asc", plain.replace("cellsize 2", "dx 2\ndy 3"))).cell, [2.0, 3.0]);
}

#[test]
fn voids_are_found_whether_declared_or_not() {
    for (declared, void, warnings) in [("NODATA_value -1", "-1.0", 0), ("NODATA_value nan", "nan", 0), ("", "-9999", 1)]
    {
        let terrain = read("a.asc", format!("{HEADER}{declared}\n{void} 2 3 4 5 6"));
        assert_eq!(terrain.as_ref().unwrap().warnings.len(), warnings);
        let heights = grid(terrain).heights;
        assert!(heights[0].is_nan() && heights[1..] == [2.0, 3.0, 4.0, 5.0, 6.0]);
    }
}

#[test]
fn degrees_become_meters_at_the_grids_latitude() {
    // On WGS 84 at 60 degrees, a degree is 55,800 m east and 111,412 m north.
    let text = format!("ncols 3\nnrows 2\nxllcorner -150\nyllcorner 59.999\ncellsize 0.001\n{ROWS}");
    assert!(read("a.asc", &text).unwrap().warnings[0].contains("degrees"));
    assert_near(grid(read("a.asc", text)).cell, [55.800, 111.412], 0.001);
    let bench = format!("ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 0.01\n{ROWS}");
    assert_eq!(grid(read("a.asc", bench)).cell, [0.01, 0.01]);
}

#[test]
fn a_projection_file_can_say_feet() {
    let text = format!("{HEADER}{ROWS}");
    assert_eq!(skidpad_import::companions("maps/a.asc", text.as_bytes()), ["maps/a.prj", "maps/a.PRJ"]);
    let projection = br#"PROJCS["Plane",GEOGCS["NAD83",UNIT["Degree",0.01745]],UNIT["Foot",0.3048]]"#;
    let files = files(&[("maps/a.asc", text.as_bytes()), ("maps/a.prj", projection)]);
    let grid = grid(read_terrain("maps/a.asc", &files, None, 1.0));
    assert_near([grid.cell[0], grid.heights[1].into()], [0.6096, 0.6096], 1e-6);
}

#[test]
fn mistakes_are_refused_at_their_line() {
    let plain = format!("{HEADER}{ROWS}");
    assert_refused("a.asc", plain.replace("cellsize", "celsize"), ":5: `celsize` is not a key");
    assert_refused("a.asc", plain.replace("cellsize 2", "cellsize -2"), ":5: cellsize is `-2`");
    assert_refused("a.asc", plain.replace("cellsize 2", "cellsize nan"), ":5: cellsize is `nan`");
    assert_refused("a.asc", plain.replace("cellsize 2\n", ""), "no cellsize");
    assert_refused("a.asc", plain.replace("4 5", "4 five"), ":7: `five` is not a height");
    assert_refused("a.asc", plain.replace("4 5", "4 inf"), ":7: `inf` is not a height");
    assert_refused("a.asc", plain.replace("4 5", "4 5e9"), "row 2, column 2");
    assert_refused("a.asc", plain.replace(" 6.25", ""), ":7: the file ends after 5 heights");
    assert_refused("a.asc", format!("{plain}7"), ":8: too many");
    assert_refused("a.asc", format!("{HEADER}nan nan nan nan nan nan"), "every cell is a void");
    assert_refused("a.asc", plain.replace("ncols 3", "ncols 1e18"), "limit");
    assert_survives_damage("a.asc", plain.as_bytes());
}
