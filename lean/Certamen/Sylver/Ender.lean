module

public import Certamen.Sylver.Game

/-!
# Enders

In an ender every move removes the largest legal move, so the player to move can steal the
other's strategy. Propositions 1 and 2 of Boyers et al., and the test that certificates use.
-/

@[expose] public section

namespace Certamen.Sylver

/-- `F` is the largest legal move. -/
def IsLargestMove (M : Position) (F : Nat) : Prop := Legal M F ∧ ∀ n, Legal M n → n ≤ F

/-- An end is a legal move that removes no other legal move. -/
def IsEnd (M : Position) (x : Nat) : Prop :=
  Legal M x ∧ ∀ y, Legal M y → y ≠ x → Legal (insert x M) y

variable {M : Position} {F : Nat}

/-- The largest legal move is too large to be part of any other. -/
theorem isSylverEnd_of_isGreatest (hF : IsLargestMove M F) : IsEnd M F :=
  ⟨hF.1, fun y legal ne h => legal (h.of_lt (by have := hF.2 y legal; omega))⟩

/-- Strategy stealing: if naming `F` loses to some reply, that reply would have won at once. -/
theorem isN_of_removes (legal : Legal M F) (two : 1 < F)
    (removes : ∀ a, Legal M a → Generates (insert a M) F) : IsN M := by
  by_cases h : IsP (insert F M)
  · exact .move F legal h
  rcases isN_iff.1 (.of_not_isP h) with one | ⟨b, hb, p⟩
  · exact .one (one.resolve_left (by omega))
  · have hb : Legal M b := fun g => hb g.tail
    exact .move b hb (p.congr (.skip (removes b hb)))

private theorem removes_of_ender (hF : IsLargestMove M F) (ender : ∀ x, IsEnd M x → x = F)
    (x : Nat) (legal : Legal M x) : Generates (insert x M) F := by
  refine Classical.byContradiction fun stays => ?_
  have : x = F := ender x ⟨legal, fun y hy _ gone => ?_⟩
  · exact stays (this ▸ .head)
  have : ¬y < x := fun lt => hy (gone.of_lt lt)
  have := hF.2 y hy
  exact stays ((covers_insert.2 ⟨gone, Covers.refl.tail⟩).generates
    (removes_of_ender hF ender y hy))
termination_by F - x

/-- Proposition 1: in an ender, every smaller move removes the largest. -/
theorem sylverEnder_eliminates_largest_move (hF : IsLargestMove M F)
    (ender : ∀ x, IsEnd M x → x = F) (_ : 1 < F) :
    ∀ x, Legal M x → x < F → ¬Legal (insert x M) F :=
  fun x legal _ stays => stays (removes_of_ender hF ender x legal)

/-- Proposition 2: an ender whose largest legal move is above 1 is an N-position. -/
theorem isSylverNPosition_of_ender (hF : IsLargestMove M F) (ender : ∀ x, IsEnd M x → x = F)
    (two : 1 < F) : IsN M :=
  isN_of_removes hF.1 two (removes_of_ender hF ender)

/-- The legal move `F` is any other legal move plus a sum, or twice that move: the sums form a
symmetric or pseudo-symmetric semigroup. -/
def Mirrored (M : Position) (F : Nat) : Prop :=
  Legal M F ∧ ∀ n, Legal M n → n ≤ F ∧ (Generates M (F - n) ∨ n + n = F)

/-- The ender rule of certificates. -/
theorem Mirrored.isN (h : Mirrored M F) (two : 1 < F) : IsN M :=
  isN_of_removes h.1 two fun a legal => by
    obtain ⟨le, rest | half⟩ := h.2 a legal
    · exact (rest.tail.add .head).cast (by omega)
    · exact (Generates.head.add .head).cast half

end Certamen.Sylver
