//! Who is in a run: newcomers, true boxes, collisions and radios.

use glam::DVec3;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde_json::json;
use skidpad_sim::{Body, Reception, Sim, middle_of};

use crate::errors::{raised, refused};
use crate::run::Run;
use crate::values::word;

/// A name and a kind; a center, a rotation (x, y, z, w), a size and a velocity.
type TrueBox = (String, String, [f64; 3], [f64; 4], [f64; 3], [f64; 3]);
type Collision = (f64, String, String, String, [f64; 3], f64);
/// The sender; when it was sent, when it arrived and how strong; a topic and a payload, or a safety message as JSON.
type Message<'py> = (String, [f64; 3], Option<(String, Bound<'py, PyBytes>)>, Option<String>);

pub fn add_to(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(spawn, module)?)?;
    module.add_function(wrap_pyfunction!(boxes, module)?)?;
    module.add_function(wrap_pyfunction!(collisions, module)?)?;
    module.add_function(wrap_pyfunction!(receive, module)?)?;
    module.add_function(wrap_pyfunction!(neighbors, module)?)
}

/// Takes the JSON of a `Newcomer`.
#[pyfunction]
fn spawn(py: Python, run: &Run, newcomer: &str) -> PyResult<()> {
    let (newcomer, engine) = (serde_json::from_str(newcomer).map_err(refused)?, &mut *run.engine()?);
    py.detach(|| engine.session.spawn(newcomer)).map_err(raised)
}

#[pyfunction]
fn boxes(run: &Run) -> PyResult<Vec<TrueBox>> {
    let engine = run.engine()?;
    let sim = engine.drive().sim();
    let own = sim.agents().map(|(id, name)| {
        let (vehicle, kind) = (sim.vehicle(id), sim.users()[id.0].kind);
        let (pose, model) = (vehicle.flight().pose, vehicle.model());
        (name.to_owned(), kind, pose, middle_of(model), model.size, vehicle.velocity())
    });
    let passersby = sim.passersby(|_| true).into_iter();
    let others = passersby.map(|it| (it.name(), it.kind, it.pose, 0.5 * it.size.z * DVec3::Z, it.size, it.velocity));
    let peers = sim.peers().iter().map(|it| {
        (it.name().to_owned(), it.user().kind, it.poses()[0], middle_of(it.model()), it.model().size, it.velocity())
    });
    let all = own.chain(peers).chain(others).map(|(name, kind, pose, middle, size, velocity)| {
        (name, word(kind), pose.point(middle).into(), pose.rotation.to_array(), size.into(), velocity.into())
    });
    Ok(all.collect())
}

#[pyfunction]
fn collisions(run: &Run) -> PyResult<Vec<Collision>> {
    let engine = run.engine()?;
    let all = engine.drive().sim().collisions().cloned().map(|it| {
        (it.time, it.vehicle, it.other, it.kind.map_or_else(|| "object".to_owned(), word), it.position.into(), it.speed)
    });
    Ok(all.collect())
}

fn message<'py>(py: Python<'py>, sim: &Sim, reception: &Reception) -> Message<'py> {
    let Reception { sender, sent, arrival, power, frame } = reception;
    let (payload, bsm) = match &frame.body {
        Body::Data { topic, bytes } => (Some((topic.clone(), PyBytes::new(py, bytes))), None),
        Body::Bsm(bsm) => {
            let said = bsm.status().map(|status| {
                let position = sim.world().geo().point(status.place);
                let heading = status.yaw + sim.world().geo().north(position);
                json!([
                    position,
                    heading,
                    status.speed,
                    status.acceleration,
                    status.yaw_rate,
                    [status.length, status.width]
                ])
            });
            (None, Some(json!([bsm, said]).to_string()))
        }
    };
    (sender.to_string(), [*sent, *arrival, *power], payload, bsm)
}

#[pyfunction]
fn receive<'py>(py: Python<'py>, run: &Run, vehicle: &str) -> PyResult<Vec<Message<'py>>> {
    let mut engine = run.engine()?;
    let received = engine.session.drive_mut().take_received(vehicle).map_err(refused)?;
    Ok(received.iter().map(|it| message(py, engine.drive().sim(), it)).collect())
}

#[pyfunction]
fn neighbors<'py>(py: Python<'py>, run: &Run, vehicle: &str) -> PyResult<Vec<Message<'py>>> {
    let engine = run.engine()?;
    let (sim, id) = (engine.drive().sim(), engine.drive().stage().find(vehicle).map_err(refused)?);
    let silent = || refused(format!("`{vehicle}` has no radio at work; V2V needs `v2v.enabled=true`"));
    Ok(sim.receiver(id).ok_or_else(silent)?.neighbors().iter().map(|it| message(py, sim, it)).collect())
}
