module

public import Certamen.Parity.Native.Form
public import Certamen.Parity.Ranks

/-! # The rule `attractor-rank` -/

@[expose] public section

namespace Certamen.Parity.Native

open Verified

variable (g : Game) (p : Player) (target within : Array Bool) (ranks : Array (Option Nat))

/-- By the ranks of its successors, the vertex is in stage `k + 1`. -/
def enters (v k : Nat) : Bool :=
  within.getD v false && (target.getD v false ||
    if g.owner v = p then
      anyNext g v fun w => within.getD w false && (ranks.getD w none).any (· ≤ k)
    else allNext g v fun w => !within.getD w false || (ranks.getD w none).any (· ≤ k))

/-- Each vertex enters at its stated rank and no sooner, or never if it has none. -/
def checkRanks : Except Refusal Unit := do
  columns g [target.size, within.size, ranks.size]
  require "attractor-rank" <| allVertices g fun v =>
    match ranks.getD v none with
    | none => !enters g p target within ranks v g.size
    | some r => 1 ≤ r && r ≤ g.size && enters g p target within ranks v (r - 1) &&
      (r == 1 || !enters g p target within ranks v (r - 2))

variable {g p target within ranks}

theorem enters_iff (formed : g.WellFormed) (v : Fin g.size) (k : Nat) :
    g.arena.attractorStepIn p (fun v => target.getD v false = true)
      (fun v => within.getD v false = true)
      (RankedUpTo (fun v : Fin g.size => ranks.getD v none) k) v ↔
    enters g p target within ranks v k := by
  have closed := formed.closed v
  simp only [Arena.attractorStepIn, Arena.cpreIn, Game.arena, RankedUpTo, Fin.exists_iff,
    Fin.forall_iff, enters]
  by_cases owned : g.owner v = p <;>
    simp only [owned, if_true, if_false, Bool.and_eq_true, Bool.or_eq_true, anyNext_iff,
      allNext_iff, Option.any_eq_true, decide_eq_true_eq, Bool.not_eq_true'] <;> grind

theorem checkRanks_sound (formed : g.WellFormed) {u : Unit}
    (h : checkRanks g p target within ranks = .ok u) :
    (Claim.attractor p target within ranks).Holds g := by
  simp only [checkRanks, bind_ok, require_ok, allVertices_iff] at h
  obtain ⟨_, _, h⟩ := h
  refine .of_steps (top := g.size) (fun v stated => ?_) fun v r stated => ?_ <;>
    have row := h v v.isLt <;> rw [stated] at row <;> simp only [enters_iff formed] <;>
    simpa [and_assoc] using row

end Certamen.Parity.Native
