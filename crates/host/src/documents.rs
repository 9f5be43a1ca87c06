//! The files that `--out` names for a command whose results are all written at its end.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use skidpad_drive::recording::RELEASE;
use skidpad_record::page::{Page, Provenance};
use skidpad_spec::Text;

use crate::output::{Output, cannot_write, same_file};
use crate::{Error, Result};

/// Results that can be written down.
pub trait Findings {
    /// Each ending that a file may have, and what such a file holds.
    const FORMATS: &[(&str, &str)];

    /// For one of those endings. `command` is the line that was typed.
    fn document(&self, ending: &str, command: &str) -> Result<String>;
}

/// Open from the start, so that a bad path is found before the work is done.
pub struct Documents(Vec<(File, Output, String)>);

impl Documents {
    /// None may replace one of the files that are `read`.
    pub fn create<F: Findings>(paths: &[PathBuf], read: &[String]) -> Result<Self> {
        let mut documents: Vec<(_, Output, _)> = Vec::new();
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
            if documents.iter().all(|(_, output, _)| !same_file(&output.path, path)) {
                let (output, file) = Output::create(path)?;
                documents.push((file, output, ending));
            }
        }
        Ok(Self(documents))
    }

    /// Whether any has charts.
    pub fn are_drawn(&self) -> bool {
        self.0.iter().any(|(.., ending)| matches!(ending.as_str(), "html" | "svg"))
    }

    pub fn write(self, findings: &impl Findings, command: &str) -> Result<()> {
        self.0
            .into_iter()
            .try_for_each(|(file, output, ending)| put(file, output, &findings.document(&ending, command)?))
    }
}

pub(crate) fn put(mut file: File, output: Output, text: &str) -> Result<()> {
    file.write_all(text.as_bytes()).map_err(|error| cannot_write(&output.path, error))?;
    drop(file);
    output.commit()
}

/// Ends a page with its set-up.
pub(crate) fn finish(mut page: Page, provenance: &Provenance, command: &str) -> Result<String> {
    let provenance = Provenance { command: command.to_owned(), release: RELEASE.to_owned(), ..provenance.clone() };
    page.setup(&provenance, &Text::load(&skidpad_content::files(), None)?);
    Ok(page.finish())
}
