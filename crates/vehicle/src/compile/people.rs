//! The people aboard, and the trees that are left as they are thrown.

use super::names::{Names, at_most};
use crate::description::Description;
use crate::model::MOST_PEOPLE;
use crate::people::Occupant;
use skidpad_multibody::Tree;
use skidpad_spec::{Document, Result};

pub fn people(vehicle: &Description, tree: &Tree, bodies: &Names, doc: &Document) -> Result<Vec<Occupant>> {
    Names::unique("person", vehicle.person.iter().map(|person| &person.name), doc)?;
    at_most(MOST_PEOPLE, vehicle.person.len(), "person", doc)?;
    let mut people = Vec::new();
    for person in &vehicle.person {
        let key = |field: &str| format!("person.{}.{field}", person.name);
        let own = std::iter::once(&person.name).chain(&person.parts);
        let own = own.map(|name| bodies.find(name, &key("name"), doc)).collect::<Result<Vec<_>>>()?;
        let mass = own.iter().map(|&body| tree.bodies()[body].mass).sum();
        if own.contains(&0) || mass < 1.0 {
            return Err(doc.error(&key("name"), "a person is a body of at least 1 kg, other than the chassis"));
        }
        if !(0.2..=1.5).contains(&person.hip.distance(person.head)) {
            return Err(doc.error(&key("head"), "it must lie 0.2 to 1.5 m from the hip"));
        }
        people.push(Occupant { person: person.clone(), mass, bodies: own });
    }
    Ok(people)
}

/// One tree for each set of people that may be missing, indexed by their bits, less one.
pub fn vacated(tree: &Tree, people: &[Occupant]) -> Vec<Tree> {
    let without = |thrown: usize| {
        let gone = people.iter().enumerate().filter(move |(index, _)| thrown & 1 << index != 0);
        tree.without(gone.flat_map(|(_, occupant)| occupant.bodies.iter().copied()))
    };
    (1..1 << people.len()).map(without).collect()
}
