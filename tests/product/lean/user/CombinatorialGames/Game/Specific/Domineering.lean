module

public import Mathlib

/-! Stand-ins for the names of CombinatorialGames that its bridge uses. Its lemmas are axioms. -/

@[expose] public noncomputable section

inductive Player | left | right

axiom IGame.{u} : Type (u + 1)

namespace IGame

@[instance] axiom order : LE IGame
@[instance] axiom sum : Add IGame
@[instance] axiom zero : OfNat IGame 0
axiom moves.{u} : Player → IGame.{u} → Set IGame.{u}

axiom le_iff_forall_lf {g h : IGame} :
  g ≤ h ↔ (∀ k ∈ g.moves .left, ¬h ≤ k) ∧ ∀ k ∈ h.moves .right, ¬k ≤ g
axiom moves_zero (p) : moves p 0 = ∅
axiom moves_add (p) (g h : IGame) :
  (g + h).moves p = (g.moves p).image (· + h) ∪ (h.moves p).image (g + ·)

def Domineering := Finset (ℤ × ℤ)
def toDomineering (cells : Finset (ℤ × ℤ)) : Domineering := cells
def ofDomineering (board : Domineering) : Finset (ℤ × ℤ) := board

namespace Domineering

axiom left : Domineering → Finset (ℤ × ℤ)
axiom right : Domineering → Finset (ℤ × ℤ)
axiom mem_left {b m} : m ∈ left b ↔ m ∈ ofDomineering b ∧ (m.1, m.2 - 1) ∈ ofDomineering b
axiom mem_right {b m} : m ∈ right b ↔ m ∈ ofDomineering b ∧ (m.1 - 1, m.2) ∈ ofDomineering b

def without (b : Domineering) (c d : ℤ × ℤ) := toDomineering (((ofDomineering b).erase c).erase d)
def relLeft (next b : Domineering) := ∃ m ∈ left b, next = b.without m (m.1, m.2 - 1)
def relRight (next b : Domineering) := ∃ m ∈ right b, next = b.without m (m.1 - 1, m.2)

axiom subrelation_relLeft : Subrelation relLeft (InvImage (· < ·) (ofDomineering · |>.card))
axiom subrelation_relRight : Subrelation relRight (InvImage (· < ·) (ofDomineering · |>.card))

end IGame.Domineering

structure GameGraph (α : Type) where
  moves : Player → α → Set α

namespace GameGraph

variable {α : Type}

protected class IsWellFounded (graph : GameGraph α) : Prop where
  ends : WellFounded fun next a => ∃ p, next ∈ graph.moves p a

axiom IsWellFounded.of_subrelation {graph : GameGraph α} (r) [IsWellFounded α r] :
  (∀ next a p, next ∈ graph.moves p a → r next a) → graph.IsWellFounded
axiom toIGame (graph : GameGraph α) [graph.IsWellFounded] : α → IGame
axiom moves_toIGame (graph : GameGraph α) (p) [graph.IsWellFounded] (a) :
  (graph.toIGame a).moves p = (graph.moves p a).image graph.toIGame

def domineering : GameGraph IGame.Domineering where
  moves
    | .left, b => {next | next.relLeft b}
    | .right, b => {next | next.relRight b}

end GameGraph
