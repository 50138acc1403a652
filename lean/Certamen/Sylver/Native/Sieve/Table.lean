module

public import Certamen.Sylver.Sieving
public import Certamen.Sylver.Statement
public import Certamen.Sylver.Native.Sieve.Bits

/-!
# The table of a row

What is kept of a row, what it means for that to be true, and the moves between its shapes. A shape
is known by its place in the list, and `E` is the first.
-/

@[expose] public section

namespace Certamen.Sylver.Native.Sieve

open Halved

structure Cells where
  /-- Two words for each shape. -/
  shapes : ByteArray
  top : Nat
  depth : Nat
  /-- The least level at which the shape `E` is P. -/
  winner : Option Nat := none
  words : Nat := 0
  /-- So many words for each shape, with a bit for each level at which it is P. -/
  losing : ByteArray := .empty

structure Table where
  cells : Cells
  fold : Option (Nat × Nat)
  exhaustive : Bool
  /-- That of `2E`, if the row shows it. -/
  outcome : Option Outcome

/-- A gap `g` of `E`, with the places of `A + E⟨g⟩` in its child and of `A ∪ (E + g)`. -/
structure Gap where
  value : Nat
  child : Table
  evens : Array Nat
  unions : Array Nat

/-- A number `d` of levels, with the place of `E ∪ (A + d)` for each shape `A`. -/
structure Fall where
  distance : Nat
  targets : Array Nat

@[inline] def shapeAt (shapes : ByteArray) (s : Nat) : Words :=
  fun w => load shapes (s.toUSize * 2 + w.toUSize)

@[specialize] def every (test : Nat → Bool) : Nat → Bool
  | 0 => true
  | n + 1 => test n && every test n

theorem every_iff {test : Nat → Bool} {n : Nat} : every test n ↔ ∀ k, k < n → test k := by
  induction n with
  | zero => simp [every]
  | succ n ih => rw [every, Bool.and_eq_true, ih, Nat.forall_lt_succ_right, and_comm]

namespace Cells

variable (c : Cells)

@[inline] def count : Nat := c.shapes.size / 16

@[inline] def shape (s : Nat) : Words := shapeAt c.shapes s

@[inline] def levels (s : Nat) : Words :=
  fun w => if w < c.words then load c.losing (s.toUSize * c.words.toUSize + w.toUSize) else 0

def endsBy (level : Nat) : Bool := c.winner.any (· + c.top < level)

/-- No level from here on is stored. -/
def stop : Nat := min c.depth (c.winner.getD c.depth + c.top + 1)

abbrev set (s : Nat) : Nat → Prop := Members (c.shape s)

abbrev even : Nat → Prop := c.set 0

/-- The bit of a cell is set exactly if it is P. -/
abbrev Right (s i : Nat) : Prop := holds (c.levels s) i ↔ IsP (cellAt c.even (c.set s) i)

structure Sound : Prop where
  part : Part c.even c.top
  listed : ∀ A, Shape c.even A → ∃ s, s < c.count ∧ c.set s = A
  right : ∀ s, s < c.count → Shape c.even (c.set s) →
    ∀ i, 1 ≤ i → i < c.depth ∨ c.endsBy i → c.Right s i
  won : ∀ k, c.winner = some k → 1 ≤ k ∧ IsP (cellAt c.even c.even k)
  endless : c.winner = none → ∀ k, 1 ≤ k → k < c.depth → ¬IsP (cellAt c.even c.even k)

variable {c} {b p : Nat}

theorem endsBy_iff : c.endsBy b ↔ ∃ k, c.winner = some k ∧ k + c.top < b := by
  simp [endsBy, Option.any_eq_true]

theorem Sound.repeats (h : c.Sound) (ends : c.endsBy b) : Repeats c.even b p :=
  have ⟨k, e, lt⟩ := endsBy_iff.1 ends
  h.part.repeats (h.won k e).2 lt

end Cells

/-- The levels at which the even move leads from a shape to a P-position. -/
@[inline] def Gap.levels (gap : Gap) (s : Nat) : Words :=
  gap.child.cells.levels (gap.evens.getD s 0)

structure Table.Sound (t : Table) : Prop where
  cells : t.cells.Sound
  fold : ∀ b p, t.fold = some (b, p) →
    0 < b ∧ 0 < p ∧ b + p < t.cells.depth ∧ Repeats t.cells.even b p
  exhaustive : t.exhaustive → ∀ k, 1 ≤ k → t.cells.depth ≤ k →
    ¬IsP (cellAt t.cells.even t.cells.even k)
  outcome : ∀ o, t.outcome = some o → o.Holds (doubled t.cells.even)

/-- The first shape is never tested for being a semigroup: that is known wherever it is used. -/
def Table.Valid (t : Table) : Prop := Shape t.cells.even t.cells.even → t.Sound

end Certamen.Sylver.Native.Sieve
