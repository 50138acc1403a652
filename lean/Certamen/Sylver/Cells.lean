module

public import Certamen.Sylver.Shift

/-!
# The cells of a sieve

Everything is halved, as in SPEC.md. A cell is the position with the even part `2E` and the odd
members `2(i + A) + 1`. Each of its moves leads to a cell, which gives the recurrence.
-/

@[expose] public section

namespace Certamen.Sylver.Halved

/-- `A ∪ (B + d)`. -/
def join (A B : Nat → Prop) (d n : Nat) : Prop := A n ∨ ∃ b, B b ∧ n = b + d

/-- `A` plus the multiples of `g`. -/
def close (A : Nat → Prop) (g n : Nat) : Prop := ∃ a k, A a ∧ n = a + k * g

/-- `A` holds 0, and `A + E = A`. So `Shape E E` says that `E` is a semigroup. -/
structure Shape (E A : Nat → Prop) : Prop where
  zero : A 0
  add : ∀ {a e n}, A a → E e → n = a + e → A n

/-- `E` is a semigroup with no gap above `t`. -/
structure Part (E : Nat → Prop) (t : Nat) : Prop where
  shape : Shape E E
  dense : ∀ n, t < n → E n

def cellAt (E A : Nat → Prop) (i : Nat) : Position :=
  ⟨fun n => (∃ e, E e ∧ n = 2 * e) ∨ ∃ a, A a ∧ n = 2 * (i + a) + 1⟩

/-- The position `2E`. -/
abbrev doubled (E : Nat → Prop) : Position := cellAt E (fun _ => False) 0

/-- `2g` is a sum of two odd members. -/
def Reaches (A : Nat → Prop) (i g : Nat) : Prop := ∃ a b, A a ∧ A b ∧ g = 2 * i + 1 + a + b

variable {E A B : Nat → Prop} {M : Position} {a d e g i k n t : Nat}

theorem set_ext (h : ∀ n, A n ↔ B n) : A = B := funext fun n => propext (h n)

theorem close_self (h : A a) : close A g a := ⟨a, 0, h, by omega⟩

theorem eq_close (pos : 0 < g) (h : B = join A B g) : B = close A g := by
  have step n : B n ↔ join A B g n := by rw [← h]
  refine set_ext fun n => ⟨fun mem => ?_, ?_⟩
  · induction n using Nat.strongRecOn with
    | _ n ih =>
      obtain mem | ⟨b, mem, _⟩ := (step n).1 mem
      · exact close_self mem
      · have ⟨a, k, mem, _⟩ := ih b (by omega) mem
        exact ⟨a, k + 1, mem, by rw [Nat.succ_mul]; omega⟩
  · rintro ⟨a, k, mem, rfl⟩
    induction k with
    | zero => exact (step _).2 (.inl (by simpa using mem))
    | succ k ih => exact (step _).2 (.inr ⟨_, ih, by rw [Nat.succ_mul]; omega⟩)

theorem Shape.of_even (h : Shape E A) (mem : E e) : A e := h.add h.zero mem (by omega)

theorem Shape.close (h : Shape E A) : Shape (close E g) (close A g) :=
  ⟨close_self h.zero, fun ⟨a, k, ha, _⟩ ⟨e, j, he, _⟩ _ =>
    ⟨a + e, k + j, h.add ha he rfl, by rw [Nat.add_mul]; omega⟩⟩

theorem Shape.join (h : Shape E A) (other : Shape E B) : Shape E (join A B d) :=
  ⟨.inl h.zero, fun ha he eq => ha.imp (h.add · he eq) fun ⟨_, hb, _⟩ =>
    ⟨_, other.add hb he rfl, by omega⟩⟩

theorem Part.le (h : Part E t) (shape : Shape E A) (gap : ¬A d) : d ≤ t :=
  Nat.le_of_not_lt fun lt => gap (shape.of_even (h.dense d lt))

theorem Part.far (h : Part E t) (lt : t < d) : join E A d = E :=
  set_ext fun n => ⟨fun mem => mem.elim id fun ⟨_, _, _⟩ => h.dense n (by omega), .inl⟩

open Classical in
private noncomputable def gapsBelow (A : Nat → Prop) : Nat → Nat
  | 0 => 0
  | n + 1 => gapsBelow A n + if A n then 0 else 1

private theorem gapsBelow_lt (sub : ∀ n, A n → B n) (gap : ¬A d) (mem : B d) (n : Nat) :
    gapsBelow B n ≤ gapsBelow A n ∧ (d < n → gapsBelow B n < gapsBelow A n) := by
  induction n with
  | zero => simp [gapsBelow]
  | succ n ih =>
    have := sub n
    simp only [gapsBelow]
    grind

/-- To prove something of a shape, assume it of those with one more generator. -/
theorem Part.induction {motive : (Nat → Prop) → Prop} (h : Part E t)
    (step : ∀ A, Shape E A → (∀ d, ¬A d → motive (join A E d)) → motive A) (shape : Shape E A) :
    motive A := by
  induction count : gapsBelow A (t + 1) using Nat.strongRecOn generalizing A with
  | _ n ih =>
    refine step A shape fun d gap => ih _ (count ▸ ?_) (shape.join h.shape) rfl
    exact (gapsBelow_lt (B := join A E d) (fun _ => .inl) gap
      (.inr ⟨0, h.shape.zero, by omega⟩) _).2 (Nat.lt_succ_of_le (h.le shape gap))

theorem even_sum (mem : E e) (eq : n = 2 * e := by omega) : Generates (cellAt E A i) n :=
  .of_mem (.inl ⟨e, mem, eq⟩)

theorem odd_sum (mem : A a) (eq : n = 2 * (i + a) + 1 := by omega) : Generates (cellAt E A i) n :=
  .of_mem (.inr ⟨a, mem, eq⟩)

theorem covers_cell (even : ∀ e, E e → Generates M (2 * e))
    (odd : ∀ a, A a → Generates M (2 * (i + a) + 1)) : Covers M (cellAt E A i) := by
  rintro _ (⟨e, mem, rfl⟩ | ⟨a, mem, rfl⟩)
  · exact even e mem
  · exact odd a mem

theorem same_even (zero : E 0) :
    Same (insert (2 * g) (cellAt E A i)) (cellAt (close E g) (close A g) i) := by
  have more {n} k (h : Generates (cellAt E A i) n) :
      Generates (insert (2 * g) (cellAt E A i)) (n + 2 * (k * g)) :=
    (h.tail.add (Generates.head.mul k)).cast (by rw [Nat.mul_left_comm])
  exact .of_covers
    (covers_cell (fun _ ⟨_, k, mem, _⟩ => (more k (even_sum mem rfl)).cast (by omega))
      fun _ ⟨_, k, mem, _⟩ => (more k (odd_sum mem rfl)).cast (by omega))
    (covers_insert.2 ⟨even_sum (e := g) ⟨0, 1, zero, by omega⟩,
      covers_cell (fun _ mem => even_sum (close_self mem)) fun _ mem => odd_sum (close_self mem)⟩)

theorem same_union (zero : E 0) :
    Same (insert (2 * (i + d) + 1) (cellAt E A i)) (cellAt E (join A E d) i) :=
  .of_covers
    (covers_cell (fun _ mem => (even_sum mem rfl).tail) fun _ mem => mem.elim
      (fun mem => (odd_sum mem rfl).tail)
      fun ⟨_, mem, _⟩ => ((even_sum mem rfl).tail.add .head).cast (by omega))
    (covers_insert.2 ⟨odd_sum (a := d) (.inr ⟨0, zero, by omega⟩),
      covers_cell (fun _ mem => even_sum mem) fun a mem => odd_sum (a := a) (.inl mem)⟩)

theorem same_fall (zero : E 0) (sum : ∀ a, A a → i = k + d) :
    Same (insert (2 * k + 1) (cellAt E A i)) (cellAt E (join E A d) k) :=
  .of_covers
    (covers_cell (fun _ mem => (even_sum mem rfl).tail) fun _ mem => mem.elim
      (fun mem => ((even_sum mem rfl).tail.add .head).cast (by omega))
      fun ⟨a, mem, _⟩ => (odd_sum mem (by have := sum a mem; omega)).tail)
    (covers_insert.2 ⟨odd_sum (a := 0) (.inl zero), covers_cell (fun _ mem => even_sum mem)
      fun a mem => odd_sum (a := a + d) (.inr ⟨a, mem, rfl⟩) (by have := sum a mem; omega)⟩)

theorem legal_below (lt : k < i) : Legal (cellAt E A i) (2 * k + 1) :=
  Above.legal (level := 2 * i + 1) (.of_named (by rintro _ (⟨_, _, _⟩ | ⟨_, _, _⟩) <;> omega))
    (by omega) (by omega)

/-- Where no two odd members add up to a gap, the generators are closed under addition. -/
theorem mem_of_sum (even : Shape E E) (shape : ∀ {a e n}, A a → E e → n = a + e → A n)
    (closed : ∀ g, Reaches A i g → E g) (h : Generates (cellAt E A i) n) : n ∈ cellAt E A i := by
  refine (generates_of_closed (S := (cellAt E A i).has) (.inl ⟨0, even.zero, rfl⟩) ?_).1 h
  rintro _ _ (⟨a, ha, _⟩ | ⟨a, ha, _⟩) (⟨b, hb, _⟩ | ⟨b, hb, _⟩)
  · exact .inl ⟨_, even.add ha hb rfl, by omega⟩
  · exact .inr ⟨_, shape hb ha rfl, by omega⟩
  · exact .inr ⟨_, shape ha hb rfl, by omega⟩
  · exact .inl ⟨_, closed _ ⟨a, b, ha, hb, rfl⟩, by omega⟩

/-- Case 1 of the recurrence: the two cells are one position. -/
theorem Reaches.copy (h : Reaches A i g) (zero : E 0) :
    IsP (cellAt (close E g) (close A g) i) ↔ IsP (cellAt E A i) :=
  have ⟨_, _, ha, hb, _⟩ := h
  ((same_even zero).symm.trans
    (.absorb (((odd_sum ha rfl).add (odd_sum hb rfl)).cast (by omega)))).isP_iff

/-- From the end on, the odd move that wins from `2E` wins from every cell. -/
theorem Part.ended (h : Part E t) (p : IsP (cellAt E E k)) (lt : k + t < i) :
    ¬IsP (cellAt E A i) := by
  have same := same_fall (A := A) (i := i) (k := k) (d := i - k) h.shape.zero fun _ _ => by omega
  rw [h.far (by omega)] at same
  exact (IsN.move _ (legal_below (by omega)) (p.congr same.symm)).not_isP

/-- Case 2 of the recurrence, before the end. -/
theorem Part.isP_iff (h : Part E t) (shape : Shape E A) (pos : 1 ≤ i)
    (closed : ∀ g, Reaches A i g → E g) (early : ∀ k, 1 ≤ k → k + t < i → ¬IsP (cellAt E E k)) :
    IsP (cellAt E A i) ↔ (∀ g, ¬E g → ¬IsP (cellAt (close E g) (close A g) i)) ∧
      (∀ d, ¬A d → ¬IsP (cellAt E (join A E d) i)) ∧
      ∀ d, 1 ≤ d → d ≤ t → d < i → ¬IsP (cellAt E (join E A d) (i - d)) := by
  have zero := h.shape.zero
  have mem {n} := mem_of_sum (n := n) h.shape shape.add closed
  refine ⟨fun p => ⟨fun g gap => ?_, fun d gap => ?_, fun d _ _ _ => ?_⟩, ?_⟩
  · refine ((p.next fun sum => ?_).congr (same_even zero)).not_isP
    obtain ⟨e, he, _⟩ | ⟨_, _, _⟩ := mem sum
    · exact gap ((show e = g by omega) ▸ he)
    · omega
  · refine ((p.next fun sum => ?_).congr (same_union zero)).not_isP
    obtain ⟨_, _, _⟩ | ⟨a, ha, _⟩ := mem sum
    · omega
    · exact gap ((show a = d by omega) ▸ ha)
  · exact ((p.next (legal_below (k := i - d) (by omega))).congr
      (same_fall zero fun _ _ => by omega)).not_isP
  refine fun ⟨evens, unions, falls⟩ => .of_moves (legal_below (k := 0) pos) fun a two legal => ?_
  obtain ⟨k, rfl | rfl⟩ : ∃ k, a = 2 * k ∨ a = 2 * k + 1 := ⟨a / 2, by omega⟩
  · exact (IsN.of_not_isP (evens k fun mem => legal (even_sum mem))).congr (same_even zero).symm
  by_cases le : i ≤ k
  · obtain ⟨d, rfl⟩ := Nat.exists_eq_add_of_le le
    exact (IsN.of_not_isP (unions d fun mem => legal (odd_sum mem))).congr (same_union zero).symm
  refine (IsN.of_not_isP ?_).congr (same_fall (d := i - k) zero fun _ _ => by omega).symm
  by_cases far : t < i - k
  · rw [h.far far]
    exact early k (by omega) (by omega)
  · have := falls (i - k) (by omega) (by omega) (by omega)
    rwa [show i - (i - k) = k by omega] at this

end Certamen.Sylver.Halved
