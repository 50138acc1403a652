module

public import Certamen.Parity.Statement
public import Certamen.Verified.Bytes

/-!
# The form of a game, and loops over it

The rules `one-per-vertex`, `game-form` and `has-successor`. Each loop here and in the other rules
is a structural recursion, so that the kernel can evaluate it too.
-/

@[expose] public section

namespace Certamen.Parity.Native

open Verified

@[specialize] def allBelow (test : Nat → Bool) : Nat → Bool
  | 0 => true
  | n + 1 => test n && allBelow test n

@[simp] theorem allBelow_iff {test : Nat → Bool} {n : Nat} :
    allBelow test n = true ↔ ∀ i < n, test i = true := by
  induction n with
  | zero => simp [allBelow]
  | succ n ih => rw [allBelow, Bool.and_eq_true, ih, Nat.forall_lt_succ_right, and_comm]

variable {g : Game} {v : Nat} {test : Nat → Bool}

@[inline] def allVertices (g : Game) (test : Nat → Bool) : Bool := allBelow test g.size

@[simp] theorem allVertices_iff : allVertices g test = true ↔ ∀ v < g.size, test v = true :=
  allBelow_iff

@[inline] def allNext (g : Game) (v : Nat) (test : Nat → Bool) : Bool :=
  allBelow (fun i => test (g.successor v i)) (g.degree v)

@[simp] theorem allNext_iff : allNext g v test = true ↔ ∀ w ∈ g.next v, test w = true := by
  simp [allNext, Game.next]

@[inline] def anyNext (g : Game) (v : Nat) (test : Nat → Bool) : Bool := !allNext g v (!test ·)

@[simp] theorem anyNext_iff : anyNext g v test = true ↔ ∃ w ∈ g.next v, test w = true := by
  rw [anyNext, Bool.not_eq_true', ← Bool.not_eq_true, allNext_iff]
  simp

/-- `one-per-vertex`: these are the lengths of columns. -/
def columns (g : Game) (lengths : List Nat) : Except Refusal Unit :=
  require "one-per-vertex" (lengths.all (· == g.size))

def checkGame (g : Game) : Except Refusal Unit := do
  columns g [g.priorities.size, g.owners.size, g.ends.size]
  require "game-form" (0 < g.size && g.size < 2 ^ 32)
  require "game-form" (allBelow (fun v => g.id v < g.id (v + 1)) (g.size - 1))
  require "game-form" <|
    g.first g.size == g.successors.size && allVertices g fun v => g.first v ≤ g.first (v + 1)
  require "game-form" <|
    g.names.size == 0 || g.names.size ≤ g.size && !(g.names.getD (g.names.size - 1) "").isEmpty
  require "game-form" (g.start.elim (!g.realizability) (· < g.size))
  require "game-form" <| allVertices g fun v =>
    allBelow (fun i => g.successor v i < g.successor v (i + 1)) (g.degree v - 1)
  require "game-form" (allVertices g fun v => allNext g v (· < g.size))
  require "has-successor" (g.deadEndsLose || allVertices g fun v => g.degree v != 0)

theorem checkGame_sound {u : Unit} (h : checkGame g = .ok u) : g.WellFormed := by
  simp only [checkGame, bind_ok, require_ok, exists_const] at h
  obtain ⟨_, _, _, ids, edges, _, start, _, closed, serial⟩ := h
  simp only [allBelow_iff, allVertices_iff, allNext_iff, decide_eq_true_eq] at ids closed
  have ascend (v w) (before : v < w) (inside : w < g.size) : g.id v < g.id w := by
    induction before with
    | refl => exact ids v (by omega)
    | step _ ih => exact Nat.lt_trans (ih (by omega)) (ids _ (by omega))
  refine ⟨fun v w same => ?_, fun v => closed v v.isLt, fun strict v => ?_,
    fun v present => ?_, by simpa using (Bool.and_eq_true_iff.1 edges).1⟩
  · have := fun h => ascend v w h w.isLt
    have := fun h => ascend w v h v.isLt
    omega
  · simp only [strict, Bool.false_or, allVertices_iff] at serial
    simpa [Game.next] using serial v v.isLt
  · simpa [Option.mem_def.1 present] using start

end Certamen.Parity.Native
