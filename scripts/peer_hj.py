"""The grid baseline: the game of two cars, solved by hj_reachability with WENO5 and third-order Runge-Kutta.

Usage: python scripts/peer_hj.py [NxNxN]. Prints one JSON line.
The domain is that of scenarios/two-cars.toml, and the horizon is 2.8.
"""

from __future__ import annotations

import json
import math
import sys
import time

import hj_reachability as hj
import jax.numpy as jnp
import numpy as np

HORIZON = 2.8
CAPTURE_RADIUS = 5.0


def main() -> None:
    shape = tuple(int(count) for count in (sys.argv[1] if len(sys.argv) > 1 else "51x40x50").split("x"))
    domain = hj.sets.Box(np.array([-6.0, -10.0, 0.0]), np.array([20.0, 10.0, math.tau]))
    grid = hj.Grid.from_lattice_parameters_and_boundary_conditions(domain, shape, periodic_dims=2)
    scheme = hj.SolverSettings.with_accuracy("very_high", hamiltonian_postprocessor=hj.solver.backwards_reachable_tube)
    clearance = (jnp.hypot(grid.states[..., 0], grid.states[..., 1]) - CAPTURE_RADIUS).block_until_ready()

    # Compiling is kept out of the time, to the peer's advantage.
    march = hj.step.lower(scheme, hj.systems.Air3d(), grid, 0.0, clearance, -HORIZON, progress_bar=False).compile()
    began = time.perf_counter()
    value = march(scheme, grid, 0.0, clearance, -HORIZON).block_until_ready()
    seconds = time.perf_counter() - began

    volume = int((value < 0).sum()) * math.prod(float(cell) for cell in grid.spacings)
    print(json.dumps({"solve_seconds": seconds, "volume": volume}))


if __name__ == "__main__":
    main()
