//! Turns elevation models, meshes and maps into a world, and reads a model's nodes for a rig.
//! Invariant: it reads only from [`Files`], and no file, however damaged or large, makes it panic. The ground that
//! it hands on is in meters, x east, y north, z up.

mod elevation;
mod format;
mod inspect;
mod map;
mod mesh;
mod progress;
mod source;

use std::borrow::Cow;

use skidpad_spec::{Document, Files, Kind, Result};
use skidpad_world::{Geo, Survey, Up, World, WorldSpec};

use format::Format;
pub use inspect::{Facts, Inspection, inspect};
pub use map::{Chart, Elevation, MapOptions, is_map, read_map};
pub use mesh::{Assembly, Node};
pub use progress::{Step, watch_loading};
pub use skidpad_world::geodesy::Site;
use source::Source;

/// A terrain file's ground.
#[derive(Debug)]
pub struct Terrain {
    pub survey: Survey,
    /// The file's axis that points up.
    pub up: Up,
    /// The file's coordinate system is the Moon's.
    pub is_lunar: bool,
    /// Where a grid lies.
    pub site: Option<Site>,
    /// What was assumed about the file.
    pub warnings: Vec<String>,
}

/// The world that `reference` means: a built-in name, a world file, or a bare terrain or map file.
pub fn world_document(files: &Files, reference: &str, from_file: Option<&str>) -> Result<Document> {
    let name = files.locate(Kind::World, reference, from_file)?;
    if name.to_ascii_lowercase().ends_with(".toml") {
        return Document::open(files, Kind::World, &name);
    }
    let file = name.rsplit(['/', '\\']).next().unwrap_or(&name);
    let table = if is_map(&name, files.get(&name)?) { "map" } else { "ground" };
    let text = format!("[{table}]\nfile = {}\n", toml::Value::from(file));
    Document::from_text(files, Kind::World, &name, &text)
}

/// Builds the world that a document describes, reading its terrain and its map if it has them.
pub fn load_world(document: &Document, files: &Files) -> Result<World> {
    let spec = WorldSpec::read(document)?;
    let (mut document, mut warnings) = (Cow::Borrowed(document), Vec::new());
    let (mut survey, mut site, mut map, mut geo) = (None, None, None, None);
    let _loading = spec.map.file.is_some().then(|| progress::Loading);
    if spec.ground.file.is_some() {
        let name = document.locate_file("ground.file")?;
        let terrain = read_terrain(&name, files, spec.ground.up, spec.ground.scale.unwrap_or(1.0))?;
        if terrain.is_lunar && document.get("body").is_none() {
            document.to_mut().set("body=moon")?;
        }
        warnings.extend(terrain.warnings.iter().map(|warning| format!("{name}: {warning}")));
        if let (Survey::Grid(grid), Some(site), false) = (&terrain.survey, terrain.site, terrain.is_lunar) {
            geo = Geo::of_grid(site, grid.cell);
        }
        (survey, site) = (Some(terrain.survey), terrain.site);
    }
    if spec.map.file.is_some() {
        let name = document.locate_file("map.file")?;
        let elevation = match (&survey, site) {
            (Some(Survey::Grid(grid)), Some(site)) => Some(Elevation { grid, site }),
            _ => None,
        };
        let chart = read_map(&name, files, MapOptions { side: spec.drive_on, elevation })?;
        warnings.extend(chart.warnings.iter().map(|warning| format!("{name}: {warning}")));
        geo = geo.filter(|_| chart.map.origin.is_none());
        (survey, map) = (chart.land.map(Survey::Grid).or(survey), Some(chart.map));
        progress::report(Step::Ground, 0.0);
    }
    let mut world = World::with_map(&document, survey, map)?;
    if let Some(geo) = geo.filter(|_| spec.geo.latitude.is_none()) {
        world.put_on_earth(geo);
    }
    warnings.into_iter().for_each(|warning| world.warn(warning));
    Ok(world)
}

/// Reads a terrain file, with every length multiplied by `scale`. A mesh's `up` is guessed unless it is given.
pub fn read_terrain(name: &str, files: &Files, up: Option<Up>, scale: f64) -> Result<Terrain> {
    let mut source = Source { name, bytes: files.get(name)?, files, warnings: Vec::new(), is_lunar: false };
    let source = &mut source;
    if is_map(name, source.bytes) {
        return Err(source.error("this is a map, not terrain; name it as `map.file`"));
    }
    let grid = |raster: elevation::Raster, source: &mut Source| {
        let site = raster.site;
        raster.into_grid(scale, source).map(|grid| ((Survey::Grid(grid), Up::Z), Some(site)))
    };
    let ((survey, up), site) = match Format::of(source)? {
        Format::GeoTiff => grid(elevation::geotiff::read(source)?, source)?,
        Format::EsriAscii => grid(elevation::ascii::read(source)?, source)?,
        format => (mesh::stand_up(read_mesh(format, source)?, up, scale, source)?, None),
    };
    Ok(Terrain { survey, up, site, is_lunar: source.is_lunar, warnings: std::mem::take(&mut source.warnings) })
}

/// Whether a file's name is that of a mesh that [`read_assembly`] takes.
pub fn is_mesh(name: &str) -> bool {
    matches!(Format::by_extension(name), Some(Format::Obj | Format::Gltf | Format::Stl))
}

/// Reads a mesh with its nodes, in the file's own units and axes.
pub fn read_assembly(name: &str, files: &Files) -> Result<Assembly> {
    let mut source = Source { name, bytes: files.get(name)?, files, warnings: Vec::new(), is_lunar: false };
    if !is_mesh(name) {
        return Err(source.error(mesh::FORMATS));
    }
    let assembly = read_mesh(Format::of(&source)?, &mut source)?;
    Ok(Assembly { warnings: source.warnings, ..assembly })
}

fn read_mesh(format: Format, source: &mut Source) -> Result<Assembly> {
    let assembly = match format {
        Format::Obj => mesh::obj::read(source)?,
        Format::Gltf => mesh::gltf::read(source)?,
        Format::Stl => mesh::stl::read(source)?,
        Format::GeoTiff | Format::EsriAscii => return Err(source.error(mesh::FORMATS)),
    };
    if assembly.mesh.triangles.is_empty() {
        return Err(source.error("the file holds no triangles; if it is not cut off, export it as a mesh with faces"));
    }
    Ok(assembly)
}

/// Whether a file is for [`inspect`]: terrain or a map by its name or content, or a download that was mistaken for terrain.
pub fn is_terrain(name: &str, bytes: &[u8]) -> bool {
    Format::by_extension(name).or_else(|| Format::by_content(bytes)).is_some()
        || is_map(name, bytes)
        || (!bytes.is_empty() && format::impostor(bytes).is_some())
}

/// Files that are used with this one if they are there, and never needed: an OBJ's colors, a grid's projection.
pub fn companions(name: &str, bytes: &[u8]) -> Vec<String> {
    match Format::by_content(bytes).or_else(|| Format::by_extension(name)) {
        Some(Format::EsriAscii) => elevation::ascii::projection_files(name).into(),
        Some(Format::Obj) => mesh::obj::libraries(name, &source::text(bytes)),
        _ => Vec::new(),
    }
}
