//! Installs what a fresh machine lacks: the WebAssembly target, npm packages, linters and a browser.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::project::{Project, output, run, step};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
const CONDA_RUST: &str = "1.96.0";
/// The oldest Node.js that Vite runs on.
const OLDEST_NODE: (u32, u32) = (20, 19);

/// A `cargo` that can build for WebAssembly.
pub fn wasm_cargo(project: &Project) -> Result<Command> {
    if has_wasm_target() {
        return Ok(project.cargo(&[]));
    }
    let prefix = project.target.join("conda-rust");
    let bin = if cfg!(windows) { prefix.join("Library").join("bin") } else { prefix.join("bin") };
    let program = |name: &str| bin.join(name).with_extension(env::consts::EXE_EXTENSION);
    if !program("cargo").exists() {
        step("Adding the WebAssembly target");
        if run(Command::new("rustup").args(["target", "add", WASM_TARGET])).is_ok() && has_wasm_target() {
            return Ok(project.cargo(&[]));
        }
        ensure!(
            which::which("micromamba").is_ok(),
            "this Rust has no {WASM_TARGET} target and rustup could not add it. \
             Install it with your system's package manager, or install Rust from https://rustup.rs"
        );
        step("Installing a Rust with the WebAssembly target from conda-forge");
        run(Command::new("micromamba")
            .args(["create", "--yes", "--quiet", "--override-channels", "--channel=conda-forge", "--prefix"])
            .arg(&prefix)
            .args([format!("rust={CONDA_RUST}"), format!("rust-std-{WASM_TARGET}={CONDA_RUST}")]))?;
    }
    let mut cargo = Command::new(program("cargo"));
    cargo.current_dir(&project.root).env("RUSTC", program("rustc"));
    // The two compilers cannot read each other's output.
    cargo.env("CARGO_TARGET_DIR", project.target.join("conda-target"));
    Ok(cargo)
}

fn has_wasm_target() -> bool {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    output(rustc.args(["--print=target-libdir", "--target", WASM_TARGET])).is_ok_and(|dir| Path::new(&dir).is_dir())
}

pub fn rust_linters(project: &Project) -> Result<()> {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if !succeeds(&mut project.cargo(&[subcommand, "--version"])) {
            step(&format!("Adding {component}"));
            run(Command::new("rustup").args(["component", "add", component]))
                .with_context(|| format!("{component} is missing; install it with your system's package manager"))?;
        }
    }
    Ok(())
}

pub fn npm_packages(project: &Project) -> Result<()> {
    let (major, minor) = OLDEST_NODE;
    let remedy = format!("install Node.js {major}.{minor} or newer from https://nodejs.org");
    let version = output(Command::new("node").arg("--version")).context(remedy.clone())?;
    let mut numbers = version.trim_start_matches('v').split('.').map(|number| number.parse().unwrap_or(0));
    let found = (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0));
    ensure!(found >= OLDEST_NODE, "Node.js {version} is too old; {remedy}");

    let _lock = project.lock("packages")?;
    if packages_match_lock(&project.web) != Some(true) {
        step("Installing npm packages");
        run(&mut project.npm(&["ci", "--include=dev", "--no-audit", "--no-fund"])?)?;
    }
    Ok(())
}

/// Compares the lock file with npm's own record of what it installed.
fn packages_match_lock(web: &Path) -> Option<bool> {
    let read = |name: &str| serde_json::from_slice::<Value>(&fs::read(web.join(name)).ok()?).ok();
    let (wanted, installed) = (read("package-lock.json")?, read("node_modules/.package-lock.json")?);
    Some(wanted["packages"].as_object()?.iter().all(|(name, package)| match installed["packages"].get(name) {
        Some(found) => found["version"] == package["version"],
        None => name.is_empty() || package["optional"] == true || package["devOptional"] == true,
    }))
}

/// A Chromium for the tests: the one in `$SKIDPAD_BROWSER`, an installed one, Playwright's, or Debian's.
pub fn browser(project: &Project) -> Result<PathBuf> {
    if let Some(name) = env::var_os("SKIDPAD_BROWSER").filter(|name| !name.is_empty()) {
        return which::which(&name).with_context(|| format!("SKIDPAD_BROWSER names {}", name.display()));
    }
    if let Some(browser) = installed_browser().or_else(|| playwright_browser(project)) {
        return Ok(browser);
    }
    step("Downloading Playwright's Chromium");
    let mut download = project.npm(&["exec", "--no", "--", "playwright-core", "install", "--no-shell", "chromium"])?;
    if run(&mut download).is_ok()
        && let Some(browser) = playwright_browser(project)
    {
        return Ok(browser);
    }
    if may_use_apt() {
        apt(&["chromium"])?;
        if let Some(browser) = installed_browser() {
            return Ok(browser);
        }
    }
    bail!("no browser for the tests; install Chromium or Chrome, or set SKIDPAD_BROWSER to one")
}

/// Where it cannot be had, its one test says that it skips.
pub fn firefox() {
    let has = |name: &str| which::which(name).is_ok();
    if !((has("firefox-esr") || has("firefox")) && has("Xvfb"))
        && may_use_apt()
        && let Err(error) = apt(&["firefox-esr", "xvfb", "libgl1-mesa-dri", "libegl1"])
    {
        eprintln!("Going on without Firefox: {error:#}");
    }
}

fn may_use_apt() -> bool {
    which::which("apt-get").is_ok() && output(Command::new("id").arg("-u")).is_ok_and(|user| user == "0")
}

fn apt(packages: &[&str]) -> Result<()> {
    step(&format!("Installing {} with apt", packages.join(", ")));
    for args in [vec!["update"], [&["install", "--yes", "--no-install-recommends"], packages].concat()] {
        run(Command::new("apt-get").arg("-qq").args(args).env("DEBIAN_FRONTEND", "noninteractive"))?;
    }
    Ok(())
}

fn installed_browser() -> Option<PathBuf> {
    const NAMES: [&str; 9] = [
        "chromium",
        "google-chrome",
        "google-chrome-stable",
        "chromium-browser",
        "chrome",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
        r"C:\Program Files\Google\Chrome\Application\chrome.exe",
        r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
    ];
    NAMES.iter().filter_map(|name| which::which(name).ok()).find(|browser| starts(browser))
}

fn playwright_browser(project: &Project) -> Option<PathBuf> {
    let mut node = Command::new("node");
    node.args(["--print", "require('playwright-core').chromium.executablePath()"]).current_dir(&project.web);
    output(&mut node).ok().map(PathBuf::from).filter(|browser| browser.exists() && starts(browser))
}

/// Catches a browser that lacks its system libraries. On Windows `--version` would open a window.
fn starts(browser: &Path) -> bool {
    cfg!(windows) || succeeds(Command::new(browser).arg("--version"))
}

fn succeeds(command: &mut Command) -> bool {
    command.stdout(Stdio::null()).stderr(Stdio::null()).status().is_ok_and(|status| status.success())
}
