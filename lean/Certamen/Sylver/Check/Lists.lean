module

public import Certamen.Sylver.Check.Masks

/-!
# Positions as lists of numbers

A list can stand for a position with infinitely many legal moves, and is what a user types. These
tests compare lists with each other and with masks.
-/

@[expose] public section

namespace Certamen.Sylver

open Kernel Position

variable {named other : List Nat} {n width gaps : Nat}

/-- The position of a list, such that `listed [4, 5]` unfolds to `{4, 5}`. -/
def listed : List Nat → Position
  | [] => ∅
  | [a] => {a}
  | a :: rest => insert a (listed rest)

theorem listed_eq : ∀ named, listed named = ofList named
  | [] => Position.ext fun _ => ⟨nofun, nofun⟩
  | [_] => Position.ext fun _ => List.mem_singleton.symm
  | _ :: b :: rest => (congrArg _ (listed_eq (b :: rest))).trans ofList_cons.symm

/-- The greatest common divisor of the numbers up to `n`. -/
noncomputable def gcdUpTo (n : Nat) (named : List Nat) : Nat :=
  named.rec 0 fun a _ rest => branch (a.ble n) (a.gcd rest) rest

private theorem gcdUpTo_dvd {a : Nat} (mem : a ∈ named) (le : a ≤ n) : gcdUpTo n named ∣ a := by
  induction named with
  | nil => cases mem
  | cons b rest ih =>
    show branch (b.ble n) (b.gcd (gcdUpTo n rest)) (gcdUpTo n rest) ∣ a
    obtain rfl | mem := List.mem_cons.1 mem
    · simp [le, Nat.gcd_dvd_left]
    · rw [branch_eq]
      split
      · exact Nat.dvd_trans (Nat.gcd_dvd_right ..) (ih mem)
      · exact ih mem

/-- Whether `n` is a sum. Divisibility is tried first, since a mask for a huge `n` is huge. -/
noncomputable def isSum (named : List Nat) (n : Nat) : Bool :=
  branch (any named fun a => (n.mod a).beq 0) true
    ((n.mod (gcdUpTo n named)).beq 0 ⋏ bit (sumsOf n.succ named) n)

@[simp] theorem isSum_iff : isSum named n ↔ Generates (ofList named) n := by
  simp only [isSum, branch_eq, Bool.if_true_left, Bool.or_eq_true, decide_eq_true_eq, any_eq,
    List.any_eq_true, Nat.beq_eq, both_iff, bit_eq, hasSums_ofList n.succ named n n.lt_succ_self]
  refine ⟨fun h => h.elim (fun ⟨a, mem, e⟩ => ?_) And.right, fun g => .inr ⟨?_, g⟩⟩
  · exact (Generates.of_mem (M := ofList named) mem).of_mod_eq .zero (Nat.zero_le n) e
  · exact Nat.mod_eq_zero_of_dvd <| generates_singleton.1 <|
      g.restrict fun _ mem le => generates_singleton.2 (gcdUpTo_dvd mem le)

@[simp] theorem isSum_eq_false : isSum named n = false ↔ Legal (ofList named) n := by
  rw [Legal, ← isSum_iff, Bool.not_eq_true]

/-- Whether two lists have the same sums. -/
noncomputable def sameSums (named other : List Nat) : Bool :=
  all other (isSum named) ⋏ all named (isSum other)

theorem sameSums_sound (h : sameSums named other) : Same (ofList named) (ofList other) := by
  simp only [sameSums, both_iff, all_eq, List.all_eq_true, isSum_iff] at h
  exact .of_covers h.1 h.2

/-- Whether the legal moves are the bits of `gaps`, all below `width`. It is enough to compare up
to twice the width, because `width` itself is then a sum. -/
noncomputable def sameGaps (named : List Nat) (width gaps : Nat) : Bool :=
  Nat.ble 1 width ⋏ (gaps.land (ones width)).beq gaps ⋏
    (((sumsOf (width.add width) named).xor gaps).land (ones (width.add width))).beq
      (ones (width.add width))

theorem sameGaps_sound (h : sameGaps named width gaps) :
    HasGaps (ofList named) gaps ∧ ∀ n, width ≤ n → Generates (ofList named) n := by
  simp only [sameGaps, both_iff, Nat.ble_eq, Nat.beq_eq, land_eq, xor_eq, Nat.add_eq] at h
  obtain ⟨pos, small, same⟩ := h
  have high n (le : width ≤ n) : ¬gaps.testBit n := by rw [← small]; simp; omega
  have low n (lt : n < width + width) : gaps.testBit n ↔ Legal (ofList named) n := by
    have := congrArg (Nat.testBit · n) same
    rw [Legal, ← hasSums_ofList _ named n lt]
    simp only [Nat.testBit_and, Nat.testBit_xor, testBit_ones, lt] at this
    grind
  have next n le lt := Classical.not_not.1 (mt (low n lt).2 (high n le))
  have beyond n (le : width ≤ n) : Generates (ofList named) n :=
    if lt : n < width + width then next n le lt
    else have := Nat.mod_lt n pos
      (next width (by omega) (by omega)).of_mod_eq (next (width + n % width) (by omega) (by omega))
        (by omega) (by simp)
  exact ⟨fun n => if lt : n < width then low n (by omega)
    else iff_of_false (high n (by omega)) (not_not_intro (beyond n (by omega))), beyond⟩

/-- The mask of the moves that a list of answers covers. -/
noncomputable def covered {α : Type} (answers : List (Nat × α)) : Nat :=
  answers.rec 0 fun answer _ rest => (Nat.shiftLeft 1 answer.1).lor rest

theorem covered_sound {α : Type} {answers : List (Nat × α)} (h : (covered answers).testBit n) :
    ∃ answer, (n, answer) ∈ answers := by
  induction answers with
  | nil => exact absurd h (by simp [covered])
  | cons first rest ih =>
    change (1 <<< first.1 ||| covered rest).testBit n at h
    rw [Nat.testBit_or, testBit_single, Bool.or_eq_true, decide_eq_true_eq] at h
    obtain rfl | h := h
    · exact ⟨first.2, .head _⟩
    · exact (ih h).imp fun _ => .tail _

end Certamen.Sylver
