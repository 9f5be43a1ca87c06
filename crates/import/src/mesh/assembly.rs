//! A mesh with its named nodes, in its file's own units and axes.

use std::collections::BTreeSet;
use std::ops::Range;

use glam::DVec3;
use skidpad_world::{TriangleMesh, Up};

#[derive(Debug, Default)]
pub struct Assembly {
    pub mesh: TriangleMesh,
    /// A parent comes before its children. Every triangle belongs to one node.
    pub nodes: Vec<Node>,
    /// The axis that points up by the format's standard, if it has one.
    pub up: Option<Up>,
    /// What was assumed about the file.
    pub warnings: Vec<String>,
}

/// A glTF node, an OBJ object or group, or an STL solid.
#[derive(Debug, Default)]
pub struct Node {
    /// It may be empty.
    pub name: String,
    pub parent: Option<usize>,
    /// Where its own axes meet, in a format that keeps this.
    pub origin: Option<DVec3>,
    /// Its own triangles, without its children's.
    pub runs: Vec<Range<usize>>,
}

impl Assembly {
    /// Gives a node the triangles from `first` to the last so far.
    pub(crate) fn assign(&mut self, node: usize, first: usize) {
        let end = self.mesh.triangles.len();
        match &mut self.nodes[node].runs[..] {
            _ if first == end => {}
            [.., last] if last.end == first => last.end = end,
            _ => self.nodes[node].runs.push(first..end),
        }
    }

    pub(crate) fn add_node(&mut self, name: &str) -> usize {
        self.nodes.push(Node { name: name.to_owned(), ..Node::default() });
        self.nodes.len() - 1
    }

    pub fn corners(&self, triangle: usize) -> [DVec3; 3] {
        self.mesh.triangles[triangle].map(|index| self.mesh.positions[index as usize])
    }

    /// For each node with all below it: the count of its triangles, and the lowest and highest corner of their box.
    pub fn extents(&self) -> Vec<(usize, DVec3, DVec3)> {
        let mut extents = vec![(0, DVec3::INFINITY, DVec3::NEG_INFINITY); self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate().rev() {
            let (mut count, mut least, mut most) = extents[index];
            for [a, b, c] in node.runs.iter().cloned().flatten().map(|triangle| self.corners(triangle)) {
                (count, least, most) = (count + 1, least.min(a).min(b).min(c), most.max(a).max(b).max(c));
            }
            extents[index] = (count, least, most);
            if let Some(parent) = node.parent.map(|parent| &mut extents[parent]) {
                *parent = (parent.0 + count, parent.1.min(least), parent.2.max(most));
            }
        }
        extents
    }

    /// The names that several nodes have.
    pub fn duplicates(&self) -> Vec<&str> {
        let mut seen = BTreeSet::new();
        let names = self.nodes.iter().map(|node| node.name.as_str());
        BTreeSet::from_iter(names.filter(|name| !name.is_empty() && !seen.insert(*name))).into_iter().collect()
    }
}
