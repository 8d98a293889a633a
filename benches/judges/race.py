#!/usr/bin/env python3
"""Times `cupful judge` beside contest.cpp, as whole processes on the same large files.

usage: race.py CUPFUL [SEED]    It needs g++.
"""
import math
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def pour1(rng: random.Random, cases: int) -> str:
    return f"{cases}\n" + "".join(f"{rng.randint(1, 40_000)}\n" for _ in range(3 * cases))


def jugs(rng: random.Random, cases: int) -> str:
    pairs = (sorted([rng.randint(1, 1000), rng.randint(1, 1000)]) for _ in range(2 * cases))
    coprime = [(a, b) for a, b in pairs if math.gcd(a, b) == 1]
    return "".join(f"{a} {b} {rng.randint(1, b)}\n" for a, b in coprime[:cases])


def fill(rng: random.Random, cases: int) -> str:
    return f"{cases}\n" + "".join("%d %d %d %d\n" % tuple(rng.choices(range(1, 201), k=4)) for _ in range(cases))


def seconds(command: list[str], path: Path) -> float:
    with path.open() as source:
        began = time.perf_counter()
        subprocess.run(command, stdin=source, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - began


def main(cupful: str, seed: str = "1") -> None:
    rng = random.Random(seed)
    files = {"pour1": pour1(rng, 1_000_000), "pour1-simulated": pour1(rng, 20_000),
             "jugs": jugs(rng, 30_000), "fill": fill(rng, 300_000)}
    with tempfile.TemporaryDirectory() as folder:
        contest, path = f"{folder}/contest", Path(folder, "input")
        source = Path(__file__).with_name("contest.cpp")
        subprocess.run(["g++", "-std=c++17", "-O3", "-march=native", source, "-o", contest], check=True)
        for name, text in files.items():
            path.write_text(text)
            commands = [contest, name], [cupful, "judge", name.split("-")[0]]
            outputs = [subprocess.check_output(command, input=text.encode()) for command in commands]
            # Many lists of moves are right; `cupful stress jugs` checks them.
            answers = {output.count(b"success") if name == "jugs" else output for output in outputs}
            if len(answers) > 1:
                sys.exit(f"{name}: the answers differ")
            theirs, ours = map(min, zip(*([seconds(command, path) for command in commands] for _ in range(7))))
            print(f"{name}: {ours * 1e3:.1f} ms against {theirs * 1e3:.1f} ms, {theirs / ours:.2f} times as fast")


if __name__ == "__main__":
    main(*sys.argv[1:])
