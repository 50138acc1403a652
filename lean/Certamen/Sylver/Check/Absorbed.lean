module

public import Certamen.Sylver.Absorbed
public import Certamen.Sylver.Check.Short

/-!
# The checker for the absorbed rule

Past the bound it is enough to look at one move in each class modulo a member.
-/

@[expose] public section

namespace Certamen.Sylver

open Kernel Position

/-- Checks that each of the `m` numbers after `bound` is eliminated by a winner or, if the position
is `quiet`, is coprime to its gcd `g`. The quotient then has the conductor `c`. -/
noncomputable def checkAbsorbed (named : List Nat) (bound m : Nat) (winners : List (Nat × Target))
    (quiet : Bool) (g c : Nat) : Bool :=
  Nat.ble 1 m ⋏ isSum named m ⋏
    all winners (fun winner => winner.1.ble bound ⋏ winner.2.checkWin named winner.1) ⋏
    branch quiet (Nat.ble 3 bound ⋏ c.ble (bound + 1) ⋏ checkSymmetric named g c) true ⋏
    allBelow m fun i => force (bound + 1 + i) fun a =>
      (quiet ⋏ (g.gcd a).beq 1) || any winners fun winner => isSum (winner.1 :: named) a

/-- Each large move is refuted by a winning move, or leaves an ender. -/
theorem losesBeyond_of_absorbed (named : List Nat) (bound m : Nat) (winners : List (Nat × Target))
    (quiet : Bool) (g c : Nat) (check : checkAbsorbed named bound m winners quiet g c) :
    LosesBeyond named bound := by
  simp only [checkAbsorbed, both_iff, all_eq, List.all_eq_true, Nat.ble_eq, isSum_iff] at check
  obtain ⟨pos, modulus, won, short, classes⟩ := check
  intro a lt legal
  have first := allBelow_sound classes (Nat.mod_lt (a - (bound + 1)) pos)
  have split := Nat.mod_add_div (a - (bound + 1)) m
  generalize (a - (bound + 1)) % m = i, (a - (bound + 1)) / m = k at first split
  obtain rfl : a = bound + 1 + i + m * k := by omega
  simp only [force_eq, Bool.or_eq_true, both_iff, Nat.beq_eq, any_eq, List.any_eq_true, isSum_iff,
    ofList_cons] at first
  obtain ⟨rfl, coprime⟩ | ⟨winner, mem, member⟩ := first
  · simp only [branch_eq, if_true, both_iff, Nat.ble_eq] at short
    have ⟨positive, symmetric⟩ := checkSymmetric_sound short.2.2
    obtain ⟨d, rfl⟩ := modulus.dvd symmetric.multiples
    refine symmetric.loses_coprime positive ?_ (by omega) (symmetric.beyond (by omega)) legal
    rwa [Nat.Coprime, Nat.mul_assoc, Nat.gcd_add_mul_left_right]
  · have ⟨le, wins⟩ := won winner mem
    exact ((Target.checkWin_sound wins).absorbs legal (by omega)
      (member.add ((modulus.tail.mul k).cast (Nat.mul_comm ..)))).isN

end Certamen.Sylver
