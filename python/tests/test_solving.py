"""Each form of input gives the answer that the definitions give."""

import gzip
import random
from fractions import Fraction
from pathlib import Path

import networkx
import oracles
import pytest

from certamen import BadInput, Undecided, Value, domineering, parity, sylver

ELL = {(0, 0), (1, 0), (0, 1), (0, 2)}
GAME = "0 2 0 0,1; 1 1 1 1; 2 3 1 0;"
VERTICES = [(0, 2, 0, [0, 1]), (1, 1, "odd", {1}), (2, 3, 1, (0,))]


class Index:
    """An integer as NumPy and Sage have them."""

    def __init__(self, number):
        self.number = number

    def __index__(self):
        return self.number


@pytest.fixture
def graph():
    graph = networkx.DiGraph([("a", "a"), ("a", (1, 2)), ((1, 2), (1, 2)), (0, "a")])
    for node, priority, owner in [("a", 2, "even"), ((1, 2), 1, 1), (0, 3, 1)]:
        graph.add_node(node, priority=priority, owner=owner)
    return graph


@pytest.mark.parametrize(
    "position",
    [[4, 11, 13, 14], {14, 13, 11, 4, 8}, "⟨4, 11, 13, 14⟩", map(Index, (4, 11, 13, 14))],
)
def test_a_position_is_any_collection_of_integers(position):
    result = sylver.solve(position, all_moves=True)
    assert result.winning_moves == oracles.winning_moves(oracles.gaps([4, 11, 13, 14]))
    assert (result.position, result.outcome, result.complete) == ([4, 11, 13, 14], "N", True)


def test_three_digits_after_a_comma_are_a_number_of_their_own():
    assert sylver.solve([2, 101]).position == [2, 101]


def test_published_infinite_positions_families_and_pairs():
    assert sylver.solve([4, 6]).outcome == "P"
    family = sylver.family("4, x, x + 2, 6", where="x % 4 == 1", start=9)
    assert (family.outcome, family.exceptions) == ("P", [])
    for q, x in sylver.pairs(9).pairs:
        assert oracles.winning_moves(oracles.gaps([4, q, x])) == []


@pytest.mark.parametrize(
    "board",
    [ELL, [list(cell) for cell in ELL], ".#|.#|..", [".#", ".#", ".."], [".#\n", ".#\n", "..\n"]],
)
def test_a_board_is_cells_or_a_drawing(board):
    result = domineering.value(board)
    assert isinstance(result.value, Value)
    assert (result.value, result.mean, result.outcome) == (Fraction(1, 2), Fraction(1, 2), "L")


def test_a_path_names_a_file_even_if_it_spells_a_board():
    Path("2x3").write_text(".#\n.#\n..\n")
    assert domineering.value(Path("2x3")).value == Fraction(1, 2)
    assert domineering.value("2x3").value == Value("{2|-1/2}")
    assert domineering.compare(ELL, Path("2x3")).relation == "equal"


def test_random_boards_have_the_outcome_that_play_gives():
    chance, square = random.Random(1), [(x, y) for x in range(4) for y in range(-2, 2)]
    for size in range(13):
        cells = frozenset(chance.sample(square, size))
        assert domineering.solve(cells).outcome == oracles.outcome(cells)
        starter = "right" if oracles.starter_wins(cells, False) else "left"
        assert domineering.solve(cells, first="horizontal").winner == starter


def test_a_family_and_a_census_agree_with_play():
    row = domineering.family("1 x n")
    assert row.eventual_outcome == oracles.outcome(frozenset((x, 0) for x in range(9)))
    assert row.exceptions == [{"n": 1, "outcome": oracles.outcome(frozenset({(0, 0)}))}]
    # Of the boards of up to three cells only the corner is *, and the 2x2 board is {1|-1}.
    assert [board.count(".") for board in domineering.census(3, value="*").boards] == [3]
    assert domineering.census(4).temperature == 1


def test_a_move_is_judged():
    assert domineering.solve(ELL, move=(0, 1)).winner == "left"
    assert domineering.solve(ELL, move=(0, 2)).winner == "right"


@pytest.mark.parametrize(
    ("other", "relation"),
    [(0, "greater"), (Fraction(1, 2), "equal"), ("2x1", "less"), (Value("+-1"), "confused")]
    + [({(0, 0), (0, 1)}, "less"), (set(), "greater")],
)
def test_a_board_is_compared_with_a_board_or_a_value(other, relation):
    assert domineering.compare(ELL, other).relation == relation


def test_a_game_is_text_a_file_or_vertices():
    Path("game.pg.gz").write_bytes(gzip.compress(GAME.encode()))
    for game in [GAME, "game.pg.gz", Path("game.pg.gz"), VERTICES, reversed(VERTICES)]:
        result = parity.solve(game, strategies=True)
        assert (result.won_by_even, result.regions) == (2, {"even": [0, 2], "odd": [1]})
        assert result.strategies == {"even": {0: 0}, "odd": {1: 1}}


def test_a_graph_keeps_its_labels(graph):
    result = parity.solve(graph, strategies=True)
    assert result.regions == {"even": ["a", 0], "odd": [(1, 2)]}
    assert result.strategies == {"even": {"a": "a"}, "odd": {(1, 2): (1, 2)}}
    assert set(parity.measure(graph).measures["even"]) == {"a", 0}
    assert [parity.solve(graph, start=v).winner for v in [0, (1, 2)]] == ["even", "odd"]
    attractor = parity.attractor(graph, "odd", ["a"])
    assert (attractor.ranks, attractor.trap) == ({"a": 1, 0: 2}, [(1, 2)])


def test_a_controller_is_written_and_audited():
    echo = """HOA: v1 Start: 0 AP: 2 "request" "grant" controllable-AP: 1 Acceptance: 0 t
    --BODY-- State: 0 [0&1 | !0&!1] 0 --END--"""
    assert parity.synthesize(echo, controller="echo.aag").realizable
    assert parity.audit_controller(echo, "echo.aag").verdict == "correct"
    inverter = "aag 1 1 0 1 0\n2\n3\ni0 request\no0 grant\n"
    assert not parity.audit_controller(echo, inverter)
    needs_requests = parity.synthesize(echo.replace(" | !0&!1", ""), controller="none.aag")
    assert (needs_requests.realizable, needs_requests.controller) == (False, None)
    Path("echo.hoa").write_text(echo)
    with pytest.raises(BadInput, match="would replace"):
        parity.synthesize("echo.hoa", controller="./echo.hoa")


def test_conventions_change_the_winner():
    cycle = [(0, 1, 0, [1]), (1, 2, 0, [0])]
    assert parity.solve(cycle, algorithm="tangle_learning").won_by_even == 2
    assert parity.solve(cycle, min_parity=True).won_by_even == 0
    assert parity.solve([(7, 2, 0, [])], dead_ends="lose").regions == {"even": [], "odd": [7]}


def test_only_a_correct_solution_is_true(graph):
    winners = {"a": "even", 0: 0, (1, 2): 1}
    assert parity.audit(graph, (winners, {"a": "a", (1, 2): (1, 2)}))
    assert parity.audit(graph, winners, winners_only=True)
    assert parity.audit(graph, (winners, {"a": "a"}), player="even")
    assert parity.audit(GAME, "paritysol 2; 1 1 1;", partial=True)
    incomplete, wrong = (parity.audit(graph, s) for s in [winners, winners | {0: "odd"}])
    assert (incomplete.verdict, incomplete.ok) == ("incomplete", False)
    assert (wrong.verdict, wrong.wrong_winners, bool(wrong)) == ("wrong", [0], False)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: sylver.solve([4, 0]), "0"),
        (lambda: sylver.solve([4, -5]), "-5"),
        (lambda: sylver.solve([4, 10**30]), "1000"),
        (lambda: sylver.solve([4, 5], threads=0), "threads"),
        (lambda: sylver.solve([4, 5], time_limit=-1), "seconds"),
        (lambda: sylver.solve([4, 5], memory_limit="much"), "much"),
        (lambda: sylver.pairs(-1), "up_to"),
        (lambda: domineering.value((5, 4)), "5x4"),
        (lambda: domineering.value({"..", ".#"}), "from the top down"),
        (lambda: domineering.value(Path("absent")), "absent"),
        (lambda: domineering.solve("2x2", move=(5, 5)), "not on the board"),
        (lambda: domineering.solve("2x2", first="up"), "vertical"),
        (lambda: parity.solve("absent.pg"), "absent.pg"),
        (lambda: parity.solve("0 1 0 0;\n1 x 0 0;"), "line 2"),
        (lambda: parity.solve([(0, 1, 0, [5])]), "5"),
        (lambda: parity.solve([("a", 1, 0, ["b"])]), "'b'"),
        (lambda: parity.solve([("a", 1, 0, ["a"])] * 2), "twice"),
        (lambda: parity.solve([(0, -1, 0, [0])]), "priority"),
        (lambda: parity.solve([(0, 1, 2, [0])]), "no player"),
        (lambda: parity.solve([(0, 1, 0)]), "no vertex"),
        (lambda: parity.solve(networkx.DiGraph([(0, 0)])), "'priority'"),
        (lambda: parity.solve(GAME, algorithm="guess"), "zielonka"),
        (lambda: parity.audit(GAME, ({0: 0}, {1: 1})), "no winner"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(BadInput, match=words) as raised:
        call()
    assert not isinstance(raised.value, Undecided)


@pytest.mark.parametrize("position", [[4.0, 5], [True, 5], b"45", {4: 5}, 45])
def test_what_is_no_collection_of_integers_is_not_guessed_at(position):
    with pytest.raises(TypeError):
        sylver.solve(position)
