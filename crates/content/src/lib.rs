//! The files under `content/`, embedded in the program.
//! Invariant: no physics crate depends on this one, so that editing content does not rebuild them.

use include_dir::{Dir, include_dir};
use skidpad_spec::Files;

static CONTENT: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../content");

/// The built-in content, to which a host adds the user's files.
pub fn files() -> Files {
    let (mut folders, mut all) = (vec![&CONTENT], Vec::new());
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        all.extend(folder.files().filter_map(|file| Some((file.path().to_str()?, file.contents()))));
    }
    Files::with_builtins(all)
}
