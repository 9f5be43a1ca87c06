//! The JSON Schemas of the TOML formats, embedded.
//! Invariant: this crate's test writes them, and `docs/formats`, from the specs' types, so the program needs no `schemars`.

macro_rules! schemas {
    ($($kind:literal)*) => {
        [$(($kind, include_str!(concat!("../../../docs/schemas/", $kind, ".json")))),*]
    };
}

/// Each format's `kind`, and its schema.
pub static SCHEMAS: [(&str, &str); 9] =
    schemas!("vehicle" "tire" "look" "prop" "world" "scenario" "rig" "study" "mapping");
