module

public import Certamen.Parity.Attractor

/-!
# What a certificate about a parity game states

A vertex is its index, and a column has one entry for each vertex.
-/

@[expose] public section

namespace Certamen.Parity

/-- A finite game, as columns. -/
structure Game where
  /-- The number by which the user knows each vertex. -/
  ids : Array Nat
  priorities : Array Nat
  owners : Array Player
  /-- Where the run of each vertex in `successors` ends, and that of the next one begins. -/
  ends : Array Nat
  successors : Array Nat
  names : Array String := #[]
  start : Option Nat := none
  convention : Convention := .max
  deadEndsLose : Bool := false
  /-- Only words the verdict. -/
  realizability : Bool := false
  deriving DecidableEq

instance (c : Convention) (a b : Nat) : Decidable (c.Outranks a b) :=
  match c with
  | .max => inferInstanceAs (Decidable (b < a))
  | .min => inferInstanceAs (Decidable (a < b))

namespace Game

variable (g : Game)

abbrev size : Nat := g.ids.size
@[inline] def id (v : Nat) : Nat := g.ids.getD v 0
@[inline] def priority (v : Nat) : Nat := g.priorities.getD v 0
@[inline] def owner (v : Nat) : Player := g.owners.getD v .even
@[inline] def first (v : Nat) : Nat := if v = 0 then 0 else g.ends.getD (v - 1) 0
@[inline] def degree (v : Nat) : Nat := g.ends.getD v 0 - g.first v
@[inline] def successor (v i : Nat) : Nat := g.successors.getD (g.first v + i) 0
def next (v : Nat) : List Nat := (List.range (g.degree v)).map (g.successor v)

def arena : Arena (Fin g.size) where
  owner v := g.owner v
  Move v w := w.val ∈ g.next v
  priority v := g.priority v

structure WellFormed : Prop where
  distinct : ∀ v w : Fin g.size, g.id v = g.id w → v = w
  closed : ∀ v : Fin g.size, ∀ w ∈ g.next v, w < g.size
  serial : g.deadEndsLose = false → ∀ v : Fin g.size, g.next v ≠ []
  start : ∀ v ∈ g.start, v < g.size
  edges : g.first g.size = g.successors.size

/-- Each player wins exactly the vertices that `winners` gives them. -/
def HasRegions (winners : Array Player) : Prop :=
  ∀ p (v : Fin g.size), g.arena.Wins g.convention p v ↔ winners.getD v .even = p

/-- The priority of each vertex that favours the opponent of `p`. -/
def badPriorities (p : Player) : List Nat :=
  ((List.range g.size).map g.priority).filter (· % 2 ≠ p.parity)

end Game

/-- On their first `length` components, `a` is lexicographically at most `b`, and less if
`strictly`. -/
def Descends (length : Nat) (strictly : Prop) (a b : Array Nat) : Prop :=
  (∀ i < length, (∀ j < i, a.getD j 0 = b.getD j 0) → a.getD i 0 ≤ b.getD i 0) ∧
    (strictly → ∃ i < length, a.getD i 0 ≠ b.getD i 0)

/-- `tuple` is a small progress measure of `p` on `region`, with these priorities as components. -/
structure Game.IsMeasure (g : Game) (p : Player) (region : Nat → Prop) (tuple : Nat → Array Nat)
    (components : List Nat) : Prop where
  ordered : components.Pairwise g.convention.Outranks
  listed : ∀ k, k ∈ components ↔ k ∈ g.badPriorities p
  small : ∀ v < g.size, region v → (tuple v).size = components.length ∧
    ∀ entry ∈ (tuple v).toList.zip components, entry.1 ≤ (g.badPriorities p).count entry.2
  progress : ∀ v < g.size, region v →
    let compared := components.countP fun k => ¬g.convention.Outranks (g.priority v) k
    let Good w := region w ∧ Descends compared (g.priority v % 2 ≠ p.parity) (tuple w) (tuple v)
    if g.owner v = p then ∃ w ∈ g.next v, Good w else ∀ w ∈ g.next v, Good w

/-- Somebody's solution. It may give a vertex to a player, and name the *id* to move to. -/
structure Solution where
  winners : Array (Option Player)
  moves : Array (Option Nat)
  deriving DecidableEq

/-- A reason why a solution is not right. -/
inductive Fault where
  | illegalMove (v : Nat)
  | escape (v w : Nat)
  | losingCycle (cycle : Array Nat)
  | beaten (v : Nat)
  deriving DecidableEq

/-- The arena in which `p` must move to the id in `moves`, wherever there is one. -/
def Game.holding (g : Game) (p : Player) (moves : Array (Option Nat)) : Arena (Fin g.size) :=
  { g.arena with
    Move v w := w.val ∈ g.next v ∧ (g.owner v = p → ∀ id ∈ moves.getD v none, g.id w = id) }

namespace Solution

variable (s : Solution) (g : Game)

@[inline] def winner (v : Nat) : Option Player := s.winners.getD v none
@[inline] def move (v : Nat) : Option Nat := s.moves.getD v none

/-- Each player has one strategy that makes the solution's moves, and wins from all vertices that
the solution gives them. -/
def IsRight : Prop := ∀ p, ∃ next : Fin g.size → Fin g.size, ∀ v : Fin g.size,
  (g.owner v = p → ∀ id ∈ s.move v, g.id (next v) = id) ∧
    (s.winner v = some p → g.arena.WinsWith g.convention p next v)

/-- The solution gives `v` to `p`, whose opponent can force the step to `w`. -/
def Forced (p : Player) (v w : Nat) : Prop :=
  v < g.size ∧ s.winner v = some p ∧ w ∈ g.next v ∧ (g.owner v = p → s.move v = some (g.id w))

def HasFault : Fault → Prop
  | .illegalMove v => v < g.size ∧ ∃ id ∈ s.move v, ∀ w ∈ g.next v, g.id w ≠ id
  | .escape v w => ∃ p, s.Forced g p v w ∧ s.winner w = some p.opponent
  | .losingCycle cycle => ∃ p, ∃ top ∈ cycle, g.priority top % 2 ≠ p.parity ∧
    ∀ i < cycle.size, ¬g.convention.Outranks (g.priority (cycle.getD i 0)) (g.priority top) ∧
      s.Forced g p (cycle.getD i 0) (cycle.getD ((i + 1) % cycle.size) 0)
  | .beaten v => ∃ (p : Player) (h : v < g.size),
    s.winner v = some p ∧ (g.holding p s.moves).Wins g.convention p.opponent ⟨v, h⟩

end Solution

inductive Claim where
  | regions (winners : Array Player)
  | attractor (player : Player) (target within : Array Bool) (ranks : Array (Option Nat))
  | measure (winners : Array Player) (tuples : Array (Array Nat))
  /-- `mayBePartial` only words the verdict. -/
  | audit (solution : Solution) (mayBePartial : Bool) (fault : Option Fault)
    (regions : Option (Array Player))
  deriving DecidableEq

def Claim.Holds (g : Game) : Claim → Prop
  | .regions winners => g.HasRegions winners
  | .attractor p target within ranks =>
    let T (v : Fin g.size) := target.getD v false = true
    let U (v : Fin g.size) := within.getD v false = true
    Ranks (fun v : Fin g.size => ranks.getD v none) (g.arena.attractorIn p T U)
      (g.arena.attractorStageIn p T U)
  | .measure winners tuples => g.HasRegions winners ∧
    ∀ p, ∃ components, g.IsMeasure p (winners.getD · .even = p) (tuples.getD · #[]) components
  | .audit solution _ fault winners => (∀ column ∈ winners, g.HasRegions column) ∧
    match fault with
    | none => solution.IsRight g
    | some fault => solution.HasFault g fault ∧ ¬solution.IsRight g

/-- The lengths of a claim's columns. -/
def Claim.lengths : Claim → List Nat
  | .regions winners => [winners.size]
  | .attractor _ target within ranks => [target.size, within.size, ranks.size]
  | .measure winners tuples => [winners.size, tuples.size]
  | .audit s _ _ winners => [s.winners.size, s.moves.size] ++ winners.toList.map (·.size)

structure Statement where
  game : Game
  claim : Claim
  deriving DecidableEq

def Statement.Holds (s : Statement) : Prop :=
  (s.game.WellFormed ∧ ∀ n ∈ s.claim.lengths, n = s.game.size) ∧ s.claim.Holds s.game

end Certamen.Parity
