module

public import Certamen.Sylver.Cells

/-!
# Sets of numbers in machine words

A set is a function that gives its words, so one shift serves for shapes and for levels. Such
functions are always inlined. Nothing is proved of `load`: what it returns is checked.
-/

@[expose] public section

namespace Certamen.Sylver.Native.Sieve

open Halved

theorem inside {bytes : ByteArray} {first : USize}
    (h : first ≤ bytes.usize ∧ 7 < bytes.usize - first) (k : USize) (le : k.toNat ≤ 7) :
    (first + k).toNat < bytes.size := by
  have room := USize.lt_iff_toNat_lt.1 h.2
  rw [USize.toNat_sub_of_le _ _ h.1, show (7 : USize).toNat = 7 by simp] at room
  have : bytes.usize.toNat ≤ bytes.size := Nat.mod_le ..
  have : (first + k).toNat ≤ first.toNat + k.toNat := USize.toNat_add .. ▸ Nat.mod_le ..
  omega

/-- The eight bytes from `i` on, or 0. Inlining it would only bloat its callers. -/
@[noinline] def eightBytes (bytes : @& ByteArray) (i : USize) : UInt64 :=
  if h : i ≤ bytes.usize ∧ 7 < bytes.usize - i then
    (bytes.uget (i + 0) (inside h 0 (by simp))).toUInt64 |||
    (bytes.uget (i + 1) (inside h 1 (by simp))).toUInt64 <<< 8 |||
    (bytes.uget (i + 2) (inside h 2 (by simp))).toUInt64 <<< 16 |||
    (bytes.uget (i + 3) (inside h 3 (by simp))).toUInt64 <<< 24 |||
    (bytes.uget (i + 4) (inside h 4 (by simp))).toUInt64 <<< 32 |||
    (bytes.uget (i + 5) (inside h 5 (by simp))).toUInt64 <<< 40 |||
    (bytes.uget (i + 6) (inside h 6 (by simp))).toUInt64 <<< 48 |||
    (bytes.uget (i + 7) (inside h 7 (by simp))).toUInt64 <<< 56
  else 0

@[inline] def load (bytes : ByteArray) (index : USize) : UInt64 := eightBytes bytes (index * 8)

def store (bytes : ByteArray) (x : UInt64) : ByteArray :=
  bytes.push x.toUInt8 |>.push (x >>> 8).toUInt8 |>.push (x >>> 16).toUInt8
    |>.push (x >>> 24).toUInt8 |>.push (x >>> 32).toUInt8 |>.push (x >>> 40).toUInt8
    |>.push (x >>> 48).toUInt8 |>.push (x >>> 56).toUInt8

abbrev Words := Nat → UInt64

def Bit (x : UInt64) (j : Nat) : Prop := x.toNat.testBit j

@[inline] def holds (set : Words) (n : Nat) : Bool := set (n / 64) >>> n.toUInt64 &&& 1 != 0

/-- The set with `d` added to each member. -/
@[inline] def moved (set : Words) (d : Nat) : Words := fun w =>
  (if d / 64 ≤ w then set (w - d / 64) <<< d.toUInt64 else 0) |||
    if d / 64 < w then set (w - d / 64 - 1) >>> (1 : Nat).toUInt64 >>> (63 - d % 64).toUInt64 else 0

/-- The numbers from `first` up to, but without, `stop`. -/
@[inline] def interval (first stop : Nat) : Words := fun w =>
  moved (fun _ => ~~~0) first w &&& ~~~moved (fun _ => ~~~0) stop w

/-- The set with two words. -/
@[inline] def pair (low high : UInt64) : Words := fun w => if w = 0 then low else high

@[specialize] def unionOf {α : Type} (word : α → UInt64) : List α → UInt64 → UInt64
  | [], found => found
  | a :: rest, found => unionOf word rest (found ||| word a)

/-- The word with the bits that pass a test. -/
@[inline] def gather (test : Nat → Bool) : UInt64 :=
  unionOf (fun j => (test j).toUInt64 <<< j.toUInt64) (List.range 64) 0

/-- The members of two words, and every number past them. -/
def Members (set : Words) (n : Nat) : Prop := 128 ≤ n ∨ holds set n

/-- Whether `c` is `a ∪ (b + d)`. -/
@[inline] def isJoin (c a b : Words) (d : Nat) : Bool :=
  c 0 == (a 0 ||| moved b d 0) && c 1 == (a 1 ||| moved b d 1)

variable {x y : UInt64} {a b c : Words} {d j k n : Nat}

theorem Bit.lt (h : Bit x j) : j < 64 := BitVec.lt_of_getLsbD (x := x.toBitVec) h

@[simp] theorem bit_zero : ¬Bit 0 j := by simp [Bit]

@[simp] theorem bit_or : Bit (x ||| y) j ↔ Bit x j ∨ Bit y j := by simp [Bit]

@[simp] theorem bit_and : Bit (x &&& y) j ↔ Bit x j ∧ Bit y j := by simp [Bit]

theorem bit_not : Bit (~~~x) j ↔ j < 64 ∧ ¬Bit x j := by
  change (~~~x.toBitVec).getLsbD j = true ↔ j < 64 ∧ ¬x.toBitVec.getLsbD j = true
  simp only [BitVec.getLsbD_not, Bool.and_eq_true, decide_eq_true_eq, Bool.not_eq_true',
    Bool.not_eq_true]

theorem bit_ite {p : Prop} [Decidable p] : Bit (if p then x else 0) j ↔ p ∧ Bit x j := by
  split <;> simp [*]

private theorem distance : k.toUInt64.toNat % 64 = k % 64 := by
  rw [Nat.toUInt64, UInt64.toNat_ofNat']
  omega

theorem bit_right : Bit (x >>> k.toUInt64) j ↔ Bit x (k % 64 + j) := by
  rw [Bit, UInt64.toNat_shiftRight, distance, Nat.testBit_shiftRight, Bit]

theorem bit_left : Bit (x <<< k.toUInt64) j ↔ j < 64 ∧ k % 64 ≤ j ∧ Bit x (j - k % 64) := by
  simp only [Bit, UInt64.toNat_shiftLeft, distance, Nat.testBit_mod_two_pow, Nat.testBit_shiftLeft,
    Bool.and_eq_true, decide_eq_true_eq, ge_iff_le]

theorem holds_iff : holds a n ↔ Bit (a (n / 64)) (n % 64) := by
  rw [← Nat.add_zero (n % 64), ← bit_right, holds]
  generalize a (n / 64) >>> n.toUInt64 = x
  simp [Bit, ← UInt64.toNat_inj]

theorem bit_moved : Bit (moved a d (n / 64)) (n % 64) ↔ d ≤ n ∧ holds a (n - d) := by
  simp only [holds_iff, moved, bit_or, bit_ite, bit_left, bit_right]
  constructor
  · rintro (⟨_, _, _, h⟩ | ⟨_, h⟩)
    · exact ⟨by omega, (show n / 64 - d / 64 = (n - d) / 64 by omega) ▸
        (show n % 64 - d % 64 = (n - d) % 64 by omega) ▸ h⟩
    · have := h.lt
      exact ⟨by omega, (show n / 64 - d / 64 - 1 = (n - d) / 64 by omega) ▸
        (show 1 % 64 + ((63 - d % 64) % 64 + n % 64) = (n - d) % 64 by omega) ▸ h⟩
  · refine fun ⟨_, h⟩ => if le : d % 64 ≤ n % 64 then .inl ⟨by omega, by omega, le, ?_⟩
      else .inr ⟨by omega, ?_⟩
    all_goals exact cast (by congr 1 <;> first | omega | (congr 1; omega)) h

theorem bit_interval {first stop : Nat} :
    Bit (interval first stop (n / 64)) (n % 64) ↔ first ≤ n ∧ n < stop := by
  have low n : n % 64 < 64 := by omega
  simp only [interval, bit_and, bit_not, bit_moved, holds_iff, bit_zero, low, not_false_eq_true,
    and_true, true_and, Nat.not_le]

theorem bit_unionOf {α : Type} {word : α → UInt64} {items : List α} :
    Bit (unionOf word items x) j ↔ Bit x j ∨ ∃ a ∈ items, Bit (word a) j := by
  induction items generalizing x with
  | nil => simp [unionOf]
  | cons a rest ih => simp [unionOf, ih, or_assoc]

theorem bit_gather {test : Nat → Bool} : Bit (gather test) j ↔ j < 64 ∧ test j := by
  have one (t : Bool) k : Bit t.toUInt64 k ↔ t ∧ k = 0 := by
    cases t <;> simp [Bit, Bool.toUInt64, Nat.testBit_one_eq_true_iff_self_eq_zero]
  simp only [gather, bit_unionOf, bit_zero, false_or, List.mem_range, bit_left, one]
  exact ⟨fun ⟨k, _, lt, _, h, _⟩ => ⟨lt, (show k = j by omega) ▸ h⟩,
    fun ⟨lt, h⟩ => ⟨j, lt, lt, by omega, h, by omega⟩⟩

theorem holds_congr (low : a 0 = b 0) (high : a 1 = b 1) (lt : n < 128) :
    holds a n ↔ holds b n := by
  obtain e | e : n / 64 = 0 ∨ n / 64 = 1 := by omega
  all_goals simp only [holds_iff, e, low, high]

theorem members_iff (lt : n < 128) : Members a n ↔ holds a n := or_iff_right (by omega)

theorem members_congr (low : a 0 = b 0) (high : a 1 = b 1) : Members a = Members b :=
  set_ext fun n => if lt : n < 128 then by simp only [members_iff lt, holds_congr low high lt]
    else iff_of_true (.inl (by omega)) (.inl (by omega))

@[simp] theorem members_pair : Members (pair (a 0) (a 1)) = Members a := members_congr rfl rfl

theorem isJoin_sound (h : isJoin c a b d) : Members c = join (Members a) (Members b) d := by
  simp only [isJoin, Bool.and_eq_true, beq_iff_eq] at h
  refine set_ext fun n => if lt : n < 128 then ?_
    else iff_of_true (.inl (by omega)) (.inl (.inl (by omega)))
  rw [join, members_iff lt, members_iff lt,
    holds_congr (b := fun w => a w ||| moved b d w) h.1 h.2 lt, holds_iff, bit_or, bit_moved,
    ← holds_iff]
  exact or_congr_right ⟨fun ⟨_, mem⟩ => ⟨_, .inr mem, by omega⟩, fun ⟨m, mem, _⟩ =>
    ⟨by omega, (show m = n - d by omega) ▸ (members_iff (by omega)).1 mem⟩⟩

end Certamen.Sylver.Native.Sieve
