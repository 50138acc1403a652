module

public import Certamen.Sylver.Check.Lists

/-!
# Shifting the odd numbers of a position

Over a base that generates every even number above `gap`, a sum needs at most one odd number,
provided those are large. Shifting them all then shifts the odd sums and keeps the even ones, so
one test speaks for every shift.
-/

@[expose] public section

namespace Certamen.Sylver

open Kernel Position

/-- Even numbers that generate every even number above `gap`. -/
structure Base where
  named : List Nat
  gap : Nat

/-- The even and the odd numbers that have been named besides a base. -/
structure Shape where
  evens : List Nat
  odds : List Nat

/-- The shape with its odd numbers raised by `s`. -/
def Shape.shift (shape : Shape) (s : Nat) : Shape := ⟨shape.evens, shape.odds.map (Nat.add · s)⟩

theorem Shape.shift_shift (shape : Shape) (s t : Nat) :
    (shape.shift s).shift t = shape.shift (s + t) := by
  simp [shift, Nat.add_assoc]

/-- The shape after a move. -/
noncomputable def Shape.play (shape : Shape) (a : Nat) : Shape :=
  branch ((a.mod 2).beq 0) ⟨a :: shape.evens, shape.odds⟩ ⟨shape.evens, a :: shape.odds⟩

namespace Base

variable (base : Base) (shape : Shape)

/-- What the base promises. -/
structure Valid : Prop where
  gap : base.gap % 2 = 0
  even : ∀ a ∈ base.named, a % 2 = 0
  dense : ∀ n, n % 2 = 0 → base.gap < n → Generates (ofList base.named) n

/-- Checks the even numbers up to twice `gap + 2`, which is then itself a sum. -/
noncomputable def check : Bool :=
  (base.gap % 2).beq 0 ⋏ all base.named (fun a => (a % 2).beq 0) ⋏
    allBelow (base.gap / 2 + 1) fun j => isSum base.named (base.gap + 2 + 2 * j)

/-- The base and the even numbers of a shape. -/
def evenPart : Position := ofList (shape.evens ++ base.named)

/-- The numbers of a shape over the base. -/
def numbers : List Nat := shape.odds ++ (shape.evens ++ base.named)

/-- The position of a shape that is shifted by `s`. -/
def position (s : Nat) : Position := ofList (base.numbers (shape.shift s))

/-- Whether an even number is a sum. -/
noncomputable def evenSum (n : Nat) : Bool :=
  (n.ble base.gap).rec ((n.mod 2).beq 0) (bit (sumsOf base.gap.succ (shape.evens ++ base.named)) n)

/-- Whether an odd number is a sum. -/
noncomputable def oddSum (n : Nat) : Bool :=
  any shape.odds fun odd => odd.ble n ⋏ base.evenSum shape (n.sub odd)

/-- Whether a number is a sum. -/
noncomputable def sum (n : Nat) : Bool :=
  branch ((n.mod 2).beq 0) (base.evenSum shape n) (base.oddSum shape n)

/-- Checks the parities, and that any two odd numbers add up to more than the gap. -/
noncomputable def high : Bool :=
  all shape.evens (fun a => (a.mod 2).beq 0) ⋏
    all shape.odds fun a => (a.mod 2).beq 1 ⋏ base.gap.succ.ble (a.add a)

/-- Checks that every number of `other` is a sum, and stays one when both are shifted. -/
noncomputable def covers (other : Shape) : Bool :=
  all other.evens (base.evenSum shape) ⋏ all other.odds (base.oddSum shape)

/-- Checks that every shift is symmetric, with an odd largest gap `F` that shifts along. -/
noncomputable def ender (F : Nat) : Bool :=
  base.high shape ⋏ (F % 2).beq 1 ⋏ (max 2 base.gap).ble F ⋏ (!base.oddSum shape F) ⋏
    allBelow (base.gap / 2 + 1) fun j => force (j.mul 2) fun e =>
      (base.evenSum shape e || base.oddSum shape (F.sub e)) ⋏ base.oddSum shape ((F.add 2).add e)

variable {base shape} {n s a : Nat}

theorem check_sound (check : base.check) : base.Valid := by
  simp only [Base.check, both_iff, Nat.beq_eq, all_eq, List.all_eq_true] at check
  obtain ⟨gap, even, first⟩ := check
  have first j (lt : j < base.gap / 2 + 1) :
      Generates (ofList base.named) (base.gap + 2 + 2 * j) := by
    simpa using allBelow_sound first lt
  refine ⟨gap, even, fun n => ?_⟩
  induction n using Nat.strongRecOn with
  | _ n ih =>
    intro _ _
    by_cases near : n ≤ 2 * base.gap + 2
    · obtain ⟨j, rfl⟩ : ∃ j, n = base.gap + 2 + 2 * j := ⟨(n - base.gap - 2) / 2, by omega⟩
      exact first j (by omega)
    · obtain ⟨m, rfl⟩ := Nat.exists_eq_add_of_le' (show base.gap + 2 ≤ n by omega)
      exact (ih m (by omega) (by omega) (by omega)).add (first 0 (Nat.succ_pos _))

theorem mem_position :
    n ∈ base.position shape s ↔ (∃ odd ∈ shape.odds, odd + s = n) ∨ n ∈ base.evenPart shape := by
  simp [position, numbers, evenPart, Shape.shift]

theorem covers_evenPart : Covers (base.position shape s) (base.evenPart shape) :=
  fun _ mem => .of_mem (mem_position.2 (.inr mem))

theorem generates_odd (mem : a ∈ shape.odds) : Generates (base.position shape s) (a + s) :=
  .of_mem (mem_position.2 (.inl ⟨a, mem, rfl⟩))

theorem position_shift (t : Nat) :
    base.position (shape.shift s) t = base.position shape (s + t) := by
  rw [position, Shape.shift_shift, position]

/-- A move shifts along with the shape if it is odd. -/
theorem position_play :
    base.position (shape.play a) s = insert (a + a % 2 * s) (base.position shape s) := by
  refine Position.ext fun n => ?_
  obtain h | h := Nat.mod_two_eq_zero_or_one a <;>
    simp [Shape.play, position, numbers, Shape.shift, h, or_left_comm]

theorem Valid.above (valid : base.Valid) (even : n % 2 = 0) (lt : base.gap < n) :
    Generates (base.evenPart shape) n :=
  (valid.dense n even lt).restrict fun _ mem _ => .of_mem (List.mem_append_right _ mem)

private theorem evenSum_iff : base.evenSum shape n ↔
    if n ≤ base.gap then Generates (base.evenPart shape) n else n % 2 = 0 := by
  show branch _ _ _ = true ↔ _
  by_cases le : n ≤ base.gap
  · simpa [le, evenPart] using hasSums_ofList _ _ n (Nat.lt_succ_of_le le)
  · simp [le]

theorem Valid.evenSum (valid : base.Valid) (h : base.evenSum shape n) :
    Generates (base.evenPart shape) n := by
  rw [evenSum_iff] at h
  split at h
  · exact h
  · exact valid.above h (by omega)

theorem Valid.oddSum (valid : base.Valid) (h : base.oddSum shape n) :
    Generates (base.position shape s) (n + s) := by
  simp only [Base.oddSum, any_eq, List.any_eq_true, both_iff, Nat.ble_eq, Nat.sub_eq] at h
  obtain ⟨odd, mem, le, even⟩ := h
  exact ((generates_odd mem).add (covers_evenPart.generates (valid.evenSum even))).cast (by omega)

theorem Valid.sum (valid : base.Valid) (h : base.sum shape n) :
    Generates (base.position shape s) (n + n % 2 * s) := by
  obtain e | e := Nat.mod_two_eq_zero_or_one n <;> simp [Base.sum, e] at h ⊢
  · exact covers_evenPart.generates (valid.evenSum h)
  · exact valid.oddSum h

theorem Valid.covers {other : Shape} (valid : base.Valid) (h : base.covers shape other) :
    Covers (base.position shape s) (base.position other s) := fun n named => by
  simp only [Base.covers, both_iff, all_eq, List.all_eq_true] at h
  obtain ⟨odd, mem, rfl⟩ | mem := mem_position.1 named
  · exact valid.oddSum (h.2 odd mem)
  · exact covers_evenPart.generates <| (List.mem_append.1 mem).elim
      (fun mem => valid.evenSum (h.1 n mem)) fun mem => .of_mem (List.mem_append_right _ mem)

theorem high_iff : base.high shape ↔
    (∀ a ∈ shape.evens, a % 2 = 0) ∧ ∀ a ∈ shape.odds, a % 2 = 1 ∧ base.gap < a + a := by
  simp [high, Nat.succ_le_iff]

/-- Each sum is a sum of even numbers, plus at most one odd number. -/
theorem Valid.split (valid : base.Valid) (high : base.high shape) (even : s % 2 = 0)
    (h : Generates (base.position shape s) n) : ∃ e, e % 2 = 0 ∧ Generates (base.evenPart shape) e ∧
      (n = e ∨ ∃ odd ∈ shape.odds, n = odd + s + e) := by
  have ⟨evens, odds⟩ := high_iff.1 high
  induction h with
  | zero => exact ⟨0, rfl, .zero, .inl rfl⟩
  | @step n a _ named ih =>
    obtain ⟨e, _, g, rest⟩ := ih
    obtain ⟨odd, mem, rfl⟩ | mem := mem_position.1 named
    · obtain rfl | ⟨other, mem', rfl⟩ := rest
      · exact ⟨n, ‹_›, g, .inr ⟨odd, mem, by omega⟩⟩
      · have := odds odd mem
        have := odds other mem'
        have sum : (other + s + e + (odd + s)) % 2 = 0 := by omega
        exact ⟨_, sum, valid.above sum (by omega), .inl rfl⟩
    · have := (List.mem_append.1 mem).elim (evens a) (valid.even a)
      exact ⟨e + a, by omega, g.step mem,
        rest.imp (by omega) fun ⟨odd, mem, _⟩ => ⟨odd, mem, by omega⟩⟩

/-- An odd number below all the named ones is legal. -/
theorem Valid.legal_below (valid : base.Valid) (high : base.high shape) (even : s % 2 = 0)
    (odd : n % 2 = 1) (below : ∀ a ∈ shape.odds, n < a) : Legal (base.position shape s) n :=
  fun g => by
    obtain ⟨e, _, _, rfl | ⟨a, mem, _⟩⟩ := valid.split high even g
    · omega
    · have := below a mem
      omega

theorem Valid.legal (valid : base.Valid) (high : base.high shape) (even : s % 2 = 0)
    (h : base.sum shape n = false) : Legal (base.position shape s) (n + n % 2 * s) := fun g => by
  obtain ⟨e, parity, ge, rest⟩ := valid.split high even g
  have found : base.evenSum shape e := evenSum_iff.2 (by split <;> assumption)
  have odds := (high_iff.1 high).2
  obtain p | p := Nat.mod_two_eq_zero_or_one n <;> simp [Base.sum, Base.oddSum, p] at h rest
  · obtain rfl | ⟨odd, mem, _⟩ := rest
    · simp [found] at h
    · have := odds odd mem
      omega
  · obtain _ | ⟨odd, mem, _⟩ := rest
    · omega
    · have := h odd mem (by omega)
      simp [show n - odd = e by omega, found] at this

/-- A far move eliminates every odd number, and so leaves the same position after any shift. -/
theorem Valid.far (valid : base.Valid) (high : base.high shape) (even : s % 2 = 0) (odd : n % 2 = 1)
    (far : ∀ a ∈ shape.odds, n + base.gap < a + s) :
    Same (insert n (base.evenPart shape)) (insert n (base.position shape s)) := by
  refine .of_covers (covers_insert.2 ⟨.head, fun b named => ?_⟩)
    (covers_insert.2 ⟨.head, covers_evenPart.tail⟩)
  obtain ⟨a, mem, rfl⟩ | mem := mem_position.1 named
  · have := far a mem
    have := ((high_iff.1 high).2 a mem).1
    exact (Generates.head.add (valid.above (n := a + s - n) (by omega) (by omega)).tail).cast
      (by omega)
  · exact (Generates.of_mem mem).tail

theorem Valid.ender {F : Nat} (valid : base.Valid) (even : s % 2 = 0) (check : base.ender shape F) :
    IsN (base.position shape s) := by
  simp only [Base.ender, both_iff, Nat.beq_eq, Nat.ble_eq, Bool.not_eq_true', force_eq] at check
  obtain ⟨high, odd, large, gap, each⟩ := check
  have each e (parity : e % 2 = 0) (le : e ≤ base.gap) :
      (base.evenSum shape e ∨ base.oddSum shape (F - e)) ∧ base.oddSum shape (F + 2 + e) := by
    have half : e / 2 * 2 = e := by omega
    simpa [half] using allBelow_sound (n := e / 2) each (by omega)
  have lift {n} (g : Generates (base.evenPart shape) n) := (covers_evenPart (s := s)).generates g
  have legal := valid.legal (n := F) high even (by simp [Base.sum, odd, gap])
  rw [odd, Nat.one_mul] at legal
  refine Mirrored.isN ⟨legal, fun n legal => ?_⟩ (by omega)
  have mirror e (parity : e % 2 = 0) (legal : Legal (base.position shape s) e) :
      e ≤ F ∧ Generates (base.position shape s) (F + s - e) := by
    have le : e ≤ base.gap := Nat.le_of_not_lt fun lt => legal (lift (valid.above parity lt))
    have := (each e parity le).1.resolve_left fun h => legal (lift (valid.evenSum h))
    exact ⟨by omega, (valid.oddSum (s := s) this).cast (by omega)⟩
  obtain parity | parity := Nat.mod_two_eq_zero_or_one n
  · exact (mirror n parity legal).imp (by omega) .inl
  have le : n ≤ F + s := Nat.le_of_not_lt fun lt => legal <| by
    obtain ⟨e, _, rfl⟩ : ∃ e, e % 2 = 0 ∧ n = F + 2 + s + e := ⟨n - (F + 2 + s), by omega⟩
    by_cases near : e ≤ base.gap
    · exact (valid.oddSum (s := s) (each e ‹_› near).2).cast (by omega)
    · exact (valid.oddSum (each 0 rfl (Nat.zero_le _)).2).add (lift (valid.above ‹_› (by omega)))
  exact ⟨le, .inl <| Classical.byContradiction fun other =>
    legal ((mirror _ (by omega) other).2.cast (by omega))⟩

end Base

end Certamen.Sylver
