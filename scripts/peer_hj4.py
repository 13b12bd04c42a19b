"""The grid baseline in four states: scenarios/four-states.toml, solved by hj_reachability with WENO5 and third-order
Runge-Kutta. It takes the parameters, the ranges, the grid and the time from that file.

Usage: python scripts/peer_hj4.py. Prints one JSON line.
"""

from __future__ import annotations

import json
import math
import time
import tomllib
from pathlib import Path

import hj_reachability as hj
import jax
import jax.numpy as jnp
import numpy as np

SCENARIO = tomllib.loads((Path(__file__).resolve().parent.parent / "scenarios/four-states.toml").read_text())
CRUISE, DRAG, RADIUS = (SCENARIO["parameters"][name] for name in ("cruise", "drag", "l"))
PSI = 2


class Throttled(hj.Dynamics):
    """The control is the evader's (a, throttle), and the disturbance the pursuer's b."""

    def __init__(self) -> None:
        evader, pursuer = (hj.sets.Box(jnp.full(count, -1.0), jnp.full(count, 1.0)) for count in (2, 1))
        super().__init__("max", "min", evader, pursuer)

    def __call__(self, state: jax.Array, control: jax.Array, disturbance: jax.Array, _: float) -> jax.Array:
        (x, y, psi, v), (a, throttle), (b,) = state, control, disturbance
        return jnp.stack([-v + jnp.cos(psi) + a * y, jnp.sin(psi) - a * x, b - a, throttle - DRAG * (v - CRUISE)])

    def optimal_control_and_disturbance(self, state: jax.Array, _: float, p: jax.Array) -> tuple[jax.Array, jax.Array]:
        turn = p[0] * state[1] - p[1] * state[0] - p[PSI]
        return jnp.sign(jnp.stack([turn, p[3]])), -jnp.sign(p[PSI : PSI + 1])

    def partial_max_magnitudes(self, state: jax.Array, *_: object) -> jax.Array:
        x, y, psi, v = state
        drift = jnp.stack([jnp.cos(psi) - v, jnp.sin(psi), 0.0, DRAG * (v - CRUISE)])
        return jnp.abs(drift) + jnp.abs(jnp.stack([y, x, 2.0, 1.0]))


def main() -> None:
    ranges = [[0.0, math.tau] if state.get("periodic") else state["range"] for state in SCENARIO["states"].values()]
    shape = tuple(int(count) for count in SCENARIO["solver"]["grid"].split("x"))
    box = hj.sets.Box(*np.array(ranges).T)
    grid = hj.Grid.from_lattice_parameters_and_boundary_conditions(box, shape, periodic_dims=PSI)
    tube = hj.SolverSettings.with_accuracy("very_high", hamiltonian_postprocessor=hj.solver.backwards_reachable_tube)
    start = (jnp.linalg.norm(grid.states[..., :2], axis=-1) - RADIUS).block_until_ready()
    end = -float(SCENARIO["target"]["within"])

    # As in peer_hj.py, compiling is not timed.
    compiled = hj.step.lower(tube, Throttled(), grid, 0.0, start, end, progress_bar=False).compile()
    clock = time.perf_counter()
    nodes_won = int((compiled(tube, grid, 0.0, start, end) < 0).sum())
    seconds = time.perf_counter() - clock
    print(json.dumps({"solve_seconds": seconds, "volume": nodes_won * float(np.prod(np.array(grid.spacings)))}))


if __name__ == "__main__":
    main()
