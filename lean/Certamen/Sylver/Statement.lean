module

public import Certamen.Sylver.Game

/-!
# What a certificate about Sylver Coinage says

The statements of SPEC.md, and their meaning in terms of `IsP`, `IsN` and `Wins`.
-/

@[expose] public section

namespace Certamen.Sylver

/-- The player to move loses (`p`) or wins (`n`). -/
inductive Outcome | p | n
  deriving DecidableEq, Hashable

def Outcome.Holds : Outcome → Position → Prop
  | .p => IsP
  | .n => IsN

/-- A claim about one position, or about infinitely many. -/
inductive Claim
  | p (position : List Nat)
  | n (position winningMoves : List Nat) (complete : Bool)
  | family (fixed : List Nat) (offsets : List Int) (start step : Nat) (outcome : Outcome)
      (exceptions : List Nat)
  deriving DecidableEq, Hashable

/-- The numbers that are named in the member of a family at `x`. -/
def member (fixed : List Nat) (offsets : List Int) (x : Nat) : List Nat :=
  fixed ++ offsets.map fun offset => (x + offset : Int).toNat

def Claim.Holds : Claim → Prop
  | .p position => IsP (.ofList position)
  | .n position winningMoves complete =>
    IsN (.ofList position) ∧ (∀ a ∈ winningMoves, Wins (.ofList position) a) ∧
      (complete → ∀ a, Wins (.ofList position) a → a ∈ winningMoves)
  | .family fixed offsets start step outcome exceptions =>
    ∀ k, outcome.Holds (.ofList (member fixed offsets (start + k * step))) ↔
      start + k * step ∉ exceptions

/-- A conjunction of claims. -/
structure Statement where
  claims : List Claim
  deriving DecidableEq

def Statement.Holds (statement : Statement) : Prop := ∀ claim ∈ statement.claims, claim.Holds

end Certamen.Sylver
