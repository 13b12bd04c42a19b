"""Seeded random games for score.py: one in ten has three states, and many have several targets, corners or an avoid set."""

from __future__ import annotations

from random import Random

from referee import Table

HALF_RANGE = 4


def number(random: Random, low: float, high: float) -> str:
    return f"({random.uniform(low, high):.2f})"


def shape(random: Random, names: list[str]) -> str:
    """A ball, an ellipse, a box, a diamond, half a ball or a wall."""
    offsets = [f"({name} - {number(random, -2, 2)})" for name in names]
    size, stretch = number(random, 0.5, 1.3), number(random, 0.4, 2.5)
    squares = " + ".join(f"{offset}^2" for offset in offsets)
    slant = " + ".join(f"{number(random, -1, 1)}*{offset}" for offset in offsets)
    return random.choice(
        [
            f"{squares} <= {size}^2",
            f"{stretch}*{squares} <= {size}^2",
            " and ".join(f"abs({offset}) <= {number(random, 0.4, 1.3)}" for offset in offsets),
            f"abs({offsets[0]}) + {stretch}*abs({offsets[1]}) <= 1.3*{size}",
            f"{squares} <= 1.5*{size}^2 and {slant} <= 0",
            f"{random.choice(['', '-'])}{names[0]} + {number(random, -0.5, 0.5)}*{names[1]} >= {number(random, 2, 3.3)}",
        ]
    )


def term(random: Random) -> str:
    return random.choice(["x", "y", "x", "y", "sin(x)", "sin(y)", "x*y/4", "tanh(x + y)", "1"])


def rates(random: Random, u: str, d: str) -> list[str]:
    """Of two states, given the first components of both players' controls."""
    a, b, c = (number(random, -1, 1) for _ in range(3))
    stream = [f"{a} + 0.3*{c}*{term(random)}", f"{number(random, 0.6, 1.5)} + 0.2*{b}*{term(random)}"]
    steered = [f"{stream[0]} + {u}", f"{stream[1]} + {b}*{u} + {c}*{d}"]
    general = [
        " + ".join(f"{number(random, -1, 1)}*{part}" for part in (term(random), term(random), u, d)) for _ in "xy"
    ]
    mass = ["y", f"{a}*{random.choice(['x', 'sin(x)', '1'])} + 0.4*{b}*y + {u} + {d}"]
    turner, other = random.sample([u, d], 2)
    car = [f"-{turner}*y + {other}", f"{turner}*x - {number(random, 0.6, 1.5)}"]
    return random.choice([steered, general, general, mass, car])


def game(seed: int) -> Table:
    random = Random(seed)
    controls: Table = {}
    for player, name in (("pursuer", "u"), ("evader", "d")):
        bound = random.uniform(0.15, 1)
        controls[player] = {name: {"interval": [round(-bound * random.uniform(0.6, 1), 2), round(bound, 2)]}}
    x, y = rates(random, "u", "d")
    extra: Table = {}
    if seed % 10 == 9:
        turner, other = random.sample(["u", "d"], 2)
        x, y = f"cos(h) + {number(random, -0.5, 0.5)} + 0.5*{other}", f"sin(h) + {number(random, -0.2, 0.2)}*x"
        extra = {"h": {"rate": f"2*{turner}", "range": ["-pi", "pi"], "periodic": True}}
    elif random.random() < 0.4:
        player = random.choice(["pursuer", "evader"])
        controls[player]["w"] = {"disc": round(random.uniform(0.1, 0.6), 2), "components": ["wx", "wy"]}
        del controls[player]["u" if player == "pursuer" else "d"]
        x, y = rates(random, *(("wx", "d") if player == "pursuer" else ("u", "wx")))
        y += " + wy"
    states = {name: {"rate": rate, "range": [-HALF_RANGE, HALF_RANGE]} for name, rate in (("x", x), ("y", y))}
    targets = [f"({shape(random, ['x', 'y'])})" for _ in range(random.choice([1, 1, 2, 3]))]
    avoid = {"avoid": {"inside": shape(random, ["y", "x"])}} if random.random() < 0.35 else {}
    return {"game": "custom", "states": states | extra, **controls, "target": {"inside": " or ".join(targets)}, **avoid}
