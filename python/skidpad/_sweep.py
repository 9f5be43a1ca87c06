"""Every combination of some values, on this machine's cores or on a cluster."""

import json
import os
import warnings
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeAlias

from . import _core
from ._errors import AssumptionWarning, InputError, SkidpadError
from ._values import Path, assignments, names, setting, setup

_Files: TypeAlias = list[tuple[str, bytes]]
#: The row as JSON and its warnings; or None, and the file that the run lacks.
_Result: TypeAlias = tuple[str | None, list[str]]


def sweep(
    scenario: Path,
    vary: Mapping[str, Iterable[object]] | Iterable[str],
    *,
    vehicle: Path | None = None,
    world: Path | None = None,
    set: Mapping[str, object] | Iterable[str] = (),
    inputs: Path | None = None,
    driver: str | None = None,
    duration: float | None = None,
    seed: int = 0,
    jobs: int | None = None,
    client: Any = None,
) -> list[dict[str, Any]]:
    """The rows of `skidpad sweep --json`. Each argument does what the flag of its name does there.

    `client` is a `dask.distributed.Client`. Its workers need this release of Skidpad, and get the files from here.
    A run that does not start or end well has its `error`. If none can start, that is raised.
    """
    if jobs is not None and (jobs < 1 or client is not None):
        raise InputError("jobs: give 1 or more, and only without a `client`")
    if duration is not None and not 0 < duration < float("inf"):
        raise InputError(f"duration: it is {duration} s; it must be above 0, and finite")
    base = setup(seed, scenario=scenario, vehicle=vehicle, world=world, inputs=inputs, driver=driver)
    job = json.dumps([base | {"set": assignments(set), "duration": duration}, _arguments(vary)])
    count, doubts, files = _core.sweep_plan(job)
    _warn(doubts)
    results = _here(job, count, jobs) if client is None else _on_cluster(client, job, count, dict(files))
    _warn(warning for _, own in results for warning in own)
    return [json.loads(row or "") for row, _ in results]


def _arguments(vary: Mapping[str, Iterable[object]] | Iterable[str]) -> list[str]:
    if not isinstance(vary, Mapping):
        return names(vary)
    for key, values in vary.items():
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise InputError(f"{key}: give a list of values, such as [10, 20, 30]")
    return [f"{key}={','.join(setting(key, value) for value in values)}" for key, values in vary.items()]


def _warn(messages: Iterable[str]) -> None:
    for message in dict.fromkeys(messages):
        warnings.warn(message, AssumptionWarning, stacklevel=3)


def _row(index: int, job: str, files: _Files | None, release: str = _core.__version__) -> _Result:
    if release != _core.__version__:
        raise SkidpadError(f"a worker has Skidpad {_core.__version__} and the client {release}; install the same one")
    return _core.sweep_row(job, index, files)


def _here(job: str, count: int, jobs: int | None) -> list[_Result]:
    # After Ctrl-C, `map` cancels the runs that have not begun.
    with ThreadPoolExecutor(jobs or os.cpu_count(), "skidpad") as pool:
        return list(pool.map(lambda index: _row(index, job, None), range(count)))


def _on_cluster(client: Any, job: str, count: int, files: dict[str, bytes]) -> list[_Result]:
    """Runs that turn out to read further files go round again with them."""
    done: dict[int, _Result] = {}
    while waiting := [index for index in range(count) if index not in done]:
        # As a future, the files go to each worker once and not with each run.
        shipped = client.submit(list, list(files.items()), pure=False)
        futures = client.map(_row, waiting, job=job, files=shipped, release=_core.__version__, pure=False)
        sent = files.keys() | ()
        for index, (row, notes) in zip(waiting, client.gather(futures), strict=True):
            if row is None and notes[0] not in files:
                files.update(_core.sweep_files(job, index))
            if row is not None:
                done[index] = row, notes
            elif notes[0] in sent or notes[0] not in files:
                # It does not start here either, and its row says why.
                done[index] = _row(index, job, None)
    return [done[index] for index in range(count)]
