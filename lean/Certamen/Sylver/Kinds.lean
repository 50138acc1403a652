module

public import Certamen.Sylver.Pairing
public import Certamen.Sylver.QuietEnd
public import Certamen.Sylver.Statement

/-!
# Whole kinds of positions

The claims that need no evidence, since each is a theorem.
-/

@[expose] public section

namespace Certamen.Sylver

private theorem isN_of_coprime {m n : Nat} (coprime : Nat.gcd n m = 1) (large : 4 ≤ m) :
    IsN {m, n} := by
  obtain rfl | rfl | two : n = 0 ∨ n = 1 ∨ 2 ≤ n := by omega
  · rw [Nat.gcd_zero_left] at coprime
    omega
  · exact .one (.inr rfl)
  · exact (isShort_singleton n).isN two coprime (.inr large) (by omega)
      (generates_singleton.2 (Nat.dvd_mul_right n m))

private theorem coprime_pair_holds : Kind.coprimePair.Holds := by
  intro m n coprime other
  by_cases one : 1 = m ∨ 1 = n
  · exact .one one
  by_cases large : 4 ≤ m
  · exact isN_of_coprime (Nat.gcd_comm .. ▸ coprime) large
  by_cases large : 4 ≤ n
  · exact (Position.ext fun _ => or_comm : ({n, m} : Position) = {m, n}) ▸
      isN_of_coprime coprime large
  obtain rfl | rfl | rfl : m = 0 ∨ m = 2 ∨ m = 3 := by omega
  all_goals obtain rfl | rfl | rfl : n = 0 ∨ n = 2 ∨ n = 3 := by omega
  all_goals simp at coprime other

private theorem Mates.mate {a b : Nat} (h : Mates a b) :
    mate a = b ∧ mate b = a ∧ 1 < a ∧ 1 < b := by
  obtain ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ | ⟨j, _, ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩⟩ := h
  · decide
  · decide
  · rw [mate_one (by omega), mate_three (by omega) (by omega)]; omega
  · rw [mate_two (by omega) (by omega), mate_six (by omega) (by omega)]; omega

private theorem paired_position_holds : Kind.pairedPosition.Holds := by
  intro M eight twelve whole
  have mates a (mem : a ∈ M) : mate a ∈ M ∧ 1 < a := by
    obtain rfl | rfl | ⟨b, other, h | h⟩ := whole a mem
    · exact ⟨mem, by decide⟩
    · exact ⟨mem, by decide⟩
    · exact ⟨h.mate.1 ▸ other, h.mate.2.2.1⟩
    · exact ⟨h.mate.2.1 ▸ other, h.mate.2.2.2⟩
  exact Paired.isP ⟨fun g => absurd (mates 1 (generates_one.1 g)).2 (by decide), .of_mem eight,
    .of_mem twelve, fun a mem => .of_mem (mates a mem).1⟩

theorem Kind.holds : ∀ kind : Kind, kind.Holds
  | .primeOpening => fun _ large prime =>
    isSylverPPosition_prime_opening ⟨by omega, prime⟩ (by omega)
  | .coprimePair => coprime_pair_holds
  | .pairedPosition => paired_position_holds

end Certamen.Sylver
