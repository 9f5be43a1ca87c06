//! The built-in vehicles and worlds. Whatever is added to `content/` is soaked without being listed here.

use skidpad_drive::{Setup, load_world};
use skidpad_spec::{Document, Files, Kind};
use skidpad_world::World;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

pub const FLAT: &str = "flat";
const CAR_MODELS: [&str; 4] = ["14dof", "9dof", "8dof", "7dof"];

/// A vehicle, and for a car one of its models.
#[derive(Clone, Debug)]
pub struct Subject {
    pub vehicle: String,
    pub model: Option<&'static str>,
    /// It is built for a comparison on a plane, and goes nowhere else.
    pub is_reference: bool,
}

pub struct Garage {
    pub files: Files,
    pub pairs: Vec<(Subject, String)>,
    worlds: BTreeMap<String, OnceLock<Arc<World>>>,
}

impl Garage {
    pub fn new() -> Self {
        let files = skidpad_content::files();
        let (worlds, mut pairs) = (files.builtin_names(Kind::World), Vec::new());
        for vehicle in files.builtin_names(Kind::Vehicle) {
            let document = Document::find(&files, Kind::Vehicle, &vehicle).expect("it is built in");
            let is_hidden = document.get("in_menu").and_then(|it| it.as_bool()) == Some(false);
            let is_reference = is_hidden || vehicle.starts_with("reference-");
            let models = if document.get("car").is_some() { CAR_MODELS.map(Some).to_vec() } else { vec![None] };
            for model in models {
                let subject = Subject { vehicle: vehicle.clone(), model, is_reference };
                let allowed = worlds.iter().filter(|world| !is_reference || *world == FLAT);
                pairs.extend(allowed.map(|world| (subject.clone(), world.clone())));
            }
        }
        Self { files, pairs, worlds: worlds.into_iter().map(|name| (name, OnceLock::new())).collect() }
    }

    pub fn vehicle(&self, subject: &Subject) -> Document {
        Document::find(&self.files, Kind::Vehicle, &subject.vehicle).expect("it is built in")
    }

    /// Each is built once.
    pub fn world(&self, name: &str) -> Arc<World> {
        let setup = Setup { world: Some(name.to_owned()), ..Setup::default() };
        self.worlds[name].get_or_init(|| load_world(&setup, &self.files).expect("it is built in").into()).clone()
    }

    /// The one that furnishes a world with traffic or other vehicles.
    pub fn scenario_of(&self, world: &str) -> Option<String> {
        self.files.builtin_names(Kind::Scenario).into_iter().find(|name| name == world)
    }
}

impl Subject {
    /// What chooses its model, as for `--set`.
    pub fn set(&self) -> Vec<String> {
        self.model.iter().map(|model| format!("vehicle.model={model}")).collect()
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.vehicle)?;
        self.model.iter().try_for_each(|model| write!(out, " {model}"))
    }
}
