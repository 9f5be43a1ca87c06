//! ESRI ASCII grids: a few `key value` lines, then heights from the north-west corner.

use glam::DVec2;
use skidpad_spec::Result;

use super::{Ellipsoid, Raster, check_size, foot_in};
use crate::source::{Checked, Source, excerpt, lines, number, text};
use skidpad_world::geodesy::{Site, System, TransverseMercator};

const KEYS: &str = "ncols, nrows, xllcorner, yllcorner, cellsize (or dx and dy) and NODATA_value";

#[derive(Default)]
struct Header {
    columns: Option<f64>,
    rows: Option<f64>,
    west: Option<f64>,
    south: Option<f64>,
    cell: Option<f64>,
    cell_east: Option<f64>,
    cell_north: Option<f64>,
    void: Option<f64>,
    /// `west` and `south` are those of a cell's center.
    is_centered: bool,
}

/// The file beside a grid that gives its coordinate system, in either case, which only Windows and macOS ignore.
pub(crate) fn projection_files(name: &str) -> [String; 2] {
    ["prj", "PRJ"].map(|ending| format!("{}.{ending}", name.rsplit_once('.').map_or(name, |(stem, _)| stem)))
}

pub(crate) fn read(source: &mut Source) -> Result<Raster> {
    let text = text(source.bytes);
    let mut lines = lines(&text).filter(|(_, line)| !line.is_empty() && !line.starts_with('#')).peekable();
    let mut header = Header::default();
    while let Some((at, line)) = lines.next_if(|(_, line)| is_header(line)) {
        header.read_line(line).map_err(|message| source.error_at(at, message))?;
    }

    let missing = |key| source.error(format!("the header has no {key}; an ESRI ASCII grid starts with {KEYS}"));
    let columns = header.columns.ok_or_else(|| missing("ncols"))?;
    let rows = header.rows.ok_or_else(|| missing("nrows"))?;
    let cell_east = header.cell_east.or(header.cell).ok_or_else(|| missing("cellsize"))?;
    let cell_north = header.cell_north.or(header.cell).ok_or_else(|| missing("dy"))?;
    let (columns, rows) = check_size(columns as u64, rows as u64, source)?;

    let count = columns * rows;
    let size = format!("ncols {columns} and nrows {rows} call for {count}");
    let mut values = Vec::with_capacity(count.min(text.len() / 2));
    let mut last_line = 1;
    for (at, line) in lines {
        last_line = at;
        for word in words(line) {
            let value = number(word).filter(|value| !value.is_infinite()).ok_or_else(|| {
                source.error_at(at, format!("{} is not a height; write a number or the NODATA_value", excerpt(word)))
            })? as f32;
            if values.len() == count {
                return Err(source.error_at(at, format!("too many heights: {size}; correct the header")));
            }
            values.push(if header.void.is_some_and(|void| void as f32 == value) { f32::NAN } else { value });
        }
    }
    if values.len() < count {
        let found = values.len();
        let message = format!("the file ends after {found} heights, but {size}; it may be cut off, so fetch it again");
        return Err(source.error_at(last_line, message));
    }

    let center = [
        header.west.unwrap_or(0.0) + 0.5 * cell_east * columns as f64,
        header.south.unwrap_or(0.0) + 0.5 * cell_north * rows as f64,
    ];
    let at_origin = [header.west, header.south].iter().all(|edge| edge.unwrap_or(0.0) == 0.0);
    let ([east, north], gain, system) = units(center, cell_north, at_origin, source);
    let unit = if matches!(system, Some(System::Degrees | System::WebMercator)) { 1.0 } else { east };
    let step = DVec2::new(cell_east, cell_north) * unit;
    let site = Site { system, center: DVec2::from(center) * unit - 0.5 * f64::from(header.is_centered) * step, step };
    Ok(Raster { columns, rows, cell: [cell_east * east, cell_north * north], values, gain, offset: 0.0, site })
}

fn is_header(line: &str) -> bool {
    line.starts_with(|c: char| c.is_alphabetic()) && words(line).next().and_then(number).is_none()
}

/// Splits at spaces and semicolons, and at commas unless a word's only comma can be its decimal mark.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|c: char| c.is_whitespace() || c == ';').map(|word| word.trim_matches(','));
    let at_commas = words.flat_map(|word| {
        let is_list = word.contains('.') || word.find(',') != word.rfind(',');
        word.split(move |c| is_list && c == ',')
    });
    at_commas.filter(|word| !word.is_empty())
}

impl Header {
    fn read_line(&mut self, line: &str) -> Checked<()> {
        let is_gap = |c: char| c.is_whitespace() || "=:,;".contains(c);
        let (key, value) = line.split_once(is_gap).unwrap_or((line, ""));
        let value = value.trim_matches(is_gap);
        let count = (|value: f64| value.fract() == 0.0 && value >= 0.0) as fn(f64) -> bool;
        let size = |value: f64| value.is_finite() && value > 0.0;
        self.is_centered |= key.to_ascii_lowercase().contains("llcent");
        let (slot, is_valid, expected): (_, fn(f64) -> bool, _) = match key.to_ascii_lowercase().as_str() {
            "ncols" => (&mut self.columns, count, "a whole number"),
            "nrows" => (&mut self.rows, count, "a whole number"),
            "xllcorner" | "xllcenter" | "xllcentre" => (&mut self.west, f64::is_finite, "a number"),
            "yllcorner" | "yllcenter" | "yllcentre" => (&mut self.south, f64::is_finite, "a number"),
            "cellsize" => (&mut self.cell, size, "a positive number"),
            "dx" | "xdim" => (&mut self.cell_east, size, "a positive number"),
            "dy" | "ydim" => (&mut self.cell_north, size, "a positive number"),
            "nodata_value" | "nodata" => (&mut self.void, |_| true, "a number"),
            _ => return Err(format!("{} is not a key of an ESRI ASCII grid, which has {KEYS}", excerpt(key))),
        };
        let number = number(value).filter(|number| is_valid(*number));
        let number = number.ok_or_else(|| format!("{key} is {}; it must be {expected}", excerpt(value)))?;
        match slot.replace(number) {
            Some(earlier) if earlier.total_cmp(&number).is_ne() => Err(format!("{key} is given twice; keep one")),
            _ => Ok(()),
        }
    }
}

/// Meters in one of the file's units east and north, and in one of its heights; and its system.
fn units(center: [f64; 2], cell: f64, at_origin: bool, source: &mut Source) -> ([f64; 2], f64, Option<System>) {
    let could_be_degrees = center[0].abs() <= 360.0 && center[1].abs() < 90.0;
    let degrees = (Ellipsoid::WGS84.meters_per_degree(center[1]), 1.0, Some(System::Degrees));
    let projection = projection_files(source.name).iter().find_map(|name| source.companion(name));
    let projection = projection.unwrap_or_default().to_ascii_uppercase();
    if projection.contains("PROJCS") || projection.contains("PROJCRS") {
        if ["PSEUDO-MERCATOR", "PSEUDO_MERCATOR", "WEB_MERCATOR"].iter().any(|name| projection.contains(name)) {
            return ([Ellipsoid::web_mercator_scale(center[1]); 2], 1.0, Some(System::WebMercator));
        }
        let (horizontal, vertical) = projection.split_once("VERT").unzip();
        let across = foot_in(horizontal.unwrap_or(&projection)).unwrap_or(1.0);
        if across != 1.0 && vertical.is_none() {
            source.warn("the .prj file gives distances in feet, so took heights to be in feet too");
        }
        let gain = vertical.map_or(across, |system| foot_in(system).unwrap_or(1.0));
        return ([across; 2], gain, transverse(&projection, across));
    }
    if could_be_degrees && projection.contains("GEOG") {
        return degrees;
    }
    // The format has no field for units. Only a model on a bench has cells of millimeters, and it starts at 0, 0.
    if could_be_degrees && cell < if at_origin { 0.001 } else { 0.02 } {
        source.warn(format!("took the cell size {cell} to be in degrees, at latitude {:.4}", center[1]));
        return degrees;
    }
    ([1.0; 2], 1.0, None)
}

/// From a `.prj` file in capitals, if it describes a transverse Mercator projection on WGS84's ellipsoid.
fn transverse(projection: &str, unit: f64) -> Option<System> {
    let value = |name: &str| number(projection.split_once(name)?.1.split([',', ']']).nth(1)?.trim());
    let origin = DVec2::new(value("\"CENTRAL_MERIDIAN")?, value("\"LATITUDE_OF_ORIGIN")?);
    let at = DVec2::new(value("\"FALSE_EASTING")?, value("\"FALSE_NORTHING")?) * unit;
    let system = System::Transverse(TransverseMercator::new(origin, value("\"SCALE_FACTOR")?, at));
    (projection.contains("TRANSVERSE_MERCATOR") && projection.contains("6378137")).then_some(system)
}
