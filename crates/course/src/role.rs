//! Who drives a scenario's further vehicles, and who has a radio.

use crate::Scenario;
use serde::Deserialize;
use skidpad_sim::V2vSpec;
use skidpad_spec::{Error, Result, suggest};
use std::sync::Arc;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DriverName {
    Careful,
    Reckless,
    Autonomous,
}

impl DriverName {
    const ALL: [(&str, Self); 3] =
        [("careful", Self::Careful), ("reckless", Self::Reckless), ("autonomous", Self::Autonomous)];

    pub fn parse(name: &str) -> Result<Self> {
        let unknown =
            || Error::new(format!("there is no driver `{name}`; {}", suggest(name, Self::ALL.map(|it| it.0))));
        Self::ALL.into_iter().find(|it| it.0 == name).map(|it| it.1).ok_or_else(unknown)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub driver: Option<DriverName>,
    pub has_radio: bool,
}

impl Scenario {
    /// Of `other.0` and so on.
    pub(crate) fn parts(&self) -> Result<Vec<Part>> {
        if let Some(index) = self.spec.other.iter().position(|it| it.driver.is_some() && it.inputs.is_some()) {
            let why = "a driver and an inputs file cannot both drive; leave one out";
            return Err(self.document.error(&format!("other.{index}.driver"), why));
        }
        Ok(self.spec.other.iter().map(|it| Part { driver: it.driver, has_radio: it.v2v.unwrap_or(true) }).collect())
    }

    pub(crate) fn v2v(&self) -> Result<Option<Arc<V2vSpec>>> {
        match self.spec.v2v.as_ref().and_then(V2vSpec::mistake) {
            Some((key, why)) => Err(self.document.error(&format!("v2v.{key}"), why)),
            None => Ok(self.spec.v2v.clone().map(Arc::new)),
        }
    }
}
