module

public import Certamen.Sylver.Statement

/-!
# A statement about Sylver Coinage, in words

The words are those of `certamen-check`, but nothing is abridged.
-/

@[expose] public section

namespace Certamen.Sylver

def commas {α : Type} [ToString α] (items : List α) : String :=
  ", ".intercalate (items.map toString)

def termWords (offset : Int) : String :=
  if offset = 0 then "x" else if offset < 0 then s!"x{offset}" else s!"x+{offset}"

def Claim.words : Claim → String
  | .p position => "{" ++ commas position ++ "} is a P-position"
  | .n position winningMoves complete =>
    "{" ++ commas position ++ "} is an N-position" ++
      match winningMoves, complete with
      | [], _ => ""
      | [a], false => s!": naming {a} wins"
      | _, false => s!": naming any of {commas winningMoves} wins"
      | _, true => s!", won by exactly {commas winningMoves}"
  | .family fixed offsets start step outcome exceptions =>
    "{" ++ commas fixed ++ ", " ++ commas (offsets.map termWords) ++ "} is " ++
      (if outcome = .p then "P" else "N") ++ s!" for every x from {start} in steps of {step}" ++
      if exceptions = [] then "" else s!", except exactly x = {commas exceptions}"
  | .every .primeOpening => "{p} is P for every prime p from 5"
  | .every .coprimePair => "{m, n} is N for all coprime m and n, unless it is {2, 3}"
  | .every .pairedPosition =>
    "{8, 12} is P with any number of the pairs {2, 3}, {4, 6}, {4j+1, 4j+3} and \
      {8j+2, 8j+6}, j from 1"

def Statement.words (statement : Statement) : String :=
  "Sylver Coinage " ++ "; ".intercalate (statement.claims.map Claim.words)

end Certamen.Sylver
