module

public import Certamen.Kernel.Loops
public import Certamen.Sylver.Ender

/-!
# Positions as bit masks

The kernel computes with `Nat` natively, so the checkers keep the sums of a position, or its legal
moves, as the bits of one number. A move is a few shifts.
-/

@[expose] public section

namespace Certamen.Sylver

open Kernel

variable {M : Position} {width sums gaps a n F : Nat}

/-- Below `width`, the bits of `sums` are the sums of the position. -/
def HasSums (M : Position) (width sums : Nat) : Prop :=
  ∀ n, n < width → (sums.testBit n ↔ Generates M n)

/-- The bits of `gaps` are the legal moves of the position. -/
def HasGaps (M : Position) (gaps : Nat) : Prop := ∀ n, gaps.testBit n ↔ Legal M n

/-- `Nat.testBit`, in fewer steps. -/
def bit (mask n : Nat) : Bool := Nat.beq 1 ((mask.shiftRight n).mod 2)

@[simp] theorem bit_eq (mask n : Nat) : bit mask n = mask.testBit n := by
  rw [Bool.eq_iff_iff, bit, Nat.beq_eq, Nat.testBit_eq_decide_div_mod_eq, decide_eq_true_eq,
    ← Nat.shiftRight_eq_div_pow]
  exact eq_comm

/-- The mask of all numbers below `width`. -/
def ones (width : Nat) : Nat := (Nat.shiftLeft 1 width).sub 1

@[simp] theorem testBit_ones : (ones width).testBit n = decide (n < width) := by
  rw [← Nat.testBit_two_pow_sub_one, ← Nat.one_shiftLeft]
  rfl

@[simp] theorem testBit_single : (1 <<< a).testBit n = decide (a = n) := by
  rw [Nat.one_shiftLeft, Nat.testBit_two_pow]

/-- Adds `stride`, then twice that, and so on, until nothing below `width` can change. -/
noncomputable def spread (width fuel : Nat) : Nat → Nat → Nat :=
  fuel.rec (fun sums _ => sums) fun _ next sums stride =>
    (width.ble stride).rec (next (sums.lor (sums.shiftLeft stride)) (stride.add stride)) sums

private theorem spread_sound (fuel : Nat) {stride : Nat} (step : Generates M stride)
    (enough : stride = 0 ∨ width ≤ stride + fuel)
    (sound : ∀ n, n < width → sums.testBit n → Generates M n)
    (reach : ∀ n, n < width → Generates M n → ∃ m k, sums.testBit m ∧ n = m + k * stride) :
    HasSums M width (spread width fuel sums stride) := by
  have done {sums stride} (far : stride = 0 ∨ width ≤ stride)
      (sound : ∀ n, n < width → Nat.testBit sums n → Generates M n)
      (reach : ∀ n, n < width → Generates M n → ∃ m k, sums.testBit m ∧ n = m + k * stride) :
      HasSums M width sums := fun n lt => ⟨sound n lt, fun g => by
    obtain ⟨m, _ | k, h, e⟩ := reach n lt g
    · simpa [e] using h
    · obtain rfl : stride = 0 := by rw [Nat.succ_mul] at e; omega
      exact e ▸ h⟩
  induction fuel generalizing sums stride with
  | zero => exact done enough sound reach
  | succ fuel ih =>
    show HasSums M width (branch (width.ble stride) sums
      (spread width fuel (sums ||| sums <<< stride) (stride + stride)))
    rw [branch_eq]
    split
    · exact done (.inr (Nat.le_of_ble_eq_true ‹_›)) sound reach
    refine ih (step.add step) (by omega) (fun n lt h => ?_) fun n lt g => ?_
    · obtain h | ⟨_, h⟩ : sums.testBit n ∨ stride ≤ n ∧ sums.testBit (n - stride) := by
        simpa using h
      · exact sound n lt h
      · exact ((sound _ (by omega) h).add step).cast (by omega)
    · obtain ⟨m, k, h, rfl⟩ := reach n lt g
      refine ⟨m + k % 2 * stride, k / 2, ?_, ?_⟩
      · obtain e | e := Nat.mod_two_eq_zero_or_one k <;> simp [e, h]
      · rw [← Nat.two_mul, ← Nat.mul_assoc, Nat.add_assoc, ← Nat.add_mul, Nat.mod_add_div']

/-- The sums after naming `a`. -/
noncomputable def play (width sums a : Nat) : Nat := spread width width sums a

theorem HasSums.play (h : HasSums M width sums) (a : Nat) :
    HasSums (insert a M) width (play width sums a) :=
  spread_sound width .head (by omega) (fun n lt b => ((h n lt).1 b).tail) fun _ _ g =>
    have ⟨m, k, gm, e⟩ := generates_insert.1 g
    ⟨m, k, (h m (by omega)).2 gm, e⟩

/-- The sums below `width` of a list of numbers. -/
noncomputable def sumsOf (width : Nat) (named : List Nat) : Nat :=
  named.rec 1 fun a _ sums => play width sums a

theorem hasSums_ofList (width : Nat) : ∀ named, HasSums (.ofList named) width (sumsOf width named)
  | [] => fun _ _ => Nat.testBit_one_eq_true_iff_self_eq_zero.trans
    ⟨fun e => Generates.zero.cast e.symm, fun g => Nat.zero_dvd.1 (g.dvd nofun)⟩
  | a :: rest => ofList_cons ▸ (hasSums_ofList width rest).play a

theorem HasGaps.lt (h : HasGaps M gaps) (small : gaps ≤ ones width) (legal : Legal M n) :
    n < width := by
  have small : gaps ≤ 1 <<< width - 1 := small
  have : gaps < 2 ^ width := by
    have := Nat.two_pow_pos width
    rw [Nat.one_shiftLeft] at small
    omega
  exact (Nat.pow_lt_pow_iff_right (by decide)).1
    (Nat.lt_of_le_of_lt (Nat.ge_two_pow_of_testBit ((h n).2 legal)) this)

/-- Every number below `count` passes the test. The numbers are taken in runs of 256, since the
kernel's stack grows with the length of a run. -/
noncomputable def allBelow (count : Nat) (test : Nat → Bool) : Bool :=
  run (count.div 256) (fun block => run 256 fun i => test ((block.mul 256).add i)) ⋏
    run (count.mod 256) fun i => test (((count.div 256).mul 256).add i)
where
  /-- Every number below `count` passes the test. -/
  run (count : Nat) (test : Nat → Bool) : Bool :=
    count.rec true fun i rest => (test i).rec false rest

theorem allBelow_sound {count : Nat} {test : Nat → Bool} (h : allBelow count test)
    (lt : n < count) : test n := by
  have run {test} {count} (h : allBelow.run count test) {i} (lt : i < count) : test i := by
    induction count with
    | zero => omega
    | succ count ih =>
      have ⟨here, rest⟩ := (both_iff (a := test count) (b := allBelow.run count test)).1 h
      exact if e : i = count then e ▸ here else ih rest (by omega)
  have ⟨blocks, rest⟩ := both_iff.1 h
  rw [← Nat.div_add_mod' n 256]
  by_cases last : n / 256 = count / 256
  · exact last ▸ run rest (i := n % 256) (show _ < count % 256 by omega)
  · exact run (run blocks (i := n / 256) (show _ < count / 256 by omega)) (Nat.mod_lt n (by decide))

/-- The ender rule: `F` is the largest gap, and no two other gaps add up to it. -/
noncomputable def checkEnder (gaps F : Nat) : Bool :=
  Nat.ble 2 F ⋏ bit gaps F ⋏ gaps.ble (ones F.succ) ⋏
    allBelow (F.succ.div 2) fun n =>
      Nat.beq 0 (((gaps.shiftRight n).land (gaps.shiftRight (F.sub n))).mod 2)

theorem checkEnder_sound (check : checkEnder gaps F) (h : HasGaps M gaps) : IsN M := by
  simp only [checkEnder, both_iff, bit_eq, Nat.ble_eq] at check
  obtain ⟨two, largest, small, mirror⟩ := check
  have pair n (lt : n < (F + 1) / 2) (legal : Legal M n) : Generates M (F - n) := by
    have apart := allBelow_sound mirror lt
    have apart : 0 = (gaps >>> n &&& gaps >>> (F - n)) % 2 := Nat.eq_of_beq_eq_true apart
    have := Nat.mod_two_eq_zero_iff_testBit_zero.1 apart.symm
    rw [Nat.testBit_and, Nat.testBit_shiftRight, Nat.testBit_shiftRight, Nat.add_zero,
      (h n).2 legal] at this
    exact Classical.byContradiction fun legal => by simp [(h _).2 legal] at this
  refine Mirrored.isN ⟨(h F).1 largest, fun n legal => ?_⟩ two
  have : n < F + 1 := h.lt small legal
  refine ⟨by omega, ?_⟩
  obtain low | half | high : n < (F + 1) / 2 ∨ n + n = F ∨ F - n < (F + 1) / 2 := by omega
  · exact .inl (pair n low legal)
  · exact .inr half
  · exact .inl (Classical.byContradiction fun other => legal ((pair _ high other).cast (by omega)))

end Certamen.Sylver
