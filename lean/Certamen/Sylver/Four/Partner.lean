module

public import Certamen.Sylver.Four.Cell

/-!
# The winning reply to 4 and an odd number

After 4 and an odd `x ≥ 5` exactly one move wins, and it is odd: the partner of `x`.
Propositions 5, 6 and 7 and Corollary 1 of Boyers et al.
-/

@[expose] public section

namespace Certamen.Sylver

variable {x q b : Nat}

theorem triple_comm : ({4, x, q} : Position) = {4, q, x} :=
  Position.ext fun _ => or_congr_right or_comm

private theorem insert_pair : insert q ({4, x} : Position) = {4, x, q} :=
  Position.ext fun _ => or_rotate

theorem pair_same_cell (odd : x % 2 = 1) : Same {4, x} (cell x x (3 * x)) :=
  ((cell_above (by omega) (Nat.le_refl x)).trans
    (insert_pair ▸ .absorb ((Generates.of_mem (M := {4, x}) (.inr rfl)).mul 3))).symm

theorem Legal.after_pair (legal : Legal {4, x} q) (odd : x % 2 = 1) :
    (q % 4 = 2 ∧ q < 2 * x) ∨ (q % 4 = x % 4 ∧ q < x) ∨ ((x + q) % 4 = 0 ∧ q < 3 * x) := by
  have c : Coordinates x x (3 * x) := by omega
  have legal : Legal (cell x x (3 * x)) q := mt (pair_same_cell odd q).2 legal
  obtain same | same | same := legal.classes c
  · exact .inl ⟨same, ((legal_even c same).1 legal).1⟩
  · exact .inr (.inl ⟨same, ((legal_row c same).1 legal).1⟩)
  · exact .inr (.inr ⟨by omega, ((legal_column c same).1 legal).1⟩)

theorem isN_four_odd (odd : x % 2 = 1) : IsN {4, x} :=
  if one : x = 1 then .one (.inr one.symm)
  else (isN_cell_of_far (by omega) (Nat.le_refl x) (by omega) (by omega)).congr
    (pair_same_cell odd).symm

theorem triple_same_cell {r : Nat} (odd : x % 2 = 1) (hr : r % 2 = 1) (le : r ≤ x) :
    Same {4, x, 2 * r} (cell r x (3 * x)) :=
  insert_pair ▸ ((pair_same_cell odd).insert _).trans (insert_layer (by omega) hr le)

/-- Proposition 5: after 4 and an odd number from 5 on, every even move loses. -/
theorem isSylverNPosition_four_odd_even (large : 5 ≤ x) (odd : x % 2 = 1) (even : b % 2 = 0)
    (legal : Legal {4, x} b) : IsN {4, x, b} := by
  have ⟨_, _⟩ : b % 4 = 2 ∧ b < 2 * x := by have := legal.after_pair odd; omega
  obtain ⟨r, rfl⟩ : ∃ r, b = 2 * r := ⟨b / 2, by omega⟩
  exact (isN_cell_of_far (by omega) (by omega) (by omega) (by omega)).congr
    (triple_same_cell odd (by omega) (by omega)).symm

/-- A third number that leaves a P-position must have been a legal move. -/
theorem legal_of_isP_triple (odd : x % 2 = 1) (p : IsP {4, x, q}) : Legal {4, x} q := fun h =>
  (isN_four_odd odd).not_isP ((insert_pair ▸ p).congr (.absorb h))

/-- The winning reply lies in the other odd class. -/
theorem partner_class (large : 5 ≤ x) (odd : x % 2 = 1) (p : IsP {4, x, q}) :
    (x + q) % 4 = 0 := by
  have legal := legal_of_isP_triple odd p
  have : ¬q % 2 = 0 := fun even => (isSylverNPosition_four_odd_even large odd even legal).not_isP p
  have oddq : q % 2 = 1 := by omega
  have := legal.after_pair odd
  have := (legal_of_isP_triple oddq (triple_comm ▸ p)).after_pair oddq
  omega

private theorem exists_partner (large : 5 ≤ x) (odd : x % 2 = 1) :
    ∃ q, IsP {4, x, q} ∧ ∀ y, IsP {4, x, y} → y = q := by
  obtain ⟨q, -, p⟩ := (isN_iff.1 (isN_four_odd odd)).resolve_left (by simp; omega)
  rw [insert_pair] at p
  have toCell {y} (p : IsP {4, x, y}) : IsP (cell x x y) :=
    p.congr (cell_above ⟨odd, odd, partner_class large odd p⟩ (Nat.le_refl x)).symm
  refine ⟨q, p, fun y p' => ?_⟩
  have := partner_class large odd p
  have := partner_class large odd p'
  exact column_unique (by omega) (by omega) (by omega) (toCell p) (toCell p')

/-- Proposition 6: exactly one move wins, and it is `x - 2` modulo 4. -/
theorem existsUnique_sylver_response_four_odd (large : 5 ≤ x) (odd : x % 2 = 1) :
    (∃ q, (Legal {4, x} q ∧ IsP {4, x, q}) ∧ ∀ y, Legal {4, x} y ∧ IsP {4, x, y} → y = q) ∧
      ∀ q, Legal {4, x} q → IsP {4, x, q} → q % 4 = (x - 2) % 4 := by
  obtain ⟨q, p, unique⟩ := exists_partner large odd
  refine ⟨⟨q, ⟨legal_of_isP_triple odd p, p⟩, fun y h => unique y h.2⟩, fun q _ p => ?_⟩
  have := partner_class large odd p
  omega

/-- Corollary 1: `{4, q}` is an N-position, and `q` has exactly one odd partner. -/
theorem sylver_four_pair_existsUnique (large : 3 < q) (odd : q % 2 = 1) :
    IsN {4, q} ∧ ∃ x, (x % 2 = 1 ∧ IsN {4, x} ∧ IsP {4, q, x}) ∧
      ∀ y, y % 2 = 1 ∧ IsN {4, y} ∧ IsP {4, q, y} → y = x := by
  obtain ⟨x, p, unique⟩ := exists_partner (x := q) (by omega) odd
  have : x % 2 = 1 := by have := partner_class (by omega) odd p; omega
  exact ⟨isN_four_odd odd, x, ⟨this, isN_four_odd this, p⟩, fun y h => unique y h.2.2⟩

/-- Proposition 7: an odd `q > 3` wins after 4 and exactly one odd number. -/
theorem existsUnique_sylver_four_odd_partner (large : 3 < q) (odd : q % 2 = 1) :
    ∃ x, (x % 2 = 1 ∧ IsN {4, x} ∧ IsP {4, x, q}) ∧
      ∀ y, y % 2 = 1 ∧ IsN {4, y} ∧ IsP {4, y, q} → y = x := by
  simpa only [triple_comm (q := q)] using (sylver_four_pair_existsUnique large odd).2

end Certamen.Sylver
