//! What an agent hears, as a command carries it. In JSON it is one string, at a third of the size.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use skidpad_heartbeat::Heard;
use std::ops::Deref;
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parcel(Arc<Heard>);

impl From<Heard> for Parcel {
    fn from(heard: Heard) -> Self {
        Self(Arc::new(heard))
    }
}

impl Deref for Parcel {
    type Target = Heard;

    fn deref(&self) -> &Heard {
        &self.0
    }
}

impl Serialize for Parcel {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&BASE64_STANDARD.encode(postcard::to_allocvec(&*self.0).map_err(ser::Error::custom)?))
    }
}

impl<'de> Deserialize<'de> for Parcel {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let bytes = BASE64_STANDARD.decode(String::deserialize(from)?).map_err(de::Error::custom)?;
        postcard::from_bytes::<Heard>(&bytes).map(Self::from).map_err(de::Error::custom)
    }
}
