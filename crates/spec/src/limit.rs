//! How large a file of each kind may be. `docs/files.md` states this table, and the page gets a copy of it.

use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    /// The kind of file, as a message names it.
    pub what: &'static str,
    /// The endings that tell a host the kind before it has read a byte.
    pub endings: &'static [&'static str],
    /// Of 2²⁰ bytes.
    pub megabytes: u32,
    remedy: &'static str,
}

const WRONG_FILE: &str = "check that it is the file you meant";

impl Limit {
    pub const TOML: Self = Self::new("a TOML file", &["toml"], 16, WRONG_FILE);
    pub const TIRE: Self = Self::new("a tire property file", &["tir"], 16, WRONG_FILE);
    pub const URDF: Self = Self::new("a URDF file", &["urdf", "xacro"], 16, WRONG_FILE);
    pub const TABLE: Self = Self::new("inputs or a log", &["csv", "tsv"], 512, "keep fewer rows or columns");
    pub const COMPANION: Self = Self::new("materials or a projection", &["mtl", "prj"], 16, WRONG_FILE);
    pub const RECORDING: Self = Self::new("a recording", &["mcap"], 2048, "record a shorter run, or at a lower --rate");
    /// More than a browser stores for a whole site. It has no ending of its own, since a study's drives are JSON too.
    pub const PROGRESS: Self = Self::new("a progress file", &[], 10, WRONG_FILE);
    pub const CERTIFICATE: Self = Self::new("a certificate or a key", &["pem", "crt", "key"], 1, WRONG_FILE);
    /// Such files come under any name, so this holds for every ending that no other limit has.
    pub const OTHER: Self = Self::new("terrain, a map or any other file", &[], 512, "crop it to the part you need");

    pub const ALL: [Self; 9] = [
        Self::TOML,
        Self::TIRE,
        Self::URDF,
        Self::TABLE,
        Self::COMPANION,
        Self::RECORDING,
        Self::PROGRESS,
        Self::CERTIFICATE,
        Self::OTHER,
    ];

    const fn new(what: &'static str, endings: &'static [&'static str], megabytes: u32, remedy: &'static str) -> Self {
        Self { what, endings, megabytes, remedy }
    }

    /// That of a file's name.
    pub fn of(name: &str) -> Self {
        let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
        let has_it = |limit: &Self| limit.endings.iter().any(|known| known.eq_ignore_ascii_case(ending));
        Self::ALL.into_iter().find(has_it).unwrap_or(Self::OTHER)
    }

    pub const fn bytes(self) -> u64 {
        (self.megabytes as u64) << 20
    }

    /// Refuses the file `name` if its `size` in bytes is over the limit.
    pub fn check(self, name: &str, size: u64) -> Result<()> {
        if size <= self.bytes() {
            return Ok(());
        }
        let Self { what, megabytes, remedy, .. } = self;
        Err(Error::in_file(name, format!("this file has over {megabytes} MB, which is the limit for {what}; {remedy}")))
    }
}
