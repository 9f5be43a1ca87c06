//! Embeds the site, compressed. `cargo xtask` builds it and names it in `$SKIDPAD_SITE`; without that, as under
//! `cargo install`, this script has xtask build it below `OUT_DIR`.

use std::fmt::Write as _;
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use flate2::Compression;
use flate2::write::GzEncoder;

fn main() -> ExitCode {
    println!("cargo::rerun-if-env-changed=SKIDPAD_SITE");
    let directory = |name| PathBuf::from(env::var_os(name).unwrap_or_default());
    let (out, root) = (directory("OUT_DIR"), directory("CARGO_MANIFEST_DIR").join("..").join(".."));
    let site = match env::var_os("SKIDPAD_SITE") {
        Some(site) => {
            let site = root.join(site);
            println!("cargo::rerun-if-changed={}", site.display());
            Ok(site)
        }
        None => build_site(&root, &out),
    };
    match site.and_then(|site| embed(&site, &out)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("cannot build Skidpad's page: {error}");
            ExitCode::FAILURE
        }
    }
}

fn build_site(root: &Path, out: &Path) -> io::Result<PathBuf> {
    let web = fs::read_dir(root.join("web"))?.flatten().map(|entry| entry.path());
    let web = web.filter(|path| !["node_modules", "dist", "test-results"].iter().any(|built| path.ends_with(built)));
    for source in ["Cargo.toml", "Cargo.lock", "content", "crates"].map(|name| root.join(name)).into_iter().chain(web) {
        println!("cargo::rerun-if-changed={}", source.display());
    }

    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(["run", "--locked", "--package=xtask", "--", "site", "--web"]).arg(out.join("web"));
    // The cargo that runs this script holds the lock on its own directories, and its flags are for another target.
    cargo.env("CARGO_TARGET_DIR", out.join("target")).env("CARGO_BUILD_BUILD_DIR", out.join("target"));
    for name in ["CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER", "CARGO_BUILD_TARGET"] {
        cargo.env_remove(name);
    }
    // Cargo reads this script's standard output as instructions.
    let status = cargo.env("CARGO_INCREMENTAL", "0").current_dir(root).stdout(io::stderr()).status()?;
    if !status.success() {
        return Err(io::Error::other("`cargo xtask site` failed, for the reason above"));
    }
    Ok(out.join("web").join("dist"))
}

/// Writes `site.rs`, a list of each file's address and its gzipped bytes.
fn embed(site: &Path, out: &Path) -> io::Result<()> {
    let mut files = Vec::new();
    if site.join("index.html").exists() {
        list(site, "", &mut files)?;
        files.sort();
    } else {
        println!("cargo::warning=there is no site in {}, so this build cannot serve the page", site.display());
    }
    let mut table = String::from("&[\n");
    for (index, name) in files.iter().enumerate() {
        let mut packed = GzEncoder::new(fs::File::create(out.join(format!("{index}.gz")))?, Compression::default());
        packed.write_all(&fs::read(site.join(name))?)?;
        packed.finish()?;
        _ = writeln!(table, "({name:?}, include_bytes!(concat!(env!(\"OUT_DIR\"), \"/{index}.gz\"))),");
    }
    fs::write(out.join("site.rs"), table + "]\n")
}

fn list(directory: &Path, prefix: &str, files: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(directory)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.path().is_dir() {
            list(&entry.path(), &format!("{name}/"), files)?;
        } else {
            files.push(name);
        }
    }
    Ok(())
}
