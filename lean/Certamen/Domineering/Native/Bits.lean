module

/-!
# Sets of bits

Natural numbers are slow past 63 bits, so a frame of up to 128 bits is kept in two machine words.
The checker is compiled once for each of the two types.
-/

@[expose] public section

namespace Certamen.Domineering.Native

/-- A type of masks. `ofNat` and `lowest` need no law, and `up` hardly any, since what is computed
with them is tested. -/
class Bits (β : Type) extends BEq β, Hashable β, LawfulBEq β where
  toNat : β → Nat
  ofNat : Nat → β
  zero : β
  and : β → β → β
  or : β → β → β
  xor : β → β → β
  up : β → Nat → β
  down : β → Nat → β
  single : Nat → β
  fits : Nat → Bool
  test : β → Nat → Bool
  lowest : β → Nat
  size : β → Nat
  toNat_zero : toNat zero = 0
  toNat_and a b : toNat (and a b) = toNat a &&& toNat b
  toNat_or a b : toNat (or a b) = toNat a ||| toNat b
  toNat_xor a b : toNat (xor a b) = toNat a ^^^ toNat b
  toNat_down a k : toNat (down a k) = toNat a >>> k
  toNat_single i : fits i → toNat (single i) = 1 <<< i
  test_eq a i : test a i = (toNat a).testBit i
  le_of_up a k i : (toNat (up a k)).testBit i → k ≤ i
  bounded a i : (toNat a).testBit i → i < size a ∧ fits i

/-- A mask of any length. -/
structure Wide where
  mask : Nat
  deriving DecidableEq

instance : Bits Wide where
  beq a b := a = b
  rfl := by simp
  eq_of_beq := by simp
  hash a := (a.mask % 0x1fff_ffff_ffff_ffe1).toUInt64
  toNat := Wide.mask
  ofNat := Wide.mk
  zero := ⟨0⟩
  and a b := ⟨a.mask &&& b.mask⟩
  or a b := ⟨a.mask ||| b.mask⟩
  xor a b := ⟨a.mask ^^^ b.mask⟩
  up a k := ⟨a.mask <<< k⟩
  down a k := ⟨a.mask >>> k⟩
  single i := ⟨1 <<< i⟩
  fits _ := true
  test a i := a.mask.testBit i
  lowest a := (a.mask ^^^ (a.mask - 1)).log2
  size a := a.mask.log2 + 1
  toNat_zero := rfl
  toNat_and _ _ := rfl
  toNat_or _ _ := rfl
  toNat_xor _ _ := rfl
  toNat_down _ _ := rfl
  toNat_single _ _ := rfl
  test_eq _ _ := rfl
  le_of_up _ _ _ := by simp +contextual
  bounded a i h := ⟨(Nat.pow_lt_pow_iff_right (by decide)).1
    (Nat.lt_of_le_of_lt (Nat.ge_two_pow_of_testBit h) Nat.lt_log2_self), rfl⟩

/-- A mask of 128 bits. -/
structure Narrow where
  low : UInt64
  high : UInt64

namespace Narrow

/-- `if` without a branch. At a branch the compiler would put the two words on the heap. -/
@[inline] def select (test : Bool) (yes no : UInt64) : UInt64 :=
  yes &&& -test.toUInt64 ||| no &&& test.toUInt64 - 1

theorem select_eq (P : Prop) [Decidable P] (yes no : UInt64) :
    select P yes no = if P then yes else no := by
  by_cases h : P <;> simp [select, h, Bool.toUInt64]

/-- The machine's shifts wrap their distance around, and these two do not. -/
@[inline] def raise (word : UInt64) (k : Nat) : UInt64 :=
  select (k < 64) (word <<< k.toUInt64) 0

@[inline] def lower (word : UInt64) (k : Nat) : UInt64 :=
  select (k < 64) (word >>> k.toUInt64) 0

theorem testBit_large (word : UInt64) {i : Nat} (h : 64 ≤ i) : word.toNat.testBit i = false :=
  Nat.testBit_lt_two_pow (Nat.lt_of_lt_of_le word.toNat_lt (Nat.pow_le_pow_right (by decide) h))

private theorem distance {k : Nat} (h : k < 64) : k.toUInt64.toNat % 64 = k := by
  simp only [Nat.toUInt64, UInt64.toNat_ofNat']; omega

theorem testBit_raise (word : UInt64) (k i : Nat) :
    (raise word k).toNat.testBit i = (i < 64 && k ≤ i && word.toNat.testBit (i - k)) := by
  rw [raise, select_eq]
  split
  · rw [UInt64.toNat_shiftLeft, distance ‹_›, Nat.testBit_mod_two_pow, Nat.testBit_shiftLeft,
      Bool.and_assoc]
  · simp; omega

theorem testBit_lower (word : UInt64) (k i : Nat) :
    (lower word k).toNat.testBit i = word.toNat.testBit (k + i) := by
  rw [lower, select_eq]
  split
  · rw [UInt64.toNat_shiftRight, distance ‹_›, Nat.testBit_shiftRight]
  · rw [testBit_large word (by omega)]; simp

def toNat (a : Narrow) : Nat := a.high.toNat <<< 64 ||| a.low.toNat

theorem testBit_toNat (a : Narrow) (i : Nat) : a.toNat.testBit i =
    if i < 64 then a.low.toNat.testBit i else a.high.toNat.testBit (i - 64) := by
  have := @testBit_large a.low i
  rw [toNat, Nat.testBit_or, Nat.testBit_shiftLeft]
  grind

@[inline] def up (a : Narrow) (k : Nat) : Narrow :=
  { low := raise a.low k
    high := select (k < 64) (raise a.high k ||| lower a.low (64 - k)) (raise a.low (k - 64)) }

@[inline] def down (a : Narrow) (k : Nat) : Narrow :=
  { low := select (k < 64) (lower a.low k ||| raise a.high (64 - k)) (lower a.high (k - 64))
    high := lower a.high k }

theorem testBit_up (a : Narrow) (k i : Nat) :
    (a.up k).toNat.testBit i = (i < 128 && k ≤ i && a.toNat.testBit (i - k)) := by
  have := @testBit_large a.low
  by_cases near : k < 64 <;>
    simp only [testBit_toNat, up, select_eq, near, if_true, if_false, UInt64.toNat_or,
      Nat.testBit_or, testBit_raise, testBit_lower]
  · have : 64 ≤ i → 64 - k + (i - 64) = i - k ∧ i - 64 - k = i - k - 64 := by omega
    grind
  · have : i - 64 - (k - 64) = i - k := by omega
    grind

theorem testBit_down (a : Narrow) (k i : Nat) :
    (a.down k).toNat.testBit i = a.toNat.testBit (k + i) := by
  have := @testBit_large a.low
  have : 64 ≤ i → k + (i - 64) = k + i - 64 := by omega
  by_cases near : k < 64 <;>
    simp only [testBit_toNat, down, select_eq, near, if_true, if_false, UInt64.toNat_or,
      Nat.testBit_or, testBit_raise, testBit_lower]
  · have : i - (64 - k) = k + i - 64 := by omega
    grind
  · have : k - 64 + i = k + i - 64 := by omega
    grind

/-- Each run of six bits occurs once in this word, so its top six tell how far it was shifted. -/
@[inline] def window (bit : UInt64) : Nat := ((bit * 0x03f79d71b4cb0a89) >>> 58).toNat

def distances : ByteArray :=
  (List.range 64).foldl (fun table k => table.set! (window (raise 1 k)) k.toUInt8)
    ⟨.replicate 64 0⟩

@[inline] def trailingZeros (word : UInt64) : UInt64 :=
  (distances.get! (window (word &&& -word))).toUInt64

@[inline] instance : Bits Narrow where
  beq a b := (a.low ^^^ b.low) ||| (a.high ^^^ b.high) == 0
  rfl := by simp
  eq_of_beq := by rintro ⟨⟩ ⟨⟩; simp
  hash a := (a.low ^^^ a.low >>> 29 ^^^ a.high * 0xc2b2ae3d27d4eb4f) * 0x9e3779b97f4a7c15
  toNat := toNat
  ofNat n := ⟨n.toUInt64, (n >>> 64).toUInt64⟩
  zero := ⟨0, 0⟩
  and a b := ⟨a.low &&& b.low, a.high &&& b.high⟩
  or a b := ⟨a.low ||| b.low, a.high ||| b.high⟩
  xor a b := ⟨a.low ^^^ b.low, a.high ^^^ b.high⟩
  up := up
  down := down
  single := up ⟨1, 0⟩
  fits i := i < 128
  test a i := (a.down i).low &&& 1 == 1
  lowest a := (select (a.low == 0) (64 + trailingZeros a.high) (trailingZeros a.low)).toNat
  size a := if a.high == 0 then 64 else 128
  toNat_zero := rfl
  toNat_and _ _ := Nat.eq_of_testBit_eq fun i => by
    simp only [testBit_toNat, UInt64.toNat_and, Nat.testBit_and]; split <;> rfl
  toNat_or _ _ := Nat.eq_of_testBit_eq fun i => by
    simp only [testBit_toNat, UInt64.toNat_or, Nat.testBit_or]; split <;> rfl
  toNat_xor _ _ := Nat.eq_of_testBit_eq fun i => by
    simp only [testBit_toNat, UInt64.toNat_xor, Nat.testBit_xor]; split <;> rfl
  toNat_down _ _ := Nat.eq_of_testBit_eq fun i => by rw [testBit_down, Nat.testBit_shiftRight]
  toNat_single k fits := Nat.eq_of_testBit_eq fun i => by
    rw [testBit_up, Nat.testBit_shiftLeft, show toNat ⟨1, 0⟩ = 1 from rfl]
    have := @Nat.testBit_one_eq_true_iff_self_eq_zero (i - k)
    grind
  test_eq a i := by
    refine Eq.trans ?_ (testBit_down a i 0)
    rw [testBit_toNat, if_pos (by decide), Bool.eq_iff_iff]
    simp [← UInt64.toNat_inj]
  le_of_up _ _ _ := by simp +contextual [testBit_up]
  bounded a i := by
    have := @testBit_large a.high (i - 64)
    have : a.high = 0 → a.high.toNat.testBit (i - 64) = false := by simp +contextual
    rw [testBit_toNat]
    grind

end Narrow

end Certamen.Domineering.Native
