module

public import Certamen.Synthesis.Native.Meaning
public import Certamen.Verified.Bytes
public import Std.Data.HashMap.Lemmas

/-!
# Work on a table of diagrams, within a budget

Nodes are only added, so a meaning that fits the last table fits every earlier one. `Ensures` fixes
such a meaning in advance, and what is known of a function then stays true as the table grows.
-/

@[expose] public section

namespace Certamen.Synthesis.Native

open Verified

structure Store where
  /-- The steps that are left. -/
  steps : Nat
  /-- How many more results may be remembered. Each takes about 150 bytes. -/
  room : Nat := 2 ^ 24
  nodes : Array Node := #[]
  functions : Std.HashMap Node Nat := {}
  conjunctions : Std.HashMap (Nat × Nat) Nat := {}
  projections : Std.HashMap Nat Nat := {}

abbrev Work := EStateM Refusal Store

variable {α β : Type}

@[inline] def giveUp (limit : String) : Work α := .error (.undecided limit)

/-- Pays for some steps, and for some results that will be remembered. -/
def spend (steps : Nat) (results : Nat := 0) : Work Unit := fun s =>
  let steps := steps + 128 * results
  if s.steps < steps then giveUp "work-budget" s
  else if s.room < results then giveUp "memory" s
  else .ok () { s with steps := s.steps - steps, room := s.room - results }

/-- Rejects by `rule` unless `condition` holds. -/
@[inline] def demand (rule : String) (condition : Bool) : Work Unit := fun s =>
  if condition then .ok () s else .error (.rejected rule) s

/-- A meaning, with the levels whose variables are outputs. -/
structure World extends Meaning where
  isOutput : Nat → Bool

namespace World

variable (w : World)

def Conjoins (f g result : Nat) : Prop := ∀ x, w.eval result x = (w.eval f x && w.eval g x)

/-- Wherever `result` is true, some outputs make `f` true. -/
def Projects (f result : Nat) : Prop := ∀ x, w.eval result x = true →
  ∃ y : Point, (∀ level, w.isOutput level = false → y level = x level) ∧ w.eval f y = true

/-- What the store remembers is true. -/
structure Recalls (s : Store) : Prop where
  functions : ∀ (n : Node) f, s.functions[n]? = some f → w.Tests f n
  conjunctions : ∀ (key : Nat × Nat) f, s.conjunctions[key]? = some f → w.Conjoins key.1 key.2 f
  projections : ∀ (key : Nat) f, s.projections[key]? = some f → w.Projects key f

end World

/-- The work only adds nodes. If it ends without a refusal, and `known` holds, then its result has
the property. `known` collects what the earlier work has ensured, the latest first. -/
def Ensures (w : World) (known : Prop) (work : Work α) (P : α → Prop) : Prop :=
  ∀ s a s', work s = .ok a s' → w.Fits s'.nodes →
    w.Fits s.nodes ∧ (known → w.Recalls s → w.Recalls s' ∧ P a)

/-- A property of all entries of a table, after one more. -/
theorem forall_insert {κ : Type} [BEq κ] [Hashable κ] [LawfulBEq κ] {table : Std.HashMap κ β}
    {P : κ → β → Prop} (old : ∀ k b, table[k]? = some b → P k b) {key : κ} {entry : β}
    (new : P key entry) (k : κ) (b : β) (found : (table.insert key entry)[k]? = some b) :
    P k b := by
  rw [Std.HashMap.getElem?_insert] at found
  split at found
  next same => exact eq_of_beq same ▸ Option.some.inj found ▸ new
  next => exact old k b found

namespace Ensures

variable {w : World} {known : Prop} {work : Work α} {rest : α → Work β} {P P' : α → Prop}
  {R : β → Prop}

theorem pure {a : α} (h : known → P a) : Ensures w known (Pure.pure a) P := fun _ _ _ e fits => by
  cases e
  exact ⟨fits, fun k recalls => ⟨recalls, h k⟩⟩

theorem giveUp {limit : String} : Ensures w known (Native.giveUp limit) P := nofun

theorem mono (h : Ensures w True work P) (imp : ∀ a, P a → known → P' a) :
    Ensures w known work P' := fun s a s' e fits =>
  (h s a s' e fits).imp_right fun h k recalls => (h trivial recalls).imp_right (imp a · k)

theorem bind (h : Ensures w True work P) (next : ∀ a, Ensures w (P a ∧ known) (rest a) R) :
    Ensures w known (work >>= rest) R := fun s b s'' e fits => by
  change EStateM.bind work rest s = _ at e
  unfold EStateM.bind at e
  split at e
  next a s' first =>
    have ⟨fits, second⟩ := next a _ _ _ e fits
    have ⟨fits, first⟩ := h _ _ _ first fits
    exact ⟨fits, fun k recalls => second ⟨(first trivial recalls).2, k⟩ (first trivial recalls).1⟩
  next => cases e

theorem spend {steps results : Nat} {rest : Unit → Work β} (next : Ensures w known (rest ()) R) :
    Ensures w known (Native.spend steps results >>= rest) R := by
  refine bind (P := fun _ => True) (fun s _ s' e fits => ?_) fun _ s b s' e fits =>
    (next s b s' e fits).imp_right fun h k => h k.2
  simp only [Native.spend, Native.giveUp] at e
  repeat' split at e
  all_goals cases e
  exact ⟨fits, fun _ ⟨a, b, c⟩ => ⟨⟨a, b, c⟩, trivial⟩⟩

theorem demand {rule : String} {condition : Bool} :
    Ensures w True (Native.demand rule condition) fun _ => condition = true := by
  intro _ _ _ e fits
  unfold Native.demand at e
  split at e <;> cases e
  exact ⟨fits, fun _ recalls => ⟨recalls, ‹_›⟩⟩

/-- What is read from the store. -/
theorem read {look : Store → α} (h : ∀ s, w.Fits s.nodes → w.Recalls s → P (look s)) :
    Ensures w True (fun s => .ok (look s) s) P := fun _ _ _ e fits => by
  cases e
  exact ⟨fits, fun _ recalls => ⟨recalls, h _ fits recalls⟩⟩

/-- A loop keeps an invariant that may speak of the items that are done. -/
theorem foldlM {step : β → α → Work β} (I : List α → β → Prop) (items : List α) (start : β)
    (h : ∀ b a, Ensures w True (step b a) fun b' =>
      a ∈ items → ∀ done, I done b → I (done ++ [a]) b') :
    Ensures w True (items.foldlM step start) fun b => I [] start → I items b := by
  suffices ∀ (left : List α) start done, left ⊆ items →
      Ensures w True (left.foldlM step start) fun b => I done start → I (done ++ left) b from
    this items start [] (List.Subset.refl _)
  intro left
  induction left with
  | nil => exact fun _ _ _ => .pure fun _ => by simp
  | cons a left ih =>
    intro start done part
    have ⟨member, part⟩ := List.cons_subset.1 part
    refine (h start a).bind fun b =>
      (ih b (done ++ [a]) part).mono fun _ later ⟨first, _⟩ before => ?_
    simpa using later (first member done before)

end Ensures

end Certamen.Synthesis.Native
