module

public import Certamen.Sylver.Native.Sieve.Table

/-!
# The recurrence, 64 levels at a time

Each word of a table must be what the recurrence makes of the words that its moves lead to.
-/

@[expose] public section

namespace Certamen.Sylver.Native.Sieve

open Halved

/-- The levels at which a shape copies a child, and those at which it copies a P cell. -/
structure Copies where
  reached : UInt64 := 0
  copied : UInt64 := 0

/-- `A + A`, for a shape `A`. -/
@[inline] def sums (gaps : List Gap) (set : Words) : Words := fun w =>
  unionOf (fun gap => if holds set gap.value then moved set gap.value w else 0) gaps (set w)

/-- The `i` for which `last - 2i` is a member. -/
def mirror (low high : UInt64) (last : Nat) : UInt64 :=
  gather fun i => holds (pair low high) (last - 2 * i)

/-- The `i` for which `g - 1 - 2i` is a member, given the mirrors from 126 and 127. -/
@[inline] def reaching (odd even : UInt64) (g : Nat) : UInt64 :=
  (if g % 2 = 1 then odd else even) >>> ((128 - g) / 2).toUInt64

def copiesOf (gaps : @& List Gap) (low high : UInt64) (s : Nat) : Copies :=
  let first := sums gaps (pair low high) 0
  let second := sums gaps (pair low high) 1
  let odd := mirror first second 126
  let even := mirror first second 127
  { reached := unionOf (fun gap => reaching odd even gap.value) gaps 0
    copied := unionOf (fun gap => reaching odd even gap.value &&& gap.levels s 0) gaps 0 }

def Cells.copies (c : Cells) (gaps : List Gap) : Array Copies :=
  .ofFn (n := c.count) fun s => copiesOf gaps (c.shape s 0) (c.shape s 1) s

def evenWins (gaps : @& List Gap) (s w : Nat) : UInt64 := unionOf (·.levels s w) gaps 0

def oddWins (c : @& Cells) (gaps : @& List Gap) (falls : @& List Fall) (s w : Nat) : UInt64 :=
  let low := c.shape s 0
  let high := c.shape s 1
  unionOf (fun gap => if !holds (pair low high) gap.value then c.levels (gap.unions.getD s 0) w
    else 0) gaps 0 |||
  unionOf (fun fall => moved (c.levels (fall.targets.getD s 0)) fall.distance w) falls 0

/-- The levels that are P, given those at which some move wins. -/
@[inline] def Copies.settle (copies : Copies) (stop : Nat) (wins : UInt64) (w : Nat) : UInt64 :=
  interval 1 stop w &&& (pair copies.copied 0 w ||| ~~~(pair copies.reached 0 w ||| wins))

def solves (c : Cells) (gaps : List Gap) (falls : List Fall) (copies : Array Copies) : Bool :=
  let stop := c.stop
  stop ≤ 64 * c.words && every (fun s => every (fun w => c.levels s w ==
    (copies.getD s {}).settle stop (evenWins gaps s w ||| oddWins c gaps falls s w) w) c.words)
    c.count

/-- The recurrence at one cell. -/
def Equation (c : Cells) (gaps : List Gap) (falls : List Fall) (s i : Nat) : Prop :=
  holds (c.levels s) i ↔ (1 ≤ i ∧ i < c.stop) ∧
    ((∃ gap ∈ gaps, Reaches (c.set s) i gap.value ∧ holds (gap.levels s) i) ∨
      ¬((∃ gap ∈ gaps, Reaches (c.set s) i gap.value) ∨ (∃ gap ∈ gaps, holds (gap.levels s) i) ∨
        (∃ gap ∈ gaps, ¬c.set s gap.value ∧ holds (c.levels (gap.unions.getD s 0)) i) ∨
        ∃ fall ∈ falls, fall.distance ≤ i ∧
          holds (c.levels (fall.targets.getD s 0)) (i - fall.distance)))

/-- The list has the gaps of `E`, and nothing else. -/
def GapsOf (E : Nat → Prop) (gaps : List Gap) : Prop := ∀ g, ¬E g ↔ ∃ gap ∈ gaps, gap.value = g

variable {c : Cells} {gaps : List Gap} {gap : Gap} {falls : List Fall} {E : Nat → Prop}
  {set : Words} {g i n s : Nat}

theorem GapsOf.absent (h : GapsOf E gaps) (mem : gap ∈ gaps) : ¬E gap.value := (h _).2 ⟨_, mem, rfl⟩

private theorem holds_sums (all : GapsOf E gaps) (shape : Shape E (Members set)) (lt : n < 128) :
    holds (sums gaps set) n ↔ ∃ a b, Members set a ∧ Members set b ∧ n = a + b := by
  rw [holds_iff]
  simp only [sums, bit_unionOf, bit_ite, bit_moved]
  rw [← holds_iff, ← members_iff lt]
  refine ⟨fun h => h.elim (⟨n, 0, ·, shape.zero, rfl⟩) fun ⟨_, _, hb, _, ha⟩ =>
    ⟨_, _, .inr ha, .inr hb, by omega⟩, fun ⟨a, b, ha, hb, e⟩ => ?_⟩
  by_cases even : E b
  · exact .inl (shape.add ha even e)
  obtain ⟨gap, mem, rfl⟩ := (all b).1 even
  exact .inr ⟨gap, mem, (members_iff (by omega)).1 hb, by omega,
    (show a = n - gap.value by omega) ▸ (members_iff (by omega)).1 ha⟩

private theorem bit_reaching (all : GapsOf E gaps) (shape : Shape E (Members set)) (lt : g < 128)
    (pos : 0 < g) : Bit (reaching (mirror (sums gaps set 0) (sums gaps set 1) 126)
      (mirror (sums gaps set 0) (sums gaps set 1) 127) g) i ↔ Reaches (Members set) i g := by
  have either (f : Nat → UInt64) : (if g % 2 = 1 then f 126 else f 127) = f (127 - g % 2) := by
    obtain e | e := Nat.mod_two_eq_zero_or_one g <;> simp [e]
  rw [reaching, either, bit_right, mirror, bit_gather,
    holds_congr (a := pair (sums gaps set 0) (sums gaps set 1))
      (b := sums gaps set) rfl rfl (by omega),
    holds_sums all shape (by omega)]
  exact ⟨fun ⟨_, a, b, ha, hb, _⟩ => ⟨a, b, ha, hb, by omega⟩,
    fun ⟨a, b, ha, hb, _⟩ => ⟨by omega, a, b, ha, hb, by omega⟩⟩

private theorem bit_pair {x : UInt64} : Bit (pair x 0 (i / 64)) (i % 64) ↔ Bit x i := by
  rw [pair, bit_ite]
  exact ⟨fun ⟨_, h⟩ => (show i % 64 = i by omega) ▸ h,
    fun h => by have := h.lt; exact ⟨by omega, (show i % 64 = i by omega).symm ▸ h⟩⟩

theorem solves_sound (check : solves c gaps falls (c.copies gaps)) (all : GapsOf c.even gaps)
    (zero : c.even 0) (lt : s < c.count) (shape : Shape c.even (c.set s)) (i : Nat) :
    Equation c gaps falls s i := by
  simp only [solves, Bool.and_eq_true, decide_eq_true_eq, every_iff, beq_iff_eq] at check
  by_cases stored : i / 64 < c.words
  case neg => exact iff_of_false (by simp [holds_iff, Cells.levels, stored]) fun h => by omega
  have small {gap} (mem : gap ∈ gaps) : gap.value < 128 :=
    Nat.lt_of_not_le fun le => all.absent mem (.inl le)
  have reaches {gap} (mem : gap ∈ gaps) := bit_reaching (i := i)
    (set := pair (c.shape s 0) (c.shape s 1)) all (by rwa [members_pair]) (small mem)
    (Nat.pos_of_ne_zero fun e => all.absent mem (e ▸ zero))
  simp only [members_pair] at reaches
  have copies : (c.copies gaps).getD s {} = copiesOf gaps (c.shape s 0) (c.shape s 1) s := by
    simp [Cells.copies, lt]
  have within {p q : Gap → Prop} (h : ∀ gap ∈ gaps, p gap ↔ q gap) :
      (∃ gap ∈ gaps, p gap) ↔ ∃ gap ∈ gaps, q gap :=
    exists_congr fun gap => and_congr_right (h gap)
  rw [Equation, holds_iff, check.2 s lt _ stored, copies]
  simp only [Copies.settle, copiesOf, evenWins, oddWins, bit_and, bit_or, bit_not, bit_interval,
    bit_pair, bit_unionOf, bit_zero, false_or, bit_ite, bit_moved, show i % 64 < 64 by omega,
    true_and]
  refine and_congr_right fun _ => or_congr (within fun gap mem => ?_) <| not_congr <|
    or_congr (within fun _ mem => reaches mem) <| or_congr (within fun _ _ => holds_iff.symm) <|
    or_congr_left (within fun gap mem => and_congr ?_ holds_iff.symm)
  · rw [reaches mem]
    refine and_congr_right fun ⟨_, _, _, _, _⟩ => ?_
    have := small mem
    rw [holds_iff, show i / 64 = 0 by omega, show i % 64 = i by omega]
  · rw [Cells.set, ← members_pair, members_iff (small mem)]
    simp

end Certamen.Sylver.Native.Sieve
