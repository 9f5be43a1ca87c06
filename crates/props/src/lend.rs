//! Loose props as lists of pieces, for those who keep two simulations alike.

use crate::props::Phase;
use crate::{Part, PropId, Props};
use glam::DVec3;
use std::sync::Arc;

impl Props {
    /// None unless it is loose.
    pub fn parts(&self, id: PropId) -> &[Part] {
        if let Phase::Loose(parts) = &self.phases[id.0] { parts } else { &[] }
    }

    /// With none it stands at home. A list that is not one of this prop's changes nothing.
    pub fn set_parts(&mut self, id: PropId, parts: Vec<Part>) {
        if parts.is_empty() {
            self.reset(id.0..id.0 + 1);
        } else if parts.len() == self.cast[id.0].prop.pieces.len() {
            self.is_stirring |= parts.iter().any(|part| part.velocity != DVec3::ZERO);
            self.enter(id.0, Phase::Loose(Arc::new(parts)));
        }
    }
}
