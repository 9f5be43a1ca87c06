"""A hub in a process of its own, with agents from Python and from `skidpad join`, and plain Zenoh clients."""

import contextlib
import json
import os
import pickle
import queue
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import zenoh
from conftest import command_line, verified_digest

import skidpad

PROGRAM = os.environ.get("SKIDPAD_BIN", "skidpad")
PATIENCE = 60


@contextlib.contextmanager
def running(*arguments):
    with subprocess.Popen([PROGRAM, *arguments], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


@contextlib.contextmanager
def hub(*arguments):
    """Gives its address for programs, and its process."""
    port = () if "--router" in arguments else ("--zenoh-port", "0")
    with running("hub", "free", "--port", "0", "--no-open", *port, *arguments) as process:
        line = next(line for line in process.stdout if "skidpad join" in line)
        yield line.split("skidpad join ")[1].split()[0], process


def zenoh_session(mode, key, address):
    config = zenoh.Config()
    settings = {"mode": mode, "listen/endpoints": [], key: [f"tcp/{address}"]}
    for name, value in (settings | {"scouting/multicast/enabled": False, "scouting/gossip/enabled": False}).items():
        config.insert_json5(name, json.dumps(value))
    return zenoh.open(config)


def inbox(session, key):
    messages = queue.Queue()
    session.declare_subscriber(key, lambda sample: messages.put(sample.payload.to_bytes()))
    return messages


def first(messages, is_it, meanwhile=lambda: None):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        meanwhile()
        with contextlib.suppress(queue.Empty):
            if is_it(message := json.loads(messages.get(timeout=0.1))):
                return message
    pytest.fail("it never came")


def test_a_plain_zenoh_client_reads_the_agents_and_drives_one():
    with (
        hub("--timeout", "60") as (address, _),
        running("join", address, "--name", "car", "--name", "idle", "--vehicle", "sedan"),
        zenoh_session("client", "connect/endpoints", address) as session,
    ):
        agents, events = inbox(session, "skidpad/agents"), inbox(session, "skidpad/events")
        car, idle = first(agents, lambda it: len(it["agents"]) == 2)["agents"]
        assert (car["name"], car["kind"], car["drivable"], idle["position"][1]) == (
            "car",
            "car",
            True,
            pytest.approx(4),
        )

        def drive():
            session.put("skidpad/drive", json.dumps({"agent": "car", "throttle": 0.7, "steer": -0.2}))

        car, idle = first(agents, lambda it: it["agents"][0]["speed"] > 5, drive)["agents"]
        assert car["yaw"] < -0.05 and car["position"][0] > 1 and abs(idle["position"][0]) < 1
        # Silence brakes it.
        assert first(agents, lambda it: abs(it["agents"][0]["speed"]) < 0.05)["agents"][0]["brake"] == 1

        for order, why in [
            ("{", "JSON object"),
            ('{"agent": "car", "throtle": 1}', "did you mean `throttle`"),
            ('{"agent": "car", "throttle": 7}', "throttle"),
            ('{"agent": "bus", "throttle": 1}', "no agent `bus`"),
            ('{"agent": "car", "version": 2}', "version 2"),
        ]:
            session.put("skidpad/drive", order)
            assert why in first(events, lambda it: it["event"] == "bad_drive")["why"]

        for number, (message, why) in enumerate([(b"hello?", b"malformed"), (bytes(17 << 20), b"limit")]):
            answers = inbox(session, f"skidpad/@down/{number}")
            session.put(f"skidpad/@up/{number}", message, congestion_control=zenoh.CongestionControl.BLOCK)
            assert why in answers.get(timeout=PATIENCE)
        (reply,) = session.get("skidpad/agents")
        assert [it["name"] for it in json.loads(reply.ok.payload.to_bytes())["agents"]] == ["car", "idle"]


def test_a_hub_on_an_existing_router_shows_nothing_to_those_without_its_token():
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{free.getsockname()[1]}"
    with zenoh_session("router", "listen/endpoints", address) as router:
        overheard, agents = inbox(router, "**"), inbox(router, "skidpad/@secret/agents")
        with hub("--router", address, "--token", "secret", "--timeout", "60"):
            with pytest.raises(skidpad.InputError, match="token is wrong"):
                skidpad.join(address, token="guess")
            with skidpad.join(address, name="walker", vehicle="pedestrian", token="secret") as sim:
                sim.step(0.2)
                assert first(agents, lambda it: it["agents"])["agents"][0]["kind"] == "pedestrian"
                assert b"secret" not in pickle.dumps(sim)
        assert overheard.empty()


def test_python_agents_meet_in_lockstep_with_the_digests_of_the_command_line():
    rules = ("--lockstep", "--agents", "2", "--duration", "2", "--timeout", "60", "--vehicle", "sedan")
    starts = {"a": {"start.x": 0, "start.speed": 10}, "b": {"start.x": 12}}

    def drive(address, name):
        with skidpad.join(address, name=name, set=starts[name]) as sim:
            (peer,) = sim.peers()
            assert (peer.name, round(peer.position[0])) == {"a": ("b", 12), "b": ("a", 0)}[name]
            sim.step(0.013)
            with pytest.raises(skidpad.SkidpadError, match="cannot be taken back"):
                sim.restore(sim.snapshot())
            report = sim.run(out=f"{name}.mcap")
            assert (sim.ended, sim.time, report.cause) == (True, 2, "collision")
            return report.digest

    with hub(*rules) as (address, _), ThreadPoolExecutor() as pool:
        digests = list(pool.map(drive, [address] * 2, starts))
    with hub(*rules) as (address, _):
        changes = [f"--set={name}/{key}={value}" for name, start in starts.items() for key, value in start.items()]
        agents = command_line("join", address, "--name", "b", "--name", "a", *changes)["agents"]
    assert digests == [agents[name]["digest"] for name in starts]
    assert verified_digest("a.mcap") == digests[0]


def test_a_lost_hub_is_reported():
    with hub("--timeout", "2") as (address, process), skidpad.join(address, name="a", keep_log=False) as sim:
        process.kill()
        with pytest.raises(skidpad.SkidpadError, match="hub is lost"):
            sim.step(PATIENCE)
        with pytest.raises(skidpad.InputError, match="keep_log"):
            sim.save("a.csv")
        assert sim.ended
