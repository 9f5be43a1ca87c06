import csv
import json
import os
import pathlib
import subprocess

import numpy as np
import pytest

ROOT = pathlib.Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def command_line(*arguments):
    """What `skidpad ARGUMENTS --json` prints."""
    program = os.environ.get("SKIDPAD_BIN", "skidpad")
    done = subprocess.run([program, *map(str, arguments), "--json"], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def verified_digest(recording):
    return command_line("replay", recording, "--verify")["digest"]


def write(name, text):
    pathlib.Path(name).write_text(text)
    return name


def read_csv(name):
    with open(name, newline="") as file:
        header, *rows = csv.reader(file)
    return dict(zip(header, np.array(rows, dtype=float).T, strict=True))
