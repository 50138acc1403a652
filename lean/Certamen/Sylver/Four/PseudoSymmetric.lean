module

public import Certamen.Sylver.Four.Partner

/-!
# Pseudo-symmetric semigroups on 4 and two more generators

Proposition 3, part 2, of Boyers et al.
-/

@[expose] public section

namespace Certamen.Sylver

variable {a b F : Nat}

/-- With an even third generator the largest gap is odd. -/
private theorem odd_of_even_generator (odd : a % 2 = 1) (even : b % 4 = 2) (lt : b < 2 * a)
    (hF : ¬Generates {4, a, b} F) (beyond : ∀ n, F < n → Generates {4, a, b} n) : F % 2 = 1 := by
  obtain ⟨r, rfl⟩ : ∃ r, b = 2 * r := ⟨b / 2, by omega⟩
  have c : Coordinates r a (3 * a) := by omega
  have same := triple_same_cell odd c.1 (by omega)
  have legal : Legal (cell r a (3 * a)) F := mt (same F).2 hF
  refine Classical.byContradiction fun _ => ?_
  have two : F % 4 = 2 := by have := legal.classes c; omega
  have := ((legal_even c two).1 legal).1
  exact (legal_column (n := a + F) c (by omega)).2 (by omega)
    ((same _).1 (beyond _ (by omega)))

/-- With two odd generators, the largest gap is 4 below `2 * a` or `b`. -/
private theorem mirrored_iff (c : Coordinates a a b) (range : 4 < a ∧ a < b ∧ b < 3 * a)
    (hF : Legal (cell a a b) F) (beyond : ∀ n, F < n → Generates (cell a a b) n) :
    (F % 2 = 0 ∧ ∀ x, x ≤ F → x ≠ F / 2 → (Generates (cell a a b) x ↔ Legal (cell a a b) (F - x))) ↔
      b = a + 2 := by
  have largest {n} (legal : Legal (cell a a b) n) : n ≤ F :=
    Nat.le_of_not_lt fun lt => legal (beyond n lt)
  obtain ⟨d, hd⟩ : ∃ d, 2 * a = d + 4 := ⟨2 * a - 4, by omega⟩
  obtain ⟨e, he⟩ : ∃ e, b = e + 4 := ⟨b - 4, by omega⟩
  have legalE : Legal (cell a a b) e := (legal_column c (by omega)).2 (by omega)
  have := largest legalE
  have := largest ((legal_even (n := d) c (by omega)).2 (by omega))
  have ofEven (even : F % 2 = 0) : F = d := by
    have two : F % 4 = 2 := by have := hF.classes c; omega
    have := ((legal_even c two).1 hF).1
    omega
  refine ⟨fun ⟨even, mirror⟩ => Classical.byContradiction fun _ => ?_, fun close => ?_⟩
  · obtain rfl := ofEven even
    obtain ⟨x, rfl⟩ := Nat.exists_eq_add_of_le (largest legalE)
    refine legalE ((mirror e (by omega) (by omega)).2 ?_)
    rw [Nat.add_sub_cancel_left]
    exact (legal_column c (by omega)).2 (by omega)
  obtain rfl : F = d := by
    obtain same | same | same := hF.classes c
    · exact ofEven (by omega)
    · have := ((legal_row c same).1 hF).1
      omega
    · have := ((legal_column c same).1 hF).1
      omega
  refine ⟨by omega, fun x le half => ?_⟩
  obtain ⟨y, rfl⟩ := Nat.exists_eq_add_of_le le
  rw [Nat.add_sub_cancel_left]
  refine ⟨fun h h' => hF (h.add h'), fun legal => Classical.byContradiction fun legal' => ?_⟩
  obtain same | same | same := legal.classes c
  · exact legal' (generates_quadruple (by omega))
  · have := ((legal_row c same).1 legal).1
    have := ((legal_row c (by omega)).1 legal').1
    omega
  · have := ((legal_column c same).1 legal).1
    have := ((legal_column c (by omega)).1 legal').1
    omega

/-- Proposition 3, part 2: the semigroup with minimal generators `4 < a < b` is pseudo-symmetric
exactly when `a` is odd and `b = a + 2`. -/
theorem numericalSemigroup_four_pseudoSymmetric_iff (large : 4 < a) (lt : a < b)
    (ha : ¬Generates {4} a) (hb : ¬Generates {4, a} b) (hF : ¬Generates {4, a, b} F)
    (beyond : ∀ n, F < n → Generates {4, a, b} n) :
    (F % 2 = 0 ∧ ∀ x, x ≤ F → x ≠ F / 2 → (Generates {4, a, b} x ↔ ¬Generates {4, a, b} (F - x))) ↔
      a % 2 = 1 ∧ b = a + 2 := by
  rw [generates_singleton] at ha
  by_cases odd : a % 2 = 1
  case neg =>
    have : ¬b % 2 = 0 := fun _ => by
      have := (beyond (2 * F + 1) (by omega)).dvd (g := 2) (by simp; omega)
      omega
    rw [triple_comm] at hF beyond
    have := odd_of_even_generator (by omega) (by omega) (by omega) hF beyond
    exact ⟨fun h => by have := h.1; omega, fun h => absurd h.1 odd⟩
  obtain ⟨even, small⟩ | ⟨_, _⟩ | ⟨_, _⟩ := Legal.after_pair hb odd
  · have := odd_of_even_generator odd even small hF beyond
    exact ⟨fun h => by have := h.1; omega, fun _ => by omega⟩
  · omega
  have c : Coordinates a a b := by omega
  simp only [← cell_above c (Nat.le_refl a) _] at hF beyond ⊢
  exact (mirrored_iff c (by omega) hF beyond).trans (and_iff_right odd).symm

end Certamen.Sylver
