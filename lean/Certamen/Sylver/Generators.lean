module

public import Certamen.Sylver.Position

/-!
# Minimal generators

A position with no redundant number consists of the sums that cannot be split.
-/

@[expose] public section

namespace Certamen.Sylver

/-- `s` is a sum from `M`, and neither zero nor the total of two smaller sums. -/
def IsMinimalGenerator (M : Position) (s : Nat) : Prop :=
  Generates M s ∧ s ≠ 0 ∧ ∀ a, Generates M a → ∀ b, Generates M b → a + b = s → a = 0 ∨ b = 0

theorem IsMinimalGenerator.mem {M : Position} {s : Nat} (h : IsMinimalGenerator M s) : s ∈ M := by
  obtain ⟨sum, nonzero, whole⟩ := h
  induction sum with
  | zero => exact absurd rfl nonzero
  | @step n a hn ha ih =>
    rcases whole n hn a (.of_mem ha) rfl with rfl | rfl
    · rwa [Nat.zero_add]
    · exact ih nonzero whole

/-- Proposition 4, part 1: if removing any number changes the legal moves, the position is the
minimal system of generators of its sums. Neither it nor its set of moves has to be finite. -/
theorem sylverPosition_canonical_eq_minimalGenerators (M : Position)
    (canonical : ∀ a ∈ M, ¬∀ n, Legal (M.erase a) n ↔ Legal M n) :
    ∀ s, s ∈ M ↔ IsMinimalGenerator M s := by
  refine fun s => ⟨fun hs => ?_, IsMinimalGenerator.mem⟩
  have needed : Legal (M.erase s) s := fun h => canonical s hs fun n => not_congr <|
    Same.of_covers (M := M.erase s) (fun a ha => if e : a = s then e ▸ h else .of_mem ⟨e, ha⟩)
      (fun _ ha => .of_mem ha.2) n
  have below n (h : Generates M n) (lt : n < s) : Generates (M.erase s) n :=
    h.restrict fun a ha _ => .of_mem ⟨by omega, ha⟩
  refine ⟨.of_mem hs, fun e => needed (Generates.zero.cast e.symm), fun a ha b hb e => ?_⟩
  exact Classical.byContradiction fun _ =>
    needed (((below a ha (by omega)).add (below b hb (by omega))).cast e)

end Certamen.Sylver
