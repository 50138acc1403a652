module

public import Certamen.Domineering.Grid
public import Certamen.Kernel.Loops

/-!
# Regions as bit masks

Cell `(x, y)` is bit `y * stride + x`. Left covers the bits `i` and `i + stride`, and Right the bits
`i` and `i + 1`. That makes a game of every mask, and a shift never changes its value. It is the
game in the plane when the last column is empty.
-/

@[expose] public section

namespace Certamen.Domineering

open Kernel

/-- The positions of the set bits, counted from `start`. -/
noncomputable def bitsFrom (fuel : Nat) : (mask start : Nat) → List Nat :=
  fuel.rec (fun _ _ => []) fun _ rest mask start =>
    branch (mask.beq 0) [] <|
      branch ((mask.mod 2).beq 0) (rest (mask.div 2) start.succ)
        (start :: rest (mask.div 2) start.succ)

private theorem mem_bitsFrom {fuel mask start i : Nat} (enough : mask ≤ fuel) :
    i ∈ bitsFrom fuel mask start ↔ start ≤ i ∧ mask.testBit (i - start) := by
  induction fuel generalizing mask start with
  | zero => exact ⟨nofun, by simp [Nat.le_zero.1 enough]⟩
  | succ fuel ih =>
    have later := @ih (mask / 2) (start + 1) (by omega)
    have step : bitsFrom (fuel + 1) mask start = if mask = 0 then [] else
        if mask % 2 = 0 then bitsFrom fuel (mask / 2) (start + 1)
        else start :: bitsFrom fuel (mask / 2) (start + 1) := by simp [bitsFrom]
    rw [Nat.testBit_div_two] at later
    have := Nat.testBit_zero mask
    have := Nat.zero_testBit (i - start)
    have : start < i → i - (start + 1) + 1 = i - start := by omega
    grind

/-- The positions of the set bits. -/
noncomputable def bits (mask : Nat) : List Nat := bitsFrom mask mask 0

@[simp] theorem mem_bits {mask i : Nat} : i ∈ bits mask ↔ mask.testBit i := by
  simp [bits, mem_bitsFrom]

/-- The mask with one bit for each entry of a list. -/
noncomputable def maskOf {α : Type} (bit : α → Nat) (list : List α) : Nat :=
  list.rec 0 fun a _ rest => (Nat.shiftLeft 1 (bit a)).lor rest

theorem testBit_single {i j : Nat} : (1 <<< i).testBit j = decide (i = j) := by
  rw [Nat.one_shiftLeft, Nat.testBit_two_pow]

theorem testBit_maskOf {α : Type} {bit : α → Nat} {list : List α} {i : Nat} :
    (maskOf bit list).testBit i ↔ ∃ a ∈ list, bit a = i := by
  induction list with
  | nil => simp [maskOf]
  | cons a rest ih =>
    show (1 <<< bit a ||| maskOf bit rest).testBit i ↔ _
    rw [Nat.testBit_or, testBit_single]
    simp [ih]

/-- The distance between the two bits of a domino. -/
noncomputable def span (stride : Nat) (p : Player) : Nat := p.rec stride 1

/-- The bits of a mask as a grid. -/
noncomputable def helix (stride : Nat) : Grid Nat := ⟨fun p i => span stride p + i⟩

/-- The game of a mask. -/
noncomputable def maskGame (stride mask : Nat) : Game := (helix stride).game (bits mask)

/-- The lower bit of each domino that fits. -/
def links (span mask : Nat) : Nat := mask.land (mask.shiftRight span)

theorem testBit_links {span mask i : Nat} :
    (links span mask).testBit i ↔ mask.testBit i ∧ mask.testBit (span + i) := by
  show (mask &&& mask >>> span).testBit i ↔ _
  simp

/-- The mask after the domino whose lower bit is `i`. -/
def play (span mask i : Nat) : Nat :=
  mask.xor ((Nat.shiftLeft 1 i).lor (Nat.shiftLeft 1 (span.add i)))

variable {stride mask i : Nat} {p : Player}

theorem equiv_play (legal : (links (span stride p) mask).testBit i) :
    (helix stride).game (Grid.cover (bits mask) i ((helix stride).partner p i)) ≈
      maskGame stride (play (span stride p) mask i) := by
  refine Grid.equiv_of_mem_iff fun j => ?_
  rw [testBit_links] at legal
  rw [Grid.mem_cover, mem_bits, mem_bits]
  show _ ↔ (mask ^^^ (1 <<< i ||| 1 <<< (span stride p + i))).testBit j
  simp only [Nat.testBit_xor, Nat.testBit_or, testBit_single, helix]
  grind

theorem exists_option (legal : (links (span stride p) mask).testBit i) :
    ∃ G ∈ (maskGame stride mask).options p, G ≈ maskGame stride (play (span stride p) mask i) :=
  have ⟨low, high⟩ := testBit_links.1 legal
  ⟨_, Grid.mem_options.2 ⟨i, mem_bits.2 low, mem_bits.2 high, rfl⟩, equiv_play legal⟩

theorem exists_link {G : Game} (option : G ∈ (maskGame stride mask).options p) :
    ∃ i, (links (span stride p) mask).testBit i ∧
      G ≈ maskGame stride (play (span stride p) mask i) := by
  obtain ⟨i, low, high, rfl⟩ := Grid.mem_options.1 option
  have legal := testBit_links.2 ⟨mem_bits.1 low, mem_bits.1 high⟩
  exact ⟨i, legal, equiv_play legal⟩

theorem equiv_shift (stride mask shift : Nat) :
    maskGame stride mask ≈ maskGame stride (mask <<< shift) :=
  Grid.Congruence.equiv (f := (· + shift)) {
    onto := fun i => by
      simp only [mem_bits, Nat.testBit_shiftLeft]
      exact ⟨fun h => ⟨i - shift, by grind⟩, by grind⟩
    injective := by omega
    adjacent := by simp only [Grid.Adjacent, helix]; omega }

/-- `a` and `b` are disjoint pieces of `mask` that hold all its dominoes of this span. -/
noncomputable def isCut (span mask a b : Nat) : Bool :=
  (a.land b).beq 0 ⋏ ((a.lor b).lor mask).beq mask ⋏
    ((links span a).lor (links span b)).beq (links span mask)

theorem le_of_isCut {a b : Nat} (h : isCut (span stride p.opponent) mask a b) :
    Game.Le p (maskGame stride a + maskGame stride b) (maskGame stride mask) := by
  simp only [isCut, both_iff, Nat.beq_eq, land_eq, lor_eq] at h
  have disjoint (i) := congrArg (·.testBit i) h.1
  have inside (i) := congrArg (·.testBit i) h.2.1
  have whole (i) := congrArg (·.testBit i = true) h.2.2
  simp only [Nat.testBit_and, Nat.testBit_or, Nat.zero_testBit, Bool.or_eq_true,
    testBit_links] at disjoint inside whole
  refine Grid.Cut.le ⟨fun i => ?_, fun i => ?_, fun i => ?_, fun i => ?_⟩ <;>
    simp only [mem_bits, helix]
  · rw [← inside i]; simp +contextual
  · rw [← inside i]; simp +contextual
  · simpa using disjoint i
  · exact fun low high => (whole i).mpr ⟨low, high⟩

end Certamen.Domineering
