//! The JSON by which any Zenoh client follows a shared world, and drives in it. `docs/shared-world.md` describes it.

use std::sync::Arc;

use serde_json::{Map, Value, json};
use skidpad_drive::input_value;
use skidpad_drive::share::check_inputs;
use skidpad_heartbeat::{Event, Frame, Hub, Inputs, State, Status};
use skidpad_vehicle::Model;

const VERSION: u64 = 1;
const MOST_ORDER_BYTES: usize = 4096;

/// The agents at one marker, each with its vehicle's title and whether it takes inputs.
#[derive(Default)]
pub struct Census {
    tick: u64,
    agents: Vec<(Arc<State>, String, bool, Status)>,
}

pub enum Notice {
    Agents(Arc<Census>),
    Event(u64, Event),
    BadOrder(String),
    Frames(String, Arc<[Frame]>),
}

fn seconds(tick: u64) -> f64 {
    tick as f64 / 1000.0
}

/// With no more digits than it has.
fn number(single: f32) -> f64 {
    single.to_string().parse().unwrap_or_default()
}

impl Census {
    pub fn of(hub: &Hub) -> Self {
        let agents =
            hub.agents().map(|(state, title, is_drivable, status)| (state.clone(), title.into(), is_drivable, status));
        Self { tick: hub.tick(), agents: agents.collect() }
    }

    pub fn json(&self) -> String {
        let agent = |(state, vehicle, is_drivable, status): &(Arc<State>, String, bool, Status)| {
            let forward = state.forward();
            json!({
                "name": state.name,
                "vehicle": vehicle,
                "kind": state.kind,
                "status": status,
                "drivable": is_drivable,
                "time": seconds(state.tick),
                "position": state.position,
                "rotation": state.rotation,
                "velocity": state.velocity,
                "angular_velocity": state.spin,
                "yaw": libm::atan2(forward.y, forward.x),
                "speed": state.velocity.dot(forward),
                "size": state.size.to_array().map(number),
                "throttle": number(state.dash.throttle),
                "brake": number(state.dash.brake),
                "steer": number(state.dash.steer),
            })
        };
        let agents = Vec::from_iter(self.agents.iter().map(agent));
        json!({ "version": VERSION, "time": seconds(self.tick), "agents": agents }).to_string()
    }
}

impl Notice {
    pub fn json(&self) -> String {
        let mut json = match self {
            Self::Agents(census) => return census.json(),
            Self::Event(tick, event) => {
                let mut json = json!(event);
                json["time"] = seconds(*tick).into();
                json
            }
            Self::BadOrder(why) => json!({ "event": "bad_drive", "why": why }),
            Self::Frames(sender, frames) => json!({ "sender": sender, "frames": frames }),
        };
        json["version"] = VERSION.into();
        json.to_string()
    }
}

/// The agent's name, and its inputs. `model` is any vehicle.
pub fn read_order(bytes: &[u8], model: &Model) -> Result<(String, Inputs), String> {
    const FORM: &str = r#"write a JSON object such as {"agent": "car", "throttle": 0.3}"#;
    if bytes.len() > MOST_ORDER_BYTES {
        return Err(format!("a message has over {MOST_ORDER_BYTES} bytes; {FORM}"));
    }
    let mut order: Map<String, Value> = serde_json::from_slice(bytes).map_err(|error| format!("{error}; {FORM}"))?;
    if let Some(version) = order.remove("version").filter(|version| *version != VERSION) {
        return Err(format!("the message has version {version}, and this hub reads {VERSION}"));
    }
    let Some(Value::String(name)) = order.remove("agent") else { return Err(format!("it names no agent; {FORM}")) };
    let read = |(input, value): (String, Value)| match value {
        _ if input.starts_with("wheel.") => {
            Err(format!("`{input}` is not an input here; only a script works single wheels"))
        }
        Value::String(text) => input_value(&input, &text).map(|number| (input, number)),
        _ => value.as_f64().ok_or_else(|| format!("{input}: {value} is not a number")).map(|number| (input, number)),
    };
    let inputs = order.into_iter().map(read).collect::<Result<Inputs, _>>()?;
    check_inputs(&inputs, model).map(|()| (name, inputs))
}
