module

public import Certamen.Sylver.Four.Partner

/-!
# Conway's bounds

If `{4, q, x}` is a P-position with `7 < q < x`, then `2 * q < x < 3 * q`.

The upper bound says that `x` was a legal move. The lower one is a count. Row `q` is matched in
each layer `3, 5, …, q` with a column up to `x`; these columns differ, and all exceed `q / 3`.
That gives `7 * q ≤ 3 * x + 10`, which is stronger than Conway's bound from `q = 11` on.
-/

@[expose] public section

namespace Certamen.Sylver

variable {q x r v low : Nat}

private theorem pigeonhole {n m : Nat} {R : Nat → Nat → Prop}
    (total : ∀ i, i < n → ∃ j, j < m ∧ R i j)
    (injective : ∀ i i' j, i < i' → i' < n → R i j → ¬R i' j) : n ≤ m := by
  induction n generalizing m R with
  | zero => exact Nat.zero_le m
  | succ n ih =>
    obtain ⟨last, _, taken⟩ := total n (Nat.lt_succ_self n)
    -- Move the occupant of the highest hole into the hole of the last pigeon.
    have := ih (m := m - 1) (R := fun i j => R i (if j = last then m - 1 else j))
      (fun i lt => by
        obtain ⟨j, _, h⟩ := total i (by omega)
        have : j ≠ last := fun e => injective i n j lt (by omega) h (e ▸ taken)
        by_cases top : j = m - 1
        · exact ⟨last, by omega, by simpa [← top] using h⟩
        · exact ⟨j, by omega, by simpa [this] using h⟩)
      fun i i' _ lt _ => injective i i' _ lt (by omega)
    omega

/-- From a P-position, the move down to a lower layer is answered within that layer. -/
private theorem descend (c : Coordinates r q v) (p : IsP (cell r q v)) (odd : low % 2 = 1)
    (order : low < r ∧ r ≤ q ∧ r ≤ v) :
    (∃ y, y % 4 = q % 4 ∧ low < y ∧ y < q ∧ IsP (cell low y v)) ∨
      ∃ y, y % 4 = v % 4 ∧ low < y ∧ y < v ∧ IsP (cell low q y) := by
  have above {u v y} (c : Coordinates r u v) (p : IsP (cell r u v)) (order : r ≤ u ∧ r ≤ v)
      (same : y % 4 = u % 4) (p' : IsP (cell low y v)) : low < y := Nat.lt_of_not_le fun le =>
    (legal_row c same).2 (by omega) <| p.generates p' <| (insert_row same (by omega)).trans <|
      (cell_above (by omega) (by omega)).trans (cell_above (by omega) le).symm
  have lower r' (odd : r' % 2 = 1) (lt : r' < r) : ¬IsP (cell r' q v) := fun p' =>
    layer_unique c odd p p' (by omega)
  refine Classical.byContradiction fun none => lower low odd order.1 ?_
  refine isP_cell ⟨odd, c.2⟩ (by omega) (fun r' odd _ => .of_not_isP (lower r' odd (by omega)))
    (fun y same _ lt => .of_not_isP fun p' => ?_) fun y same _ lt => .of_not_isP fun p' => ?_
  · exact none (.inl ⟨y, same, above c p order.2 same p', lt, p'⟩)
  · exact none (.inr ⟨y, same,
      above c.swap (cell_comm ▸ p) (by omega) same (cell_comm ▸ p'), lt, p'⟩)

/-- In layer `r`, row `q` is matched with the column `v`, at most `x`. -/
def Matched (q x r v : Nat) : Prop :=
  (q + v) % 4 = 0 ∧ r < v ∧ v ≤ x ∧ IsP (cell r q v)

private theorem Matched.not_later {r' : Nat} (h : Matched q x r v) (h' : Matched q x r' v)
    (odd : r % 2 = 1 ∧ r' % 2 = 1 ∧ q % 2 = 1) (lt : r < r') (le : r' ≤ q) : False :=
  layer_unique ⟨odd.2.1, odd.2.2, h.1⟩ odd.1 h'.2.2.2 h.2.2.2 ⟨lt, by omega, h.2.1⟩

/-- If some layer left row `q` unmatched up to `x`, the columns that it takes in the layers above
would there need rows of their own below `q`, and there are only half as many such rows. -/
private theorem exists_matched (c : Coordinates q q x) (lt : q < x) (p : IsP (cell q q x))
    (low : Nat) (odd : low % 2 = 1) (range : 3 ≤ low ∧ low ≤ q) : ∃ v, Matched q x low v := by
  by_cases top : low = q
  · exact ⟨x, c.2.2, by omega, Nat.le_refl x, top ▸ p⟩
  refine Classical.byContradiction fun none => ?_
  suffices (q - low) / 2 ≤ (q - low) / 4 by omega
  refine pigeonhole (R := fun i j => ∃ v y, Matched q x (low + 2 * i + 2) v ∧
    y + 4 * j + 4 = q ∧ low < y ∧ IsP (cell low y v)) (fun i _ => ?_) ?_
  · obtain ⟨v, h⟩ := exists_matched c lt p (low + 2 * i + 2) (by omega) (by omega)
    have ⟨_, _, _, pv⟩ := h
    obtain ⟨y, _, _, _, py⟩ | ⟨y, _, _, _, py⟩ := descend (by omega) pv odd (by omega)
    · exact ⟨(q - y) / 4 - 1, by omega, v, y, h, by omega, ‹_›, py⟩
    · exact absurd ⟨y, by omega, ‹_›, by omega, py⟩ none
  · rintro i i' j _ _ ⟨v, y, h, _, _, py⟩ ⟨v', y', h', _, _, py'⟩
    obtain rfl : y = y' := by omega
    have := h.1
    have := h'.1
    obtain rfl : v' = v := column_unique (by omega) (by omega) (by omega) py py'
    exact h.not_later h' (by omega) (by omega) (by omega)
termination_by q - low
decreasing_by omega

/-- The larger number of a 4-pair is at least `(7 * q - 10) / 3`. -/
theorem four_pair_lower_bound (odd : x % 2 = 1) (large : 3 < q) (lt : q < x)
    (p : IsP {4, x, q}) : 7 * q ≤ 3 * x + 10 := by
  have := partner_class (by omega) odd p
  have c : Coordinates q q x := by omega
  have p : IsP (cell q q x) := (triple_comm ▸ p).congr (cell_above c (Nat.le_refl q)).symm
  suffices (q - 1) / 2 ≤ (3 * x + 4 - q) / 12 by omega
  refine pigeonhole (R := fun i j => ∃ v, Matched q x (2 * i + 3) v ∧ v + 4 * j = x)
    (fun i _ => ?_) ?_
  · obtain ⟨v, h⟩ := exists_matched c lt p (2 * i + 3) (by omega) (by omega)
    have ⟨_, _, _, pv⟩ := h
    have near : ¬v + 2 * (2 * i + 3) ≤ q := fun far =>
      (isN_cell_of_far (by omega) (by omega) (by omega) far).not_isP (cell_comm ▸ pv)
    have : q + 8 ≤ 3 * v := by omega
    exact ⟨(x - v) / 4, by omega, v, h, by omega⟩
  · rintro i i' j _ _ ⟨v, h, _⟩ ⟨v', h', _⟩
    obtain rfl : v = v' := by omega
    exact h.not_later h' (by omega) (by omega) (by omega)

/-- Theorem 4, Conway's bounds for 4-pairs. -/
theorem sylver_four_pair_bounds (oddq : q % 2 = 1) (oddx : x % 2 = 1) (large : 7 < q) (lt : q < x)
    (_ : IsN {4, x}) (p : IsP {4, x, q}) : 2 * q < x ∧ x < 3 * q := by
  have := four_pair_lower_bound oddx (by omega) lt p
  have := partner_class (by omega) oddx p
  have := (legal_of_isP_triple oddq (triple_comm ▸ p)).after_pair oddq
  omega

end Certamen.Sylver
