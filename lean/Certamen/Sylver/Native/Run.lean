module

public import Certamen.Sylver.Native.Table

/-!
# The walk through a closure section

The walk reads replies and lists entries. The list only grows, so each step can be judged against
the list as it will be at the end, with no mention of the state in between.
-/

@[expose] public section

namespace Certamen.Sylver.Native

open Verified

structure State where
  table : Table
  /-- The place of the next reply. -/
  place : Nat
  budget : Nat

abbrev Run := EStateM Refusal State

variable {α β : Type}

@[inline] def lift (work : Work α) : Run α := fun state =>
  match work state.budget with
  | .ok a budget => .ok a { state with budget }
  | .error refusal _ => .error refusal state

/-- Lists a position unless it is listed, and says whether it was new. -/
def record (w : Apery) : Run Bool := fun state =>
  let hash := Table.hashOf w
  match state.table.vacancy w hash state.table.slots.size hash with
  | none => .ok false state
  | some slot =>
    let ⟨table, place, budget⟩ := state
    let price := 8 * (w.size + 9)
    if price ≤ budget then .ok true ⟨table.push w hash slot, place, budget - price⟩
    else exhausted state

@[inline] def entry (index : Nat) : Run (Option Apery) := fun state =>
  .ok state.table.entries[index]? state

/-- Reads a number from the replies. `high` is the value of the digits so far. -/
def readReply (replies : ByteArray) : (digits high : Nat) → Run Nat
  | 0, _ => .error (.rejected "move-answered")
  | digits + 1, high => fun state =>
    if inside : state.place < replies.size then
      let byte := replies[state.place].toNat
      let state := { state with place := state.place + 1 }
      if 224 ≤ byte then readReply replies digits (32 * high + byte - 223) state
      else if 224 * high + byte ≤ 0xffffffff then .ok (224 * high + byte) state
      else .error (.rejected "move-answered") state
    else .error (.rejected "move-answered") state

/-- Acts on `x`, `x + step`, … below `stop`, at most `count` times. -/
@[specialize] def stride (action : Nat → Run Unit) (step stop : Nat) : (count x : Nat) → Run Unit
  | 0, _ => pure ()
  | count + 1, x =>
    if x < stop then do action x; stride action step stop count (x + step) else pure ()

/-- The step keeps all entries, and its result has the property if the list ends up as `final`. -/
def Sound (final : List Apery) (run : Run α) (P : α → Prop) : Prop :=
  ∀ s a s', run s = .ok a s' → s'.table.entries.toList <+: final →
    s.table.entries.toList <+: final ∧ P a

namespace Sound

variable {final : List Apery} {run : Run α} {rest : α → Run β} {P P' : α → Prop} {R : β → Prop}

theorem pure {a : α} (h : P a) : Sound final (Pure.pure a) P :=
  fun _ _ _ e kept => by cases e; exact ⟨kept, h⟩

theorem mono (h : Sound final run P) (imp : ∀ a, P a → P' a) : Sound final run P' :=
  fun _ a _ e kept => (h _ _ _ e kept).imp_right (imp a)

/-- What the first step shows is known only once the rest is seen to keep the entries. -/
theorem bind (h : Sound final run P) (next : ∀ a, Sound final (rest a) fun b => P a → R b) :
    Sound final (run >>= rest) R := fun _ _ _ e kept =>
  have ⟨a, _, first, e⟩ := bind_eq_ok e
  have ⟨kept, imp⟩ := next a _ _ _ e kept
  (h _ _ _ first kept).imp_right imp

theorem lift {work : Work α} (h : Ensures work P) : Sound final (Native.lift work) P :=
  fun _ _ _ e kept => by
    unfold Native.lift at e
    split at e <;> cases e
    exact ⟨kept, h _ _ _ ‹_›⟩

theorem spend {steps : Nat} {rest : Unit → Run β} (next : Sound final (rest ()) R) :
    Sound final (Native.lift (Native.spend steps) >>= rest) R :=
  (lift (P := fun _ => True) fun _ _ _ _ => trivial).bind fun _ => next.mono fun _ r _ => r

theorem demand {rule : String} {condition : Prop} [Decidable condition] {rest : Unit → Run β}
    (next : condition → Sound final (rest ()) R) :
    Sound final (Native.demand rule condition >>= rest) R := fun _ _ _ both => by
  obtain ⟨_, _, first, e⟩ := bind_eq_ok both
  obtain ⟨holds, rfl⟩ := demand_eq_ok first
  exact next holds _ _ _ e

theorem each {action : α → Run Unit} (h : ∀ a, Sound final (action a) fun _ => P a) :
    ∀ items, Sound final (Native.each action items) fun _ => ∀ a ∈ items, P a
  | [] => .pure nofun
  | a :: items => (h a).bind fun _ =>
    (each h items).mono fun _ others first => List.forall_mem_cons.2 ⟨first, others⟩

theorem stride {action : Nat → Run Unit} {P : Nat → Prop} {step stop : Nat}
    (h : ∀ x, Sound final (action x) fun _ => P x) (count x : Nat) :
    Sound final (Native.stride action step stop count x) fun _ =>
      ∀ k, k < count → x + k * step < stop → P (x + k * step) := by
  induction count generalizing x with
  | zero => exact .pure nofun
  | succ count ih =>
    unfold Native.stride
    split
    · refine (h x).bind fun _ => (ih _).mono fun _ later first k lt => ?_
      obtain _ | k := k
      · simpa using fun _ => first
      · rw [Nat.succ_mul, Nat.add_comm _ step, ← Nat.add_assoc]
        exact later k (by omega)
    · exact .pure fun _ _ _ => by omega

theorem record {w : Apery} : Sound final (Native.record w) fun _ => w ∈ final := by
  intro s _ _ e kept
  simp only [Native.record] at e
  split at e
  · cases e
    exact ⟨kept, kept.subset (Array.mem_toList_iff.2 (Table.vacancy_sound ‹_›))⟩
  split at e <;> cases e
  simp only [Table.entries_push, Array.toList_push] at kept
  exact ⟨(List.prefix_append ..).trans kept, kept.subset (by simp)⟩

theorem entry {index : Nat} :
    Sound final (Native.entry index) fun found => ∀ w, found = some w → final[index]? = some w := by
  intro s _ _ e kept
  cases e
  refine ⟨kept, fun w found => ?_⟩
  obtain ⟨lt, rfl⟩ := Array.getElem?_eq_some_iff.1 found
  exact List.prefix_iff_getElem?.1 kept index lt

theorem readReply {replies : ByteArray} {digits high : Nat} :
    Sound final (Native.readReply replies digits high) fun _ => True := by
  induction digits generalizing high with
  | zero => nofun
  | succ digits ih =>
    intro s _ _ e kept
    simp only [Native.readReply] at e
    repeat' split at e
    · exact (ih _ _ _ e kept :)
    all_goals cases e
    exact ⟨kept, trivial⟩

end Sound

end Certamen.Sylver.Native
