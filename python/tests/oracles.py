"""Slow solvers, written from the definitions. Nothing here uses certamen."""

from functools import cache


def gaps(numbers):
    """The numbers that are no sum of these, whose gcd must be 1."""
    sums = {0}
    for n in range(1, max(numbers) ** 2):
        if any(n - term in sums for term in numbers):
            sums.add(n)
    return frozenset(range(max(numbers) ** 2)) - sums


@cache
def winning_moves(legal):
    def after(move):
        return frozenset(n for n in legal if all(k in legal for k in range(n, -1, -move)))

    return [move for move in sorted(legal - {1}) if not winning_moves(after(move))]


@cache
def starter_wins(cells, is_left):
    dx, dy = (0, 1) if is_left else (1, 0)
    dominoes = ({(x, y), (x + dx, y + dy)} for x, y in cells)
    return any(d <= cells and not starter_wins(cells - d, not is_left) for d in dominoes)


def outcome(cells):
    return ["PR", "LN"][starter_wins(cells, True)][starter_wins(cells, False)]


def zielonka(vertices):
    """The winner of each vertex."""
    game = {v: (priority, owner, set(successors)) for v, priority, owner, successors in vertices}

    def attractor(player, target, within):
        def joins(v):
            _, owner, successors = game[v]
            return successors & target if owner == player else successors & within <= target

        while more := set(filter(joins, within - target)):
            target = target | more
        return target

    def solve(within):
        if not within:
            return {}
        top = max(game[v][0] for v in within)
        player, tops = top % 2, {v for v in within if game[v][0] == top}
        rest = solve(within - attractor(player, tops, within))
        lost = attractor(1 - player, {v for v in rest if rest[v] != player}, within)
        if not lost:
            return dict.fromkeys(within, player)
        return solve(within - lost) | dict.fromkeys(lost, 1 - player)

    return solve(set(game))
