//! Ruts and loose objects, kept alike in every agent's simulation.
//!
//! A rut belongs to whoever made it. A prop belongs to whoever last touched it: every simulation moves it, and takes the
//! owner's word for where it is.

use crate::run::Run;
use glam::DVec3;
use skidpad_heartbeat::{Entry, Piece, Stroke, Thing, What};
use skidpad_props::{Part, PropId};
use skidpad_vehicle::Pose;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

/// Ticks between two looks at the props.
const PERIOD: u64 = 30;
/// A prop is kept alike while its home is this near, m. Somewhat farther away a simulation stands it up again.
const SIGHT: f64 = 180.0;
/// One that nobody has told of for so many ticks, and that has moved this far within this distance of the agent, m,
/// was set going by the agent.
const ADOPTION: (u64, f64, f64) = (500, 0.05, 30.0);
/// Others' ruts are remembered for as many steps as a rewind can take back.
const REMEMBERED: u64 = 21_000;

/// What was last agreed about a prop.
#[derive(Clone, Default)]
struct Title {
    claims: u32,
    is_own: bool,
    parts: Vec<Part>,
    told_at: u64,
    /// The simulation has been given those parts, and has not lost them since.
    is_applied: bool,
}

#[derive(Clone, Default)]
pub struct Things {
    titles: BTreeMap<usize, Title>,
    looked_at: u64,
    /// By index, to be given out.
    changes: BTreeMap<usize, Thing>,
    /// With the step at which each was pressed.
    ruts: VecDeque<(u64, Arc<Entry>)>,
}

impl Things {
    /// All that has changed since the last call.
    pub fn take(&mut self, strokes: Vec<Stroke>) -> Vec<Thing> {
        let ruts = strokes.first().map(|stroke| stroke.0[0]).map(|at| Thing { at, what: What::Ruts(strokes) });
        std::iter::from_fn(|| Some(self.changes.pop_first()?.1)).take(1000).chain(ruts).collect()
    }

    /// Gives the simulation again what a rewind or a new start has taken from it that was not its own.
    pub fn mend(&mut self, run: &mut Run) {
        self.titles.values_mut().for_each(|title| title.is_applied &= title.is_own);
        for (steps, entry) in self.ruts.iter_mut().filter(|(steps, _)| *steps >= run.state.steps) {
            if let (What::Ruts(strokes), Some(_)) = (&entry.thing.what, run.stage.venue.shared_props) {
                run.sim.press_strokes(strokes);
            }
            *steps = run.state.steps;
        }
    }

    /// Takes in `entries`, and looks at what the agent, which has `name`, has done to the props.
    pub fn exchange(&mut self, run: &mut Run, name: &str, tick: u64, entries: &[Arc<Entry>], goes_back: bool) {
        let Some(count) = run.stage.venue.shared_props else { return };
        for entry in entries {
            match &entry.thing.what {
                What::Ruts(strokes) => {
                    run.sim.press_strokes(strokes);
                    self.ruts.extend(goes_back.then(|| (run.state.steps, entry.clone())));
                }
                What::Prop { index, claims, pieces } if (*index as usize) < count => {
                    let (title, is_own) = (self.titles.entry(*index as usize).or_default(), entry.owner == name);
                    if *claims > title.claims || *claims == title.claims && !(is_own && title.is_own) {
                        let parts = pieces.iter().map(part).collect();
                        *title = Title { claims: *claims, is_own, parts, told_at: tick, is_applied: false };
                    }
                }
                What::Prop { .. } => {}
            }
        }
        while self.ruts.front().is_some_and(|(steps, _)| steps + REMEMBERED < run.state.steps) {
            self.ruts.pop_front();
        }
        if tick >= self.looked_at + PERIOD || !entries.is_empty() {
            let is_due = tick >= self.looked_at + PERIOD;
            self.looked_at = if is_due { tick } else { self.looked_at };
            (0..count).for_each(|index| self.look_at(run, index, tick, is_due));
        }
    }

    fn look_at(&mut self, run: &mut Run, index: usize, tick: u64, may_tell: bool) {
        let (id, here, props) = (PropId(index), run.vehicle().position(), run.sim.props());
        let (actor, parts) = (&props.cast()[index], props.parts(id));
        let Some(home) = actor.home.filter(|_| actor.mover.is_none()) else { return };
        let (is_in_sight, none) =
            (home.position.distance(here) < SIGHT, Title { is_applied: true, ..Title::default() });
        if let Some(title) = self.titles.get_mut(&index).filter(|title| !title.is_applied || !is_in_sight) {
            title.is_applied = is_in_sight;
            if is_in_sight {
                run.sim.props_mut().set_parts(id, title.parts.clone());
            }
            return;
        }
        let title = self.titles.get(&index).unwrap_or(&none);
        if !may_tell || parts == title.parts {
            return;
        }
        let place =
            |parts: &[Part], piece: usize| parts.get(piece).map_or(home, |part| part.pose).point(DVec3::Z * 0.5);
        let has_moved = |piece| place(parts, piece).distance(place(&title.parts, piece)) > ADOPTION.1;
        let is_taken = || {
            props.touches().iter().any(|touch| touch.prop == id)
                || (title.claims == 0 || tick > title.told_at + ADOPTION.0)
                    && (parts.is_empty() || place(parts, 0).distance(here) < ADOPTION.2)
                    && (0..parts.len().max(title.parts.len())).any(has_moved)
        };
        if title.is_own || is_taken() {
            let claims = title.claims.saturating_add(u32::from(!title.is_own));
            let what = What::Prop { index: index as u32, claims, pieces: parts.iter().map(piece).collect() };
            self.changes.insert(index, Thing { at: home.position.truncate(), what });
            self.titles
                .insert(index, Title { claims, is_own: true, parts: parts.to_vec(), told_at: tick, is_applied: true });
        }
    }
}

fn part(&Piece { origin, rotation, velocity, spin }: &Piece) -> Part {
    Part { pose: Pose { position: origin, rotation }, velocity, spin }
}

fn piece(&Part { pose, velocity, spin }: &Part) -> Piece {
    Piece { origin: pose.position, rotation: pose.rotation.normalize(), velocity, spin }
}
