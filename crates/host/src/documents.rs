//! The files that `--out` names for a command whose results are all written at its end.

use std::path::{Path, PathBuf};

use skidpad_drive::recording::RELEASE;
use skidpad_record::page::{Page, Provenance};
use skidpad_spec::Text;

use crate::output::{Manner, Output, replace, same_file, settle, try_out};
use crate::{Error, Result, interrupt};

/// Results that can be written down.
pub trait Findings {
    /// Each ending that a file may have, and what such a file holds.
    const FORMATS: &[(&str, &str)];

    /// For one of those endings. `command` is the line that was typed.
    fn document(&self, ending: &str, command: &str) -> Result<String>;
}

/// Each path with its ending. They are tried out at the start, so that a bad one is found before the work is done.
pub struct Documents(Vec<(PathBuf, String)>);

impl Documents {
    /// None may replace one of the files that are `read`.
    pub fn create<F: Findings>(paths: &[PathBuf], read: &[String]) -> Result<Self> {
        let mut documents: Vec<(PathBuf, _)> = Vec::new();
        for path in paths {
            let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
            let ending = if ending == "htm" { "html".to_owned() } else { ending };
            if F::FORMATS.iter().all(|(known, _)| *known != ending) {
                let formats = Vec::from_iter(F::FORMATS.iter().map(|(ending, holds)| format!(".{ending} for {holds}")));
                return Err(Error::in_file(path.display(), format!("end the name with {}", formats.join(", or "))));
            }
            if read.iter().any(|name| same_file(Path::new(name), path)) {
                return Err(Error::in_file(
                    path.display(),
                    "this command reads that file; give the output another name",
                ));
            }
            if documents.iter().all(|(earlier, _)| !same_file(earlier, path)) {
                try_out(path)?;
                documents.push((path.clone(), ending));
            }
        }
        Ok(Self(documents))
    }

    /// Whether any has charts.
    pub fn are_drawn(&self) -> bool {
        self.0.iter().any(|(_, ending)| matches!(ending.as_str(), "html" | "svg"))
    }

    /// Each is tried whatever became of the others. The findings of work that was interrupted replace no file.
    pub fn write(self, findings: &impl Findings, command: &str) -> Result<()> {
        let (mut aside, mut done) = (Vec::new(), interrupt::check());
        let is_whole = done.is_ok();
        for (path, ending) in self.0 {
            done = done.and(findings.document(&ending, command).and_then(|text| match is_whole {
                true => replace(&path, text.as_bytes()),
                false => Output::holding(&path, Manner::Growing, text.as_bytes()).map(|output| aside.push(output)),
            }));
        }
        settle(aside, done)
    }
}

/// Ends a page with its set-up.
pub(crate) fn finish(mut page: Page, provenance: &Provenance, command: &str) -> Result<String> {
    let provenance = Provenance { command: command.to_owned(), release: RELEASE.to_owned(), ..provenance.clone() };
    page.setup(&provenance, &Text::load(&skidpad_content::files(), None)?);
    Ok(page.finish())
}
