module

public import Certamen.Sylver.Statement
public import Certamen.Verified.Bytes

/-!
# Sylver Coinage proofs, and their bytes

The types of SPEC.md, section Sylver bytes.
-/

@[expose] public section

namespace Certamen.Sylver.Native

open Verified

/-- A section that proves claims by a set of positions in which every move is answered. -/
structure Closure where
  base : List Nat
  /-- The start and the period. -/
  fold : Option (Nat × Nat)
  lemmas : List (List Nat)
  claims : List Claim
  replies : ByteArray

/-- One even part of a sieve. -/
structure Row where
  even : List Nat
  depth : Nat
  /-- The start and the period. -/
  fold : Option (Nat × Nat)

inductive Section
  | closure (closure : Closure)
  | prime (p : Nat)
  | pairing (generators : List Nat)
  | sieve (rows : List Row) (claims : List Claim)
  | absorbed (position winningMoves replies : List Nat)

structure Proof where
  imports : List Digest
  sections : List Section
  /-- The length of the certificate, which sets the budget. -/
  size : Nat

open Reader

def readOutcome : Reader Outcome := do
  match ← tag with
  | 0 => pure .p
  | 1 => pure .n
  | _ => malformed

def readKind : Reader Kind := do
  match ← tag with
  | 0 => pure .primeOpening
  | 1 => pure .coprimePair
  | 2 => pure .pairedPosition
  | _ => malformed

def readClaim : Reader Claim := do
  match ← tag with
  | 0 => return .p (← list u32)
  | 1 => return .n (← list u32) (← list u32) (← Reader.bool)
  | 2 => return .family (← list u32) (← list i32) (← u32) (← u32) (← readOutcome) (← list u32)
  | 3 => return .every (← readKind)
  | _ => malformed

def readStatement : Reader Statement := return ⟨← list readClaim⟩

def readFold : Reader (Option (Nat × Nat)) := option do return (← u32, ← u32)

def readRow : Reader Row := return { even := ← list u32, depth := ← u32, fold := ← readFold }

def readClosure : Reader Closure := do
  let base ← list u32
  let fold ← readFold
  return { base, fold, lemmas := ← list (list u32), claims := ← list readClaim, replies := ← bytes }

def readSection : Reader Section := do
  match ← tag with
  | 0 => return .closure (← readClosure)
  | 1 => return .prime (← u32)
  | 2 => return .pairing (← list u32)
  | 3 => return .sieve (← list readRow) (← list readClaim)
  | 4 => return .absorbed (← list u32) (← list u32) (← list u32)
  | _ => malformed

def readProof : Reader Proof :=
  return { imports := ← list digest, sections := ← list readSection, size := (← read).size }

end Certamen.Sylver.Native
