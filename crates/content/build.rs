//! `include_dir!` cannot tell Cargo that the embedded content changed, so this does.

fn main() {
    println!("cargo::rerun-if-changed=../../content");
}
