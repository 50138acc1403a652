module

public import Certamen.Sylver.Game

/-!
# Carrying results over to other definitions

Describe your own positions, legal moves and outcomes as `Rules`. Each outcome proved here then
holds for them. If your outcomes are inductive they can also be taken apart, which makes them
`Exact` and lets hypotheses travel the other way.
-/

@[expose] public section

namespace Certamen.Sylver

/-- The rules of Sylver Coinage for positions of any type. -/
structure Rules (α : Type) where
  /-- Whether a number has been named. -/
  named : α → Nat → Prop
  /-- The position after naming a number. -/
  play : Nat → α → α
  /-- Whether a number may be named. -/
  legal : α → Nat → Prop
  /-- The P-positions. -/
  P : α → Prop
  /-- The N-positions. -/
  N : α → Prop
  named_play : ∀ a M n, named (play a M) n ↔ n = a ∨ named M n
  legal_iff : ∀ M n, legal M n ↔ Legal ⟨named M⟩ n
  P_intro : ∀ M, ¬named M 1 → (∀ a, legal M a → N (play a M)) → P M
  N_one : ∀ M, named M 1 → N M
  N_move : ∀ M a, legal M a → P (play a M) → N M

/-- The sums are the least set that holds 0 and the named numbers and is closed under addition.
This turns the usual lemmas about a closure operator into `Rules.legal_iff`. -/
theorem generates_iff_of_least {M : Position} {sum : Nat → Prop} (zero : sum 0)
    (named : ∀ a ∈ M, sum a) (add : ∀ a b, sum a → sum b → sum (a + b))
    (least : ∀ p : Nat → Prop, p 0 → (∀ a ∈ M, p a) → (∀ a b, p a → p b → p (a + b)) →
      ∀ n, sum n → p n) (n : Nat) : sum n ↔ Generates M n := by
  refine ⟨least _ .zero (fun _ => .of_mem) (fun _ _ => .add) n, fun h => ?_⟩
  induction h with
  | zero => exact zero
  | step _ h ih => exact add _ _ ih (named _ h)

namespace Rules

variable {α : Type} (R : Rules α) {M : α}

/-- The same position in this library's terms. -/
abbrev position (M : α) : Position := ⟨R.named M⟩

theorem position_play (a : Nat) : R.position (R.play a M) = insert a (R.position M) :=
  Position.ext (R.named_play a M)

private theorem transfer (X : Position) :
    ∀ M, R.position M = X → (IsP X → R.P M) ∧ (IsN X → R.N M) := by
  induction X using move_induction with
  | step X ih =>
    rintro M rfl
    have next a legal := ih a legal (R.play a M) (R.position_play a)
    refine ⟨fun p => R.P_intro M (isP_iff.1 p).1 fun a legal => ?_, fun n => ?_⟩
    · have legal := (R.legal_iff M a).1 legal
      exact (next a legal).2 (p.next legal)
    · obtain one | ⟨a, legal, p⟩ := isN_iff.1 n
      · exact R.N_one M one
      · exact R.N_move M a ((R.legal_iff M a).2 legal) ((next a legal).1 p)

/-- A P-position of this library is one of yours. -/
theorem isP (h : IsP (R.position M)) : R.P M := (R.transfer _ M rfl).1 h

/-- An N-position of this library is one of yours. -/
theorem isN (h : IsN (R.position M)) : R.N M := (R.transfer _ M rfl).2 h

/-- Outcomes arise by the introduction rules alone, as those of an inductive definition do. -/
structure Exact : Prop where
  P_cases : ∀ M, R.P M → ¬R.named M 1 ∧ ∀ a, R.legal M a → R.N (R.play a M)
  N_cases : ∀ M, R.N M → R.named M 1 ∨ ∃ a, R.legal M a ∧ R.P (R.play a M)

variable {R}

private theorem Exact.exclusive (exact : R.Exact) (X : Position) :
    ∀ M, R.position M = X → R.P M → ¬R.N M := by
  induction X using move_induction with
  | step X ih =>
    rintro M rfl p n
    obtain ⟨no, all⟩ := exact.P_cases M p
    obtain one | ⟨a, legal, p⟩ := exact.N_cases M n
    · exact no one
    · exact ih a ((R.legal_iff M a).1 legal) _ (R.position_play a) p (all a legal)

theorem Exact.isP_iff (exact : R.Exact) : R.P M ↔ IsP (R.position M) :=
  ⟨fun p => Classical.byContradiction fun no => exact.exclusive _ M rfl p (R.isN (.of_not_isP no)),
    R.isP⟩

theorem Exact.isN_iff (exact : R.Exact) : R.N M ↔ IsN (R.position M) :=
  ⟨fun n => .of_not_isP fun p => exact.exclusive _ M rfl (R.isP p) n, R.isN⟩

end Rules

end Certamen.Sylver
