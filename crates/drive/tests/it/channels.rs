//! `docs/channels.md` is written from the channel table.

use crate::{setup, start};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/channels.md");
const INTRODUCTION: &str = "# Channels

The columns of a CSV log, and the names that a [scenario's conditions](scenarios.md#conditions) can test. Values are SI.
Axes are ISO 8855: x forward, y left, z up; the world is east, north, up. `NAME` is a wheel's name: `fl`, `fr`, `rl` or
`rr` on the built-in vehicles.

This page is generated from the channel table: `SKIDPAD_UPDATE_DOCS=1 cargo test -p skidpad-drive channels`.

| Channel | Unit | Meaning |
|---|---|---|
";
const OF_ACTUATORS: &str = "
## Vehicles with actuators

A [rover](rovers.md) has these too. After `joint` and `actuator`, `NAME` is a coordinate's name.

| Channel | Unit | Meaning |
|---|---|---|
";
const OF_LIGHTS: &str = "
## Sight and light

A world with roads, or with a [`[weather]`](weather.md) table, has these too.

| Channel | Unit | Meaning |
|---|---|---|
";
const OF_ROADS: &str = "
## Roads

A world with [roads](roads.md) has these too.

| Channel | Unit | Meaning |
|---|---|---|
";
const OF_V2V: &str = "
## V2V

A scenario with a [`[v2v]`](v2v.md) table has these too.

| Channel | Unit | Meaning |
|---|---|---|
";

#[test]
fn the_manual_lists_every_channel() {
    let drive = start(&setup("free", &[]), &skidpad_content::files());
    let mut page = INTRODUCTION.to_owned();
    let bike = start(&setup("free", &["vehicle=motorcycle"]), &skidpad_content::files());
    let more = bike.channels().iter().filter(|it| drive.channels().iter().all(|known| known.name != it.name));
    for channel in
        drive.channels().iter().chain(more).filter(|it| !it.name.starts_with("wheel.") || it.name.contains(".fl."))
    {
        let name = channel.name.replace(".fl.", ".NAME.");
        page += &format!("| `{name}` | {} | {} |\n", channel.unit, channel.meaning.replace('|', "\\|"));
    }
    page += OF_ACTUATORS;
    let rover = start(&setup("free", &["vehicle=rover-4"]), &skidpad_content::files());
    for channel in rover.channels() {
        let name = channel.name.replace(".fl.", ".NAME.").replace(".pan", ".NAME");
        if name.split('.').nth(1).is_none_or(|part| part == "NAME") && !page.contains(&format!("| `{name}` |")) {
            page += &format!("| `{name}` | {} | {} |\n", channel.unit, channel.meaning);
        }
    }
    page += OF_LIGHTS;
    let night = start(&setup("free", &["world.weather.time=23:00"]), &skidpad_content::files());
    for channel in night.channels().iter().filter(|it| drive.channels().iter().all(|known| known.name != it.name)) {
        page += &format!("| `{}` | {} | {} |\n", channel.name, channel.unit, channel.meaning);
    }
    page += OF_ROADS;
    let town = start(&setup("free", &["world=town", "vehicle=sedan"]), &skidpad_content::files());
    for channel in town.channels().iter().filter(|it| !it.name.starts_with("wheel.")) {
        if !page.contains(&format!("| `{}` |", channel.name)) {
            page += &format!("| `{}` | {} | {} |\n", channel.name, channel.unit, channel.meaning);
        }
    }
    page += OF_V2V;
    for channel in
        &start(&setup("free", &["v2v.enabled=true"]), &skidpad_content::files()).channels()[drive.channels().len()..]
    {
        page += &format!("| `{}` | {} | {} |\n", channel.name, channel.unit, channel.meaning);
    }
    if std::env::var_os("SKIDPAD_UPDATE_DOCS").is_some() {
        std::fs::write(PAGE, &page).unwrap();
    }
    let written = std::fs::read_to_string(PAGE).unwrap_or_default().replace("\r\n", "\n");
    assert!(written == page, "docs/channels.md is stale; run this test with SKIDPAD_UPDATE_DOCS=1");
}
