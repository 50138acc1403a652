module

public import Certamen.Parity.Native.Form
public import Certamen.Synthesis.Native.Read

/-!
# The rules that read no guard

They are `automaton-form`, `circuit-form`, `position-form`, `step-target` and `first-position`.
-/

@[expose] public section

namespace Certamen.Synthesis

def Claim.isPositive : Claim → Bool
  | .realizable | .correct _ => true
  | .unrealizable | .wrong _ => false

def Claim.hasCircuit : Claim → Bool
  | .realizable | .unrealizable => false
  | .correct _ | .wrong _ => true

/-- A claim without a circuit is treated as having one with no latches, whose outputs are unread. -/
def Claim.circuit : Claim → Circuit
  | .realizable | .unrealizable => ⟨[], #[], []⟩
  | .correct c | .wrong c => c

namespace Native

open Verified
open Parity.Native (allBelow allBelow_iff)

def Proof.position (proof : Proof) (v : Nat) : Position := proof.positions.getD v ⟨0, [], [], []⟩

def Position.transition (p : Position) (a : Automaton) (step : Step) : Transition :=
  (a.transitions p.state).getD step.transition ⟨0, 0, 0⟩

theorem Proof.position_mem {proof : Proof} {v : Nat} (inside : v < proof.positions.size) :
    proof.position v ∈ proof.positions.toList := by
  simp [Proof.position, inside]

def isWired (leaves : Nat) (gates : Array Gate) (literals : List Nat) : Bool :=
  leaves + gates.size < 2 ^ 31 && literals.all (· / 2 ≤ leaves + gates.size) &&
    allBelow (fun i => max (gates.getD i ⟨0, 0⟩).left (gates.getD i ⟨0, 0⟩).right / 2 ≤ leaves + i)
      gates.size

theorem isWired_sound {leaves : Nat} {gates : Array Gate} {literals : List Nat}
    (h : isWired leaves gates literals = true) : Wired leaves gates literals := by
  simp only [isWired, Bool.and_eq_true, allBelow_iff, List.all_eq_true, decide_eq_true_eq] at h
  exact ⟨h.2, h.1.2⟩

def automatonForm (a : Automaton) : Bool :=
  let transitions := a.states.flatten.toList
  isWired (a.inputs.size + a.outputs.size) a.gates (transitions.map (·.guard)) &&
    a.start < a.states.size && transitions.all (·.target < a.states.size)

def circuitForm (a : Automaton) (c : Circuit) : Bool :=
  c.outputs.length == a.outputs.size &&
    isWired (a.inputs.size + c.latches.length) c.gates (c.latches.map (·.next) ++ c.outputs)

variable (s : Statement) (proof : Proof)

def checkPositions : List Position → Except Refusal Unit
  | [] => pure ()
  | p :: rest => do
    let a := s.automaton
    require "position-form" (p.latches.length == s.claim.circuit.latches.length)
    require "position-form" (p.inputs.length == if s.claim.isPositive then 0 else a.inputs.size)
    require "position-form" (p.state < a.states.size)
    require "position-form" <| p.steps.all fun step =>
      step.transition < (a.transitions p.state).size && step.next < proof.positions.size
    require "step-target" <| p.steps.all fun step =>
      (proof.position step.next).state == (p.transition a step).target
    checkPositions rest

def checkForm : Except Refusal Unit := do
  require "automaton-form" (automatonForm s.automaton)
  require "circuit-form" (!s.claim.hasCircuit || circuitForm s.automaton s.claim.circuit)
  checkPositions s proof proof.positions.toList
  require "first-position" <|
    0 < proof.positions.size && (proof.position 0).state == s.automaton.start &&
      (proof.position 0).latches == s.claim.circuit.latches.map (·.initial)

structure Position.Formed (p : Position) : Prop where
  inputs : s.claim.isPositive = false → p.inputs.length = s.automaton.inputs.size
  transition : ∀ step ∈ p.steps, p.transition s.automaton step ∈ s.automaton.transitions p.state
  next : ∀ step ∈ p.steps, step.next < proof.positions.size
  target : ∀ step ∈ p.steps,
    (proof.position step.next).state = (p.transition s.automaton step).target

structure Formed : Prop where
  automaton : s.automaton.WellFormed
  circuit : s.claim.hasCircuit = true → s.claim.circuit.WellFormed s.automaton
  positions : ∀ p ∈ proof.positions.toList, p.Formed s proof
  first : 0 < proof.positions.size
  start : (proof.position 0).state = s.automaton.start
  initial : (proof.position 0).latches = s.claim.circuit.latches.map (·.initial)

variable {s proof} {u : Unit}

theorem checkPositions_sound {positions : List Position}
    (h : checkPositions s proof positions = .ok u) : ∀ p ∈ positions, p.Formed s proof := by
  induction positions with
  | nil => nofun
  | cons p rest ih =>
    simp only [checkPositions, bind_ok, require_ok, exists_const, List.all_eq_true,
      Bool.and_eq_true, decide_eq_true_eq, beq_iff_eq] at h
    obtain ⟨_, inputs, _, exist, target, h⟩ := h
    refine List.forall_mem_cons.2 ⟨⟨fun negative => ?_, fun step listed => ?_,
      fun step listed => (exist step listed).2, target⟩, ih h⟩
    · simpa [negative] using inputs
    · simp [Position.transition, (exist step listed).1]

theorem checkForm_sound (h : checkForm s proof = .ok u) : Formed s proof := by
  simp only [checkForm, automatonForm, circuitForm, bind_ok, require_ok, exists_const,
    List.all_eq_true, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq, beq_iff_eq] at h
  obtain ⟨⟨⟨wired, start⟩, targets⟩, circuit, _, positions, ⟨first, state⟩, initial⟩ := h
  refine ⟨⟨isWired_sound wired, start, targets⟩, fun present => ?_,
    checkPositions_sound positions, first, state, initial⟩
  exact (circuit.resolve_left (by simp [present])).imp_right isWired_sound

end Native

end Certamen.Synthesis
