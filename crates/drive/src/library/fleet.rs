//! Loads a lesson's vehicles, with the rider's answer and the workshop's changes.

use super::{HUB, Lesson, Library, Order};
use crate::stage::{Member, Stage};
use crate::workshop::Workshop;
use skidpad_control::Inputs;
use skidpad_spec::{Document, Result};
use std::sync::Arc;

impl Library {
    /// Their starts are left to the stage.
    pub(super) fn fleet(&mut self, order: Order) -> Result<Vec<Member>> {
        if let Some((_, fleet)) = self.built.as_ref().filter(|(last, _)| *last == order) {
            return Ok(fleet.clone());
        }
        let fleet = self.load_fleet(order, &self.chosen(order, &self.workshop)?, &self.workshop, &[])?;
        Ok(self.built.insert((order, fleet)).1.clone())
    }

    /// What `stage`, which is the run's own scenario's, would be with `workshop`. All that is unchanged is shared.
    pub fn refitted(&self, stage: &Stage, order: Order, workshop: &Workshop) -> Result<Stage> {
        let (before, after) = (self.chosen(order, &self.workshop)?, self.chosen(order, workshop)?);
        // A script may have added vehicles and taken some away.
        let loaded = self.load_fleet(order, &after, workshop, &stage.fleet)?;
        let anew = |old: &Member| match loaded.iter().find(|new| new.key == old.key) {
            Some(new) => Member { name: old.name.clone(), start: old.start, ..new.clone() },
            None => old.clone(),
        };
        let fleet = stage.fleet.iter().map(anew).collect();
        let world = match after.section("world").filter(|world| Some(world.value()) != before.get("world")) {
            Some(world) => Arc::new(stage.world.retuned(&world)?),
            None => stage.world.clone(),
        };
        Ok(Stage::new(world, stage.venue.clone(), fleet).riding(stage.ridden))
    }

    /// Keeps a workshop, and the stage that [came of it](Self::refitted).
    pub fn refit(&mut self, workshop: Workshop, order: Order, stage: &Stage) {
        (self.workshop, self.tuned_world) = (workshop, Some(stage.world.clone()));
        let is_whole =
            |(_, built): &(Order, Vec<Member>)| built.iter().map(|it| &it.key).eq(stage.fleet.iter().map(|it| &it.key));
        self.built = self.built.take().filter(is_whole).map(|_| (order, stage.fleet.to_vec()));
    }

    fn chosen(&self, (index, _, option): Order, workshop: &Workshop) -> Result<Document> {
        let Lesson { resolved, scenario, .. } = &self.lessons[index];
        let mut document = resolved.document.clone();
        let changes = scenario.choice().zip(option).into_iter().flat_map(|(it, i)| it.option[i].set.iter());
        for (number, change) in changes.enumerate() {
            if !change.trim_start().starts_with("vehicle.") {
                let key = format!("choice.option.{}.set.{number}", option.unwrap_or_default());
                return Err(document.error(&key, "an option changes the vehicle; write `vehicle.KEY=VALUE`"));
            }
            document.set(change)?;
        }
        if index == HUB {
            workshop.apply(&mut document)?;
        }
        Ok(document)
    }

    /// One of `known` whose TOML is the same is not loaded again.
    fn load_fleet(
        &self,
        order: Order,
        document: &Document,
        workshop: &Workshop,
        known: &[Member],
    ) -> Result<Vec<Member>> {
        let ((index, gear, _), files) = (order, &workshop.files);
        let load = |key: String| {
            let vehicle = document.section(&key).ok_or_else(|| document.error(&key, "this is missing; add it"))?;
            let model = match known.iter().find(|it| it.key == key && *it.source == *vehicle.value()) {
                Some(same) => same.model.clone(),
                None => Arc::new(skidpad_rigging::load_with(&vehicle, files, gear)?),
            };
            let (name, source) = (plain_name(&model.name), Arc::new(vehicle.value().clone()));
            let sensors = skidpad_sim::read_sensors(&vehicle, &model)?;
            Ok(Member { name, key, model, sensors, source, start: Default::default(), inputs: None })
        };
        let mut fleet = vec![load("vehicle".to_owned())?];
        for (number, (name, has_inputs)) in self.scenario(index).others().enumerate() {
            let refuse = |why: &str| Err(document.error(&format!("other.{number}.name"), why));
            if let Err(why) = Member::check_name(name) {
                return refuse(why);
            }
            if fleet[1..].iter().any(|member| member.name == name) {
                return refuse(&format!("there is a vehicle named `{name}` already; give this one another name"));
            }
            let read = || Inputs::open(files, &document.locate_file(&format!("other.{number}.inputs"))?).map(Arc::new);
            let inputs = has_inputs.then(read).transpose()?;
            fleet.push(Member { name: name.to_owned(), inputs, ..load(format!("other.{name}.vehicle"))? });
        }
        // The first is named by its file, which `--vehicle` may have made the same as another's.
        while fleet[1..].iter().any(|other| other.name == fleet[0].name) {
            fleet[0].name += "-first";
        }
        Ok(fleet)
    }
}

/// `Rover 6` is `rover-6`.
fn plain_name(title: &str) -> String {
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    Vec::from_iter(words).join("-").to_lowercase()
}
