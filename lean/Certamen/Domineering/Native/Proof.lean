module

public import Certamen.Domineering.Statement
public import Certamen.Verified.Bytes

/-! # The proof of a Domineering certificate, and how it and the statement are read -/

@[expose] public section

namespace Certamen.Domineering.Native

open Verified

/-- Why a position is won. A proof has millions, so one number holds both optional fields. -/
structure Answer where
  code : Nat

/-- The bit of a move that the winner makes first. -/
@[inline] def Answer.reply (answer : Answer) : Option Nat :=
  if answer.code % 0x20000 = 0 then none else some (answer.code % 0x20000 - 1)

/-- The index of a cut that wins from there. Without one, an earlier lemma does. -/
@[inline] def Answer.cut (answer : Answer) : Option Nat :=
  if answer.code / 0x20000 = 0 then none else some (answer.code / 0x20000 - 1)

/-- One lemma. A board is a mask, and a temperature is in units of `2 ^ -40`. -/
inductive Step where
  | form (form : Form)
  | add (a b total : Nat)
  | piece (board form : Nat)
  | mean (form : Nat) (temperature : Int)
  | win (board : Nat) (starter winner : Player) (answer : Answer)
  | loss (board : Nat) (starter : Player) (answers : Array Answer)

structure Proof where
  imports : List Digest
  columns : Nat
  rows : Nat
  cuts : Array Nat
  steps : Array Step
  layouts : List Nat
  /-- The length of the certificate's body, which sets the budget. -/
  bytes : Nat

/-- The words of each board that count, in a frame of so many bits. -/
def keptWords (bits : Nat) : Nat :=
  if bits ≤ 64 then 1 else if bits ≤ 128 then 2 else if bits ≤ 256 then 4
  else if bits ≤ 1024 then 16 else 256

def readChoice {α : Type} (variants : Array α) : Reader α := do
  let some variant := variants[← Reader.tag]? | Reader.malformed
  return variant

def readPlayer : Reader Player := readChoice #[.left, .right]

def readRelation : Reader Relation := readChoice #[.greater, .less, .equal, .confused]

def readCell : Reader Cell := do return (← Reader.i64, ← Reader.i64)

def readForm : Reader Form := do return ⟨← Reader.list .u32, ← Reader.list .u32⟩

def readStart : Reader Start := do return ⟨← readPlayer, ← Reader.option readCell, ← readPlayer⟩

def readStrip : Reader Strip := do
  let outcome := Reader.option (readChoice #[Outcome.L, .R, .P, .N])
  return ⟨← readPlayer, ← Reader.u16, ← Reader.u16, ← Reader.list outcome⟩

def readFeature : Reader Feature := do
  match ← Reader.tag with
  | 0 => return .hottest (mkRat (← Reader.i64) (2 ^ 40))
  | 1 => return .value (← Reader.list readForm)
  | _ => Reader.malformed

def readCensus : Reader Census := do
  return ⟨(← Reader.byte).toNat, ← readFeature, ← Reader.list (Reader.list readCell)⟩

def readClaim : Reader Claim := do
  match ← Reader.tag with
  | 0 => return .value (← readRelation) (← Reader.list readForm)
  | 1 => return .board (← readRelation) (← Reader.list readCell)
  | 2 => return .winners (← Reader.list readStart)
  | 3 => return .strip (← readStrip)
  | 4 => return .census (← readCensus)
  | _ => Reader.malformed

def readStatement : Reader Statement := do return ⟨← Reader.list readCell, ← readClaim⟩

def readMask (kept : Nat) : Reader Nat := do
  return (← Reader.array .u64).foldr (start := kept) (fun word above => above <<< 64 ||| word) 0

@[inline] def readAnswer : Reader Answer := do
  let reply ← if ← Reader.bool then (· + 1) <$> Reader.unsigned 2 else pure 0
  let cut ← if ← Reader.bool then (· + 1) <$> Reader.unsigned 4 else pure 0
  return ⟨cut * 0x20000 + reply⟩

def readStep (kept : Nat) : Reader Step := do
  match ← Reader.tag with
  | 0 => return .form (← readForm)
  | 1 => return .add (← Reader.u32) (← Reader.u32) (← Reader.u32)
  | 2 => return .piece (← readMask kept) (← Reader.u32)
  | 3 => return .mean (← Reader.u32) (← Reader.i64)
  | 4 => return .win (← readMask kept) (← readPlayer) (← readPlayer) (← readAnswer)
  | 5 => return .loss (← readMask kept) (← readPlayer) (← Reader.array readAnswer)
  | _ => Reader.malformed

def readProof : Reader Proof := do
  let imports ← Reader.list .digest
  let columns ← Reader.u16
  let rows ← Reader.u16
  let kept := keptWords ((columns + 1) * rows)
  let cuts ← Reader.array (readMask kept)
  let steps ← Reader.array (readStep kept)
  let layouts ← Reader.list (readMask kept)
  return { imports, columns, rows, cuts, steps, layouts, bytes := (← read).size }

end Certamen.Domineering.Native
