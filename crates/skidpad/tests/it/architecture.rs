//! The rules of `docs/architecture.md`, held against the crates as Cargo sees them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// The crates up to this floor have no clock, file, socket or thread.
const LAST_PURE_FLOOR: u32 = 7;
const IMPURE: [&str; 6] = ["std::env", "std::fs", "std::net", "std::process", "std::thread", "std::time"];

struct Crate {
    /// As the table has it.
    name: String,
    folder: PathBuf,
    /// Their packages' names. Tests and build scripts may have any others.
    dependencies: Vec<String>,
}

fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

fn crates() -> Vec<Crate> {
    let arguments = ["metadata", "--no-deps", "--offline", "--format-version=1"];
    let output = Command::new(env!("CARGO")).args(arguments).current_dir(root()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let read = |package: &Value| {
        let folder = Path::new(&text(&package["manifest_path"])).parent().unwrap().to_owned();
        // A crate within another's folder, such as its macros, is a part of that.
        let is_part = |it: &Value| it["path"].as_str().is_some_and(|path| Path::new(path).starts_with(&folder));
        let all = package["dependencies"].as_array().unwrap().iter();
        let dependencies = all.filter(|it| it["kind"].is_null() && !is_part(it)).map(|it| text(&it["name"])).collect();
        Crate { name: text(&package["name"]).replace("skidpad-", ""), folder, dependencies }
    };
    let all = metadata["packages"].as_array().unwrap().iter().map(read);
    all.filter(|it| it.folder.parent().is_some_and(|above| above.ends_with("crates"))).collect()
}

/// From the rows of the manual's table, such as ``| 2 | `tire` | … |``.
fn floors() -> BTreeMap<String, u32> {
    let page = fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let rows = page.lines().filter_map(|line| {
        let mut cells = line.strip_prefix('|')?.split('|');
        Some((cells.next()?.trim().parse::<u32>().ok()?, cells.next()?))
    });
    rows.flat_map(|(floor, names)| names.split('`').skip(1).step_by(2).map(move |it| (it.to_owned(), floor))).collect()
}

/// Each Rust file below a folder, without its comments.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(sources(&path));
        } else if path.extension().is_some_and(|it| it == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect();
            found.push((path, code));
        }
    }
    found
}

#[test]
fn a_crate_imports_only_from_floors_below_it() {
    let (crates, floors) = (crates(), floors());
    let names = BTreeSet::from_iter(crates.iter().map(|it| &it.name));
    assert_eq!(names, floors.keys().collect(), "docs/architecture.md must give each crate its floor");
    for Crate { name, dependencies, .. } in &crates {
        for package in dependencies.iter().filter(|it| it.starts_with("skidpad")) {
            let (own, other) = (floors[name], floors[&package.replace("skidpad-", "")]);
            assert!(other < own, "`{name}` is on floor {own}, and imports `{package}` from floor {other}");
        }
    }
}

#[test]
fn the_lower_floors_have_no_clock_file_socket_or_thread() {
    let floors = floors();
    for Crate { folder, .. } in crates().iter().filter(|it| floors[&it.name] <= LAST_PURE_FLOOR) {
        for (path, code) in sources(&folder.join("src")) {
            // A list in braces could hide any of them.
            let found = IMPURE.iter().chain(&["std::{"]).find(|module| code.contains(**module));
            assert_eq!(found, None, "in {}", path.display());
        }
    }
}

#[test]
fn each_crate_states_its_invariant_and_uses_its_dependencies() {
    for Crate { name, folder, dependencies } in crates() {
        let opening = fs::read_to_string(folder.join("src/lib.rs")).unwrap();
        assert!(opening.starts_with("//! ") && opening.contains("Invariant: "), "`{name}` must say what it leaves out");
        let code = sources(&folder.join("src"));
        for package in dependencies {
            let mut words = code.iter().flat_map(|(_, code)| code.split(|c: char| !c.is_alphanumeric() && c != '_'));
            let identifier = package.replace('-', "_");
            assert!(words.any(|word| word == identifier), "`{name}` does not use `{package}`");
        }
    }
}

/// Each kind of test costs a crate one more compilation, so those that have none switch it off.
#[test]
fn no_crate_switches_off_tests_that_it_has() {
    for Crate { name, folder, .. } in crates() {
        let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap();
        for (path, code) in sources(&folder.join("src")) {
            let text = fs::read_to_string(&path).unwrap();
            let fences =
                text.lines().filter_map(|line| Some(line.trim_start().strip_prefix("//")?.split_once("```")?.1));
            let has_example = fences.step_by(2).any(|language| !["text", "toml"].contains(&language));
            for (switch, has_test) in [("\ntest = false", code.contains("#[test]")), ("\ndoctest = false", has_example)]
            {
                assert!(
                    !(has_test && manifest.contains(switch)),
                    "`{name}` never runs the tests of {}",
                    path.display()
                );
            }
        }
    }
}
