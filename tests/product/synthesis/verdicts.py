"""Spot's verdicts. Each line of input names a specification and a controller, with a tab between."""

import functools
import sys

import spot


@functools.cache
def violations(path):
    return spot.complement(spot.automaton(path))


for line in sys.stdin:
    specification, controller = line.rstrip("\n").split("\t")
    bad = violations(specification)
    if controller.endswith(".hoa"):
        behaviour = spot.automaton(controller)
    else:
        behaviour = spot.aig.parse_aag(controller, bad.get_dict()).as_automaton()
    print("wrong" if behaviour.intersects(bad) else "correct")
