module

public import Certamen.Parity.Statement
public import Certamen.Verified.Bytes

/-! # The bytes of a statement and of a proof about a parity game -/

@[expose] public section

namespace Certamen.Parity.Native

open Verified Reader

/-- Regions that need not cover the game, with the strategies that win them. -/
structure Strategies where
  winners : Array (Option Player)
  moves : Array (Option Nat)
  /-- Every vertex, once. -/
  order : Array Nat

structure Proof where
  /-- Strategies that win in the game. -/
  solution : Option Strategies
  /-- Strategies that win against an audited solution's moves. -/
  counter : Option Strategies

/-- No proof about a parity game cites a lemma. -/
def Proof.imports (_ : Proof) : List Digest := []

@[inline] def readPlayer : Reader Player := do
  let index ← tag
  if index == 0 then pure .even else if index == 1 then pure .odd else malformed

def readNumbers : Reader (Array Nat) := array u32

def readPlayers : Reader (Array Player) := array readPlayer

/-- The entries are constants, so that none takes memory of its own. -/
def readWinners : Reader (Array (Option Player)) := array do
  unless ← Reader.bool do return none
  match ← readPlayer with
  | .even => pure (some .even)
  | .odd => pure (some .odd)

def readGame : Reader Game := do
  let ids ← array u64
  let priorities ← array u64
  let owners ← readPlayers
  let ends ← readNumbers
  let successors ← readNumbers
  let lines ← text
  let names := if lines.isEmpty then #[] else (lines.splitOn "\n").toArray
  let start ← option u32
  let minParity ← Reader.bool
  let deadEndsLose ← Reader.bool
  let realizability ← Reader.bool
  let convention := if minParity then .min else .max
  return { ids, priorities, owners, ends, successors, names, start, convention, deadEndsLose,
           realizability }

def readFault : Reader Fault := do
  match ← tag with
  | 0 => .illegalMove <$> u32
  | 1 => return .escape (← u32) (← u32)
  | 2 => .losingCycle <$> readNumbers
  | 3 => .beaten <$> u32
  | _ => malformed

def readClaim : Reader Claim := do
  match ← tag with
  | 0 => .regions <$> readPlayers
  | 1 =>
    return .attractor (← readPlayer) (← array Reader.bool) (← array Reader.bool)
      (← array (option u32))
  | 2 => return .measure (← readPlayers) (← array readNumbers)
  | 3 =>
    return .audit ⟨← readWinners, ← array (option u64)⟩ (← Reader.bool) (← option readFault)
      (← option readPlayers)
  | _ => malformed

def readStatement : Reader Statement := return ⟨← readGame, ← readClaim⟩

def readStrategies : Reader Strategies :=
  return ⟨← readWinners, ← array (option u32), ← readNumbers⟩

def readProof : Reader Proof := return ⟨← option readStrategies, ← option readStrategies⟩

end Certamen.Parity.Native
