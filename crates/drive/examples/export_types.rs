//! Writes the page's TypeScript types: `cargo run -p skidpad-drive --example export_types -- DIR`.

use skidpad_spec::Limit;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let directory = std::env::args_os().nth(1).ok_or("usage: export_types DIR")?;
    skidpad_progress::export_types(&directory)?;
    skidpad_devices::export_types(&directory)?;
    skidpad_rig::screens::export_types(&directory)?;
    skidpad_motion::export_types(&directory)?;
    skidpad_study::export_types(&directory)?;
    skidpad_editor::export_types(&directory)?;
    skidpad_drive::export_types(&directory)?;
    Ok(std::fs::write(std::path::Path::new(&directory).join("limits.ts"), limits())?)
}

/// The page refuses a file by its length before any module has loaded, so it needs the table itself.
fn limits() -> String {
    let rows = Limit::ALL.iter().flat_map(|it| it.endings.iter().map(|ending| (ending, it.megabytes)));
    let rows = serde_json::json!(Vec::from_iter(rows));
    format!(
        "// Generated from skidpad_spec::Limit.\nexport const MEGABYTES_BY_ENDING = new Map<string, number>({rows});\n"
    )
}
