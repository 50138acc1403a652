module

public import Certamen.Sylver.Native.Measures

/-!
# The even and the odd classes of an Apéry set

Under an even modulus, the even part and the shifts of a position are read off class by class.
-/

@[expose] public section

namespace Certamen.Sylver.Native

def evenPart (w : Apery) : Apery := rebuild w fun i => if i % 2 = 0 then cell w i else 0

/-- The position with its odd members moved from their level to another. -/
def shifted (w : Apery) (level to : Nat) : Apery :=
  let r := (to + (w.size - 1) * level) % w.size
  rebuild w fun i =>
    if i % 2 = 0 then cell w i else
      let y := cell w (back w.size r i)
      if y = 0 then 0 else y + to - level

variable {M : Position} {w : Apery} {gap level to : Nat}

@[simp] theorem size_evenPart : (evenPart w).size = w.size := size_rebuild

@[simp] theorem size_shifted : (shifted w level to).size = w.size := size_rebuild

theorem Rep.evenPart (h : Rep M w) (even : w.size % 2 = 0) : Rep M.evens (evenPart w) := by
  refine ⟨⟨by simpa using h.shaped.1, fun i x e => ?_⟩,
    by simpa [generates_evens, even] using h.modulus, fun n => ?_⟩
  · rw [Native.evenPart, cell_rebuild (by simpa using lt_of_cell e)] at e
    split at e
    · simpa using h.shaped.2 i x e
    · cases e
  · rw [generates_evens, ← h.iff, has_iff, has_iff, size_evenPart, Native.evenPart,
      cell_rebuild (Nat.mod_lt n h.shaped.1), mod_parity even]
    by_cases e : n % 2 = 0 <;> simp [e]

/-- An odd class of the shift has the members of one class of the position, moved. -/
private theorem Rep.cell_shifted (h : Rep M w) (even : w.size % 2 = 0) (above : Above M level)
    (same : to % 2 = level % 2) {i : Nat} (lt : i < w.size) (odd : i % 2 = 1) :
    ∃ j, (∀ n, n % w.size = j ↔ (n + to) % w.size = (i + level) % w.size) ∧
      ∀ x, cell (Native.shifted w level to) i = x + 1 ↔
        ∃ y, cell w j = y + 1 ∧ level ≤ y ∧ x + level = y + to := by
  have source n : n % w.size = back w.size ((to + (w.size - 1) * level) % w.size) i ↔
      (n + to) % w.size = (i + level) % w.size := by
    have : (n + (to + (w.size - 1) * level) + level) % w.size = (n + to) % w.size := by
      rw [Nat.add_assoc, Nat.add_assoc, ← Nat.succ_mul, Nat.succ_eq_add_one,
        Nat.sub_add_cancel h.shaped.1, ← Nat.add_assoc, Nat.add_mul_mod_self_left]
    rw [mod_eq_back lt, ← this]
    exact ⟨fun e => by rw [← Nat.mod_add_mod, e],
      fun e => (mod_cancel h.shaped.1 e).trans (Nat.mod_eq_of_lt lt)⟩
  refine ⟨_, source, fun x => ?_⟩
  simp only [Native.shifted, cell_rebuild lt, odd]
  generalize back w.size _ i = j at source
  cases e : cell w j with
  | zero => simp
  | succ y =>
    have := mod_parity even (y + to)
    rw [(source y).1 (h.shaped.2 _ _ e), mod_parity even] at this
    have := above y (by omega) (h.least e)
    simp
    omega

theorem Rep.shifted (h : Rep M w) (even : w.size % 2 = 0) (dense : Dense M gap)
    (above : Above M level) (same : to % 2 = level % 2) (high : gap < to + to) :
    Rep (M.relevel level to) (shifted w level to) := by
  have pos := h.shaped.1
  have kept {i} (lt : i < w.size) (e : i % 2 = 0) :
      cell (Native.shifted w level to) i = cell w i := by
    simp only [Native.shifted, cell_rebuild lt, e, if_true]
  refine ⟨⟨by simpa using pos, fun i x e => ?_⟩,
    .of_mem (.inl (by simpa [even] using h.modulus)), fun n => ?_⟩
  · have lt : i < w.size := by simpa using lt_of_cell e
    rw [size_shifted]
    obtain parity | parity := Nat.mod_two_eq_zero_or_one i
    · exact h.shaped.2 i x (kept lt parity ▸ e)
    obtain ⟨j, source, cells⟩ := h.cell_shifted even above same lt parity
    obtain ⟨y, e, _, sum⟩ := (cells x).1 e
    exact (mod_cancel pos (sum ▸ (source y).1 (h.shaped.2 _ _ e))).trans (Nat.mod_eq_of_lt lt)
  have lt := Nat.mod_lt n pos
  rw [generates_relevel dense high, has_iff, size_shifted]
  obtain parity | parity := Nat.mod_two_eq_zero_or_one n
  · rw [kept lt (by rwa [mod_parity even]), ← has_iff, h.iff]
    simp [parity]
  obtain ⟨j, source, cells⟩ := h.cell_shifted even above same lt (by rwa [mod_parity even])
  simp only [Nat.mod_add_mod] at source
  constructor
  · rintro ⟨x, e, _⟩
    obtain ⟨y, e, _, _⟩ := (cells x).1 e
    have := (source (n + level - to)).2 (by rw [Nat.sub_add_cancel (by omega)])
    exact .inr ⟨parity, n + level - to, (h.iff _).1 (has_iff.2 ⟨y, this ▸ e, by omega⟩),
      by omega, by omega⟩
  · rintro (⟨_, _⟩ | ⟨_, m, g, _, sum⟩)
    · omega
    obtain ⟨y, e, _⟩ := has_iff.1 ((h.iff m).2 g)
    have := mod_parity even y
    rw [h.shaped.2 _ _ e, mod_parity even] at this
    have := above y (by omega) (h.least e)
    rw [(source m).2 (by rw [sum])] at e
    exact ⟨y + to - level, (cells _).2 ⟨y, e, this, by omega⟩, by omega⟩

end Certamen.Sylver.Native
