module

public import Certamen.Sylver.Check.Lists
public import Certamen.Sylver.Shift

/-!
# Shifting the odd numbers of a position

Over a base that generates every even number above `gap`, a sum needs at most one odd number,
provided those are large. Raising them all is then a `Shift`, so one test speaks for every shift.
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
  dense : Dense (ofList base.named) base.gap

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

theorem Valid.dense_position (valid : base.Valid) : Dense (base.position shape s) base.gap :=
  fun _ even lt => covers_evenPart.generates (valid.above even lt)

theorem Valid.even_named (valid : base.Valid) (high : base.high shape)
    (mem : a ∈ base.evenPart shape) : a % 2 = 0 :=
  (List.mem_append.1 mem).elim ((high_iff.1 high).1 a) (valid.even a)

theorem Valid.above_position {level : Nat} (valid : base.Valid) (high : base.high shape)
    (least : ∀ a ∈ shape.odds, level ≤ a + s) : Above (base.position shape s) level :=
  .of_named fun _ named _ => (mem_position.1 named).elim (fun ⟨a, mem, e⟩ => e ▸ least a mem)
    fun mem => by have := valid.even_named high mem; omega

theorem Valid.shift (valid : base.Valid) (high : base.high shape) (even : s % 2 = 0) :
    Shift s (base.position shape 0) (base.position shape s) := by
  obtain ⟨evens, odds⟩ := shape
  induction odds with
  | nil => exact (OnlyEven.of_named fun _ => valid.even_named high).shift even
  | cons a odds ih =>
    have ⟨parities, large⟩ := high_iff.1 high
    have ⟨⟨odd, _⟩, large⟩ := List.forall_mem_cons.1 large
    have high : base.high ⟨evens, odds⟩ := high_iff.2 ⟨parities, large⟩
    have above := valid.above_position (s := 0) (level := base.gap / 2 + 1) high
      fun b mem => by have := large b mem; omega
    have := (ih high).insert (a := a) valid.dense_position above (by omega) (by omega)
    rwa [odd, Nat.one_mul, position, position, ← ofList_cons, ← ofList_cons] at this

/-- Each sum is a sum of even numbers, plus at most one odd number. -/
private theorem Valid.split (valid : base.Valid) (high : base.high shape)
    (h : Generates (base.position shape 0) n) : ∃ e, e % 2 = 0 ∧ Generates (base.evenPart shape) e ∧
      (n = e ∨ ∃ odd ∈ shape.odds, n = odd + e) := by
  have odds := (high_iff.1 high).2
  induction h with
  | zero => exact ⟨0, rfl, .zero, .inl rfl⟩
  | @step n a _ named ih =>
    obtain ⟨e, _, g, rest⟩ := ih
    obtain ⟨odd, mem, rfl⟩ | mem := mem_position.1 named
    · obtain rfl | ⟨other, mem', rfl⟩ := rest
      · exact ⟨n, ‹_›, g, .inr ⟨odd, mem, by omega⟩⟩
      · have := odds odd mem
        have := odds other mem'
        have sum : (other + e + odd) % 2 = 0 := by omega
        exact ⟨_, sum, valid.above sum (by omega), .inl rfl⟩
    · have := valid.even_named high mem
      exact ⟨e + a, by omega, g.step mem,
        rest.imp (by omega) fun ⟨odd, mem, _⟩ => ⟨odd, mem, by omega⟩⟩

theorem Valid.legal (valid : base.Valid) (high : base.high shape) (h : base.sum shape n = false) :
    Legal (base.position shape 0) n := fun g => by
  obtain ⟨e, parity, ge, rest⟩ := valid.split high g
  have found : base.evenSum shape e := evenSum_iff.2 (by split <;> assumption)
  obtain rfl | ⟨odd, mem, rfl⟩ := rest
  · simp [Base.sum, parity, found] at h
  have := (high_iff.1 high).2 odd mem
  simp [Base.sum, Base.oddSum, show (odd + e) % 2 = 1 by omega] at h
  simpa [found] using h odd mem

theorem Valid.evens (valid : base.Valid) (high : base.high shape) :
    Same (base.evenPart shape) (base.position shape 0).evens := by
  refine .of_covers (fun n ⟨_, g⟩ => ?_)
    fun _ mem => .of_mem ⟨valid.even_named high mem, covers_evenPart _ mem⟩
  obtain ⟨e, _, g, rfl | ⟨odd, mem, _⟩⟩ := valid.split high g
  · exact g
  · have := (high_iff.1 high).2 odd mem
    omega

theorem Valid.ender {F : Nat} (valid : base.Valid) (even : s % 2 = 0) (check : base.ender shape F) :
    IsN (base.position shape s) := by
  simp only [Base.ender, both_iff, Nat.beq_eq, Nat.ble_eq, Bool.not_eq_true', force_eq] at check
  obtain ⟨high, odd, large, gap, each⟩ := check
  have each e (parity : e % 2 = 0) (le : e ≤ base.gap) :
      (base.evenSum shape e ∨ base.oddSum shape (F - e)) ∧ base.oddSum shape (F + 2 + e) := by
    have half : e / 2 * 2 = e := by omega
    simpa [half] using allBelow_sound (n := e / 2) each (by omega)
  refine ((valid.shift high even).mirrored
    ⟨valid.legal high (by simp [Base.sum, odd, gap]), fun n legal => ?_⟩ odd).isN (by omega)
  have mirror e (parity : e % 2 = 0) (legal : Legal (base.position shape 0) e) :
      e ≤ F ∧ Generates (base.position shape 0) (F - e) := by
    have le : e ≤ base.gap := Nat.le_of_not_lt fun lt => legal (valid.dense_position e parity lt)
    exact ⟨by omega, valid.oddSum (s := 0) <| (each e parity le).1.resolve_left
      fun h => legal (covers_evenPart.generates (valid.evenSum h))⟩
  obtain parity | parity := Nat.mod_two_eq_zero_or_one n
  · exact (mirror n parity legal).imp_right .inl
  have le : n ≤ F := Nat.le_of_not_lt fun lt => legal <| by
    obtain ⟨e, _, rfl⟩ : ∃ e, e % 2 = 0 ∧ n = F + 2 + e := ⟨n - (F + 2), by omega⟩
    by_cases near : e ≤ base.gap
    · exact valid.oddSum (s := 0) (each e ‹_› near).2
    · exact (valid.oddSum (s := 0) (each 0 rfl (Nat.zero_le _)).2).add
        (valid.dense_position e ‹_› (by omega))
  exact ⟨le, .inl <| Classical.byContradiction fun other =>
    legal ((mirror _ (by omega) other).2.cast (by omega))⟩

end Base

end Certamen.Sylver
