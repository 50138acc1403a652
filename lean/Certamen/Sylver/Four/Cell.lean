module

public import Certamen.Sylver.Ender

/-!
# Positions that hold 4

Such a position is fixed by its least sum in each other class modulo 4: an even `2 * r` and two
odd numbers `u` and `v`. Read it as the cell `(u, v)` in layer `r` of a three-dimensional table.
A move lowers one coordinate, so no line of the table holds two P-positions.
-/

@[expose] public section

namespace Certamen.Sylver

/-- The position in row `u` and column `v` of layer `r`. -/
def cell (r u v : Nat) : Position := {4, 2 * r, u, v}

/-- `2 * r`, `u` and `v` lie in the three classes modulo 4 that do not hold 4. -/
abbrev Coordinates (r u v : Nat) : Prop := r % 2 = 1 ∧ u % 2 = 1 ∧ (u + v) % 4 = 0

variable {r r' u v y n : Nat}

theorem Coordinates.swap (c : Coordinates r u v) : Coordinates r v u := by omega

theorem cell_comm : cell r u v = cell r v u :=
  Position.ext fun _ => or_congr_right (or_congr_right or_comm)

private theorem generates_cell : Generates (cell r u v) n ↔
    ∃ m k l, Generates {4, 2 * r} m ∧ n = m + l * v + k * u := by
  have : cell r u v = insert u (insert v {4, 2 * r}) :=
    Position.ext fun n => by simp only [cell, mem_insert, mem_singleton]; grind
  rw [this, generates_insert]
  simp only [generates_insert (a := v)]
  exact ⟨fun ⟨_, k, ⟨m, l, h, e⟩, e'⟩ => ⟨m, k, l, h, e ▸ e'⟩,
    fun ⟨m, k, l, h, e⟩ => ⟨_, k, ⟨m, l, h, rfl⟩, e⟩⟩

private theorem even_part (h : Generates {4, 2 * r} n) : n % 2 = 0 ∧ (n < 2 * r → n % 4 = 0) :=
  ⟨Nat.mod_eq_zero_of_dvd (h.dvd (by simp [Nat.dvd_mul_right])), fun lt => Nat.mod_eq_zero_of_dvd <|
    generates_singleton.1 (h.restrict fun _ ha _ => .of_mem (ha.resolve_right (by simp; omega)))⟩

theorem Generates.in_cell {a : Nat} (h : Generates (cell r u v) a) (le : a ≤ n)
    (same : n % 4 = a % 4) : Generates (cell r u v) n :=
  Generates.head.of_mod_eq h le same

theorem generates_quadruple (h : n % 4 = 0) : Generates (cell r u v) n :=
  Generates.zero.in_cell (Nat.zero_le n) h

private theorem has_layer : Generates (cell r u v) (2 * r) := Generates.head.tail
private theorem has_row : Generates (cell r u v) u := Generates.head.tail.tail
private theorem has_column : Generates (cell r u v) v := cell_comm ▸ has_row

/-- The legal moves that are 2 modulo 4. -/
theorem legal_even (c : Coordinates r u v) (same : n % 4 = 2) :
    Legal (cell r u v) n ↔ n < 2 * r ∧ n < 2 * u ∧ n < 2 * v := by
  refine ⟨fun legal => ?_, fun ⟨_, _, _⟩ h => ?_⟩
  · exact ⟨Nat.lt_of_not_le fun le => legal (has_layer.in_cell le (by omega)),
      Nat.lt_of_not_le fun le => legal ((has_row.mul 2).in_cell le (by omega)),
      Nat.lt_of_not_le fun le => legal ((has_column.mul 2).in_cell le (by omega))⟩
  obtain ⟨m, k, l, hm, e⟩ := generates_cell.1 h
  have := (even_part hm).2 (by omega)
  have : k < 2 := Nat.lt_of_mul_lt_mul_right (a := u) (by omega)
  have : l < 2 := Nat.lt_of_mul_lt_mul_right (a := v) (by omega)
  match k, l with
  | 0, 0 | 0, 1 | 1, 0 | 1, 1 => omega

/-- The legal moves in the class of the row. -/
theorem legal_row (c : Coordinates r u v) (same : n % 4 = u % 4) :
    Legal (cell r u v) n ↔ n < u ∧ n < v + 2 * r ∧ n < 3 * v := by
  refine ⟨fun legal => ?_, fun ⟨_, _, _⟩ h => ?_⟩
  · exact ⟨Nat.lt_of_not_le fun le => legal (has_row.in_cell le same),
      Nat.lt_of_not_le fun le => legal ((has_column.add has_layer).in_cell le (by omega)),
      Nat.lt_of_not_le fun le => legal ((has_column.mul 3).in_cell le (by omega))⟩
  obtain ⟨m, k, l, hm, e⟩ := generates_cell.1 h
  obtain ⟨_, small⟩ := even_part hm
  have : k < 1 := Nat.lt_of_mul_lt_mul_right (a := u) (by omega)
  have : l < 3 := Nat.lt_of_mul_lt_mul_right (a := v) (by omega)
  match k, l with
  | 0, 0 | 0, 2 => omega
  | 0, 1 =>
    have := small (by omega)
    omega

/-- The legal moves in the class of the column. -/
theorem legal_column (c : Coordinates r u v) (same : n % 4 = v % 4) :
    Legal (cell r u v) n ↔ n < v ∧ n < u + 2 * r ∧ n < 3 * u :=
  cell_comm ▸ legal_row c.swap same

theorem Legal.classes (legal : Legal (cell r u v) n) (c : Coordinates r u v) :
    n % 4 = 2 ∨ n % 4 = u % 4 ∨ n % 4 = v % 4 := by
  have := mt generates_quadruple legal
  omega

theorem insert_layer (c : Coordinates r u v) (odd : r' % 2 = 1) (le : r' ≤ r) :
    Same (insert (2 * r') (cell r u v)) (cell r' u v) := by
  rw [cell, insert_comm (b := 4), insert_comm (b := 2 * r), insert_comm (a := 4)]
  exact .absorb (has_layer.in_cell (by omega) (by omega))

theorem insert_row (same : y % 4 = u % 4) (le : y ≤ u) :
    Same (insert y (cell r u v)) (cell r y v) := by
  have : insert y (cell r u v) = insert u (cell r y v) :=
    Position.ext fun n => by simp only [cell, mem_insert, or_left_comm]
  exact this ▸ .absorb (has_row.in_cell le same.symm)

/-- From layer `u` on, twice `u` is the even coordinate that counts. -/
theorem cell_above (c : Coordinates r u v) (le : u ≤ r) : Same (cell r u v) {4, u, v} := by
  rw [cell, insert_comm]
  exact .absorb (Generates.head.of_mod_eq (Generates.head.tail.mul 2) (by omega) (by omega))

/-- A column that the row and the layer generate leaves a symmetric semigroup. -/
theorem isN_cell_of_far (c : Coordinates r u v) (le : r ≤ u) (large : 5 < u + 2 * r)
    (far : u + 2 * r ≤ v) : IsN (cell r u v) := by
  obtain ⟨F, hF⟩ : ∃ F, F + 4 = u + 2 * r := ⟨u + 2 * r - 4, by omega⟩
  refine Mirrored.isN (F := F) ⟨(legal_column c (by omega)).2 (by omega), fun n legal => ?_⟩
    (by omega)
  obtain same | same | same := legal.classes c
  · have := ((legal_even c same).1 legal).1
    have le : n + u ≤ F := by omega
    exact ⟨by omega, .inl (has_row.in_cell (by omega) (by omega))⟩
  · have := ((legal_row c same).1 legal).1
    have le : n + 2 * r ≤ F := by omega
    exact ⟨by omega, .inl (has_layer.in_cell (by omega) (by omega))⟩
  · have := ((legal_column c same).1 legal).2.1
    have le : n ≤ F := by omega
    exact ⟨le, .inl (generates_quadruple (by omega))⟩

/-- A cell is P when every cell below it on its three lines is N. -/
theorem isP_cell (c : Coordinates r u v) (large : 1 < u ∧ 1 < v)
    (layers : ∀ r', r' % 2 = 1 → r' < r → IsN (cell r' u v))
    (rows : ∀ y, y % 4 = u % 4 → 1 < y → y < u → IsN (cell r y v))
    (columns : ∀ y, y % 4 = v % 4 → 1 < y → y < v → IsN (cell r u y)) : IsP (cell r u v) := by
  refine .of_moves (by simp [Legal, generates_one, cell]; omega) fun a two legal => ?_
  obtain same | same | same := legal.classes c
  · have lt := ((legal_even c same).1 legal).1
    obtain ⟨r', rfl⟩ : ∃ r', a = 2 * r' := ⟨a / 2, by omega⟩
    exact (layers r' (by omega) (by omega)).congr (insert_layer c (by omega) (by omega)).symm
  · have lt := ((legal_row c same).1 legal).1
    exact (rows a same two lt).congr (insert_row same (Nat.le_of_lt lt)).symm
  · have lt := ((legal_column c same).1 legal).1
    rw [cell_comm]
    exact (cell_comm ▸ columns a same two lt).congr (insert_row same (Nat.le_of_lt lt)).symm

/-- A row and a column are matched in at most one of the layers up to them. -/
theorem layer_unique (c : Coordinates r u v) (odd : r' % 2 = 1) (p : IsP (cell r u v))
    (p' : IsP (cell r' u v)) (lt : r' < r ∧ r' < u ∧ r' < v) : False :=
  (legal_even c (by omega)).2 (by omega) (p.generates p' (insert_layer c odd (Nat.le_of_lt lt.1)))

/-- Within a layer, a column is matched with at most one row. -/
theorem row_unique (c : Coordinates r u v) (same : y % 4 = u % 4) (le : 3 ≤ r ∧ r ≤ v)
    (p : IsP (cell r u v)) (p' : IsP (cell r y v)) : y = u := by
  have step {u y} (c : Coordinates r u v) (same : y % 4 = u % 4) (p : IsP (cell r u v))
      (p' : IsP (cell r y v)) : ¬y < u := fun lt => by
    have near : u < v + 2 * r := Nat.lt_of_not_le fun far =>
      (isN_cell_of_far c.swap le.2 (by omega) far).not_isP (cell_comm ▸ p)
    exact (legal_row c same).2 (by omega) (p.generates p' (insert_row same (Nat.le_of_lt lt)))
  have := step c same p p'
  have := step (by omega) same.symm p' p
  omega

/-- Within a layer, a row is matched with at most one column. -/
theorem column_unique (c : Coordinates r u v) (same : y % 4 = v % 4) (le : 3 ≤ r ∧ r ≤ u)
    (p : IsP (cell r u v)) (p' : IsP (cell r u y)) : y = v :=
  row_unique c.swap same le (cell_comm ▸ p) (cell_comm ▸ p')

end Certamen.Sylver
