module

public import Certamen.Sylver.Check.Claims
public import Certamen.Sylver.Check.Shapes

/-!
# The checker for the periodic rule

A fold lists shapes, each of which stands for all its shifts by multiples of a period. The lowest
shifts are entries of a finite table. The next has an answer to every move that holds for all
higher shifts as well, so the closure principle makes them all P.
-/

@[expose] public section

namespace Certamen.Sylver

open Kernel Position

/-- Why every shift of a shape is N. -/
inductive ShiftAnswer where
  /-- It is an ender with largest gap `F`. -/
  | ender (F : Nat)
  /-- The reply `b`, shifted along if odd, leaves an entry of the fold raised by some periods. -/
  | near (b entry periods : Nat)
  /-- The odd reply `b` eliminates every odd number, and leaves the same position each time. -/
  | far (b : Nat) (target : Target)

/-- Answers to all odd moves from an even position: one by one below the band, then by class. -/
structure EvenPart where
  evens : List Nat
  low : List (Nat × Answer)
  band : List (Nat × ShiftAnswer)
  deriving Inhabited

/-- A shape whose odd numbers begin with the least, its lowest shifts, and the answers to the
moves of the next shift, other than far ones. -/
structure FoldEntry where
  part : Nat
  odds : List Nat
  low : List Target
  answers : List (Nat × ShiftAnswer)
  deriving Inhabited

/-- The evidence of the periodic rule. The band is one period of odd numbers, from `band` on. -/
structure Fold where
  base : Base
  period : Nat
  band : Nat
  partCount : Nat
  parts : Column EvenPart
  entryCount : Nat
  entries : Column FoldEntry

namespace Fold

variable (fold : Fold)

/-- The shape of an entry. -/
def shape (entry : FoldEntry) : Shape := ⟨(fold.parts.get entry.part).evens, entry.odds⟩

/-- Checks that a shape is an entry raised by some periods. -/
noncomputable def checkListed (shape : Shape) (entry periods : Nat) : Bool :=
  entry.succ.ble fold.entryCount ⋏
    let other := (fold.shape (fold.entries.get entry)).shift (periods.mul fold.period)
    fold.base.covers shape other ⋏ fold.base.covers other shape

/-- Checks an answer for every shift of a shape. -/
noncomputable def checkAnswer (shape : Shape) (answer : ShiftAnswer) : Bool :=
  answer.rec (fold.base.ender shape)
    (fun b entry periods => fold.base.high shape ⋏ (!fold.base.sum shape b) ⋏
      fold.checkListed (shape.play b) entry periods)
    fun b target => fold.base.high shape ⋏ (b.mod 2).beq 1 ⋏
      all shape.odds (b.add fold.base.gap).succ.ble ⋏
        target.check (b :: (shape.evens ++ fold.base.named))

/-- Checks the answers to the odd moves of the band. -/
noncomputable def checkBand (evens : List Nat) (answers : List (Nat × ShiftAnswer)) : Bool :=
  all answers (fun answer => fold.checkAnswer ⟨evens, [answer.1]⟩ answer.2) ⋏
    allBelow (fold.period / 2) fun j => bit (covered answers) (fold.band + 2 * j)

/-- Checks one page of even parts. -/
noncomputable def checkParts (page : Nat) : Bool :=
  fold.parts.page fold.partCount page fun _ part =>
    checkAnswers (part.evens ++ fold.base.named) part.low ⋏ fold.checkBand part.evens part.band ⋏
      allBelow (fold.band / 2 - 1) fun j => bit (covered part.low) (3 + 2 * j)

/-- Checks the even moves of a shape, and the odd ones within the gap of its least odd number. -/
noncomputable def checkNear (shape : Shape) (answers : List (Nat × ShiftAnswer)) : Bool :=
  shape.odds.casesOn false fun level _ =>
    fold.base.high shape ⋏ (fold.base.gap + 2).ble level ⋏ all shape.odds level.ble ⋏
      all answers (fun answer => fold.checkAnswer (shape.play answer.1) answer.2) ⋏
        allBelow (fold.base.gap + 1) fun j => all [2 * j, level - fold.base.gap + 2 * j] fun a =>
          bit (covered answers) a || fold.base.sum shape a

/-- Checks one page of entries. -/
noncomputable def checkEntries (page : Nat) : Bool :=
  fold.entries.page fold.entryCount page fun _ entry =>
    entry.part.succ.ble fold.partCount ⋏
      allBelow entry.low.length (fun k => (entry.low.getD k default).check
        (fold.base.numbers ((fold.shape entry).shift (k * fold.period)))) ⋏
      fold.checkNear ((fold.shape entry).shift (entry.low.length * fold.period)) entry.answers

/-- Checks the base, the period and the band. -/
noncomputable def checkFrame : Bool :=
  fold.base.check && decide
    (fold.period % 2 = 0 ∧ 0 < fold.period ∧ fold.band % 2 = 1 ∧ fold.base.gap < fold.band)

/-- The frame, and every page of even parts and of entries, has been checked. -/
structure Checked : Prop where
  frame : fold.checkFrame
  parts : Pages fold.checkParts (pageCount fold.partCount)
  entries : Pages fold.checkEntries (pageCount fold.entryCount)

/-- The position is a shift of an entry. -/
def Lists (M : Position) : Prop := ∃ index k, index < fold.entryCount ∧
  Same (fold.base.position (fold.shape (fold.entries.get index)) (k * fold.period)) M

variable {fold} {M M' : Position} {evens : List Nat} {answers : List (Nat × ShiftAnswer)}

private theorem answered_congr (h : Answered fold.Lists M) (same : Same M M') :
    Answered fold.Lists M' :=
  h.congr (fun ⟨index, k, inside, listed⟩ same => ⟨index, k, inside, listed.trans same⟩) same

namespace Checked

variable (checked : fold.Checked)
include checked

theorem valid : fold.base.Valid := Base.check_sound (Bool.and_eq_true_iff.1 checked.frame).1

theorem parities :
    fold.period % 2 = 0 ∧ 0 < fold.period ∧ fold.band % 2 = 1 ∧ fold.base.gap < fold.band :=
  of_decide_eq_true (Bool.and_eq_true_iff.1 checked.frame).2

theorem even_shift (k : Nat) : k * fold.period % 2 = 0 := by
  rw [Nat.mul_mod, checked.parities.1]
  rfl

private theorem listed_sound {shape : Shape} {entry periods : Nat}
    (check : fold.checkListed shape entry periods) (k : Nat) :
    fold.Lists (fold.base.position shape (k * fold.period)) := by
  simp only [checkListed, both_iff, Nat.ble_eq] at check
  refine ⟨entry, periods + k, check.1, ?_⟩
  rw [Nat.add_mul, ← Base.position_shift]
  exact .of_covers (checked.valid.covers check.2.2) (checked.valid.covers check.2.1)

private theorem answer_sound {shape : Shape} {answer : ShiftAnswer}
    (check : fold.checkAnswer shape answer) (k : Nat) :
    Answered fold.Lists (fold.base.position shape (k * fold.period)) := by
  have valid := checked.valid
  have even := checked.even_shift k
  cases answer with
  | ender F => exact .inl (valid.ender even check)
  | near b entry periods =>
    simp only [checkAnswer, both_iff, Bool.not_eq_true'] at check
    exact .inr ⟨_, mt (valid.shift check.1 even).generates.1 (valid.legal check.1 check.2.1),
      Base.position_play ▸ checked.listed_sound check.2.2 k⟩
  | far b target =>
    simp only [checkAnswer, both_iff, Nat.beq_eq, all_eq, List.all_eq_true, Nat.ble_eq,
      Nat.add_eq] at check
    obtain ⟨high, odd, far, p⟩ := check
    have above := valid.above_position (s := k * fold.period) (level := b + fold.base.gap + 1) high
      fun a mem => by have := far a mem; omega
    exact .inl (.move b (above.legal odd (by omega)) ((ofList_cons ▸ Target.sound p).congr
      (((valid.evens high).insert b).trans
        ((valid.shift high even).far valid.dense_position odd above))))

private theorem band_sound (check : fold.checkBand evens answers) {y : Nat} (odd : y % 2 = 1)
    (le : fold.band ≤ y) : Answered fold.Lists (insert y (ofList (evens ++ fold.base.named))) := by
  simp only [checkBand, both_iff, all_eq, List.all_eq_true] at check
  have ⟨_, pos, _, _⟩ := checked.parities
  obtain ⟨k, r, _, rfl⟩ : ∃ k r, r < fold.period ∧ y = fold.band + r + k * fold.period :=
    ⟨_, _, Nat.mod_lt (y - fold.band) pos, by rw [Nat.add_assoc, Nat.mod_add_div']; omega⟩
  have := checked.even_shift k
  have marked := allBelow_sound (n := r / 2) check.2 (by omega)
  rw [bit_eq, show 2 * (r / 2) = r by omega] at marked
  obtain ⟨answer, mem⟩ := covered_sound marked
  exact ofList_cons ▸ checked.answer_sound (check.1 _ mem) k

private theorem part_sound {index y : Nat} (inside : index < fold.partCount) (odd : y % 2 = 1)
    (two : 2 ≤ y) :
    Answered fold.Lists (insert y (ofList ((fold.parts.get index).evens ++ fold.base.named))) := by
  have check := Column.page_sound (checked.parts.at inside) inside
  simp only [both_iff] at check
  by_cases le : fold.band ≤ y
  · exact checked.band_sound check.2.1 odd le
  have := checked.parities
  have marked := allBelow_sound (n := y / 2 - 1) check.2.2 (by omega)
  rw [bit_eq, show 3 + 2 * (y / 2 - 1) = y by omega] at marked
  exact .inl (checkAnswers_sound check.1 marked)

private theorem near_sound {shape : Shape} (check : fold.checkNear shape answers) (k : Nat)
    (far : ∀ y, y % 2 = 1 → 2 ≤ y → Answered fold.Lists (insert y (fold.base.evenPart shape))) :
    let M := fold.base.position shape (k * fold.period)
    Legal M 1 ∧ ∀ a, 2 ≤ a → Legal M a → Answered fold.Lists (insert a M) := by
  have valid := checked.valid
  have even := checked.even_shift k
  have := valid.gap
  obtain ⟨evens, _ | ⟨level, odds⟩⟩ := shape
  · cases check
  simp only [checkNear, both_iff, Nat.ble_eq, all_eq, List.all_eq_true] at check
  obtain ⟨high, large, least, answered, each⟩ := check
  have := ((Base.high_iff.1 high).2 level (.head _)).1
  have shift := valid.shift high even
  have above := valid.above_position (s := 0) high least
  refine ⟨(shift.above above).legal rfl (by omega), fun _ => shift.moves answered_congr
    valid.dense_position above (by omega)
    (fun a odd two => answered_congr (far a odd two) ((valid.evens high).insert a))
    fun a legal near => ?_⟩
  obtain ⟨j, le, mem⟩ : ∃ j, j ≤ fold.base.gap ∧
      (a = 2 * j ∨ a = level - fold.base.gap + 2 * j) := by
    obtain parity | odd := Nat.mod_two_eq_zero_or_one a
    · have := mt (valid.dense_position a parity) legal
      exact ⟨a / 2, by omega, by omega⟩
    have : ¬level + fold.base.gap < a := fun lt => legal <|
      ((Base.generates_odd (a := level) (.head _)).add
        (valid.dense_position (a - level) (by omega) (by omega))).cast (by omega)
    exact ⟨(a + fold.base.gap - level) / 2, by omega, by omega⟩
  have done := List.all_eq_true.1 (allBelow_sound each (Nat.lt_succ_of_le le)) a (by simpa)
  obtain marked | sum := Bool.or_eq_true_iff.1 done
  · obtain ⟨answer, mem⟩ := covered_sound (bit_eq .. ▸ marked)
    exact Base.position_play ▸ checked.answer_sound (answered _ mem) k
  · exact absurd (valid.sum (s := 0) sum) legal

private theorem lists_isP : fold.Lists M → IsP M := by
  refine isP_of_closed fun M ⟨index, k, inside, same⟩ => ?_
  have check := Column.page_sound (checked.entries.at inside) inside
  simp only [both_iff, Nat.ble_eq] at check
  obtain ⟨part, low, near⟩ := check
  by_cases lt : k < (fold.entries.get index).low.length
  · have p := (Target.sound (allBelow_sound low lt)).congr same
    exact ⟨mt generates_one.1 (isP_iff.1 p).1, fun _ _ legal => .inl (p.next legal)⟩
  obtain ⟨k, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_not_lt lt)
  rw [Nat.add_mul, ← Base.position_shift] at same
  have ⟨one, moves⟩ := checked.near_sound near k fun _ => checked.part_sound part
  exact ⟨mt (same 1).2 one, fun a two legal =>
    answered_congr (moves a two (mt (same a).1 legal)) (same.insert a)⟩

private theorem answered_isN (h : Answered fold.Lists M) : IsN M :=
  h.isN fun _ => checked.lists_isP

/-- Soundness: every shift of an entry is a P-position. -/
theorem isP {shape : Shape} {entry periods : Nat} (check : fold.checkListed shape entry periods)
    (k : Nat) : IsP (fold.base.position shape (k * fold.period)) :=
  checked.lists_isP (checked.listed_sound check k)

/-- The claim that one position is P, because it is a shift of an entry. -/
theorem isP_listed (named : List Nat) (entry periods : Nat)
    (check : entry.succ.ble fold.entryCount && sameSums (fold.base.numbers
      ((fold.shape (fold.entries.get entry)).shift (periods * fold.period))) named) :
    IsP (listed named) :=
  have ⟨inside, same⟩ := Bool.and_eq_true_iff.1 check
  listed_eq named ▸
    checked.lists_isP ⟨entry, periods, Nat.le_of_ble_eq_true inside, sameSums_sound same⟩

/-- Soundness: every shift of an answered shape is an N-position. -/
theorem isN {shape : Shape} {answer : ShiftAnswer} (check : fold.checkAnswer shape answer)
    (k : Nat) : IsN (fold.base.position shape (k * fold.period)) :=
  checked.answered_isN (checked.answer_sound check k)

/-- The periodic rule leaves only the moves below the band. -/
theorem losesBeyond (named : List Nat) (answers : List (Nat × ShiftAnswer))
    (check : all fold.base.named (isSum named) && fold.checkBand named answers) :
    LosesBeyond named (fold.band - 1) := fun a lt legal => by
  simp only [Bool.and_eq_true, all_eq, List.all_eq_true, isSum_iff] at check
  have covers : Covers (ofList named) (ofList fold.base.named) := check.1
  have same : Same (ofList (named ++ fold.base.named)) (ofList named) :=
    .of_covers (fun _ mem => .of_mem (List.mem_append_left _ mem))
      fun b mem => (List.mem_append.1 mem).elim (Generates.of_mem (M := ofList named)) (covers b)
  have := checked.parities
  obtain even | odd := Nat.mod_two_eq_zero_or_one a
  · exact absurd (covers.generates (checked.valid.dense a even (by omega))) legal
  · exact (checked.answered_isN (checked.band_sound check.2 odd (by omega))).congr (same.insert a)

end Checked

end Fold

end Certamen.Sylver
