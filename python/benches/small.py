"""Times 10,000 small positions of each game from Python, beside the Rust library.

Both sides solve and check each position, and read one fact from the result. The times are processor
seconds, the least of three runs. docs/python.md has the commands.
"""

import math
import random
import resource
import subprocess
import sys
import time

import certamen

COUNT = 10_000
RUNS = 3
GREATEST_RATIO = 2


def position(chance):
    """Three numbers from 3 to 11, with no common factor."""
    while math.gcd(*(numbers := chance.sample(range(3, 12), 3))) > 1:
        pass
    return numbers


def board(chance):
    """Twelve cells of a 4x4 board."""
    return set(chance.sample([(x, y) for x in range(4) for y in range(4)], 12))


def game(chance):
    """Ten vertices with two successors each."""
    return [
        (v, chance.randrange(10), chance.randrange(2), chance.sample(range(10), 2))
        for v in range(10)
    ]


def pgsolver(vertices):
    return " ".join(f"{v} {priority} {owner} {a},{b};" for v, priority, owner, (a, b) in vertices)


GAMES = {
    "sylver": (position, str, lambda numbers: certamen.sylver.solve(numbers).outcome == "P"),
    "domineering": (board, str, lambda cells: certamen.domineering.value(cells).outcome == "P"),
    "parity": (game, pgsolver, lambda rows: 0 in certamen.parity.solve(rows).regions["even"]),
}


def children_time():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(program, name):
    make, write, is_counted = GAMES[name]
    chance = random.Random(0)
    cases = [make(chance) for _ in range(COUNT)]
    lines = "\n".join(map(write, cases))
    library = python = math.inf
    for _ in range(RUNS):
        start = children_time()
        expected = int(subprocess.check_output([program, name], input=lines, text=True))
        library = min(library, children_time() - start)
        start = time.process_time()
        count = sum(map(is_counted, cases))
        python = min(python, time.process_time() - start)
        if count != expected:
            sys.exit(f"{name}: Python counts {count}, and the library {expected}")
    print(f"{name:12} library {library:.2f} s, Python {python:.2f} s, ratio {python / library:.2f}")
    return python / library


if __name__ == "__main__":
    sys.exit(max(measure(sys.argv[1], name) for name in GAMES) > GREATEST_RATIO)
