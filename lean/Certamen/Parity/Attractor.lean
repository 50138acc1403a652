module

public import Certamen.Parity.Game

/-! # Attractors and their stages, in a whole arena or inside a set of positions -/

@[expose] public section

namespace Certamen.Parity

namespace Arena

variable {Pos : Type} (G : Arena Pos) (p : Player) (T U : Pos → Prop)

/-- The positions of `U` from which `p` forces the next one into `X`, if moves that leave `U` are
ignored. -/
def cpreIn (X : Pos → Prop) (v : Pos) : Prop :=
  U v ∧ if G.owner v = p then ∃ w, G.Move v w ∧ U w ∧ X w else ∀ w, G.Move v w → U w → X w

/-- The targets in `U`, and the positions from which `p` forces the next one into `X`. -/
def attractorStepIn (X : Pos → Prop) (v : Pos) : Prop := T v ∧ U v ∨ G.cpreIn p U X v

/-- The step, applied a number of times to the empty set. -/
def attractorStageIn : Nat → Pos → Prop
  | 0 => fun _ => False
  | k + 1 => G.attractorStepIn p T U (attractorStageIn k)

/-- The least set that the step does not enlarge. -/
def attractorIn (v : Pos) : Prop :=
  ∀ X : Pos → Prop, (∀ w, G.attractorStepIn p T U X w → X w) → X v

/-- The positions from which `p` forces a visit to `T` in fewer than `k` moves. -/
def attractorStage (k : Nat) : Pos → Prop := G.attractorStageIn p T (fun _ => True) k

/-- The attractor of `T` for `p` in the whole arena. -/
def attractor : Pos → Prop := G.attractorIn p T fun _ => True

variable {G p T U} {X Y : Pos → Prop} {v : Pos}

theorem attractorStepIn_mono (subset : ∀ w, X w → Y w) (h : G.attractorStepIn p T U X v) :
    G.attractorStepIn p T U Y v := by
  unfold attractorStepIn cpreIn at *
  grind

theorem attractorIn_of_stage {k : Nat} (h : G.attractorStageIn p T U k v) :
    G.attractorIn p T U v := by
  intro X closed
  induction k generalizing v with
  | zero => exact h.elim
  | succ k ih => exact closed v (attractorStepIn_mono (fun _ => ih) h)

end Arena

/-- `rank` gives the first stage that holds each position, and `attractor` is where it has one. -/
structure Ranks {Pos : Type} (rank : Pos → Option Nat) (attractor : Pos → Prop)
    (stage : Nat → Pos → Prop) : Prop where
  attractor : ∀ v, attractor v ↔ rank v ≠ none
  stage : ∀ k v, stage k v ↔ ∃ r, rank v = some r ∧ r ≤ k

end Certamen.Parity
