"""The JSON Schemas take what the program takes, and mark the mistakes that an editor should."""

import functools
import json

import jsonschema
import pytest
import tomli
from conftest import ROOT, command_line, output_of

SCHEMAS = {path.stem: path for path in sorted((ROOT / "docs/schemas").glob("*.json"))}


@functools.cache
def validator(kind: str) -> jsonschema.Draft7Validator:
    return jsonschema.Draft7Validator(json.loads(SCHEMAS[kind].read_text(encoding="utf-8")))


def mistakes(kind: str, text: str) -> list[str]:
    errors = (jsonschema.exceptions.best_match([error]) for error in validator(kind).iter_errors(tomli.loads(text)))
    return [f"{error.json_path}: {error.message[:200]}" for error in errors]


@pytest.mark.parametrize("kind", SCHEMAS)
def test_the_program_prints_each_schema_and_it_is_sound(kind: str) -> None:
    printed = json.loads(output_of("schema", kind))
    assert printed == validator(kind).schema
    jsonschema.Draft7Validator.check_schema(printed)


def test_all_built_in_content_fits() -> None:
    items = command_line("list")
    assert {item["kind"] for item in items} == set(SCHEMAS) - {"mapping"}
    for item in items:
        (path,) = ROOT.glob(f"content/{item['kind'][:-1]}*s/{item['name']}.toml")
        assert mistakes(item["kind"], path.read_text(encoding="utf-8")) == [], path


@pytest.mark.parametrize(
    ("kind", "text", "right", "wrong"),
    [
        ("vehicle", "car.front.{} = 1.5", "track", "trak"),
        ("vehicle", "car.front.track = {}", "'1500 MM'", "'1500 kg'"),
        ("vehicle", "car.front.track = {}", "1.5", "-1.5"),
        ("vehicle", "car.front.spring = {{ travel = [0, '5 cm'], {} = [0, '2 kN'] }}", "force", "angle"),
        ("vehicle", "car.steering.damping = {}", "'1 N·m·s/rad'", "'1 N m'"),
        ("vehicle", "model = {}", "'8dof'", "'6dof'"),
        ("vehicle", "sensor = [{{ kind = {}, rate = 5, width = 64 }}]", "'camera'", "'imu'"),
        ("vehicle", "body = [{{ name = 'a', center = 'node', parts = [{{ {} = 1 }}] }}]", "sphere", "ball"),
        ("vehicle", "tire = {{ base = 'brush', {} = '30 cm' }}", "radius", "diameter"),
        ("tire", "magic_formula.{} = 0.9", "LMUY", "lmuz"),
        ("look", "paints.body.{} = '#102030'", "color", "colour"),
        ("prop", "piece = [{{ at = {} }}]", "[0, 0, 1]", "[0, 0]"),
        ("world", "surfaces.bog.soil.{} = '2 kPa'", "cohesion", "cohesoin"),
        ("scenario", "maneuver = {{ kind = {}, radius = 50 }}", "'constant-radius'", "'slalom'"),
        ("scenario", "controls.{} = 1", "throttle", "gas"),
        ("scenario", "world.weather.{} = 'rain'", "kind", "type"),
        ("scenario", "kind = {}", "'scenario'", "'world'"),
        ("rig", "motion.{} = '127.0.0.1:9'", "send_to", "send"),
        ("study", "condition = [{{ {} = '2 min' }}]", "duration", "length"),
        ("mapping", "channels.imu.ay = {{ column = 'a', {} = 2 }}", "scale", "gain"),
    ],
)
def test_a_mistake_is_marked(kind: str, text: str, right: str, wrong: str) -> None:
    assert mistakes(kind, text.format(right)) == []
    assert len(mistakes(kind, text.format(wrong))) == 1
