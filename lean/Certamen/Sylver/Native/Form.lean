module

public import Certamen.Sylver.Statement
public import Certamen.Sylver.Native.Minimal

/-!
# The form of a statement

The rules that leave a statement one way to be written.
-/

@[expose] public section

namespace Certamen.Sylver.Native

def ascending {α : Type} [LT α] [DecidableLT α] (items : List α) : Bool :=
  (items.zip items.tail).all fun (a, b) => a < b

/-- Claims are ordered as these lists are: by tag, then field by field. -/
def sortKey : Claim → List (List Int)
  | .p position => [[0], position.map .ofNat]
  | .n position winners complete =>
    [[1], position.map .ofNat, winners.map .ofNat, [if complete then 1 else 0]]
  | .family fixed offsets start step outcome exceptions =>
    [[2], fixed.map .ofNat, offsets, [start, step, if outcome = .p then 0 else 1],
      exceptions.map .ofNat]
  | .every .primeOpening => [[3], [0]]
  | .every .coprimePair => [[3], [1]]
  | .every .pairedPosition => [[3], [2]]

def minimalGenerators (generators : List Nat) : Work Unit := do
  demand "minimal-generators" ((← minimal generators) = generators)

def canonical : Claim → Work Unit
  | .p position => minimalGenerators position
  | .n position winners _ => do
    demand "numbers-ascending" (ascending winners)
    minimalGenerators position
  | .family fixed offsets start step _ exceptions => do
    demand "family-members" ((∀ a ∈ fixed, a % 2 = 0) ∧ offsets.head?.any (0 < (start : Int) + ·) ∧
      ∀ x ∈ exceptions, start ≤ x ∧ step ∣ x - start)
    demand "numbers-ascending" (ascending offsets ∧ ascending exceptions)
    minimalGenerators fixed
  | .every _ => pure ()

/-- The part of `family-members` on which soundness rests. -/
def EvenFixed : Claim → Prop
  | .family fixed .. => ∀ a ∈ fixed, a % 2 = 0
  | _ => True

theorem canonical_sound : ∀ claim, Ensures (canonical claim) fun _ => EvenFixed claim
  | .p _ | .n .. | .every _ => fun _ _ _ _ => trivial
  | .family .. => .demand fun h _ _ _ _ => h.1

end Certamen.Sylver.Native
