//! Fills `web/src/generated` with the WebAssembly modules, their JavaScript glue and the TypeScript types.

use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::{fs, thread};

use anyhow::{Context, Result};
use lzma_rust2::{CheckType, XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

use crate::project::{Profile, Project, artifact, files_below, run, side_by_side, step};
use crate::setup::{self, WASM_TARGET};

pub fn generate(project: &Project, profile: Profile) -> Result<()> {
    step("Building the WebAssembly modules and the TypeScript types");
    // Each build has stretches that keep only one core busy, so they run side by side.
    let (types, modules) = side_by_side(|| types(project), || modules(project, profile));
    modules.and(types)
}

fn modules(project: &Project, profile: Profile) -> Result<()> {
    let _lock = project.lock("module")?;
    let staging = project.scratch("wasm")?;
    let mut cargo = setup::wasm_cargo(project)?;
    cargo.args(["build", "--package=skidpad-wasm", "--package=skidpad-sound-wasm"]);
    // Its link takes minutes on one core. With the larger share until then, it ends about when the native build does.
    cargo.arg(format!("--jobs={}", thread::available_parallelism()?.get() * 3 / 2));
    let module = artifact(cargo.args(["--target", WASM_TARGET, profile.flag()]), "skidpad_wasm")?;
    fs::copy(module.with_file_name("skidpad_sound_wasm.wasm"), staging.join("sound.wasm"))?;
    Bindgen::new()
        .input_path(module)
        .out_name("skidpad")
        .web(true)?
        .omit_default_module_path(true)
        .typescript(true)
        .remove_name_section(profile == Profile::Web)
        .remove_producers_section(true)
        .generate(&staging)
        .context("cannot bind the WebAssembly module")?;
    let bound = fs::read(staging.join("skidpad_bg.wasm"))?;
    fs::write(staging.join("skidpad_bg.bin"), if profile == Profile::Web { packed(&bound)? } else { bound })?;
    publish(&staging, &project.generated().join("wasm"))
}

/// As XZ, which the page unpacks itself. That is 30 % smaller than the gzip that hosts send, if they send even that.
fn packed(module: &[u8]) -> Result<Vec<u8>> {
    let mut options = XzOptions::with_preset(6);
    options.check_type = CheckType::Crc32;
    // WebAssembly's instructions have no alignment.
    (options.lzma_options.pb, options.lzma_options.lc) = (0, 4);
    let mut writer = XzWriter::new(Vec::new(), options)?;
    writer.write_all(module)?;
    Ok(writer.finish()?)
}

fn types(project: &Project) -> Result<()> {
    let _lock = project.lock("types")?;
    let staging = project.scratch("types")?;
    let mut build = project.native_build();
    if project.native == Profile::Dev {
        // This is the shorter build. Held back, it fills the minutes in which the module is linked on one core.
        build.arg(format!("--jobs={}", thread::available_parallelism()?.get().div_ceil(2)));
    }
    run(Command::new(artifact(&mut build, "export_types")?).arg(&staging))?;
    publish(&staging, &project.generated().join("types"))
}

/// Makes `to` equal to `from`. A running dev server never sees half a file, nor a change where there was none.
fn publish(from: &Path, to: &Path) -> Result<()> {
    let files = files_below(from)?;
    for file in &files {
        let (bytes, path) = (fs::read(from.join(file))?, to.join(file));
        if fs::read(&path).is_ok_and(|old| old == bytes) {
            continue;
        }
        let partial = path.with_extension("partial");
        fs::create_dir_all(path.parent().unwrap_or(to))?;
        fs::write(&partial, bytes)?;
        fs::rename(&partial, &path).with_context(|| format!("cannot write {}", path.display()))?;
    }
    for stale in files_below(to)?.iter().filter(|file| !files.contains(file)) {
        fs::remove_file(to.join(stale))?;
    }
    Ok(())
}
