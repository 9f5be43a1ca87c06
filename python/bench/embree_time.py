"""Writes a terrain of 500,000 triangles as hills.obj and hills.asc, and times Embree on it, for `cargo xtask bench`.

Usage: embree_time.py FOLDER
It prints rays per CPU second for ten sweeps of 64 x 2048 beams, or null where `embreex` is not installed.
"""

import json
import statistics
import sys
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
COUNT, HALF = 501, 125.0


def height(x: Array, y: Array) -> Array:
    fine = 0.5 * np.sin(x / 4.1 + y / 5.3) + 0.05 * np.sin(x * 1.7) * np.sin(y * 1.3)
    return 3 * np.sin(x / 23) * np.cos(y / 31) + fine


def rays_per_second(vertices: Array, faces: NDArray[np.int32]) -> float | None:
    try:
        from embreex import mesh_construction, rtcore_scene
    except ImportError:
        return None
    scene = rtcore_scene.EmbreeScene()
    mesh_construction.TriangleMesh(scene, vertices.astype(np.float32), faces)
    turn, rise = np.meshgrid(np.arange(2048) * np.pi / 1024, np.radians(np.linspace(-24.8, 2, 64)), indexing="ij")
    ways = np.stack([np.cos(rise) * np.cos(turn), np.cos(rise) * np.sin(turn), np.sin(rise)], -1)
    ways = ways.reshape(-1, 3).astype(np.float32)
    origins = [
        np.tile(np.float32([x, 0.3 * x, height(x, 0.3 * x) + 1.8]), (len(ways), 1)) for x in np.linspace(-40, 40, 10)
    ]
    scene.run(origins[0][:1], ways[:1])  # The first query builds the tree.

    def once() -> float:
        began = time.process_time()
        for origin in origins:
            scene.run(origin, ways, query="DISTANCE")
        return len(ways) * len(origins) / (time.process_time() - began)

    return statistics.median(once() for _ in range(3))


folder = Path(sys.argv[1])
x, y = np.meshgrid(*[np.linspace(-HALF, HALF, COUNT)] * 2)
vertices = np.stack([x, y, height(x, y)], -1).reshape(-1, 3)
first = (np.arange(COUNT - 1)[:, None] * COUNT + np.arange(COUNT - 1)).reshape(-1, 1)
faces = np.concatenate([first + np.array(it) for it in ([0, 1, COUNT + 1], [0, COUNT + 1, COUNT])]).astype(np.int32)
with (folder / "hills.obj").open("w") as file:
    np.savetxt(file, vertices, fmt="v %.1f %.1f %.5f")
    np.savetxt(file, faces + 1, fmt="f %d %d %d")
header = f"ncols {COUNT}\nnrows {COUNT}\nxllcenter {-HALF}\nyllcenter {-HALF}\ncellsize {2 * HALF / (COUNT - 1)}"
np.savetxt(folder / "hills.asc", height(x, y)[::-1], fmt="%.5f", header=header, comments="")
print(json.dumps(rays_per_second(vertices, faces)))
