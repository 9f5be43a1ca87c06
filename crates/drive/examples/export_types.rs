//! Writes the page's TypeScript types: `cargo run -p skidpad-drive --example export_types -- DIR`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let directory = std::env::args_os().nth(1).ok_or("usage: export_types DIR")?;
    skidpad_progress::export_types(&directory)?;
    skidpad_devices::export_types(&directory)?;
    skidpad_rig::screens::export_types(&directory)?;
    skidpad_motion::export_types(&directory)?;
    skidpad_study::export_types(&directory)?;
    skidpad_editor::export_types(&directory)?;
    Ok(skidpad_drive::export_types(directory)?)
}
