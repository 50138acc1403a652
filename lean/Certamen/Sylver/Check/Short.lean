module

public import Certamen.Sylver.Check.Claims
public import Certamen.Sylver.QuietEnd

/-!
# The checker for the quiet-end rule
-/

@[expose] public section

namespace Certamen.Sylver

open Kernel Position

/-- Trial division by the numbers below `root`, whose square exceeds `p`. -/
noncomputable def checkPrime (p root : Nat) : Bool :=
  Nat.ble 2 p ⋏ (p + 1).ble (root * root) ⋏
    allBelow root fun d => branch ((p.mod d).beq 0) (d.beq 1 || d.beq p) true

theorem checkPrime_sound {p root : Nat} (check : checkPrime p root) : IsPrime p := by
  simp only [checkPrime, both_iff, Nat.ble_eq] at check
  obtain ⟨two, square, trial⟩ := check
  exact .of_trial two square fun d divides lt => by
    simpa [Nat.mod_eq_zero_of_dvd divides] using allBelow_sound trial lt

/-- The claim that a prime opening wins. -/
theorem isP_of_prime (p root : Nat) (check : Nat.ble 4 p && checkPrime p root) : IsP (listed [p]) :=
  have ⟨large, prime⟩ := Bool.and_eq_true_iff.1 check
  isSylverPPosition_prime_opening (checkPrime_sound prime) (Nat.le_of_ble_eq_true large)

/-- Checks that the list is `g` times a symmetric semigroup with conductor `c`. -/
noncomputable def checkSymmetric (named : List Nat) (g c : Nat) : Bool :=
  Nat.ble 1 g ⋏ all named (fun a => (a % g).beq 0) ⋏
    force (sumsOf (g * (2 * c + 2)) named) fun sums =>
      allBelow (2 * c + 2) fun s =>
        branch (c.ble s) (bit sums (g * s)) (bit sums (g * s) != bit sums (g * (c - 1 - s)))

theorem checkSymmetric_sound {named : List Nat} {g c : Nat} (check : checkSymmetric named g c) :
    0 < g ∧ IsShort (ofList named) g c := by
  simp only [checkSymmetric, both_iff, force_eq, all_eq, List.all_eq_true, Nat.beq_eq] at check
  obtain ⟨pos, multiples, each⟩ := check
  have pos : 0 < g := Nat.le_of_ble_eq_true pos
  have sums s (lt : s < 2 * c + 2) := hasSums_ofList (g * (2 * c + 2)) named (g * s)
    (Nat.mul_lt_mul_of_pos_left lt pos)
  have mirror s (lt : s < c) :
      Legal (ofList named) (g * s) ↔ Generates (ofList named) (g * (c - 1 - s)) := by
    have := allBelow_sound each (show s < _ by omega)
    rw [Legal, ← sums s (by omega), ← sums _ (by omega)]
    simp only [branch_eq, Nat.ble_eq, Nat.not_le.2 lt, if_false, bit_eq, bne_iff_ne] at this
    grind
  have next s (le : c ≤ s) (lt : s < 2 * c + 2) : Generates (ofList named) (g * s) :=
    (sums s lt).1 (by simpa [le] using allBelow_sound each lt)
  have beyond s (le : c ≤ s) : Generates (ofList named) (g * s) := by
    induction s using Nat.strongRecOn with
    | _ s ih =>
      by_cases lt : s < 2 * c + 2
      · exact next s le lt
      · refine ((ih (s - (c + 1)) (by omega) (by omega)).add
          (next (c + 1) (by omega) (by omega))).cast ?_
        rw [← Nat.mul_add, Nat.sub_add_cancel (by omega)]
  refine ⟨pos, fun a mem => Nat.dvd_of_mod_eq_zero (multiples a mem), ?_, fun s legal => ?_⟩
  · rintro s rfl
    exact (mirror s (by omega)).2 (Generates.zero.cast (by simp))
  · have lt : s < c := Nat.lt_of_not_le fun le => legal (beyond s le)
    exact ⟨lt, (mirror s lt).1 legal⟩

/-- The quiet-end rule leaves only the moves up to 3, or up to the last multiple of `g`. -/
theorem losesBeyond_of_short (named : List Nat) (g c : Nat)
    (check : checkPrime g g ⋏ checkSymmetric named g c) : LosesBeyond named (max 3 (g * (c - 1))) :=
  have ⟨prime, symmetric⟩ := both_iff.1 check
  fun _ => (checkSymmetric_sound symmetric).2.loses_beyond (checkPrime_sound prime)

end Certamen.Sylver
