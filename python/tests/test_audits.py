"""Solvers, tables and ledgers."""

import contextlib
import time
from fractions import Fraction
from pathlib import Path

import oracles
import pytest

import certamen
from certamen import BadInput, claims, domineering, parity, sylver

LEDGER = """
[[claim]]
name = "small-pairs"
game = "sylver"
position = "2, x"
for = { x = [3, 5] }
expect = "P"
"""


def moves(position):
    return oracles.winning_moves(oracles.gaps(position))


def test_right_functions_pass():
    small = {"cases": 60, "exhaustive": 1, "max_size": 8}
    reports = [
        sylver.test(moves, all_moves=True, **small),
        sylver.test(lambda p: ("N" if moves(p) else "P", moves(p)), **small),
        domineering.test(oracles.outcome, **small),
        domineering.test(lambda b: (oracles.outcome(b), domineering.value(b).value), **small),
        parity.test(oracles.zielonka, winners_only=True, **small),
    ]
    assert [(report.ok, report.passed) for report in reports] == [(True, 60)] * 5
    assert not Path("certamen-failures").exists()


def test_a_failure_is_shrunk_saved_and_replayed():
    def wrong_from_five_cells(cells):
        right = oracles.outcome(cells)
        return right if len(cells) < 5 else "PN"[right == "P"]

    Path("large.txt").write_text("3x4")
    report = domineering.test(
        wrong_from_five_cells, replay="large.txt", shrink_time=60, output="failure"
    )
    assert (report.ok, report.failure["kind"], report.failure["size"]) == (False, "wrong", 5)
    assert report.failure["replay"] == 'replay="failure/board.txt"'
    assert certamen.check_all("failure")
    assert not domineering.test(wrong_from_five_cells, replay="failure/board.txt")
    assert domineering.test(oracles.outcome, replay="failure/board.txt")


def test_a_function_and_a_command_fail_alike():
    by_function, by_command = sylver.test(lambda _: "N"), sylver.test("echo N")
    for field in ["kind", "witness", "input", "answer", "certified", "case", "shrink_steps"]:
        assert by_function.failure[field] == by_command.failure[field]
    assert by_function.failure["input"] == "2,3\n"


def spin(_):
    while True:
        with contextlib.suppress(Exception):
            sum(range(100))


@pytest.mark.parametrize(
    ("solver", "kind", "words"),
    [
        (lambda game: game[99], "crash", "IndexError"),
        (lambda _: None, "unreadable", "None"),
        (lambda _: {}, "incomplete", "vertex 0 has no winner"),
        (lambda _: [0], "incomplete", "vertex 0 has no move"),
        (spin, "timeout", "0.2 s"),
        (lambda _: time.sleep(0.3), "timeout", "0.2 s"),
    ],
)
def test_each_way_to_fail_is_named(solver, kind, words):
    failure = parity.test(solver, timeout=0.2 if kind == "timeout" else 60, shrink_time=0).failure
    assert failure["kind"] == kind
    assert words in failure["witness"]
    assert ("test_audits.py" in failure["stderr"]) == (kind == "crash")


def test_ctrl_c_in_a_function_is_no_failure_of_it():
    def interrupted(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sylver.test(interrupted)
    assert not Path("certamen-failures").exists()


def test_rows_in_memory_and_in_a_file_are_judged():
    rows = [
        {"position": {4, 5}, "winning_moves": [11]},
        {"position": (2, 3), "winning_moves": []},
        {"position": [2, 5], "outcome": "P", "winning_moves": float("nan")},
    ]
    assert [row["verdict"] for row in sylver.audit(rows).rows] == ["correct", "correct", "wrong"]
    boards = [{"board": {(0, 0), (0, 1)}, "value": Fraction(1)}, {"board": "2x2", "value": "+-1"}]
    assert domineering.audit(boards).correct == 2
    Path("table.csv").write_text("shape,worth\n1x2,1\n")
    report = domineering.audit("table.csv", columns={"board": "shape", "value": 2})
    assert (report.ok, report.rows[0]["verdict"]) == (False, "wrong")
    report.save("verdicts.csv")
    assert '"wrong"' in Path("verdicts.csv").read_text()


def test_a_ledger_is_run_and_then_checked_from_its_bundle():
    Path("paper.toml").write_text(LEDGER)
    for report in [claims.run(LEDGER, output="out"), claims.run("paper.toml", check_only="out")]:
        [claim] = report.claims
        assert (claim["status"], claim["counterexamples"]) == ("refuted", [{"x": 5}])
        assert not report
        assert "small-pairs" in report._repr_html_()
    assert claims.run(LEDGER.replace("[3, 5]", "[3]"))
    with pytest.raises(BadInput, match="line 7"):
        claims.run(LEDGER.replace("expect", "expcet"))
