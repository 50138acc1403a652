module

public import Certamen.Domineering.Game
public import Certamen.Verified.Bytes

/-!
# Tests and loops that return proofs

Each function of this checker returns its result with the proof of what the result means, and each
table holds its entries with theirs. The compiler erases the proofs. So the checker is sound by its
type, and no theorem has to follow the code a second time.
-/

@[expose] public section

namespace Certamen.Domineering.Native

open Verified

instance {P : Player → Prop} [DecidablePred P] : Decidable (∀ p, P p) :=
  decidable_of_iff (P .left ∧ P .right)
    ⟨fun h p => match p with | .left => h.1 | .right => h.2, fun h => ⟨h _, h _⟩⟩

deriving instance Hashable for Player

variable {m : Type → Type} [Monad m] {α β γ : Type}

section

variable [MonadExcept Refusal m]

/-- Rejects by `rule` unless `P` holds. -/
@[inline] def demand (rule : String) (P : Prop) [Decidable P] : m (PLift P) :=
  if h : P then pure ⟨h⟩ else throw (.rejected rule)

/-- What happens if a search that needs no proof, such as a flood fill, gives a wrong result. That
is a fault of this checker, and says nothing about the certificate. -/
@[inline] def fault : m α := throw (.undecided "checker-fault")

/-- Tests what the rules imply, where the test is cheap and a proof would be long. -/
@[inline] def confirm (P : Prop) [Decidable P] : m (PLift P) :=
  if h : P then pure ⟨h⟩ else fault

end

section

variable {σ : Type} {P : α → Prop}

@[specialize] def anyWithin {list : List α}
    (test : ∀ a ∈ list, EStateM Refusal σ (Decidable (P a))) :
    (rest : List α) → rest ⊆ list → (∀ a ∈ list, P a → a ∈ rest) →
      EStateM Refusal σ (Decidable (∃ a ∈ list, P a))
  | [], _, waiting, state => .ok (isFalse fun ⟨a, mem, h⟩ => nomatch waiting a mem h) state
  | a :: rest, inside, waiting, state =>
    match test a (inside (.head _)) state with
    | .error refusal state => .error refusal state
    | .ok (isTrue h) state => .ok (isTrue ⟨a, inside (.head _), h⟩) state
    | .ok (isFalse h) state =>
      anyWithin test rest (List.subset_of_cons_subset inside) (by grind) state

/-- Whether some item passes a test. It stops at the first that does. -/
@[inline] def anyOf (list : List α) (test : ∀ a ∈ list, EStateM Refusal σ (Decidable (P a))) :
    EStateM Refusal σ (Decidable (∃ a ∈ list, P a)) :=
  anyWithin test list (.refl _) fun _ mem _ => mem

/-- Whether no item passes a test. -/
@[inline] def noneOf (list : List α) (test : ∀ a, EStateM Refusal σ (Decidable (P a))) :
    EStateM Refusal σ (Decidable (∀ a ∈ list, ¬P a)) := do
  let _decided ← anyOf list fun a _ => test a
  return decidable_of_iff (¬∃ a ∈ list, P a) (by simp)

end

/-- A fold whose invariant speaks of the items that remain. -/
@[specialize] def foldWith (Invariant : List α → β → Prop)
    (step : ∀ a rest b, Invariant (a :: rest) b → m {b // Invariant rest b}) :
    (list : List α) → (b : β) → Invariant list b → m {b // Invariant [] b}
  | [], b, h => pure ⟨b, h⟩
  | a :: rest, b, h => do
    let ⟨b, h⟩ ← step a rest b h
    foldWith Invariant step rest b h

/-- Checks each item in turn. -/
@[inline] def checkEach {P : α → Prop} (list : List α) (check : ∀ a ∈ list, m (PLift (P a))) :
    m (PLift (∀ a ∈ list, P a)) := do
  let ⟨_, h⟩ ← foldWith (β := Unit)
    (fun rest _ => rest ⊆ list ∧ ∀ a ∈ list, a ∈ rest ∨ P a)
    (fun a rest _ h => do
      let ⟨here⟩ ← check a (h.1 (.head _))
      return ⟨(), List.subset_of_cons_subset h.1, fun b mem => by have := h.2 b mem; grind⟩)
    list () ⟨.refl _, fun _ => .inl⟩
  return ⟨by simpa using h.2⟩

/-- The two lists are related item by item. -/
inductive Paired (R : α → β → Prop) : List α → List β → Prop where
  | nil : Paired R [] []
  | cons {a b as bs} : R a b → Paired R as bs → Paired R (a :: as) (b :: bs)

theorem Paired.map_eq {R : α → β → Prop} {as bs} {f : α → γ} {g : β → γ} (h : Paired R as bs)
    (each : ∀ a b, R a b → g b = f a) : bs.map g = as.map f := by
  induction h with
  | nil => rfl
  | cons here _ ih => rw [List.map_cons, List.map_cons, ih, each _ _ here]

theorem Paired.all {R : α → β → Prop} {as bs} {P : β → Prop} (h : Paired R as bs)
    (each : ∀ a b, R a b → P b) : ∀ b ∈ bs, P b := by
  induction h with
  | nil => nofun
  | cons here _ ih => exact List.forall_mem_cons.2 ⟨each _ _ here, ih⟩

/-- `List.mapM`, with what is known of each result. -/
@[inline] def mapEach {R : α → β → Prop} (list : List α) (f : ∀ a ∈ list, m {b // R a b}) :
    m {results // Paired R list results} := do
  let ⟨done, h⟩ ← foldWith (β := List β)
    (fun rest done => rest ⊆ list ∧ ∀ bs, Paired R rest bs → Paired R list (done.reverse ++ bs))
    (fun a _ done h => do
      let ⟨b, here⟩ ← f a (h.1 (.head _))
      return ⟨b :: done, List.subset_of_cons_subset h.1,
        fun bs later => by simpa using h.2 _ (.cons here later)⟩)
    list [] ⟨.refl _, fun _ => id⟩
  return ⟨done.reverse, by simpa using h.2 _ .nil⟩

end Certamen.Domineering.Native
