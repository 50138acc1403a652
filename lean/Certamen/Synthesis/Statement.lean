module

public import Certamen.Parity.Game

/-!
# What a certificate about a specification states

In each round the environment sets the inputs, and then a controller sets the outputs. A parity
automaton reads both. Guards and circuits are lists of and-gates, as in AIGER.
-/

@[expose] public section

namespace Certamen.Synthesis

/-- A value for each of some signals or latches. -/
abbrev Values := List Bool

/-- The conjunction of two literals. The literal `2 * n` is node `n`, and `2 * n + 1` negates it. -/
structure Gate where
  left : Nat
  right : Nat
  deriving DecidableEq

/-- The value of a literal. Node 0 is false, the leaves follow, and then a node for each gate. -/
def value (gates : Array Gate) (leaves : Values) (literal : Nat) : Bool :=
  (literal % 2 == 1) ^^
    if literal / 2 ≤ leaves.length then (false :: leaves).getD (literal / 2) false
    else
      let gate := gates.getD (literal / 2 - leaves.length - 1) ⟨0, 0⟩
      if max gate.left gate.right / 2 < literal / 2 then
        value gates leaves gate.left && value gates leaves gate.right
      else false
termination_by literal
decreasing_by all_goals (simp only [gate] at *; omega)

/-- Each gate reads earlier nodes only, and each of the literals names a node. -/
def Wired (leaves : Nat) (gates : Array Gate) (literals : List Nat) : Prop :=
  (∀ i < gates.size, max (gates.getD i ⟨0, 0⟩).left (gates.getD i ⟨0, 0⟩).right / 2 ≤ leaves + i) ∧
    ∀ literal ∈ literals, literal / 2 ≤ leaves + gates.size

structure Transition where
  guard : Nat
  target : Nat
  priority : Nat
  deriving DecidableEq

/-- A specification. The leaves of its gates are the inputs, and then the outputs. -/
structure Automaton where
  inputs : Array String
  outputs : Array String
  gates : Array Gate
  states : Array (Array Transition)
  start : Nat
  deriving DecidableEq

/-- From the inputs of the earlier rounds and of the current one, to the current outputs. -/
abbrev Controller := List Values → Values → Values

namespace Automaton

variable (a : Automaton)

def transitions (state : Nat) : Array Transition := a.states.getD state #[]

def WellFormed : Prop :=
  Wired (a.inputs.size + a.outputs.size) a.gates (a.states.flatten.toList.map (·.guard)) ∧
    a.start < a.states.size ∧ ∀ t ∈ a.states.flatten.toList, t.target < a.states.size

/-- There is a run on the rounds whose largest recurring priority is even. -/
def Accepts (rounds : Nat → Values) : Prop :=
  ∃ (state : Nat → Nat) (taken : Nat → Transition), state 0 = a.start ∧
    (∀ t, taken t ∈ a.transitions (state t) ∧ value a.gates (rounds t) (taken t).guard = true ∧
      state (t + 1) = (taken t).target) ∧
    ∃ k, k % 2 = 0 ∧ Parity.Convention.max.Decides (fun t => (taken t).priority) k

/-- Whatever the inputs are, the controller sets each output, and the rounds are accepted. -/
def IsMetBy (controller : Controller) : Prop :=
  ∀ inputs : Nat → Values, (∀ t, (inputs t).length = a.inputs.size) →
    let outputs (t : Nat) := controller ((List.range t).map inputs) (inputs t)
    (∀ t, (outputs t).length = a.outputs.size) ∧ a.Accepts fun t => inputs t ++ outputs t

end Automaton

structure Latch where
  initial : Bool
  next : Nat
  deriving DecidableEq

/-- The leaves of its gates are the inputs, and then the latches. -/
structure Circuit where
  latches : List Latch
  gates : Array Gate
  outputs : List Nat
  deriving DecidableEq

namespace Circuit

variable (c : Circuit)

def WellFormed (a : Automaton) : Prop :=
  c.outputs.length = a.outputs.size ∧
    Wired (a.inputs.size + c.latches.length) c.gates (c.latches.map (·.next) ++ c.outputs)

/-- The values of the latches in the next round. -/
def next (latches inputs : Values) : Values :=
  c.latches.map fun latch => value c.gates (inputs ++ latches) latch.next

def output (latches inputs : Values) : Values := c.outputs.map (value c.gates (inputs ++ latches))

def controller : Controller := fun earlier =>
  c.output (earlier.foldl c.next (c.latches.map (·.initial)))

end Circuit

inductive Claim where
  | realizable
  | unrealizable
  | correct (circuit : Circuit)
  | wrong (circuit : Circuit)
  deriving DecidableEq

def Claim.Holds (a : Automaton) : Claim → Prop
  | .realizable => ∃ controller, a.IsMetBy controller
  | .unrealizable => ¬∃ controller, a.IsMetBy controller
  | .correct c => c.WellFormed a ∧ a.IsMetBy c.controller
  | .wrong c => c.WellFormed a ∧ ¬a.IsMetBy c.controller

structure Statement where
  automaton : Automaton
  claim : Claim
  deriving DecidableEq

def Statement.Holds (s : Statement) : Prop := s.automaton.WellFormed ∧ s.claim.Holds s.automaton

end Certamen.Synthesis
