module

public import Mathlib

/-! Stand-ins for the names of CSLibExt that its bridge uses, with the same meanings. -/

@[expose] public noncomputable section

namespace Cslib

structure ωSequence (α : Type) where
  get : ℕ → α

instance {α} : CoeFun (ωSequence α) fun _ => ℕ → α := ⟨ωSequence.get⟩

def ωSequence.IsMaxInfOcc (values : ωSequence ℕ) (top : ℕ) : Prop :=
  Filter.Frequently (values · = top) ∧ ∀ k, Filter.Frequently (values · = k) → k ≤ top

namespace Games

inductive Player | even | odd
  deriving DecidableEq

def Player.Likes : Player → ℕ → Prop
  | even => Even
  | odd => Odd

structure ParityGame (V : Type) where
  owner : V → Player
  Move : V → V → Prop
  priority : V → ℕ
  serial : ∀ u, ∃ v, Move u v

namespace ParityGame

variable {V : Type} (game : ParityGame V) (who : Player)

def WonBy (play : ωSequence V) : Prop :=
  ∃ top, who.Likes top ∧ ωSequence.IsMaxInfOcc ⟨fun i => game.priority (play i)⟩ top

structure PositionalStrategy where
  next : V → V
  legal : ∀ u, game.owner u = who → game.Move u (next u)

def WinningRegion : Set V := {u | ∃ plan : game.PositionalStrategy who, ∀ play : ωSequence V,
  (∀ i, game.Move (play i) (play (i + 1))) → play 0 = u →
  (∀ i, game.owner (play i) = who → play (i + 1) = plan.next (play i)) → game.WonBy who play}

def cpre (goal : Set V) : Set V := {u |
  game.owner u = who ∧ (∃ v, game.Move u v ∧ v ∈ goal) ∨
    game.owner u ≠ who ∧ ∀ v, game.Move u v → v ∈ goal}

def attractorStep (target : Set V) : OrderHom V := ⟨fun known => target ∪ game.cpre who known⟩

def attractor (target : Set V) : Set V := (game.attractorStep who target).lfp

end Cslib.Games.ParityGame
