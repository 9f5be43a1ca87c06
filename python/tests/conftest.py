import csv
import json
import os
import pathlib
import subprocess

import numpy as np
import pytest

ROOT = pathlib.Path(__file__).parents[2]
PROGRAM = os.environ.get("SKIDPAD_BIN", "skidpad")


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def output_of(*arguments: object) -> str:
    """What `skidpad ARGUMENTS` prints. It must succeed."""
    done = subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 0, f"{arguments}: {done.stderr}"
    return done.stdout


def command_line(*arguments):
    return json.loads(output_of(*arguments, "--json"))


def verified_digest(recording):
    return command_line("replay", recording, "--verify")["digest"]


def write(name, text):
    pathlib.Path(name).write_text(text)
    return name


def read_csv(name):
    with open(name, newline="") as file:
        header, *rows = csv.reader(file)
    return dict(zip(header, np.array(rows, dtype=float).T, strict=True))
