//! A session as its setup, its commands and the user's files, from which another process can run it again.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skidpad_drive::recording::RELEASE;
use skidpad_drive::{Drive, ScriptChannel, Setup, Stamped};

use super::retake::{STRIDE, is_same};
use super::{Interrupt, Session};
use crate::{Error, Result};

#[derive(Serialize, Deserialize)]
struct History {
    setup: Setup,
    channels: Vec<ScriptChannel>,
    commands: Vec<Stamped>,
    tick: u64,
    digest: String,
}

impl Session {
    /// With the user's [files](Self::files), this is all that [`Self::thaw`] needs.
    pub fn freeze(&self) -> String {
        let history = History {
            setup: self.origin.0.setup().clone(),
            channels: self.drive.setup().script_channels.clone(),
            commands: self.past.iter().chain(self.drive.log()).cloned().collect(),
            tick: self.drive.tick(),
            digest: self.drive.digest(),
        };
        format!("{RELEASE}\n{}", serde_json::json!(history))
    }

    /// Reads nothing from disk.
    pub fn thaw(frozen: &str, user_files: Vec<(String, Vec<u8>)>, interrupt: Interrupt) -> Result<Self> {
        let (release, history) = frozen.split_once('\n').unwrap_or_default();
        if release != RELEASE {
            let remedy = "to keep a run for later releases, save it as .mcap";
            return Err(Error::input(format!("this was kept by Skidpad {release}, and this is {RELEASE}; {remedy}")));
        }
        let History { setup, channels, commands, tick, digest } =
            serde_json::from_str(history).map_err(|error| Error::input(format!("this run is damaged: {error}")))?;
        let mut files = skidpad_content::files();
        user_files.into_iter().for_each(|(name, bytes)| files.insert(name, bytes));
        let mut session = Self::at(Arc::new((Drive::new(&setup, &files)?, files)));

        let drive = &mut session.drive;
        channels.into_iter().try_for_each(|channel| drive.declare(channel))?;
        let stops = commands.into_iter().map(|it| (it.tick, Some(it.command))).chain([(tick, None)]);
        for (tick, command) in stops {
            while drive.tick() < tick && !drive.ended() {
                // A fault is part of what is brought back.
                _ = drive.advance((tick - drive.tick()).min(STRIDE) as u32);
                if interrupt() {
                    return Err(crate::interrupt::error());
                }
            }
            command.into_iter().for_each(|command| drive.send(command));
        }
        is_same(drive, &digest).map(|()| session)
    }
}
