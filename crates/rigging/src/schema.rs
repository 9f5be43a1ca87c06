//! The keys that rigging adds to a vehicle's format. They are read one by one, so the types here only describe them.
#![expect(dead_code, reason = "these types only describe keys")]

use crate::describe::POINTS;
use glam::{DVec2, DVec3};
use serde_json::json;
use skidpad_spec::schema::{self, SchemaGenerator, json_schema};
use skidpad_spec::{Kind, form};

/// Adds to the vehicle's format and the tire's.
pub fn describe(generator: &mut SchemaGenerator) {
    schema::add_keys::<OfVehicle>(generator, Kind::Vehicle, &[]);
    schema::add_keys::<OfBody>(generator, Kind::Vehicle, &["body"]);
    schema::add_keys::<OfTire>(generator, Kind::Tire, &[]);
    let point = generator.subschema_for::<Point>().to_value();
    let lists = POINTS.map(|(list, keys)| (vec![list], keys));
    for (path, keys) in lists.into_iter().chain([(vec!["body", "joints"], &["at"][..])]) {
        let table = &mut schema::table_at(generator, Kind::Vehicle, &path)["properties"];
        for key in keys {
            let meaning = table[key]["description"].as_str().unwrap_or_default().to_owned();
            table[key] = json!({ "$ref": point["$ref"], "description": meaning });
        }
    }
}

#[schema::keys]
struct OfVehicle {
    /// Your own model, from which the bodies are rigged.
    mesh: Option<Mesh>,
}

#[schema::keys]
struct OfBody {
    /// What it is made of. By default it takes the model's node of its own name, and the first body all that is left.
    parts: Option<Vec<AnyPart>>,
    /// With the parts' volume, this gives a `mass` that is left out.
    #[serde(default, deserialize_with = "unit::positive::density")]
    density: Option<f64>,
}

#[schema::keys]
struct OfTire {
    /// On a rigged wheel, with a `base`: it takes the size of the wheel's parts, and keeps its stiffness.
    fit: Option<bool>,
}

#[schema::keys]
#[serde(deny_unknown_fields)]
struct Mesh {
    /// The glTF, OBJ or STL model whose nodes the bodies name. Leave it out if each part is a file.
    file: Option<String>,
    /// The length of one of its units; 1 m by default.
    #[serde(default, deserialize_with = "unit::positive::length")]
    scale: Option<f64>,
    /// By default y, and z for STL.
    up: Option<Axis>,
    /// By default x.
    forward: Option<Axis>,
    /// For each body that has no `mass` or `density`.
    #[serde(default, deserialize_with = "unit::positive::density")]
    density: Option<f64>,
    /// Sentences to show as warnings.
    notes: Option<Vec<String>>,
}

/// It is one of `node`, `file`, `box`, `cylinder` and `sphere`.
#[schema::keys]
#[serde(deny_unknown_fields)]
struct Part {
    /// Of the model.
    node: Option<String>,
    /// All of one.
    file: Option<String>,
    /// Its three sides.
    #[serde(default, rename = "box", deserialize_with = "unit::positive::length")]
    cuboid: Option<DVec3>,
    /// Radius and length, along z.
    #[serde(default, deserialize_with = "unit::positive::length")]
    cylinder: Option<DVec2>,
    /// Its radius.
    #[serde(default, deserialize_with = "unit::positive::length")]
    sphere: Option<f64>,
    /// Roll, pitch and yaw about the model's origin.
    #[serde(default, deserialize_with = "unit::angle")]
    turn: Option<DVec3>,
    /// A shift, after the turn.
    at: Option<Point>,
    /// Reflects it in y = 0, after the shift.
    mirror: Option<bool>,
    /// In place of `mesh.scale`: one length, or one for each of the file's axes.
    scale: Option<Scale>,
    /// `#rrggbb`, in place of its own.
    color: Option<String>,
    /// `look` is only drawn; `hull` collides and weighs, but is not drawn; `both` is the default.
    #[serde(rename = "use")]
    role: Option<Role>,
    /// Of the shapes that are fitted to it.
    #[serde(default, deserialize_with = "unit::non_negative::number")]
    friction: Option<f64>,
}

enum AnyPart {}
enum Point {}
enum Scale {}
enum Axis {}
enum Role {}

form!(AnyPart, "AnyPart", |it| {
    schema::either([json_schema!({ "type": "string", "title": "node or file" }), it.subschema_for::<Part>()])
});
form!(Point, "Point", |it| schema::either([
    schema::length::<DVec3>(it),
    json_schema!({ "type": "string", "title": "node" })
]));
form!(Scale, "Scale", |it| schema::either([schema::length::<f64>(it), schema::length::<DVec3>(it)]));
form!(Axis, "MeshAxis", |_| json_schema!({ "enum": crate::axes::NAMES }));
form!(Role, "PartUse", |_| json_schema!({ "enum": ["both", "look", "hull"] }));
