//! The schema of a rig's file, with the values that have readers of their own.

use crate::RigSpec;
use crate::screens::spec::{Speakers, Tables};
use crate::udp::{Address, Addresses};
use skidpad_spec::schema::{self, SchemaGenerator, json_schema};
use skidpad_spec::{Kind, form};

/// Defines the format.
pub fn describe(generator: &mut SchemaGenerator) {
    schema::define::<RigSpec>(generator, Kind::Rig);
    schema::add_keys::<Tables>(generator, Kind::Rig, &[]);
    let mut send_to = generator.subschema_for::<Addresses>().to_value();
    send_to["description"] = "The platform's controller.".into();
    schema::table_at(generator, Kind::Rig, &["motion"])["properties"]["send_to"] = send_to;
}

form!(Address, "Address", |_| json_schema!({ "type": ["string", "integer"], "title": "`\"HOST:PORT\"`" }));
form!(Addresses, "Addresses", |it| schema::either([it.subschema_for::<Address>(), it.subschema_for::<Vec<Address>>()]));
form!(Speakers, "Speakers", |_| json_schema!({ "enum": ["stereo", "5.1", 5.1], "title": "`stereo` or `5.1`" }));
