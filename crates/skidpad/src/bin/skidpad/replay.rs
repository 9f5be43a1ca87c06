//! `skidpad replay`.

use std::path::Path;

use serde_json::json;
use skidpad_drive::Setup;
use skidpad_drive::recording::{self, LogChoice, RELEASE, Replay};
use skidpad_host::{Error, Result, files};
use skidpad_record::Recording;
use skidpad_spec::Text;

use crate::args::ReplayOptions;
use crate::progress::Progress;
use crate::{drive, print};

pub fn replay(options: ReplayOptions) -> Result<()> {
    let ReplayOptions { file, out, channels, verify: verifies, json, language, serving } = options;
    let (bytes, text) = (files::read(&file)?, language.text);
    let recording = Recording::open(&file, &bytes)?;
    let mut files = skidpad_content::files();
    let words = files::load(&mut files, |files| Text::load(files, text.as_deref()))?;
    print::warnings(words.warnings().iter().map(String::as_str));
    if let Some(damage) = recording.damage.as_ref().filter(|_| !verifies) {
        print::warnings([&*format!("{file}: {damage}; only what comes before that is used")]);
    }

    if out.is_empty() && !verifies {
        // Opening it here refuses one that cannot be played where it was typed.
        drop(Replay::new(&recording, &files, text.as_deref())?);
        // The page knows a recording by its ending.
        let stem = Path::new(&file).file_stem().unwrap_or_default().to_string_lossy();
        files.insert(format!("{stem}.mcap"), bytes);
        return drive::serve(&Setup { text, ..Setup::default() }, files, serving);
    }
    if verifies {
        verify(&recording, json)?;
    }
    // With its name among the files, no log can replace it.
    files.insert(&file, []);
    skidpad_host::convert(&recording, &out, &LogChoice { channels, average: false }, &files, text.as_deref())
}

fn verify(recording: &Recording, json: bool) -> Result<()> {
    let (name, release) = (recording.name, &recording.header.release);
    if release != RELEASE {
        print::warnings([&*format!("Skidpad {release} made {name}; this is {RELEASE}, whose physics may differ")]);
    }
    let (length, mut progress) = (recording.header.seconds(recording.last_tick), Progress::new());
    let show = move |drive: &skidpad_drive::Drive| progress.show(recording.header.seconds(drive.tick()), Some(length));
    let (drive, difference) = recording::verify(recording, &skidpad_content::files(), show)?;

    let report = drive.report();
    if json {
        let mut result = json!({ "verified": difference.is_none(), "release": release, "difference": difference });
        if let (Some(result), serde_json::Value::Object(report), None) =
            (result.as_object_mut(), json!(report), &difference)
        {
            result.extend(report);
        }
        print::result(&result.to_string())?;
    }
    match difference {
        Some(it) => {
            Err(Error::Failure(format!("{name} does not verify; it first differs at {:.3} s: {}", it.at, it.what)))
        }
        None if json => Ok(()),
        None => print::result(&format!("verified: {length} s simulated again, to the same digest {}", report.digest)),
    }
}
