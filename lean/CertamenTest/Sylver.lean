import Certamen.Sylver.Check.Family
import Certamen.Sylver.Check.Short
import Certamen.Sylver.Four.Bounds
import Certamen.Sylver.Four.Families
import Certamen.Sylver.Four.PseudoSymmetric
import Certamen.Sylver.Generators

/-!
# The Sylver statements are not vacuous

Small instances are proved and refuted from the definitions, the hypotheses of the theorems are met,
and the checkers refuse what lies just outside their rules.
-/

namespace CertamenTest.Sylver

open Certamen.Sylver

theorem sums (named : List Nat) (n : Nat) : Generates (listed named) n ↔ isSum named n := by
  rw [listed_eq, isSum_iff]

theorem legal (named : List Nat) (n : Nat) (check : isSum named n = false := by decide +kernel) :
    Legal (listed named) n := by
  simp [Legal, sums, check]

theorem beyond (named : List Nat) (F gaps : Nat)
    (check : sameGaps named (F + 1) gaps := by decide +kernel) :
    ∀ n, F < n → Generates (listed named) n :=
  listed_eq named ▸ (sameGaps_sound check).2

/-! ## From the definitions -/

example : Generates {4, 5} 13 :=
  have four : 4 ∈ ({4, 5} : Position) := .inl rfl
  have five : 5 ∈ ({4, 5} : Position) := .inr rfl
  ((Generates.zero.step four).step four).step five

example : Legal {4, 6} 9 := fun h => absurd (h.dvd (g := 2) (by simp)) (by decide)

example : IsN {1} := .one rfl

example : ¬IsP {1} := fun | .intro one _ => one rfl

example : ¬IsN {2, 3} := fun h => h.not_isP isSylverPPosition_two_three

example : ¬IsP {2} := fun
  | .intro _ all => (all 3 (legal [2] 3)).not_isP
    (isP_of_two_three (by simp) (.of_mem (.inr rfl)) .head)

example : ¬IsPrime 9 := fun h => absurd (h.2 3 (by decide)) (by decide)

/-- Naming 2 removes 7 as well. -/
example : ¬IsEnd {4, 5} 2 := fun h =>
  h.2 7 (legal [4, 5] 7) (by decide) ((sums [2, 4, 5] 7).2 (by decide +kernel))

/-! ## The hypotheses can be met -/

theorem five : IsP {5} :=
  isSylverPPosition_prime_opening (checkPrime_sound (root := 3) (by decide +kernel)) (by decide)

example : IsN ∅ := Target.wins (.lemma [5] five) [] 5 (by decide +kernel) |>.isN

theorem largest : IsLargestMove {2, 5} 3 :=
  ⟨legal [2, 5] 3, fun n h => Nat.le_of_not_lt fun lt =>
    h (beyond [2, 5] 3 0b1010 (by decide +kernel) n lt)⟩

example : IsN {2, 5} := isSylverNPosition_of_ender largest
  (fun x h => Classical.byContradiction fun ne => by
    have := largest.2 x h.1
    have : x ≠ 2 := fun e => h.1 (e ▸ .head)
    obtain rfl : x = 1 := by have := h.1.pos; omega
    exact h.2 3 largest.1 (by decide) (Generates.head.mul 3))
  (by decide)

example : Generates {4, 5} 5 ↔ ¬Generates {4, 5} 6 :=
  numericalSemigroup_two_generated_symmetric (legal [4, 5] 11) (beyond [4, 5] 11 0b100011001110) 5
    (by decide)

example : Generates {4, 5, 7} 2 ↔ ¬Generates {4, 5, 7} 4 :=
  ((numericalSemigroup_four_pseudoSymmetric_iff (by decide) (by decide) (legal [4] 5)
    (legal [4, 5] 7) (legal [4, 5, 7] 6) (beyond [4, 5, 7] 6 0b1001110)).2 (by decide)).2 2
    (by decide) (by decide)

example : IsN {4, 7, 10} :=
  isSylverNPosition_four_odd_even (by decide) rfl rfl (legal [4, 7] 10)

example : ¬IsMinimalGenerator {4, 5} 9 := fun h => absurd h.mem (by simp)

/-- The 4-pair 5, 11, which the published tables list first. -/
theorem pair : IsP {4, 5, 11} :=
  Target.isP (.lemma [4, 5, 11, 10] ((isSylverPPosition_four_odd_pair_even (x := 5)
    (by decide)).2.2.1 rfl))
    [4, 5, 11] (by decide +kernel)

example : ¬IsP {4, 5, 7} := fun p => by
  obtain ⟨-, x, -, unique⟩ := sylver_four_pair_existsUnique (q := 5) (by decide) rfl
  have := unique 7 ⟨rfl, isN_four_odd rfl, p⟩
  have := unique 11 ⟨rfl, isN_four_odd rfl, pair⟩
  omega

/-- Conway's bounds and the class of the partner leave 9 only 19 and 23; the tables give 19. -/
example : ∃ x, IsP {4, x, 9} ∧ (9 < x → x = 19 ∨ x = 23) := by
  obtain ⟨x, ⟨odd, n, p⟩, -⟩ := existsUnique_sylver_four_odd_partner (q := 9) (by decide) rfl
  refine ⟨x, p, fun lt => ?_⟩
  have := sylver_four_pair_bounds rfl odd (by decide) lt n p
  have := partner_class (by omega) odd p
  omega

example : ¬IsP {4, 13, 11, 14} := isSylverNPosition_fifth_family_thirteen.not_isP

/-! ## The checkers refuse -/

-- {2, 3} has the symmetry of an ender, and {4, 5, 6, 7} lacks it. Both are P.
example : checkEnder 0b10 1 = false := by decide +kernel
example : checkEnder 0b1110 3 = false := by decide +kernel
example : checkEnder 0b1010 3 = true := by decide +kernel

-- After 3 in {2, 5}, the reply 3 is not legal.
example : Table.leads 0b1010 3 3 0b10 = false := by decide +kernel
example : Table.leads 0b1110 2 3 0b10 = true := by decide +kernel

-- The gcd 4 is not prime, and half of {6, 8, 10} is not symmetric.
example : checkPrime 4 4 = false := by decide +kernel
example : checkSymmetric [6, 8, 10] 2 3 = false := by decide +kernel
example : checkSymmetric [4, 6] 2 2 = true := by decide +kernel

-- {4, 14} does not generate 10.
example : Base.check ⟨[4, 14], 6⟩ = false := by decide +kernel
example : Base.check ⟨[4, 14], 10⟩ = true := by decide +kernel

end CertamenTest.Sylver
