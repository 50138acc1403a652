"""Solves one position of each game, with nothing installed but the package."""

import certamen

assert certamen.sylver.solve([4, 11, 13, 14], all_moves=True).winning_moves == [5, 7]
assert str(certamen.domineering.value("2x3").value) == "{2|-1/2}"
assert certamen.parity.solve("0 2 0 0,1; 1 1 1 1;").regions == {"even": [0], "odd": [1]}
print("solved by", certamen.__file__)
