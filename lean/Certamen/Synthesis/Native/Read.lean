module

public import Certamen.Synthesis.Statement
public import Certamen.Verified.Bytes

/-! # The bytes of a statement and of a proof about a specification -/

@[expose] public section

namespace Certamen.Synthesis.Native

open Verified Reader

/-- One round: the index of a transition of the position's state, and of the next position. -/
structure Step where
  transition : Nat
  next : Nat

/-- Where play stands before a round. -/
structure Position where
  state : Nat
  latches : Values
  /-- What the environment sets, if the claim is negative. -/
  inputs : Values
  steps : List Step

structure Proof where
  /-- The signals, in the order in which diagrams test them. -/
  variables : Array Nat
  positions : Array Position
  /-- The vertices of the graph of positions and steps. -/
  order : Array Nat

/-- No proof about a specification cites a lemma. -/
def Proof.imports (_ : Proof) : List Digest := []

def readNumbers : Reader (Array Nat) := array u32

def readValues : Reader Values := list Reader.bool

def readSignals : Reader (Array String) := array text

def readGates : Reader (Array Gate) := array (return ⟨← u32, ← u32⟩)

def readTransitions : Reader (Array Transition) := array (return ⟨← u32, ← u32, ← u64⟩)

def readAutomaton : Reader Automaton :=
  return ⟨← readSignals, ← readSignals, ← readGates, ← array readTransitions, ← u32⟩

def readLatches : Reader (List Latch) := list (return ⟨← Reader.bool, ← u32⟩)

def readCircuit : Reader Circuit := return ⟨← readLatches, ← readGates, (← readNumbers).toList⟩

def readClaim : Reader Claim := do
  match ← tag with
  | 0 => pure .realizable
  | 1 => pure .unrealizable
  | 2 => .correct <$> readCircuit
  | 3 => .wrong <$> readCircuit
  | _ => malformed

def readStatement : Reader Statement := return ⟨← readAutomaton, ← readClaim⟩

def readSteps : Reader (List Step) := list (return ⟨← u32, ← u32⟩)

def readPosition : Reader Position := return ⟨← u32, ← readValues, ← readValues, ← readSteps⟩

def readProof : Reader Proof := return ⟨← readNumbers, ← array readPosition, ← readNumbers⟩

end Certamen.Synthesis.Native
