module

public import Certamen.Sylver.Game

/-!
# The pairing of `{8, 12}`

The moves of `{8, 12}` come in pairs, and the second player wins by always naming the other number
of the pair. This works from every position that 8, 12 and whole pairs generate.
-/

@[expose] public section

namespace Certamen.Sylver

/-- The pairs are 2 and 3, 4 and 6, `4j + 1` and `4j + 3`, and `8j + 2` and `8j + 6`. The numbers
that 8 and 12 generate stand alone. -/
def mate (n : Nat) : Nat :=
  if n = 2 then 3 else if n = 3 then 2 else if n = 4 then 6 else if n = 6 then 4
  else if n % 4 = 0 then n else if n % 4 = 1 then n + 2 else if n % 4 = 3 then n - 2
  else if n % 8 = 2 then n + 4 else n - 4

/-- A position that 8, 12 and whole pairs generate. -/
structure Paired (M : Position) : Prop where
  one : Legal M 1
  eight : Generates M 8
  twelve : Generates M 12
  whole : ∀ a ∈ M, Generates M (mate a)

variable {M : Position} {m a n : Nat}

private theorem mate_zero (h : n % 4 = 0) (ne : n ≠ 4) : mate n = n := by grind [mate]
theorem mate_one (h : n % 4 = 1) : mate n = n + 2 := by grind [mate]
theorem mate_three (h : n % 4 = 3) (ne : n ≠ 3) : mate n = n - 2 := by grind [mate]
theorem mate_two (h : n % 8 = 2) (ne : n ≠ 2) : mate n = n + 4 := by grind [mate]
theorem mate_six (h : n % 8 = 6) (ne : n ≠ 6) : mate n = n - 4 := by grind [mate]

private theorem Paired.past (h : Paired M) (ha : Generates M a) (le : a + 8 ≤ n)
    (same : n % 4 = a % 4) : Generates M n := by
  by_cases e : n % 8 = a % 8
  · exact h.eight.of_mod_eq ha (by omega) e
  · exact h.eight.of_mod_eq (ha.add h.twelve) (by omega) (by omega)

/-- A sum from 4 on whose mate is a sum too. -/
def Whole (M : Position) (n : Nat) : Prop := 4 ≤ n ∧ Generates M n ∧ Generates M (mate n)

/-- A whole pair that is 2 modulo 4 generates the rest of its class. -/
private theorem Paired.later (h : Paired M) (hm : Whole M m) (two : m % 4 = 2) (le : m ≤ n)
    (same : n % 4 = 2) : Generates M n := by
  obtain ⟨_, gm, gm'⟩ := hm
  obtain rfl | far | rfl : n = m ∨ m + 8 ≤ n ∨ n = m + 4 := by omega
  · exact gm
  · exact h.past gm far (by omega)
  obtain rfl | low | ⟨high, ne⟩ : m = 6 ∨ m % 8 = 2 ∨ m % 8 = 6 ∧ m ≠ 6 := by omega
  · exact gm.add gm'
  · exact mate_two low (by omega) ▸ gm'
  · exact h.past (mate_six high ne ▸ gm') (by omega) (by omega)

private theorem Paired.odd_add_even (h : Paired M) (hm : Whole M m) (ha : Whole M a)
    (odd : m % 2 = 1) (even : a % 2 = 0) : Generates M (mate (m + a)) := by
  obtain ⟨_, gm, gm'⟩ := hm
  obtain ⟨_, ga, ga'⟩ := ha
  obtain one | three : m % 4 = 1 ∨ m % 4 = 3 := by omega
  all_goals obtain _ | _ : a % 4 = 0 ∨ a % 4 = 2 := by omega
  · exact (gm'.add ga).cast (by rw [mate_one one, mate_one (by omega)]; omega)
  · rw [mate_three (by omega) (by omega)]
    by_cases six : a = 6
    · subst six
      exact gm.add ga'
    · exact h.past gm (by omega) (by omega)
  · exact (gm'.add ga).cast
      (by rw [mate_three three (by omega), mate_three (by omega) (by omega)]; omega)
  · exact mate_one (n := m + a) (by omega) ▸ h.past gm (by omega) (by omega)

private theorem Paired.odd_add_odd (h : Paired M) (hm : Whole M m) (le : m ≤ a)
    (odd : m % 2 = 1) (same : a % 4 = m % 4) : Generates M (mate (m + a)) := by
  obtain ⟨_, gm, gm'⟩ := hm
  have ⟨low, g, g', _, _⟩ : ∃ low, Generates M low ∧ Generates M (low + 2) ∧ low % 4 = 1 ∧
      low ≤ m := by
    obtain one | three : m % 4 = 1 ∨ m % 4 = 3 := by omega
    · exact ⟨m, gm, mate_one one ▸ gm', one, Nat.le_refl m⟩
    · exact ⟨m - 2, mate_three three (by omega) ▸ gm', gm.cast (by omega), by omega⟩
  obtain two | six : (m + a) % 8 = 2 ∨ (m + a) % 8 = 6 := by omega
  · exact mate_two two (by omega) ▸ h.eight.of_mod_eq (g'.add g') (by omega) (by omega)
  · exact mate_six six (by omega) ▸ h.eight.of_mod_eq (g.add g) (by omega) (by omega)

private theorem Paired.even_add_even (h : Paired M) (hm : Whole M m) (large : 4 ≤ a)
    (two : m % 4 = 2) (zero : a % 4 = 0) : Generates M (mate (m + a)) := by
  have := hm.1
  obtain low | high : (m + a) % 8 = 2 ∨ (m + a) % 8 = 6 := by omega
  · exact mate_two low (by omega) ▸ h.later hm two (by omega) (by omega)
  · exact mate_six high (by omega) ▸ h.later hm two (by omega) (by omega)

private theorem Paired.add (h : Paired M) (hm : Whole M m) (ha : Whole M a) :
    Generates M (mate (m + a)) := by
  have := hm.1
  have := ha.1
  by_cases zero : (m + a) % 4 = 0
  · exact (hm.2.1.add ha.2.1).cast (mate_zero zero (by omega)).symm
  obtain em | om := Nat.mod_two_eq_zero_or_one m
  all_goals obtain ea | oa := Nat.mod_two_eq_zero_or_one a
  · by_cases two : m % 4 = 2
    · exact h.even_add_even hm ha.1 two (by omega)
    · exact Nat.add_comm .. ▸ h.even_add_even ha hm.1 (by omega) (by omega)
  · exact Nat.add_comm .. ▸ h.odd_add_even ha hm oa em
  · exact h.odd_add_even hm ha om ea
  · obtain le | le := Nat.le_total m a
    · exact h.odd_add_odd hm le om (by omega)
    · exact Nat.add_comm .. ▸ h.odd_add_odd ha le oa (by omega)

/-- Until 2 or 3 is named, the sums come in whole pairs. -/
private theorem Paired.generates_mate (h : Paired M) (large : ∀ a ∈ M, a = 0 ∨ 4 ≤ a)
    (hn : Generates M n) : n = 0 ∨ Whole M n := by
  induction hn with
  | zero => exact .inl rfl
  | @step m a gm ha ih =>
    obtain rfl | four := large a ha
    · exact ih
    have whole : Whole M a := ⟨four, .of_mem ha, h.whole a ha⟩
    obtain rfl | hm := ih
    · exact .inr ((Nat.zero_add a).symm ▸ whole)
    · exact .inr ⟨by omega, gm.step ha, h.add hm whole⟩

/-- The mate of a move from 4 on that 8 and 12 leave. -/
private theorem mate_move (large : 4 ≤ a) (left : a % 4 = 0 → a = 4) :
    mate (mate a) = a ∧ 4 ≤ mate a ∧
      (mate a < a ∨ mate a = a + 2 ∨ mate a = a + 4 ∧ a % 8 = 2) := by
  obtain rfl | rfl | h | h | h | ⟨h, ne⟩ :
      a = 4 ∨ a = 6 ∨ a % 4 = 1 ∨ a % 4 = 3 ∨ a % 8 = 2 ∨ a % 8 = 6 ∧ a ≠ 6 := by omega
  · decide
  · decide
  · rw [mate_one h, mate_three (by omega) (by omega)]; omega
  · rw [mate_three h (by omega), mate_one (by omega)]; omega
  · rw [mate_two h (by omega), mate_six (by omega) (by omega)]; omega
  · rw [mate_six h ne, mate_two (by omega) (by omega)]; omega

private theorem Paired.legal_mate (h : Paired M) (large : ∀ a ∈ M, a = 0 ∨ 4 ≤ a) (two : 2 ≤ a)
    (legal : Legal M a) : mate (mate a) = a ∧ mate a ≠ 1 ∧ Legal (insert a M) (mate a) := by
  have whole {n} (g : Generates M n) (ne : n ≠ 0) := (h.generates_mate large g).resolve_left ne
  obtain rfl | rfl | four : a = 2 ∨ a = 3 ∨ 4 ≤ a := by omega
  · refine ⟨rfl, by decide, fun (g : Generates _ 3) => ?_⟩
    obtain ⟨m, k, gm, e⟩ := generates_insert.1 g
    have := (whole gm (by omega)).1
    omega
  · exact ⟨rfl, by decide, fun g => absurd (whole (g.of_lt (by decide)) (by decide)).1 (by decide)⟩
  have ⟨back, _, near⟩ := mate_move four fun _ => Classical.byContradiction fun _ =>
    legal (h.past .zero (by omega) (by omega))
  refine ⟨back, by omega, fun g => ?_⟩
  obtain ⟨m, _ | k, gm, e⟩ := generates_insert.1 g
  · exact legal (back ▸ (whole (n := mate a) (gm.cast (by omega)) (by omega)).2.2)
  rw [Nat.succ_mul] at e
  have : k < 1 := Nat.lt_of_mul_lt_mul_right (a := a) (by omega)
  obtain rfl : k = 0 := by omega
  have ⟨_, _, six⟩ := whole gm (by omega)
  obtain rfl : m = 4 := by omega
  exact legal (gm.of_mod_eq (a := 6) six (by omega) (by omega))

/-- The pairing rule of certificates. -/
theorem Paired.isP : Paired M → IsP M := isP_of_closed fun M h => by
  refine ⟨h.one, fun a two legal => ?_⟩
  have one : 1 ∉ M := mt .of_mem h.one
  have large b (hb : b ∈ M) : b = 0 ∨ 4 ≤ b := Classical.byContradiction fun _ => by
    have ⟨g2, g3⟩ : Generates M 2 ∧ Generates M 3 := by
      obtain rfl | rfl | rfl : b = 1 ∨ b = 2 ∨ b = 3 := by omega
      · exact absurd hb one
      · exact ⟨.of_mem hb, h.whole 2 hb⟩
      · exact ⟨h.whole 3 hb, .of_mem hb⟩
    obtain even | odd := Nat.mod_two_eq_zero_or_one a
    · exact legal (g2.of_mod_eq g2 two even)
    · exact legal (g2.of_mod_eq g3 (by omega) odd)
  have ⟨back, ne, reply⟩ := h.legal_mate large two legal
  refine .inr ⟨mate a, reply, ?_, h.eight.tail.tail, h.twelve.tail.tail, ?_⟩
  · simp only [Legal, generates_one, mem_insert, one, or_false]
    omega
  · rintro b (rfl | rfl | hb)
    · exact back.symm ▸ Generates.head.tail
    · exact .head
    · exact (h.whole b hb).tail.tail

end Certamen.Sylver
