//! A vehicle that a script adds, with the files that it needs from disk.

use skidpad_drive::{Command, GivenFile, Newcomer};

use super::Session;
use crate::{Error, Result, files};

/// The command holds them, and so does every recording of it.
const MOST_BYTES: usize = 16 << 20;

impl Session {
    pub fn spawn(&mut self, newcomer: Newcomer) -> Result<()> {
        let mut files = self.files().clone();
        files::load(&mut files, |files| newcomer.load(files))?;
        let new = files.user_files().filter(|(name, _)| self.files().get(name).is_err());
        let files = Vec::from_iter(new.map(|(name, bytes)| GivenFile { name: name.to_owned(), bytes: bytes.to_vec() }));
        if files.iter().map(|file| file.bytes.len()).sum::<usize>() > MOST_BYTES {
            let remedy = "list it in the scenario, as `[[other]]`";
            return Err(Error::input(format!(
                "`{}` has over {} MB of files; {remedy}",
                newcomer.vehicle,
                MOST_BYTES >> 20
            )));
        }
        self.drive.try_send(Command::Spawn { newcomer: Box::new(Newcomer { files, ..newcomer }) }).map_err(Error::input)
    }
}
