//! What columns and units are likely to be, where the user does not say.

use super::Log;
use crate::table::Column;
use crate::{Mapping, Table, units};

/// A channel, the whole names that loggers give it, and parts of longer ones. All are without case or punctuation.
#[rustfmt::skip]
const NAMES: [(&str, &[&str], &[&str]); 14] = [
    ("time", &["t", "zeit", "temps", "secs", "seconds", "elapsed"], &["timestamp", "elapsedtime", "time"]),
    ("speed", &["v", "u", "vx", "vel", "velx", "vcar", "vveh", "spd"], &["speed", "velocity", "geschw", "vitesse"]),
    ("steering_wheel_angle", &["swa", "hwa", "sw", "deltah", "deltasw", "steeringwheel"], &["steeringwheel", "steerwheel", "handwheel", "swangle", "lenkradwinkel", "volant"]),
    ("steer_angle", &["delta", "deltaf", "rwa", "steering"], &["roadwheelangle", "steer", "lenkwinkel"]),
    ("yaw_rate", &["r", "wz", "avz", "gyroz", "omegaz", "psidot", "yawr"], &["yawrate", "yawvel", "gierrate", "giergeschw", "yaw"]),
    ("lat_acc", &["ay", "accy", "accely", "glat", "latg", "alat"], &["latacc", "lateralacc", "acclat", "accellat", "gforcelat", "lateralg", "querbeschl"]),
    ("long_acc", &["ax", "accx", "accelx", "glong", "longg", "along"], &["longacc", "lonacc", "longitudinalacc", "acclon", "accellon", "gforcelong", "längsbeschl"]),
    ("side_slip", &["beta", "slipangle", "bodyslip"], &["sideslip", "bodyslip", "schwimmwinkel"]),
    ("roll", &["phi"], &["rollangle", "bodyroll", "wankwinkel"]),
    ("pitch", &["theta"], &["pitchangle", "nickwinkel"]),
    ("steer_torque", &["swt"], &["steertorque", "steeringtorque", "steeringwheeltorque", "handwheeltorque", "lenkmoment"]),
    ("engine_speed", &["rpm"], &["enginespeed", "enginerpm", "motordrehzahl"]),
    ("throttle", &["tps", "gas"], &["throttle", "accelerator", "accelpedal"]),
    ("brake", &[], &["brakepedal", "brakepos"]),
];
/// A longer name with one of these in it is something else, unless the part that was found has it too.
const OTHER_THINGS: [&str; 15] = [
    "wheel",
    "engine",
    "motor",
    "torque",
    "rate",
    "lat",
    "vert",
    "yaw",
    "windspeed",
    "lap",
    "target",
    "limit",
    "valid",
    "acc",
    "steer",
];
/// Of a car, m. It only has to tell a steering wheel's angle from that of the road wheels.
const WHEELBASE: f64 = 2.7;

fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A column for each of the `open` channels that seems to have one, apart from those that are `taken`.
pub fn columns<'a>(
    table: &Table,
    open: &[(&'a str, &'a str)],
    taken: &[usize],
    log: &Log,
) -> Vec<((&'a str, &'a str), usize)> {
    let mut found: Vec<((&str, &str), usize)> = Vec::new();
    // All exact names go before any likeness.
    for round in 0..if log.is_own { 1 } else { 3 } {
        for &(channel, si) in open {
            let (wholes, parts) = NAMES.iter().find(|it| it.0 == channel).map_or((&[][..], &[][..]), |it| (it.1, it.2));
            let fits = |column: &Column| {
                let (name, unit) = (plain(&column.name), column.unit.as_deref());
                let suits = unit.is_none_or(|unit| units::factor(si, unit).is_some());
                let is_other = |part: &str| OTHER_THINGS.iter().any(|it| name.contains(it) && !part.contains(it));
                match round {
                    // `steer` in degrees is an angle, and `yaw` in deg/s a rate; any other odd unit is worth a warning.
                    0 if name == plain(channel) => match channel {
                        "steer" => suits && (unit.is_some() || column.peak() <= Some(1.0)),
                        "yaw" | "x" | "y" | "z" => log.is_own,
                        _ => suits || !unit.is_some_and(units::is_unit),
                    },
                    1 => suits && wholes.contains(&&*name),
                    2 if channel == "yaw_rate" && unit.is_none() && !name.contains("rate") => false,
                    2 => suits && parts.iter().any(|part| name.contains(part) && !is_other(part)),
                    _ => false,
                }
            };
            let is_free = |index: &usize| !taken.contains(index) && found.iter().all(|(_, other)| other != index);
            let mut free = (0..table.columns.len()).filter(is_free);
            let index = free
                .find(|&index| fits(&table.columns[index]) && (round == 0 || table.columns[index].peak().is_some()));
            if let Some(index) = index.filter(|_| found.iter().all(|((other, _), _)| *other != channel)) {
                found.push(((channel, si), index));
            }
        }
    }
    found
}

/// For a column that states none, where its values cannot be SI.
pub fn unit(channel: &str, si: &str, column: &Column) -> Option<&'static str> {
    let (limit, unit) = match (channel, si) {
        ("time", _) => {
            let times = Vec::from_iter(column.values.iter().filter(|time| time.is_finite()));
            let step = (*times.last()? - times[0]).abs() / (times.len() as f64 - 1.0).max(1.0);
            let units = [(1e6, "ns"), (1e3, "us"), (1.5, "ms")];
            return units.into_iter().find(|(least, _)| step >= *least && times.len() > 20).map(|(_, unit)| unit);
        }
        ("speed", _) => (75.0, "km/h"),
        ("steering_wheel_angle", _) => (12.0, "deg"),
        ("steer_angle", _) => (1.0, "deg"),
        ("side_slip" | "roll" | "pitch", _) => (3.2, "deg"),
        ("yaw_rate", _) => (4.0, "deg/s"),
        ("engine_speed", _) => (1000.0, "rpm"),
        ("throttle" | "brake" | "brake_front" | "brake_rear" | "handbrake" | "clutch", _) => (1.5, "%"),
        _ => return None,
    };
    (column.peak()? > limit).then_some(unit)
}

/// A "steering angle" may be either. It is the steering wheel's if it is far more than the path needs, or than wheels turn.
pub fn steering(log: &mut Log, mapping: &Mapping) {
    let is_open =
        log.signal("steering_wheel_angle").is_none() && mapping.channels().all(|it| it != "steering_wheel_angle");
    let Some(index) = log.signals.iter().position(|it| it.channel == "steer_angle" && !it.is_mapped && is_open) else {
        return;
    };
    let angles = &log.signals[index].values;
    let mean = |values: &mut dyn Iterator<Item = f64>| {
        let (sum, count) =
            values.filter(|it| it.is_finite()).fold((0.0, 0.0), |(sum, count), it| (sum + it.abs(), count + 1.0));
        sum / count
    };
    let size = |channel: &str| log.signal(channel).map(|signal| mean(&mut signal.values.iter().copied()));
    let curvature = size("speed").and_then(|speed| {
        size("yaw_rate").map(|rate| rate / speed).or_else(|| Some(size("lat_acc")? / (speed * speed)))
    });
    let is_far_more = curvature.is_some_and(|it| it > 1e-5 && mean(&mut angles.iter().copied()) > 9.0 * WHEELBASE * it);
    if !log.is_own && (is_far_more || angles.iter().any(|angle| angle.abs() > 0.9)) {
        log.signals[index].channel = "steering_wheel_angle".to_owned();
    }
}
