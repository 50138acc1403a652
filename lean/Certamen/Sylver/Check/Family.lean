module

public import Certamen.Sylver.Check.Periodic

/-!
# The checker for families

A family has one position for each `x` of an arithmetic progression. Its first members are checked
one by one. Each of the next, for one period, stands for all later members of its class.
-/

@[expose] public section

namespace Certamen.Sylver

open Kernel Position

/-- The position is P for `true`, and N for `false`. -/
def HasOutcome : Bool → Position → Prop
  | true => IsP
  | false => IsN

theorem HasOutcome.congr {M M' : Position} (same : Same M M') :
    ∀ {p}, HasOutcome p M → HasOutcome p M'
  | true, h => IsP.congr h same
  | false, h => IsN.congr h same

/-- Why one position has its outcome. -/
inductive Verdict where
  | p (target : Target)
  | n (answer : Answer)

/-- Why a member and all those a multiple of the period later have their outcome. -/
inductive Tail where
  /-- They are shifts of an entry of the fold. -/
  | p (entry periods : Nat)
  /-- They are shifts of an answered shape. -/
  | n (answer : ShiftAnswer)
  /-- No term is odd, so they are all the same position. -/
  | constant (verdict : Verdict)

/-- Checks that a list has the outcome `p`. -/
noncomputable def Verdict.check (p : Bool) (named : List Nat) : Verdict → Bool
  | .p target => p && target.check named
  | .n answer => !p && answer.check named

theorem Verdict.sound {named : List Nat} :
    ∀ {p} {verdict : Verdict}, verdict.check p named → HasOutcome p (ofList named)
  | true, .p _, h => Target.sound h
  | false, .n _, h => Answer.sound h

/-- The positions with the numbers `fixed`, and `x + up - down` for each term `(up, down)`, where
`x` runs from `start` by `step`. All but the exceptions are P, or all but those are N. -/
structure Family where
  fixed : List Nat
  terms : List (Nat × Nat)
  start : Nat
  step : Nat
  p : Bool
  exceptions : List Nat

namespace Family

variable (family : Family) (fold : Fold)

/-- The numbers that depend on `x`. -/
def moving (x : Nat) : List Nat := family.terms.map fun term => x + term.1 - term.2

/-- The member at `x` without its even terms, which add nothing once they are large. -/
def shape (x : Nat) : Shape := ⟨family.fixed, (family.moving x).filter (· % 2 = 1)⟩

/-- Checks the member at `x` for all later members of its class. -/
noncomputable def checkTail (x : Nat) (tail : Tail) : Bool :=
  family.terms.all (fun term => term.2 + fold.base.gap < x + term.1) && match tail with
    | .p entry periods => family.p && fold.checkListed (family.shape x) entry periods
    | .n answer => !family.p && fold.checkAnswer (family.shape x) answer
    | .constant verdict => (family.shape x).odds.isEmpty &&
      verdict.check family.p (family.fixed ++ fold.base.named)

/-- Checks the first members, then one period of tails, which has to lie past the exceptions. -/
noncomputable def check (firsts : List Verdict) (tails : List Tail) : Bool :=
  all fold.base.named (isSum family.fixed) ⋏ (tails.length * family.step).beq fold.period ⋏
    family.exceptions.all (· < family.start + firsts.length * family.step) ⋏
    allBelow firsts.length (fun i =>
      let x := family.start + i * family.step
      (firsts.getD i (.n .one)).check (family.p != family.exceptions.contains x)
        (family.fixed ++ family.moving x)) ⋏
    allBelow tails.length fun i =>
      family.checkTail fold (family.start + (firsts.length + i) * family.step)
        (tails.getD i (.p 0 0))

variable {family fold}

private theorem same_shape (checked : fold.Checked) {x s : Nat} (even : s % 2 = 0)
    (contains : Covers (ofList family.fixed) (ofList fold.base.named))
    (large : ∀ term ∈ family.terms, term.2 + fold.base.gap < x + term.1) :
    Same (fold.base.position (family.shape x) s)
      (ofList (family.fixed ++ family.moving (x + s))) := by
  refine .of_covers (fun n named => ?_) fun n named => ?_
  · obtain mem | moving := List.mem_append.1 named
    · exact .of_mem (Base.mem_position.2 (.inr (List.mem_append_left _ mem)))
    obtain ⟨term, mem, rfl⟩ := List.mem_map.1 moving
    have := large term mem
    obtain _ | odd := Nat.mod_two_eq_zero_or_one (x + term.1 - term.2)
    · exact Base.covers_evenPart.generates (checked.valid.above (by omega) (by omega))
    · exact (Base.generates_odd (shape := family.shape x) (s := s)
        (List.mem_filter.2 ⟨List.mem_map_of_mem mem, decide_eq_true odd⟩)).cast (by omega)
  obtain ⟨odd, kept, rfl⟩ | mem := Base.mem_position.1 named
  · obtain ⟨term, mem, rfl⟩ := List.mem_map.1 (List.mem_filter.1 kept).1
    have := large term mem
    exact .of_mem (List.mem_append_right _ (List.mem_map.2 ⟨term, mem, by omega⟩))
  · exact ((List.mem_append.1 mem).elim (Generates.of_mem (M := ofList family.fixed))
      (contains n)).restrict fun _ mem _ => .of_mem (List.mem_append_left _ mem)

private theorem tail_sound (checked : fold.Checked) {x : Nat} {tail : Tail}
    (contains : Covers (ofList family.fixed) (ofList fold.base.named))
    (check : family.checkTail fold x tail) (k : Nat) :
    HasOutcome family.p (ofList (family.fixed ++ family.moving (x + k * fold.period))) := by
  have ⟨large, check⟩ := Bool.and_eq_true_iff.1 check
  refine .congr (same_shape checked (checked.even_shift k) contains fun term mem =>
    of_decide_eq_true (List.all_eq_true.1 large term mem)) ?_
  cases tail <;> simp only [Bool.and_eq_true, Bool.not_eq_true', List.isEmpty_iff] at check
  · exact check.1 ▸ checked.isP check.2 k
  · exact check.1 ▸ checked.isN check.2 k
  · rw [Base.position, Base.numbers, Shape.shift, check.1]
    exact Verdict.sound check.2

/-- The claim about a family: a member has the family's outcome unless it is an exception. -/
theorem outcome (family : Family) (checked : fold.Checked) (firsts : List Verdict)
    (tails : List Tail) (check : family.check fold firsts tails) (x : Nat) (le : family.start ≤ x)
    (same : x % family.step = family.start % family.step) :
    HasOutcome family.p (listed (family.fixed ++ family.moving x)) ↔ x ∉ family.exceptions := by
  simp only [Family.check, both_iff, all_eq, List.all_eq_true, isSum_iff, Nat.beq_eq,
    decide_eq_true_eq] at check
  obtain ⟨contains, period, exceptions, first, later⟩ := check
  obtain ⟨i, rfl⟩ : ∃ i, x = family.start + i * family.step :=
    have ⟨i, e⟩ := Nat.dvd_of_mod_eq_zero (Nat.sub_mod_eq_zero_of_mod_eq same)
    ⟨i, by rw [Nat.mul_comm]; omega⟩
  rw [listed_eq]
  by_cases lt : i < firsts.length
  · have := Verdict.sound (allBelow_sound first lt)
    by_cases mem : family.start + i * family.step ∈ family.exceptions <;> cases p : family.p <;>
      simp_all [HasOutcome, isN_iff_not_isP]
  obtain ⟨j, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_not_lt lt)
  have pos : 0 < tails.length := Nat.pos_of_mul_pos_right (period ▸ checked.parities.2.1)
  have := tail_sound checked contains (allBelow_sound later (Nat.mod_lt j pos)) (j / tails.length)
  rw [← period, ← Nat.mul_assoc, Nat.add_assoc, ← Nat.add_mul, Nat.add_assoc,
    Nat.mod_add_div'] at this
  refine iff_of_true this fun mem => ?_
  have := exceptions _ mem
  rw [Nat.add_mul] at this
  omega

end Family

end Certamen.Sylver
