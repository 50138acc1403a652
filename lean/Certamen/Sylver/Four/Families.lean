module

public import Certamen.Sylver.Four.Cell

/-!
# The layers of 6, 10 and 14

Each of these layers matches its rows and columns periodically. Proposition 8 of Boyers et al.,
and the fifth family, which holds from 21 on.
-/

@[expose] public section

namespace Certamen.Sylver

/-- The cell whose row is `4 * i + 1` and whose column is `4 * j + 3`. -/
def square (r i j : Nat) : Position := cell r (4 * i + 1) (4 * j + 3)

variable {r i j k x : Nat}

private theorem coordinates (odd : r % 2 = 1 := by decide) :
    Coordinates r (4 * i + 1) (4 * j + 3) := by omega

private theorem isN_first_layer (hi : 0 < i) (hj : 0 < j) : IsN (square 1 i j) := by
  by_cases le : i ≤ j
  · exact isN_cell_of_far coordinates (by omega) (by omega) (by omega)
  · rw [square, cell_comm]
    exact isN_cell_of_far (Coordinates.swap coordinates) (by omega) (by omega) (by omega)

private theorem isP_square (hr : r % 2 = 1 ∧ 3 ≤ r) (hi : 0 < i) (hj : 0 < j)
    (layers : ∀ r', r' % 2 = 1 → 1 < r' → r' < r → IsN (square r' i j))
    (rows : ∀ k, 0 < k → k < i → IsN (square r k j))
    (columns : ∀ k, 0 < k → k < j → IsN (square r i k)) : IsP (square r i j) := by
  refine isP_cell (coordinates hr.1) (by omega) (fun r' odd lt => ?_) (fun y _ _ _ => ?_)
    fun y _ _ _ => ?_
  · obtain rfl | above : r' = 1 ∨ 1 < r' := by omega
    · exact isN_first_layer hi hj
    · exact layers r' odd above lt
  · obtain ⟨k, rfl⟩ : ∃ k, y = 4 * k + 1 := ⟨y / 4, by omega⟩
    exact rows k (by omega) (by omega)
  obtain ⟨_ | k, rfl⟩ : ∃ k, y = 4 * k + 3 := ⟨y / 4, by omega⟩
  · exact .move 2 ((legal_even (coordinates hr.1) rfl).2 (by omega))
      (isP_of_two_three (by simp [cell]; omega) .head (.of_mem (by simp [cell])))
  · exact columns _ (Nat.succ_pos k) (by omega)

private theorem IsP.other_column (p : IsP (square r i j)) (ne : k ≠ j)
    (le : r ≤ 4 * i + 1 := by omega) (hr : r % 2 = 1 ∧ 3 ≤ r := by decide) : IsN (square r i k) :=
  .of_not_isP fun p' => by
    have := column_unique (coordinates hr.1) (by omega) ⟨hr.2, le⟩ p p'
    omega

private theorem IsP.other_row (p : IsP (square r i j)) (ne : k ≠ i)
    (le : r ≤ 4 * j + 3 := by omega) (hr : r % 2 = 1 ∧ 3 ≤ r := by decide) : IsN (square r k j) :=
  .of_not_isP fun p' => by
    have := row_unique (coordinates hr.1) (by omega) ⟨hr.2, le⟩ p p'
    omega

private theorem IsP.later_layer {r' : Nat} (p : IsP (square r' i j))
    (lt : r' < r ∧ r' < 4 * i + 1 ∧ r' < 4 * j + 3)
    (odd : r % 2 = 1 ∧ r' % 2 = 1 := by decide) : IsN (square r i j) :=
  .of_not_isP fun p' => layer_unique (coordinates odd.1) odd.2 p' p lt

private theorem layer_three (i : Nat) (hi : 0 < i) : IsP (square 3 i i) :=
  isP_square (by decide) hi hi (fun _ _ _ _ => by omega)
    (fun k hk lt => (layer_three k hk).other_column (Nat.ne_of_gt lt))
    fun k hk lt => (layer_three k hk).other_row (Nat.ne_of_gt lt)

private theorem layer_five (i j : Nat) (hj : 0 < j)
    (h : i % 2 = 1 ∧ j = i + 1 ∨ i % 2 = 0 ∧ j + 1 = i) : IsP (square 5 i j) := by
  have earlier i' j' (_ : i' < i) := layer_five i' j'
  have hi : 0 < i := by omega
  refine isP_square (by decide) hi hj (fun r _ _ _ => ?_) (fun k _ lt => ?_) fun k hk _ => ?_
  · obtain rfl : r = 3 := by omega
    exact (layer_three i hi).other_column (by omega)
  · obtain even | odd := Nat.mod_two_eq_zero_or_one k
    · exact (earlier k (k - 1) lt (by omega) (.inr ⟨even, by omega⟩)).other_column (by omega)
    · exact (earlier k (k + 1) lt (by omega) (.inl ⟨odd, rfl⟩)).other_column (by omega)
  by_cases same : k = i
  · exact same ▸ (layer_three k hk).later_layer (by omega)
  obtain _ | _ := Nat.mod_two_eq_zero_or_one k
  · have lt : k - 1 < i := by omega
    exact (earlier _ k lt hk (.inl (by omega))).other_row (Nat.ne_of_gt lt)
  · have lt : k + 1 < i := by omega
    exact (earlier _ k lt hk (.inr (by omega))).other_row (Nat.ne_of_gt lt)
termination_by i

private theorem same_after_five : Same (square 5 1 j) (square 7 1 j) :=
  (cell_above coordinates (by decide)).trans (cell_above coordinates (by decide)).symm

/-- The 4-pair 5, 11 is P in layer 5, which takes 11 out of every later layer. -/
private theorem isN_eleven (hi : 1 < i) : IsN (square 7 i 2) :=
  .move 5 ((legal_row coordinates (by omega)).2 (by omega)) <|
    (layer_five 1 2 (by decide) (by decide)).congr <|
      same_after_five.trans (insert_row (by omega) (by omega)).symm

private theorem layer_seven (i j : Nat) (hi : 1 < i)
    (h : i % 2 = 0 ∧ j = i + 1 ∨ i = 3 ∧ j = 1 ∨ i % 2 = 1 ∧ 3 < i ∧ j + 1 = i) :
    IsP (square 7 i j) := by
  have earlier i' j' (_ : i' < i) := layer_seven i' j'
  have five := layer_five 1 2 (by decide) (by decide)
  refine isP_square (by decide) (by omega) (by omega) (fun r _ _ _ => ?_) (fun k _ lt => ?_)
    fun k hk _ => ?_
  · obtain rfl | rfl : r = 3 ∨ r = 5 := by omega
    · exact (layer_three i (by omega)).other_column (by omega)
    obtain even | odd := Nat.mod_two_eq_zero_or_one i
    · exact (layer_five i (i - 1) (by omega) (.inr ⟨even, by omega⟩)).other_column (by omega)
    · exact (layer_five i (i + 1) (by omega) (.inl ⟨odd, rfl⟩)).other_column (by omega)
  · obtain rfl | rfl | even | ⟨odd, large⟩ : k = 1 ∨ k = 3 ∨ k % 2 = 0 ∨ k % 2 = 1 ∧ 3 < k := by
      omega
    · exact (five.other_column (by omega)).congr same_after_five
    · exact (earlier 3 1 lt (by decide) (by decide)).other_column (by omega)
    · exact (earlier k (k + 1) lt (by omega) (.inl ⟨even, rfl⟩)).other_column (by omega)
    · exact (earlier k (k - 1) lt (by omega) (.inr (.inr ⟨odd, large, by omega⟩))).other_column
        (by omega)
  by_cases same : k = i
  · exact same ▸ (layer_three k hk).later_layer (by omega)
  obtain rfl | rfl | large : k = 1 ∨ k = 2 ∨ 2 < k := by omega
  · obtain rfl | lt : i = 2 ∨ 3 < i := by omega
    · exact (layer_five 2 1 (by decide) (by decide)).later_layer (by decide)
    · exact (earlier 3 1 lt (by decide) (by decide)).other_row (Nat.ne_of_gt lt)
  · exact isN_eleven hi
  obtain _ | _ := Nat.mod_two_eq_zero_or_one k
  · have lt : k + 1 < i := by omega
    exact (earlier _ k lt (by omega) (.inr (.inr (by omega)))).other_row (Nat.ne_of_gt lt)
  · have lt : k - 1 < i := by omega
    exact (earlier _ k lt (by omega) (.inl (by omega))).other_row (Nat.ne_of_gt lt)
termination_by i

private theorem square_eq {u v : Nat} (hu : u = 4 * i + 1) (hv : v = 4 * j + 3) :
    square r i j = {4, u, v, 2 * r} :=
  hu ▸ hv ▸ Position.ext fun _ => or_congr_right or_rotate

/-- Proposition 8: four families of P-positions. -/
theorem isSylverPPosition_four_odd_pair_even (large : 1 < x) :
    (x % 4 = 1 → IsP {4, x, x + 2, 6}) ∧ (x % 8 = 7 → IsP {4, x, x + 2, 10}) ∧
      (x % 8 = 5 → IsP {4, x, x + 6, 10}) ∧ (x % 8 = 1 → IsP {4, x, x + 6, 14}) := by
  refine ⟨fun _ => ?_, fun _ => ?_, fun _ => ?_, fun _ => ?_⟩
  · exact cast (congrArg IsP (square_eq (by omega) (by omega))) (layer_three (x / 4) (by omega))
  · rw [insert_comm (a := x)]
    exact cast (congrArg IsP (square_eq (by omega) (by omega)))
      (layer_five (x / 4 + 1) (x / 4) (by omega) (.inr (by omega)))
  · exact cast (congrArg IsP (square_eq (by omega) (by omega)))
      (layer_five (x / 4) (x / 4 + 1) (by omega) (.inl (by omega)))
  · exact cast (congrArg IsP (square_eq (by omega) (by omega)))
      (layer_seven (x / 4) (x / 4 + 1) (by omega) (.inl (by omega)))

/-- The fifth family fails at 5 and 13, and holds from 21 on. -/
theorem isSylverPPosition_fifth_family (large : 21 ≤ x) (h : x % 8 = 5) : IsP {4, x, x - 2, 14} :=
  cast (congrArg IsP (square_eq (by omega) (by omega)))
    (layer_seven (x / 4) (x / 4 - 1) (by omega) (.inr (.inr (by omega))))

/-- The fifth family's member at 13 is an N-position. -/
theorem isSylverNPosition_fifth_family_thirteen : IsN {4, 13, 11, 14} :=
  cast (congrArg IsN (square_eq rfl rfl)) (isN_eleven (i := 3) (by decide))

end Certamen.Sylver
