module

/-!
# Positions of Sylver Coinage

A position is the set of numbers named so far. Only the sums of those numbers matter to the game,
so positions are compared by `Covers` and `Same`, never by equality.
-/

@[expose] public section

namespace Certamen.Sylver

/-- A set of natural numbers, written `{4, 5, 11}`: the numbers named so far. -/
structure Position where
  /-- Whether a number has been named. -/
  has : Nat → Prop

instance : Membership Nat Position := ⟨Position.has⟩
instance : EmptyCollection Position := ⟨⟨fun _ => False⟩⟩
instance : Singleton Nat Position := ⟨fun a => ⟨fun n => n = a⟩⟩
instance : Insert Nat Position := ⟨fun a M => ⟨fun n => n = a ∨ n ∈ M⟩⟩

/-- The position in which the numbers of a list have been named. -/
def Position.ofList (named : List Nat) : Position := ⟨(· ∈ named)⟩

/-- The position without one of its numbers. -/
def Position.erase (M : Position) (a : Nat) : Position := ⟨fun n => n ≠ a ∧ n ∈ M⟩

variable {M M' M'' : Position} {a b n : Nat}

@[simp] theorem mem_insert : n ∈ insert a M ↔ n = a ∨ n ∈ M := .rfl
@[simp] theorem mem_singleton : n ∈ ({a} : Position) ↔ n = a := .rfl
@[simp] theorem mem_ofList {L : List Nat} : n ∈ Position.ofList L ↔ n ∈ L := .rfl
@[simp] theorem mem_erase : n ∈ M.erase a ↔ n ≠ a ∧ n ∈ M := .rfl

theorem Position.ext (h : ∀ n, n ∈ M ↔ n ∈ M') : M = M' :=
  congrArg Position.mk (funext fun n => propext (h n))

theorem ofList_cons {L : List Nat} : Position.ofList (a :: L) = insert a (.ofList L) :=
  Position.ext fun _ => List.mem_cons

theorem insert_comm : insert a (insert b M) = insert b (insert a M) :=
  Position.ext fun _ => or_left_comm

/-- `Generates M n`: `n` is a sum of numbers of `M`, with repetition; 0 is the empty sum. -/
inductive Generates (M : Position) : Nat → Prop
  | zero : Generates M 0
  | step {n a : Nat} : Generates M n → a ∈ M → Generates M (n + a)

/-- A number may be named when it is not a sum of numbers already named. -/
abbrev Legal (M : Position) (n : Nat) : Prop := ¬Generates M n

namespace Generates

theorem of_mem (h : a ∈ M) : Generates M a := Nat.zero_add a ▸ step zero h

theorem head : Generates (insert a M) a := of_mem (.inl rfl)

theorem cast (h : Generates M a) (e : a = b) : Generates M b := e ▸ h

theorem add (ha : Generates M a) (hb : Generates M b) : Generates M (a + b) := by
  induction hb with
  | zero => exact ha
  | step _ h ih => exact (ih.step h).cast (Nat.add_assoc ..)

theorem mul (ha : Generates M a) : ∀ k, Generates M (k * a)
  | 0 => zero.cast (Nat.zero_mul a).symm
  | k + 1 => ((mul ha k).add ha).cast (Nat.succ_mul k a).symm

/-- Past a sum, every number of its class modulo another sum is a sum too. -/
theorem of_mod_eq {m : Nat} (hm : Generates M m) (ha : Generates M a) (le : a ≤ n)
    (h : n % m = a % m) : Generates M n := by
  have ⟨k, hk⟩ := Nat.dvd_of_mod_eq_zero (Nat.sub_mod_eq_zero_of_mod_eq h)
  exact (ha.add (hm.mul k)).cast (by rw [Nat.mul_comm]; omega)

theorem dvd {g : Nat} (h : Generates M n) (hg : ∀ a ∈ M, g ∣ a) : g ∣ n := by
  induction h with
  | zero => exact Nat.dvd_zero g
  | step _ h ih => exact Nat.dvd_add ih (hg _ h)

/-- A sum uses no number larger than itself. -/
theorem restrict (h : Generates M n) (small : ∀ a ∈ M, a ≤ n → Generates M' a) :
    Generates M' n := by
  induction h with
  | zero => exact zero
  | step _ h ih => exact (ih fun a ha _ => small a ha (by omega)).add (small _ h (by omega))

theorem tail (h : Generates M n) : Generates (insert a M) n :=
  h.restrict fun _ hb _ => of_mem (.inr hb)

theorem of_lt (h : Generates (insert a M) n) (lt : n < a) : Generates M n :=
  h.restrict fun _ hb _ => of_mem (hb.resolve_left (by omega))

end Generates

theorem generates_one : Generates M 1 ↔ 1 ∈ M := by
  refine ⟨fun h => Classical.byContradiction fun no => ?_, .of_mem⟩
  have : Generates ∅ 1 := h.restrict fun a ha _ => by
    have : a ≠ 1 := fun e => no (e ▸ ha)
    exact Generates.zero.cast (by omega)
  exact absurd (this.dvd (g := 2) nofun) (by decide)

theorem generates_insert : Generates (insert a M) n ↔ ∃ m k, Generates M m ∧ n = m + k * a := by
  refine ⟨fun h => ?_, fun ⟨m, k, hm, e⟩ => e ▸ hm.tail.add (Generates.head.mul k)⟩
  induction h with
  | zero => exact ⟨0, 0, .zero, by omega⟩
  | @step n b _ hb ih =>
    obtain ⟨m, k, hm, rfl⟩ := ih
    rcases hb with rfl | hb
    · exact ⟨m, k + 1, hm, by rw [Nat.succ_mul]; omega⟩
    · exact ⟨m + b, k, hm.step hb, by omega⟩

theorem generates_singleton : Generates {a} n ↔ a ∣ n :=
  ⟨fun h => h.dvd fun _ e => e ▸ Nat.dvd_refl _,
    fun ⟨k, e⟩ => ((Generates.of_mem (M := {a}) rfl).mul k).cast (by rw [e, Nat.mul_comm])⟩

/-- Every number of the second position is a sum from the first. -/
def Covers (M M' : Position) : Prop := ∀ a ∈ M', Generates M a

theorem Covers.generates (h : Covers M M') (hn : Generates M' n) : Generates M n :=
  hn.restrict fun a ha _ => h a ha

theorem Covers.refl : Covers M M := fun _ => .of_mem

theorem Covers.trans (h : Covers M M') (h' : Covers M' M'') : Covers M M'' :=
  fun a ha => h.generates (h' a ha)

theorem covers_insert : Covers M (insert a M') ↔ Generates M a ∧ Covers M M' := by simp [Covers]

theorem covers_singleton : Covers M {a} ↔ Generates M a := by simp [Covers]

theorem Covers.tail (h : Covers M M') : Covers (insert a M) M' := fun b hb => (h b hb).tail

/-- Two positions have the same sums, and so the same legal moves. -/
def Same (M M' : Position) : Prop := ∀ n, Generates M n ↔ Generates M' n

namespace Same

theorem of_covers (h : Covers M M') (h' : Covers M' M) : Same M M' :=
  fun _ => ⟨h'.generates, h.generates⟩

theorem refl : Same M M := fun _ => .rfl

theorem symm (h : Same M M') : Same M' M := fun n => (h n).symm

theorem trans (h : Same M M') (h' : Same M' M'') : Same M M'' := fun n => (h n).trans (h' n)

/-- Naming a number that is already a sum changes nothing. -/
theorem absorb (h : Generates M a) : Same (insert a M) M :=
  of_covers Covers.refl.tail (covers_insert.2 ⟨h, .refl⟩)

/-- A move that a later move makes redundant might as well not have been played. -/
theorem skip (h : Generates (insert b M) a) : Same (insert b (insert a M)) (insert b M) :=
  insert_comm ▸ absorb h

theorem insert (h : Same M M') (a : Nat) : Same (insert a M) (insert a M') := fun n => by
  simp only [generates_insert, h _]

end Same

/-- A property of numbers that holds somewhere holds at a least place. -/
theorem exists_least {p : Nat → Prop} (h : p n) : ∃ m, p m ∧ ∀ k, p k → m ≤ k := by
  induction n using Nat.strongRecOn with
  | _ n ih =>
    by_cases less : ∃ k, k < n ∧ p k
    · exact less.elim fun k ⟨lt, hk⟩ => ih k lt hk
    · exact ⟨n, h, fun k hk => Nat.le_of_not_lt fun lt => less ⟨k, lt, hk⟩⟩

end Certamen.Sylver
