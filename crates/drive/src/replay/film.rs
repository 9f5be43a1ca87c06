//! A recording's stills, in memory and in the order in which they are played.

use super::ReplayCrash;
use super::convert;
use super::landscape::Landscape;
use super::moves::Moves;
use crate::{PeerStill, Still, TrafficStill};
use skidpad_record::{self as record, Entry, Ground, Recording};
use skidpad_spec::{Error, Files, Result};
use std::collections::BTreeMap;

/// Each takes seconds to build, and a ride has one or two.
const MOST_LANDSCAPES: usize = 8;

#[derive(Default)]
pub struct Film {
    /// Each with the index of its act. There is at least one.
    pub stills: Vec<(usize, record::Still)>,
    /// For each of those, the other vehicles.
    others: Vec<Vec<record::Still>>,
    /// And the peers.
    peers: Vec<Vec<record::PeerMotion>>,
    pub acts: Vec<Act>,
    pub landscapes: Vec<Landscape>,
    pub crashes: Vec<ReplayCrash>,
    /// Between stills, s.
    pub spacing: f64,
}

/// A scene, and the moves of its props.
pub struct Act {
    pub scene: record::Scene,
    pub landscape: usize,
    props: BTreeMap<u32, Moves>,
    /// Each with the index of the first still that shows it.
    traffic: Vec<(usize, record::TrafficMotion)>,
}

impl Act {
    /// At `share` of the way from the still `index` to the next.
    fn traffic(&self, index: usize, share: f64) -> TrafficStill {
        let (past, future) = self.traffic.split_at(self.traffic.partition_point(|(from, _)| *from <= index));
        let Some((from, last)) = past.last() else { return TrafficStill::default() };
        let mut traffic = TrafficStill::replay(last);
        if let Some((to, next)) = future.first() {
            traffic.blend(&TrafficStill::replay(next), ((index - from) as f64 + share) / (to - from) as f64);
        }
        traffic
    }
}

impl Film {
    /// `files` gets any that stand in for a world.
    pub fn new(recording: &Recording, files: &mut Files) -> Result<Self> {
        let mut film =
            Self { spacing: recording.header.seconds(recording.header.ticks_per_still.into()), ..Self::default() };
        // For each landscape, the first act in it and the ground that was visited.
        let mut grounds: Vec<(usize, Ground)> = Vec::new();
        let (mut others, mut peers) = (Vec::new(), Vec::new());
        for (_, entry) in recording.entries() {
            let (shown, acts) = (film.stills.len(), film.acts.len());
            match (entry, film.acts.last_mut()) {
                (Entry::Scene(scene), _) => {
                    others.clear();
                    peers.clear();
                    let known = grounds.iter().position(|(act, _)| film.acts[*act].scene.landscape == scene.landscape);
                    let landscape = known.unwrap_or(grounds.len());
                    if landscape == MOST_LANDSCAPES {
                        return Err(Error::in_file(
                            recording.name,
                            format!("it has over {MOST_LANDSCAPES} worlds, too many to play"),
                        ));
                    }
                    grounds.extend(known.is_none().then(|| (acts, Ground::default())));
                    film.acts.push(Act { scene: *scene, landscape, props: BTreeMap::new(), traffic: Vec::new() });
                }
                (Entry::Ground(tile), Some(act)) => grounds[act.landscape].1.insert(tile),
                (Entry::Prop(prop), Some(act)) => act.props.entry(prop.index).or_default().0.push((shown, prop)),
                (Entry::Traffic(traffic), Some(act)) => act.traffic.push((shown, traffic)),
                (Entry::Peers(motions), _) => peers = motions,
                (Entry::Other(still), _) => others.push(*still),
                (Entry::Still(still), Some(_)) => {
                    film.stills.push((acts - 1, *still));
                    film.others.push(std::mem::take(&mut others));
                    film.peers.push(std::mem::take(&mut peers));
                }
                (Entry::Crash(crash), _) => {
                    let at = shown.saturating_sub(1) as f64 * film.spacing;
                    film.crashes.push(ReplayCrash { at, title: crash.cause, sentences: Vec::new() });
                }
                (Entry::Findings(findings), _) => {
                    if let Some(crash) = film.crashes.last_mut() {
                        (crash.title, crash.sentences) = (findings.title, findings.sentences);
                    }
                }
                _ => {}
            }
        }
        for (number, (act, ground)) in grounds.iter().enumerate() {
            let unplayable = |error| Error::in_file(recording.name, format!("its world cannot be built: {error}"));
            film.landscapes.push(Landscape::new(&film.acts[*act].scene, ground, files, number).map_err(unplayable)?);
        }
        Ok(film)
    }

    pub fn act(&self, index: usize) -> &Act {
        &self.acts[self.stills[index].0]
    }

    /// Whether the vehicle moves from this still to the next, rather than being put there.
    pub fn runs_on(&self, index: usize) -> bool {
        let (act, still) = &self.stills[index];
        self.stills.get(index + 1).is_some_and(|(next_act, next)| act == next_act && still.leads_to(next))
    }

    /// At `share` of the way from the still `index` to the next.
    pub fn still(&self, index: usize, share: f64) -> Still {
        let act = self.act(index);
        let still = |index: usize| {
            let others = self.others[index].iter().zip(&act.scene.others);
            let others = others.map(|(still, vehicle)| convert::still(still, &vehicle.figure)).collect();
            let own = &self.stills[index].1;
            let peers = self.peers[index].iter().filter_map(|it| PeerStill::replay(it, &own.detail, &act.scene.peers));
            Still { others, peers: peers.collect(), ..convert::still(own, &act.scene.vehicle.figure) }
        };
        let props = act.props.values().filter_map(|moves| moves.at(index, share, self.spacing)).collect();
        let traffic = act.traffic(index, share);
        match self.runs_on(index) {
            true => Still { props, traffic, ..still(index).toward(&still(index + 1), share) },
            false => Still { props, traffic, ..still(index) },
        }
    }
}
