"""The link to the page, with a plain WebSocket client in its place. `web/tests/script.spec.ts` has the real one."""

import contextlib
import json
import socket
import threading
import time
import urllib.parse
import urllib.request

import numpy as np
import pytest
from conftest import verified_digest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from skidpad import InputError, Live, Simulation

PATIENCE = 60


def live(token=None):
    return Simulation("free", vehicle="sedan", live=Live(port=0, open=False, token=token))


class Page:
    def __init__(self, socket):
        self.socket, self.last = socket, {}
        self.opened = self.until("opened")

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def command(self, kind, **fields):
        self.send("command", command={"type": kind, **fields})

    def until(self, kind):
        while True:
            data = self.socket.recv(PATIENCE)
            message = json.loads(data) if isinstance(data, str) else {"type": "samples", "rows": np.frombuffer(data)}
            self.last[message["type"]] = message
            if message["type"] == kind:
                return message

    def step(self, ticks):
        self.send("step", ticks=ticks)
        return json.loads(self.until("stepped")["frame"])


def dial(url, **options):
    parts = urllib.parse.urlsplit(url)
    return connect(f"ws://{parts.netloc}/live?{parts.query}", proxy=None, max_size=None, **options)


@contextlib.contextmanager
def visit(url):
    with dial(url) as opened:
        yield Page(opened)


@contextlib.contextmanager
def running(sim, *hooks, **options):
    """Runs the script on another thread, and gives the list that gets its exception. The test must end it."""
    errors = []

    def run():
        try:
            with sim:
                sim.run(*hooks, **options)
        except Exception as error:
            errors.append(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    yield errors
    thread.join(PATIENCE)
    assert not thread.is_alive()


def test_a_person_and_a_script_share_the_ride_and_its_recording_verifies():
    sim, calls = live(), []
    steering, shown = sim.panel.slider("Steer", -1, 1, 0), sim.panel.readout("Time")
    sim.add_channel("mine", "s")

    def hook(sim):
        calls.append(sim.time)
        sim.set_inputs(steer=steering.value)
        sim["mine"] = shown.value = sim.time

    url = sim.url
    with running(sim, hook, seconds=2, out="ride.mcap") as errors, visit(url) as page:
        assert page.opened["scene"]["channels"][-1] | {"meaning": ""} == {"name": "mine", "unit": "s", "meaning": ""}
        page.command("input", input={"forward": 1})
        page.send("adjust", index=0, value=0.25)
        for wrong in [{"index": 0, "value": 7}, {"index": 1, "value": 7}, {"index": 9, "value": 0}]:
            page.step(100)
            page.send("adjust", **wrong)
        page.send("sample", on=True)
        frame = page.step(700)
        assert (frame["time"], frame["vehicles"][0]["controls"]["steer"]) == (1, 0.25)
        assert frame["vehicles"][0]["speed"] > 0.5
        assert [control["value"] for control in page.last["panel"]["panel"]["controls"]] == [0.25, 1]
        rows = page.until("samples")["rows"].reshape(70, -1)
        assert rows[:, -1] == pytest.approx(rows[:, 0] - 0.01)

        page.command("pause", paused=True)
        assert page.step(500)["time"] == 1
        page.command("pause", paused=False)
        page.send("step", ticks=5000)
        assert page.until("ended")["reason"] == "finished"
    assert (errors, sim.url) == ([], None)
    assert calls == [beat / 100 for beat in range(200)]
    assert verified_digest("ride.mcap") == sim.digest


def test_it_never_runs_ahead_of_the_clock():
    sim = live()
    url = sim.url
    with running(sim, seconds=0.5), visit(url) as page:
        began = time.monotonic()
        page.send("run", running=True)
        assert page.until("ended")["reason"] == "finished"
        assert time.monotonic() - began >= 0.5
    assert json.loads(page.last["frame"]["frame"])["time"] == 0.5


def test_what_a_script_holds_outlasts_a_reset_and_a_rewind():
    sim = live()
    url, is_done = sim.url, threading.Event()
    first = iter([{"throttle": 0.5}])

    def hook(sim):
        if sim.time >= 0.5:
            sim.set_inputs(**next(first, {}))
        if is_done.is_set():
            sim.stop()

    with running(sim, hook), visit(url) as page:
        assert page.step(1500)["vehicles"][0]["speed"] > 0.5
        page.command("rewind", held=True)
        assert page.step(1000)["time"] < 0.1
        page.command("rewind", held=False)
        assert page.step(500)["vehicles"][0]["controls"]["throttle"] == 0.5
        page.command("reset")
        assert page.step(100)["vehicles"][0]["controls"]["throttle"] == 0.5
        is_done.set()
        page.send("step", ticks=100)
        page.until("ended")


def test_a_new_page_takes_over_with_the_keys_let_go_and_sees_the_traceback():
    sim = live()
    url = sim.url
    with running(sim, lambda sim: 1 / (sim.time < 1)) as errors, visit(url) as first:
        first.command("input", input={"forward": 1})
        first.step(200)
        first.command("pause", paused=True)
        first.step(10)
        with visit(url) as second:
            assert first.until("ended")["reason"] == "replaced"
            second.send("nonsense")
            assert second.until("ended")["reason"] == "refused"
        with visit(url) as third:
            frame = third.step(700)
            assert (frame["time"], frame["vehicles"][0]["controls"]["throttle"]) == (0.9, 0)
            third.send("step", ticks=500)
            ending = third.until("ended")
    assert ending["reason"] == "failed"
    assert "test_live.py" in ending["detail"] and "ZeroDivisionError" in ending["detail"]
    assert [type(error) for error in errors] == [ZeroDivisionError]


def test_a_snapshot_is_restored_under_the_page():
    sim = live()
    url, start = sim.url, sim.snapshot()
    with pytest.raises(InputError, match="another simulation"):
        sim.restore(Simulation().snapshot())
    with running(sim, lambda sim: sim.time >= 1 and sim.restore(start), seconds=1.6), visit(url) as page:
        page.command("input", input={"forward": 1})
        frame = page.step(1500)
        assert frame["time"] == 0.5 and frame["vehicles"][0]["controls"]["throttle"] > 0.5
        page.send("step", ticks=100)
        page.until("ended")


def test_only_its_own_page_may_attach():
    with live() as sim:
        own = sim.url.rstrip("/")
        for origin in ["http://elsewhere.invalid", "http://127.0.0.1:1", "null"]:
            with pytest.raises(InvalidStatus, match="403"), dial(sim.url, origin=origin):
                pass
        with dial(sim.url, origin=own, close_timeout=0) as admitted:
            assert admitted.response.status_code == 101
    with live(token="a-long-enough-secret") as sim:
        for url in [sim.url.partition("?")[0], sim.url + "x"]:
            with pytest.raises(InvalidStatus, match="403"), dial(url):
                pass
        with dial(sim.url, close_timeout=0) as admitted:
            assert admitted.response.status_code == 101


def test_closing_frees_the_port_and_a_taken_one_is_named():
    with live() as sim:
        port = urllib.parse.urlsplit(sim.url).port
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(sim.url + "launch.json") as launch:
            assert json.load(launch)["link"] == "live"
        with pytest.raises(InputError, match=f"port {port} is in use"):
            Simulation("free", live=Live(port=port))
    socket.create_server(("127.0.0.1", port)).close()
