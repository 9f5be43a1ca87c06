//! The whole site as one HTML file, which a browser opens without a server.

use std::path::{Path, PathBuf};
use std::{fs, io};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Map, json};

use super::{INDEX, LAUNCH, SERVICE_WORKER, SITE, gzipped, plain_launch, require, unzip, write_file};
use crate::{Error, Result};

const FILE_NAME: &str = "skidpad.html";
/// The element that holds the packed files. It also marks a page as ours to replace.
const FILES_TAG: &str = r#"<script type="application/json" id="skidpad-files">"#;
const UNPACK: &str = include_str!("unpack.js");

/// Writes to `path` if that ends in `.html`, and else into that folder. It replaces an earlier one, but no other page.
/// Returns the file's path.
pub fn write_single(path: &Path) -> Result<PathBuf> {
    require()?;
    let is_page = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("html") || it.eq_ignore_ascii_case("htm"));
    if !is_page && path.is_file() {
        return Err(Error::in_file(path.display(), "this is a file; name a folder, or a file that ends in .html"));
    }
    let file = if is_page { path.to_owned() } else { path.join(FILE_NAME) };
    if file.is_file() && !fs::read_to_string(&file).is_ok_and(|old| old.is_empty() || old.contains(FILES_TAG)) {
        return Err(Error::in_file(file.display(), "this is another web page; choose another name"));
    }
    write_file(&file, page().map(String::into_bytes))?;
    Ok(file)
}

/// The index, with the files that it names taken out of its head and packed at the end of its body.
fn page() -> io::Result<String> {
    let index = String::from_utf8_lossy(&unzip(gzipped(INDEX).unwrap_or_default())?).into_owned();
    // Vite gives each tag that names a file a line of its own.
    let (tags, rest): (Vec<_>, Vec<_>) = index.lines().partition(|line| names_a_file(line));
    let packed = SITE.iter().filter(|(name, _)| ![INDEX, SERVICE_WORKER].contains(name));
    let files: Map<_, _> = packed.map(|&(name, bytes)| (name.to_owned(), STANDARD.encode(bytes).into())).collect();
    let contents = json!({ "tags": tags.concat(), "plain": { LAUNCH: plain_launch() }, "gzipped": files });
    let contents = contents.to_string().replace('<', "\\u003c");

    let rest = rest.join("\n");
    let (start, end) = rest.rsplit_once("</body>").ok_or_else(|| io::Error::other("the page has no </body>"))?;
    Ok(format!("{start}{FILES_TAG}{contents}</script>\n<script>(() => {{\n{UNPACK}}})()</script>\n</body>{end}\n"))
}

fn names_a_file(line: &str) -> bool {
    ["<link ", "<script "].iter().any(|tag| line.trim_start().starts_with(tag)) && line.contains("=\"./")
}
