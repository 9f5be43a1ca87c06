//! The messages' definitions, as MCAP's `ros2msg` schemas have them.

/// Each is `MSG: package/Name`, and then its fields.
const ALL: &str = include_str!("definitions.txt");

fn fields(name: &str) -> Option<&'static str> {
    ALL.split("MSG: ").find_map(|entry| Some(entry.strip_prefix(name)?.strip_prefix(['\r', '\n'])?.trim()))
}

/// Of a [`Message::TYPE`](crate::Message::TYPE), followed by those of all that it holds.
pub fn definition(type_name: &str) -> String {
    let (mut names, mut text, mut next) = (vec![type_name.replace("/msg/", "/")], String::new(), 0);
    while let Some(name) = names.get(next) {
        if next > 0 {
            text += &format!("{}\nMSG: {name}\n", "=".repeat(80));
        }
        for line in fields(name).unwrap_or_default().lines() {
            text += &format!("{line}\n");
            let held = line.split([' ', '[']).next().unwrap_or_default();
            if held.contains('/') && !names.iter().any(|known| known == held) {
                names.push(held.to_owned());
            }
        }
        next += 1;
    }
    text
}
