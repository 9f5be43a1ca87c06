//! A run's metrics, each in the unit that an engineer reads and with its meaning.

use crate::chart::Unit;

/// What the metrics mean, with the more important ones first.
#[derive(Clone, Debug, Default)]
pub struct Glossary(pub Vec<Term>);

#[derive(Clone, Debug, Default)]
pub struct Term {
    pub name: String,
    pub unit: Unit,
    pub meaning: String,
}

impl Glossary {
    /// With the metrics first that a scenario's description names in backticks, which are its main ones.
    pub fn led_by(mut self, description: &str) -> Self {
        self.0.sort_by_key(|term| !description.contains(&format!("`{}`", term.name)));
        self
    }

    /// The terms for these names, in the glossary's order. Those that it lacks come last, in SI and unexplained.
    pub fn terms<'a>(&self, names: impl IntoIterator<Item = &'a String>) -> Vec<Term> {
        let names = std::collections::BTreeSet::from_iter(names);
        let known = self.0.iter().filter(|term| names.contains(&term.name)).cloned();
        let others = names.iter().filter(|name| self.0.iter().all(|term| term.name != ***name));
        // `OWNER.name` is that metric of one hazard or task.
        let like = |name: &str| self.0.iter().find(|term| name.rsplit('.').next() == Some(&term.name)).cloned();
        known.chain(others.map(|&name| Term { name: name.clone(), ..like(name).unwrap_or_default() })).collect()
    }
}
