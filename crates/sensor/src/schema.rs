//! The schema of a vehicle's `[[sensor]]`.

use crate::gnss::GnssSpec;
use crate::imu::ImuSpec;
use crate::spec::Common;
use crate::{CameraSpec, LidarSpec, Odometer, Sensor};
use skidpad_spec::schema::{self, SchemaGenerator};
use skidpad_spec::{Kind, form};
use std::collections::BTreeMap;

/// Adds to the vehicle's format.
pub fn describe(generator: &mut SchemaGenerator) {
    let forms = [generator.subschema_for::<Vec<Sensor>>(), generator.subschema_for::<BTreeMap<String, Sensor>>()];
    let mut key = schema::either(forms).to_value();
    key["description"] = "Up to 32.".into();
    schema::table_at(generator, Kind::Vehicle, &[])["properties"]["sensor"] = key;
}

form!(Sensor, "Sensor", |generator| {
    let kinds = [
        ("imu", ImuSpec::json_schema(generator)),
        ("gnss", GnssSpec::json_schema(generator)),
        ("odometry", Odometer::json_schema(generator)),
        ("lidar", LidarSpec::json_schema(generator)),
        ("camera", CameraSpec::json_schema(generator)),
    ];
    schema::by_kind(Common::json_schema(generator), kinds)
});
