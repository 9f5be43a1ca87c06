//! The mesh files of one vehicle, each read once, and the count of what has been taken from them.

use crate::solid::Solid;
use glam::{DMat3, DVec3};
use skidpad_import::Assembly;
use skidpad_spec::{Error, Files, Result};
use std::rc::Rc;

/// Of all parts together. Each takes 76 bytes while a vehicle loads.
const MOST_TRIANGLES: usize = 2_000_000;

pub struct Shelf<'a> {
    pub files: &'a Files,
    read: Vec<(String, Rc<Assembly>)>,
    taken: usize,
}

impl<'a> Shelf<'a> {
    pub fn new(files: &'a Files) -> Self {
        Self { files, read: Vec::new(), taken: 0 }
    }

    pub fn open(&mut self, name: &str) -> Result<Rc<Assembly>> {
        if let Some((_, assembly)) = self.read.iter().find(|(known, _)| known == name) {
            return Ok(assembly.clone());
        }
        let assembly = Rc::new(skidpad_import::read_assembly(name, self.files)?);
        self.read.push((name.to_owned(), assembly.clone()));
        Ok(assembly)
    }

    /// Those of a file's nodes that have triangles and are wanted, each corner at `place` × its own + `at`.
    pub fn take(
        &mut self,
        name: &str,
        is_wanted: &dyn Fn(usize) -> bool,
        place: DMat3,
        at: DVec3,
    ) -> Result<Vec<Solid>> {
        let assembly = self.open(name)?;
        let nodes = (0..assembly.nodes.len()).filter(|&node| !assembly.nodes[node].runs.is_empty() && is_wanted(node));
        let nodes = Vec::from_iter(nodes);
        self.count(nodes.iter().flat_map(|&node| &assembly.nodes[node].runs).map(|run| run.len()).sum())
            .map_err(|message| Error::in_file(name, message))?;
        let mut solids = Vec::from_iter(nodes.into_iter().map(|node| Solid::of_node(&assembly, node, place, at)));
        for solid in solids.iter_mut().filter(|solid| solid.name.is_empty()) {
            name.rsplit(['/', '\\']).next().unwrap_or(name).clone_into(&mut solid.name);
        }
        Ok(solids)
    }

    pub fn count(&mut self, triangles: usize) -> Result<(), String> {
        self.taken += triangles;
        match self.taken {
            ..=MOST_TRIANGLES => Ok(()),
            _ => Err(format!(
                "with this, the vehicle's parts exceed the limit of {MOST_TRIANGLES} triangles; thin them, as with \
                 Blender's Decimate modifier"
            )),
        }
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.read.iter().flat_map(|(name, assembly)| assembly.warnings.iter().map(move |it| format!("{name}: {it}")))
    }
}
