module

public import Certamen.Parity.Wording
public import Certamen.Synthesis.Statement

/-!
# A statement about a specification, in words

One sentence, and then the whole automaton and the whole circuit, as literals.
-/

@[expose] public section

namespace Certamen.Synthesis

open Parity (counted)
open Verified (quoted)

/-- A line for each node from 1 on, after its literal: the leaves, and then the gates. -/
def nodeLines (leaves : List String) (gates : Array Gate) : List String :=
  (leaves ++ gates.toList.map fun gate => s!"{gate.left} and {gate.right}").mapIdx
    fun i node => s!"{2 * (i + 1)} is {node}"

def named (kind : String) (signals : Array String) : List String :=
  signals.toList.map fun name => s!"the {kind} {quoted name}"

def Automaton.words (a : Automaton) : String :=
  s!"a specification of {counted a.states.size "state" "states"}, \
    {counted a.inputs.size "input" "inputs"} and {counted a.outputs.size "output" "outputs"}"

def Automaton.lines (a : Automaton) : List String :=
  "in the specification, where 0 is false and 2n + 1 negates 2n:" ::
    nodeLines (named "input" a.inputs ++ named "output" a.outputs) a.gates ++
    s!"the start is state {a.start}" ::
    (List.range a.states.size).flatMap fun state => (a.transitions state).toList.map fun t =>
      s!"state {state} goes to {t.target} if {t.guard}, with priority {t.priority}"

def Circuit.words (c : Circuit) : String :=
  s!"a circuit of {counted c.latches.length "latch" "latches"} and \
    {counted c.gates.size "gate" "gates"}"

def Circuit.lines (c : Circuit) (a : Automaton) : List String :=
  let latches := c.latches.map fun l => s!"a latch, at first {l.initial.toNat} and then {l.next}"
  "in the circuit:" :: nodeLines (named "input" a.inputs ++ latches) c.gates ++
    (named "output" a.outputs).zipWith (fun output literal => s!"{output} is {literal}") c.outputs

def Statement.words (s : Statement) : String :=
  let a := s.automaton
  "\n    ".intercalate <| match s.claim with
    | .realizable => s!"{a.words} is realizable" :: a.lines
    | .unrealizable => s!"{a.words} is unrealizable" :: a.lines
    | .correct c => s!"{c.words} meets {a.words}" :: a.lines ++ c.lines a
    | .wrong c => s!"{c.words} violates {a.words}" :: a.lines ++ c.lines a

end Certamen.Synthesis
