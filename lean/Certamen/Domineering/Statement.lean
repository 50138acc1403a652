module

public import Certamen.Domineering.Outcome
public import Certamen.Domineering.Temperature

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

/-- The outcomes of the rectangles of one breadth whose length is `step * n`, for `n = 1, 2, …` -/
structure Strip where
  /-- The player whose dominoes lie along the length. -/
  winner : Player
  breadth : Nat
  step : Nat
  /-- The first outcomes, where they are claimed. From then on `winner` wins, whoever starts. -/
  shorter : List (Option Outcome)
  deriving DecidableEq

def Strip.board (s : Strip) (n : Nat) : Board :=
  match s.winner with
  | .left => .rectangle (s.step * n) s.breadth
  | .right => .rectangle s.breadth (s.step * n)

def Strip.Holds (s : Strip) : Prop :=
  (∀ n, s.shorter.length < n → HasOutcome (s.board n) (if s.winner = .left then .L else .R)) ∧
    ∀ index outcome, s.shorter[index]? = some (some outcome) →
      HasOutcome (s.board (index + 1)) outcome

/-- Two cells share an edge. -/
abbrev Touches (c d : Cell) : Prop := (c.1 - d.1).natAbs + (c.2 - d.2).natAbs = 1

/-- The board has a cell, and what spreads over edges from one of its cells reaches all. -/
def Board.Connected (b : Board) : Prop := (∃ c, c ∈ b) ∧ ∀ reached : Cell → Prop,
  (∀ c ∈ b, ∀ d ∈ b, Touches c d → reached c → reached d) → ∀ c ∈ b, ∀ d ∈ b, reached c → reached d

/-- One board is a translate of one of the four mirror images of the other. -/
def Board.Congruent (a b : Board) : Prop := ∃ (flipX flipY : Bool) (dx dy : Int), ∀ c : Cell,
  c ∈ b ↔ ((if flipX then -c.1 else c.1) + dx, (if flipY then -c.2 else c.2) + dy) ∈ a

/-- The game and all its followers are canonical. Each value has one such form. -/
inductive Game.FullyCanonical : Game → Prop where
  | intro {G : Game} : G.Canonical → (∀ p, ∀ G' ∈ G.options p, FullyCanonical G') → FullyCanonical G

/-- The temperature of a game is that of its canonical form. -/
def Game.HasTemperature (G : Game) (t : Rat) : Prop :=
  ∃ H : Game, G ≈ H ∧ H.FullyCanonical ∧ H.thermograph.temperature = t

/-- What singles out the boards of a census. -/
inductive Feature where
  | hottest (temperature : Rat)
  | value (forms : List Form)
  deriving DecidableEq

/-- What holds of the boards that are listed. -/
def Feature.Present (G : Game) : Feature → Prop
  | .hottest t => G.HasTemperature t
  | .value forms => G ≈ Form.game forms (forms.length - 1)

/-- What holds of the others. -/
def Feature.Absent (G : Game) : Feature → Prop
  | .hottest t => ∃ cooler < t, G.HasTemperature cooler
  | .value forms => ¬G ≈ Form.game forms (forms.length - 1)

/-- All the connected boards of at most so many cells that have a feature. -/
structure Census where
  cells : Nat
  feature : Feature
  boards : List (List Cell)
  deriving DecidableEq

structure Census.Holds (census : Census) : Prop where
  listed : ∀ cells ∈ census.boards, (Board.ofList cells).Connected ∧
    (Board.ofList cells).card ≤ census.cells ∧ census.feature.Present (domineering (.ofList cells))
  complete : ∀ b : Board, b.Connected → b.card ≤ census.cells →
    (∃ cells ∈ census.boards, (Board.ofList cells).Congruent b) ∨
      census.feature.Absent (domineering b)
  reached : ∀ t, census.feature = .hottest t → census.boards ≠ []
  canonical : ∀ forms, census.feature = .value forms →
    ∀ index < forms.length, (Form.game forms index).Canonical

/-- What can be claimed of a board. The last two are about many boards, and ignore it. -/
inductive Claim where
  | value (relation : Relation) (forms : List Form)
  | board (relation : Relation) (other : List Cell)
  | winners (starts : List Start)
  | strip (claim : Strip)
  | census (claim : Census)
  deriving DecidableEq

def Claim.Holds (b : Board) : Claim → Prop
  | .value relation forms =>
    relation.Holds (domineering b) (Form.game forms (forms.length - 1)) ∧
      ∀ index < forms.length, (Form.game forms index).Canonical
  | .board relation other => relation.Holds (domineering b) (domineering (.ofList other))
  | .winners starts => ∀ start ∈ starts, start.Holds b
  | .strip claim => claim.Holds
  | .census claim => claim.Holds

/-- A claim about the board that has these cells. -/
structure Statement where
  board : List Cell
  claim : Claim
  deriving DecidableEq

def Statement.Holds (s : Statement) : Prop := s.claim.Holds (.ofList s.board)

end Certamen.Domineering
