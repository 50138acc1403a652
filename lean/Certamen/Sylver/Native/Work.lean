module

public import Certamen.Verified.Bytes

/-!
# Work within a budget

A check pays for its steps before it takes them, at no more than the prices of `certamen-check`.
So it ends on any input, and its memory is bounded. `Ensures` says what a result satisfies.
-/

@[expose] public section

namespace Certamen.Sylver.Native

open Verified

/-- A computation that may refuse. Its state is the number of steps that are left. -/
abbrev Work := EStateM Refusal Nat

variable {σ α β : Type}

@[inline] def exhausted : EStateM Refusal σ α := .error (.undecided "work-budget")

@[inline] def spend (steps : Nat) : Work Unit := fun left =>
  if steps ≤ left then .ok () (left - steps) else exhausted left

/-- Rejects by `rule` unless `condition` holds. -/
@[inline] def demand (rule : String) (condition : Prop) [Decidable condition] :
    EStateM Refusal σ Unit := fun state =>
  if condition then .ok () state else .error (.rejected rule) state

@[specialize] def each (action : α → EStateM Refusal σ Unit) : List α → EStateM Refusal σ Unit
  | [] => pure ()
  | a :: rest => do action a; each action rest

/-- If the work ends without a refusal, its result has the property. -/
def Ensures (work : Work α) (P : α → Prop) : Prop :=
  ∀ left a left', work left = .ok a left' → P a

theorem bind_eq_ok {first : EStateM Refusal σ α} {rest : α → EStateM Refusal σ β} {s s'' : σ}
    {b : β} (h : (first >>= rest) s = .ok b s'') :
    ∃ a s', first s = .ok a s' ∧ rest a s' = .ok b s'' := by
  change EStateM.bind first rest s = _ at h
  unfold EStateM.bind at h
  split at h
  · exact ⟨_, _, ‹_›, h⟩
  · cases h

theorem demand_eq_ok {rule : String} {condition : Prop} [Decidable condition] {s s' : σ} {u : Unit}
    (h : demand rule condition s = .ok u s') : condition ∧ s' = s := by
  unfold demand at h
  split at h <;> cases h
  exact ⟨‹_›, rfl⟩

namespace Ensures

variable {work : Work α} {rest : α → Work β} {P P' : α → Prop} {R : β → Prop}

theorem pure {a : α} (h : P a) : Ensures (Pure.pure a) P := fun _ _ _ e => by cases e; exact h

theorem exhausted : Ensures Native.exhausted P := nofun

theorem mono (h : Ensures work P) (imp : ∀ a, P a → P' a) : Ensures work P' :=
  fun _ a _ e => imp a (h _ _ _ e)

theorem bind (h : Ensures work P) (next : ∀ a, P a → Ensures (rest a) R) :
    Ensures (work >>= rest) R := fun _ _ _ e =>
  have ⟨a, _, first, e⟩ := bind_eq_ok e
  next a (h _ _ _ first) _ _ _ e

/-- A step on which soundness does not rest. -/
theorem skip (next : ∀ a, Ensures (rest a) R) : Ensures (work >>= rest) R :=
  bind (P := fun _ => True) (fun _ _ _ _ => trivial) fun a _ => next a

theorem demand {rule : String} {condition : Prop} [Decidable condition] {rest : Unit → Work β}
    (next : condition → Ensures (rest ()) R) : Ensures (Native.demand rule condition >>= rest) R :=
  bind (P := fun _ => condition) (fun _ _ _ e => (demand_eq_ok e).1) fun _ => next

theorem demanded {rule : String} {condition : Prop} [Decidable condition] :
    Ensures (Native.demand rule condition) fun _ => condition :=
  fun _ _ _ e => (demand_eq_ok e).1

theorem each {action : α → Work Unit} (h : ∀ a, Ensures (action a) fun _ => P a) :
    ∀ items, Ensures (Native.each action items) fun _ => ∀ a ∈ items, P a
  | [] => .pure nofun
  | a :: items => (h a).bind fun _ first =>
    (each h items).mono fun _ others => List.forall_mem_cons.2 ⟨first, others⟩

theorem foldlM {step : β → α → Work β} {items : List α} {b : β} (start : R b)
    (h : ∀ b, R b → ∀ a ∈ items, Ensures (step b a) R) : Ensures (items.foldlM step b) R := by
  induction items generalizing b with
  | nil => exact .pure start
  | cons a items ih =>
    exact (h b start a (.head _)).bind fun _ r => ih r fun b r a mem => h b r a (.tail _ mem)

end Ensures

end Certamen.Sylver.Native
