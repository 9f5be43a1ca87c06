//! Shows a virtual driver on roads what there is around it.

use skidpad_control::{Handling, Motorist, Outlook};
use skidpad_course::{Referee, Sight};
use skidpad_road::User;
use skidpad_vehicle::Controls;

/// Of a driver who goes by lines of sight, m.
const SIGHT: f64 = 300.0;

/// With everyone as they truly are, and nobody to give way to.
pub fn outlook<'a>(&Sight { sim, agent, world, .. }: &Sight<'a>, referee: &Referee) -> Outlook<'a> {
    let goal = referee.attempt().and_then(|attempt| attempt.goal(referee.course()));
    let passes = goal.is_some_and(|goal| goal.zone.is_some() && goal.stop.is_none());
    let is_halted = goal.is_some_and(|goal| goal.zone.is_none() && goal.stop.is_some());
    Outlook {
        network: world.roads(),
        users: sim.users(),
        own: &sim.users()[agent.0],
        time: sim.road_time(),
        grip: world.weather().grip(),
        goal: sim.roadway(agent).horizon.goal().map(|goal| (goal, !passes)),
        hold: &|_, _, _| None,
        cap: if is_halted { 0.0 } else { f64::INFINITY },
    }
}

pub fn drive(motorist: &mut Motorist, sight: &Sight, handling: &Handling, referee: &Referee) -> Controls {
    let (Sight { sim, agent, vehicle, motion, seconds, .. }, usual) = (*sight, outlook(sight, referee));
    let (own, is_hampered) = (usual.own, referee.course().line_of_sight);
    let known = ((is_hampered || sim.v2v().is_some()) && motorist.will_look(seconds)).then(|| {
        let is_seen = |it: &&User| !is_hampered || it.position.distance(own.position) < SIGHT && sim.can_see(own, it);
        Vec::from_iter(sim.users().iter().filter(is_seen).copied().chain(sim.unseen_dangers(agent)))
    });
    let outlook = Outlook {
        users: known.as_deref().unwrap_or(sim.users()),
        hold: &|way, distance, own| sim.traffic()?.hold_for(way, distance, own),
        ..usual
    };
    motorist.update(vehicle, motion, handling, &outlook, seconds)
}
