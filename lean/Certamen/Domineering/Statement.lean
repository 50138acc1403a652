module

public import Certamen.Domineering.Outcome

/-! # What a Domineering certificate states, and what that means -/

@[expose] public section

namespace Certamen.Domineering

/-- How one game stands to another. -/
inductive Relation where
  | greater
  | less
  | equal
  | confused
  deriving DecidableEq

def Relation.Holds : Relation → Game → Game → Prop
  | .greater, G, H => H ≤ G ∧ ¬G ≤ H
  | .less, G, H => ¬H ≤ G ∧ G ≤ H
  | .equal, G, H => H ≤ G ∧ G ≤ H
  | .confused, G, H => ¬H ≤ G ∧ ¬G ≤ H

/-- No option of the game is dominated by another, and none is reversible. -/
def Game.Canonical (G : Game) : Prop := ∀ p,
  (G.options p).Pairwise (Relation.Holds .confused) ∧
    ∀ G' ∈ G.options p, ∀ G'' ∈ G'.options p.opponent, ¬Le p G'' G

/-- A game in a list. Its options are the indices of earlier games. -/
structure Form where
  left : List Nat
  right : List Nat
  deriving DecidableEq

def Form.options (form : Form) : Player → List Nat
  | .left => form.left
  | .right => form.right

/-- The game at an index of the list. -/
def Form.game (forms : List Form) (index : Nat) : Game :=
  .ofOptions fun p => ((forms.getD index ⟨[], []⟩).options p).map fun option =>
    if option < index then game forms option else 0

/-- `winner` has a winning strategy when `starter` moves first. -/
def Wins (winner starter : Player) (b : Board) : Prop :=
  if winner = starter then WinsFirst winner b else WinsSecond winner b

/-- Who wins when `starter` moves first, at `opening` if there is one. -/
structure Start where
  starter : Player
  opening : Option Cell
  winner : Player
  deriving DecidableEq

def Start.Holds (b : Board) : Start → Prop
  | ⟨starter, none, winner⟩ => Wins winner starter b
  | ⟨starter, some m, winner⟩ =>
    m ∈ moves starter b ∧ Wins winner starter.opponent (move starter b m)

/-- What can be claimed of a board. -/
inductive Claim where
  | value (relation : Relation) (forms : List Form)
  | board (relation : Relation) (other : List Cell)
  | winners (starts : List Start)
  deriving DecidableEq

def Claim.Holds (b : Board) : Claim → Prop
  | .value relation forms =>
    relation.Holds (domineering b) (Form.game forms (forms.length - 1)) ∧
      ∀ index < forms.length, (Form.game forms index).Canonical
  | .board relation other => relation.Holds (domineering b) (domineering (.ofList other))
  | .winners starts => ∀ start ∈ starts, start.Holds b

/-- A claim about the board that has these cells. -/
structure Statement where
  board : List Cell
  claim : Claim
  deriving DecidableEq

def Statement.Holds (s : Statement) : Prop := s.claim.Holds (.ofList s.board)

end Certamen.Domineering
