//! What entries must keep to, checked once at the door so that those who draw them can index without fear.

use crate::{Entry, Figure, Header, PeerMotion, Pose, Scene, Still, Tile, Vehicle};

/// A run writes a checkpoint every second. With a limit on silence, a small file cannot ask for a long simulation.
const LONGEST_SILENCE: u64 = 10;
/// No coordinate, force or time comes near this.
const HUGE: f64 = 1e12;

pub fn is_sound(header: &Header) -> bool {
    header.version >= 1
        && (1..=100_000).contains(&header.tick_rate)
        && (1..=header.tick_rate).contains(&header.ticks_per_still)
        && !header.channels.is_empty()
}

pub struct Rules {
    channels: usize,
    longest_gap: u64,
    tick: u64,
    scene: Option<Counts>,
    /// How many other vehicles have come since the last still.
    others: usize,
}

/// How many of each a scene has.
struct Counts {
    /// Bodies and wheels, for the ridden vehicle and then the others.
    vehicles: Vec<(usize, usize)>,
    prop_bodies: Vec<usize>,
    /// Each kit, and its bodies.
    peers: Vec<(u32, usize)>,
}

impl Rules {
    pub fn new(header: &Header) -> Self {
        let longest_gap = LONGEST_SILENCE * u64::from(header.tick_rate);
        Self { channels: header.channels.len(), longest_gap, tick: 0, scene: None, others: 0 }
    }

    /// The error finishes the sentence "a message on TOPIC ...".
    pub fn admit(&mut self, tick: u64, entry: &Entry) -> Result<(), &'static str> {
        if tick.checked_sub(self.tick).is_none_or(|gap| gap > self.longest_gap) {
            return Err("is out of order");
        }
        self.tick = tick;
        let fits = match (entry, &self.scene) {
            (Entry::Scene(scene), _) => {
                (self.scene, self.others) = (counts(scene), 0);
                self.scene.is_some()
            }
            (Entry::Command(_), _) => true,
            (_, None) => return Err("comes before any scene"),
            (Entry::Channels(values), _) => values.len() == self.channels,
            (Entry::Other(still), Some(counts)) => {
                self.others += 1;
                counts.vehicles.get(self.others).is_some_and(|&counts| fits(still, counts))
            }
            (Entry::Still(still), Some(counts)) => {
                std::mem::take(&mut self.others) + 1 == counts.vehicles.len() && fits(still, counts.vehicles[0])
            }
            (Entry::Prop(prop), Some(counts)) => {
                let bodies = counts.prop_bodies.get(prop.index as usize);
                bodies.is_some_and(|&bodies| prop.bodies.len() <= 1 || prop.bodies.len() == bodies)
                    && are_sane(&prop.origin)
                    && are_sane(&prop.velocity)
                    && prop.bodies.iter().all(is_pose)
            }
            (Entry::Peers(peers), Some(counts)) => peers.iter().all(|peer| is_peer(peer, &counts.peers)),
            (Entry::Traffic(traffic), _) => {
                are_sane(&[traffic.time])
                    && are_sane(&traffic.origin)
                    && traffic.users.iter().all(|user| are_sane(&user.position) && are_sane(&[user.travel]))
            }
            (Entry::Ground(tile), _) => {
                tile.corner.iter().all(|at| at % Tile::SIDE == 0 && at.unsigned_abs() < 1 << 30)
                    && are_sane(&[tile.base])
                    && tile.solids.iter().all(|it| are_sane(&[it.radius]) && are_sane(it.points.as_flattened()))
                    && [tile.heights.len(), tile.surfaces.len()] == [Tile::SAMPLES; 2]
                    && [0, Tile::SAMPLES].contains(&tile.water.len())
            }
            _ => true,
        };
        if fits { Ok(()) } else { Err("holds impossible values") }
    }
}

fn counts(scene: &Scene) -> Option<Counts> {
    let vehicles = || std::iter::once(&scene.vehicle).chain(&scene.others);
    let is_sound = vehicles().all(is_vehicle) && scene.props.iter().all(|prop| is_figure(&prop.figure));
    let prop_bodies = scene.props.iter().map(|prop| prop.figure.bodies.len()).collect();
    let vehicles = vehicles().map(|it| (it.figure.bodies.len(), it.figure.wheels.len())).collect();
    let peers = scene.peers.iter().map(|it| (it.kit, it.vehicle.figure.bodies.len())).collect();
    let are_peers_sound = scene.peers.iter().all(|it| is_vehicle(&it.vehicle) && are_sane(&it.lamp));
    (is_sound && are_peers_sound).then_some(Counts { vehicles, prop_bodies, peers })
}

fn is_peer(peer: &PeerMotion, kits: &[(u32, usize)]) -> bool {
    let Some(&(_, bodies)) = kits.iter().find(|(kit, _)| *kit == peer.kit) else { return false };
    [1, bodies].contains(&peer.bodies.len())
        && peer.bodies.iter().all(is_pose)
        && are_sane(&peer.origin)
        && [&peer.velocity[..], &peer.controls, &[peer.headroom, peer.slip]].into_iter().all(are_sane)
}

fn is_vehicle(vehicle: &Vehicle) -> bool {
    is_figure(&vehicle.figure)
        && (vehicle.eye.body as usize) < vehicle.figure.bodies.len()
        && (0.0..HUGE).contains(&vehicle.weight)
        && (1e-3..1e4).contains(&vehicle.size)
}

fn is_figure(Figure { bodies, wheels, shapes, mounts, .. }: &Figure) -> bool {
    let named = (wheels.iter().map(|wheel| wheel.body))
        .chain(shapes.iter().map(|shape| shape.body))
        .chain(mounts.iter().map(|mount| mount.body));
    let follows_parent = |index: usize| bodies[index].parent.is_none_or(|parent| (parent as usize) < index);
    !bodies.is_empty() && (0..bodies.len()).all(follows_parent) && named.max().unwrap_or(0) < bodies.len() as u32
}

fn fits(still: &Still, (bodies, wheels): (usize, usize)) -> bool {
    let scalars = [still.tip_margin, still.margin, still.engine_speed, still.impact];
    let vectors = [still.velocity, still.down, still.center_of_mass, still.force];
    let contacts = still.wheels.iter().map(|it| [it.point, it.force, [it.grip_used, it.slip_speed, it.water_depth]]);
    (still.bodies.len(), still.wheels.len()) == (bodies, wheels)
        && still.bodies.iter().all(is_pose)
        && still.empty_bodies.iter().all(|&body| (body as usize) < bodies)
        && are_sane(&[still.time, still.detail.signal_lead.unwrap_or(0.0)])
        && [0, wheels].contains(&still.detail.sinkage.len())
        && still.detail.feet.len() <= 2
        && [&still.detail.sinkage, still.detail.feet.as_flattened()].into_iter().all(are_sane)
        && are_sane(&still.origin)
        && [&scalars[..], &still.controls].into_iter().all(are_sane)
        && [&vectors[..], &still.support, &still.balance_point].iter().all(|points| are_sane(points.as_flattened()))
        && contacts.into_iter().all(|vectors| are_sane(vectors.as_flattened()))
}

fn is_pose(pose: &Pose) -> bool {
    are_sane(&pose.position) && (pose.rotation.iter().map(|part| part * part).sum::<f32>() - 1.0).abs() < 0.01
}

fn are_sane<T: Copy + Into<f64>>(values: &[T]) -> bool {
    values.iter().all(|&value| value.into().abs() < HUGE)
}
