module

public import Certamen.Sylver.Game

/-!
# Absorbed moves

A winning move refutes every other move that it eliminates.
-/

@[expose] public section

namespace Certamen.Sylver

/-- If `w` wins and eliminates the move `a`, then `w` still wins after `a`. -/
theorem Wins.absorbs {M : Position} {w a : Nat} (wins : Wins M w) (legal : Legal M a) (ne : a ≠ w)
    (member : Generates (insert w M) a) : Wins (insert a M) w := by
  have : ¬a < w := fun lt => legal (member.of_lt lt)
  exact ⟨fun g => wins.1 (g.of_lt (by omega)), wins.2.congr (Same.skip member).symm⟩

end Certamen.Sylver
