module

public import Certamen.Synthesis.Native.Positions

/-! # The checker for specifications: the variables, the budget, and which rules each claim needs -/

@[expose] public section

namespace Certamen.Synthesis.Native

open Verified
open Parity.Native (allBelow allBelow_iff scatter)

variable (s : Statement) (proof : Proof)

/-- The function of the variable of each of these levels. -/
def variablesAt (levels : List Nat) : Work (Array Nat) :=
  levels.foldlM (init := #[]) fun found level => do
    spend 0 1
    pure (found.push (← join ⟨level, 0, 1⟩))

def isOutput (level : Nat) : Bool := s.automaton.inputs.size ≤ proof.variables.getD level 0

/-- `level` gives the level of each signal. -/
def checkRounds (level : Nat → Nat) : Work Memory := do
  let a := s.automaton
  let inputs ← variablesAt ((List.range a.inputs.size).map level)
  let outputs ← variablesAt ((List.range a.outputs.size).map (level <| a.inputs.size + ·))
  proof.positions.toList.foldlM (checkRound s proof inputs outputs (isOutput s proof)) {}

/-- About as many steps as `certamen-check` allows by default. -/
def budget : Nat :=
  10 ^ 8 + 500000 * (proof.variables.size + proof.order.size + s.automaton.gates.size +
    s.automaton.states.flatten.size + s.claim.circuit.gates.size + s.claim.circuit.latches.length)

def checkDiagrams : Except Refusal Unit := do
  let n := s.automaton.inputs.size + s.automaton.outputs.size
  let levels := scatter (proof.variables.getD · 0) (·) proof.variables.size (.replicate n n)
  require "variable-order" <| proof.variables.size == n &&
    allBelow (fun signal => proof.variables[levels.getD signal 0]? == some signal) n
  match checkRounds s proof (levels.getD · 0) { steps := budget s proof } with
  | .error why _ => throw why
  | .ok _ { nodes, .. } =>
    -- One pass over the table spares every operation a proof that it keeps the order.
    if allBelow (isOrderedAt nodes) nodes.size then pure () else throw (.undecided "checker-fault")

def check : Except Refusal Unit := do
  checkForm s proof
  checkDiagrams s proof
  checkGraph s.automaton proof (if s.claim.isPositive then .even else .odd)

variable {s proof} {w : World} {u : Unit}

theorem variablesAt_ensures (levels : List Nat) :
    Ensures w True (variablesAt levels) fun found =>
      ∀ x, w.values found.toList x = levels.map x := by
  refine (Ensures.foldlM (fun done (found : Array Nat) =>
    ∀ x : Point, w.values found.toList x = done.map x) _ _ ?_).mono fun _ h _ => h fun _ => rfl
  refine fun found level => .spend <| (join_ensures _).bind fun f =>
    .pure fun ⟨joined, _⟩ _ done earlier x => ?_
  have : w.eval f x = x level := by
    rw [joined]
    dsimp only
    cases x level
    · exact w.eval_zero x
    · exact w.eval_one x
  rw [List.map_append, ← earlier]
  simp [Meaning.values, this]

theorem map_range {values : Values} {n : Nat} {f : Nat → Bool} (length : values.length = n)
    (h : ∀ i < n, f i = values.getD i false) : (List.range n).map f = values :=
  List.ext_getElem (by simp [length]) fun i _ inside => by simp [h i (length ▸ inside), inside]

theorem checkRounds_ensures {m : Meaning} {level : Nat → Nat} (formed : Formed s proof)
    (inverse : ∀ signal < s.automaton.inputs.size + s.automaton.outputs.size,
      proof.variables.getD (level signal) 0 = signal) :
    Ensures ⟨m, isOutput s proof⟩ True (checkRounds s proof level) fun _ =>
      ∀ p ∈ proof.positions.toList, p.Answered s proof := by
  let w : World := ⟨m, isOutput s proof⟩
  refine (variablesAt_ensures _).bind fun inputs => (variablesAt_ensures _).bind fun outputs =>
    (Ensures.foldlM (fun done memory => w.Spans s inputs outputs →
      w.Remembers s memory ∧ ∀ p ∈ done, Position.Answered s proof p) _ _ ?_).mono
    fun _ h ⟨ofOutputs, ofInputs, _⟩ => (h (fun _ => ⟨⟨knows_nothing, knows_nothing⟩, nofun⟩) ?_).2
  · refine fun memory p => (checkRound_ensures (w := w)).mono
      fun _ h _ member done before spans => ?_
    have ⟨remembers, answered⟩ := h formed (formed.positions p member) spans (before spans).1
    exact ⟨remembers, List.forall_mem_append.2 ⟨(before spans).2, by simpa using answered⟩⟩
  refine ⟨by simpa [Meaning.values] using congrArg List.length (ofOutputs fun _ => false),
    fun values length => ?_, fun values length => ?_⟩
  · refine ⟨fun l => values.getD (proof.variables.getD l 0) false, fun y agree => ?_⟩
    rw [ofInputs, List.map_map]
    refine map_range length fun i input => ?_
    have same := inverse i (by omega)
    exact (agree (level i) (decide_eq_false (by omega))).trans (by simp only [same])
  · refine ⟨fun l => values.getD (proof.variables.getD l 0 - s.automaton.inputs.size) false, ?_⟩
    rw [ofOutputs, List.map_map]
    refine map_range length fun i output => ?_
    simp only [Function.comp, inverse _ (Nat.add_lt_add_left output _), Nat.add_sub_cancel_left]

theorem checkDiagrams_sound (formed : Formed s proof) (h : checkDiagrams s proof = .ok u) :
    ∀ p ∈ proof.positions.toList, p.Answered s proof := by
  simp only [checkDiagrams, bind_ok, require_ok, exists_const, Bool.and_eq_true, allBelow_iff,
    beq_iff_eq] at h
  generalize scatter .. = levels at h
  obtain ⟨⟨_, inverse⟩, h⟩ := h
  split at h
  next => cases h
  next ran =>
  split at h
  case isFalse => cases h
  obtain ⟨m, fits⟩ := exists_meaning ‹_›
  have ensures := checkRounds_ensures (m := m) (level := (levels.getD · 0)) formed
    fun signal inside => by rw [Array.getD_eq_getD_getElem?, inverse signal inside]; rfl
  exact ((ensures _ _ _ ran fits).2 trivial (by constructor <;> simp)).2

/-- **Soundness.** -/
theorem check_sound (h : check s proof = .ok ()) : s.Holds := by
  simp only [check, bind_ok] at h
  obtain ⟨_, form, _, diagrams, graph⟩ := h
  have formed := checkForm_sound form
  have answered := checkDiagrams_sound formed diagrams
  have won := checkGraph_sound graph
  refine ⟨formed.automaton, ?_⟩
  obtain ⟨a, _ | _ | c | c⟩ := s
  · exact met_of_answers formed won answered
  · exact fun ⟨_, met⟩ => not_met_of_answers formed rfl won answered nofun met
  · exact ⟨formed.circuit rfl, (met_of_answers formed won answered).elim fun _ met => met⟩
  · exact ⟨formed.circuit rfl, not_met_of_answers formed rfl won answered fun _ => rfl⟩

end Certamen.Synthesis.Native
