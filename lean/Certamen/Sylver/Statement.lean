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

/-- A kind of position whose outcome a theorem gives. -/
inductive Kind | primeOpening | coprimePair | pairedPosition
  deriving DecidableEq, Hashable

/-- The pairs into which the moves of `{8, 12}` fall. -/
def Mates (a b : Nat) : Prop :=
  a = 2 ∧ b = 3 ∨ a = 4 ∧ b = 6 ∨
    ∃ j, 1 ≤ j ∧ (a = 4 * j + 1 ∧ b = 4 * j + 3 ∨ a = 8 * j + 2 ∧ b = 8 * j + 6)

def Kind.Holds : Kind → Prop
  | .primeOpening => ∀ p, 5 ≤ p → (∀ d, d ∣ p → d = 1 ∨ d = p) → IsP {p}
  | .coprimePair => ∀ m n, Nat.gcd m n = 1 → ¬(m = 2 ∧ n = 3 ∨ m = 3 ∧ n = 2) → IsN {m, n}
  | .pairedPosition => ∀ M : Position, 8 ∈ M → 12 ∈ M →
    (∀ a ∈ M, a = 8 ∨ a = 12 ∨ ∃ b ∈ M, Mates a b ∨ Mates b a) → IsP M

/-- A claim about one position, or about infinitely many. -/
inductive Claim
  | p (position : List Nat)
  | n (position winningMoves : List Nat) (complete : Bool)
  | family (fixed : List Nat) (offsets : List Int) (start step : Nat) (outcome : Outcome)
      (exceptions : List Nat)
  | every (kind : Kind)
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
  | .every kind => kind.Holds

/-- A conjunction of claims. -/
structure Statement where
  claims : List Claim
  deriving DecidableEq

def Statement.Holds (statement : Statement) : Prop := ∀ claim ∈ statement.claims, claim.Holds

end Certamen.Sylver
