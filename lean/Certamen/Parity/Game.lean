module

/-!
# Parity games, plays, strategies and winning regions

`ParityGame` is the usual game: the largest recurring priority decides, and every position has a
move. `Arena` drops both conditions. A sequence is a function on `Nat`, and a set is a predicate.
-/

@[expose] public section

namespace Certamen.Parity

/-- Each player wants the deciding priority to have the parity of their name. -/
inductive Player where
  | even
  | odd
  deriving DecidableEq, Repr, Inhabited

/-- The other player. -/
def Player.opponent : Player → Player
  | even => odd
  | odd => even

/-- The remainder, modulo 2, of the priorities that favour a player. -/
def Player.parity : Player → Nat
  | even => 0
  | odd => 1

/-- Whether the largest or the least recurring priority decides a play. -/
inductive Convention where
  | max
  | min
  deriving DecidableEq, Repr

/-- Priority `a` is more significant than `b`. -/
def Convention.Outranks : Convention → Nat → Nat → Prop
  | max, a, b => b < a
  | min, a, b => a < b

/-- `k` occurs infinitely often. -/
def Recurs (priorities : Nat → Nat) (k : Nat) : Prop := ∀ i, ∃ j, i ≤ j ∧ priorities j = k

/-- `k` is the most significant priority that occurs infinitely often. -/
def Convention.Decides (c : Convention) (priorities : Nat → Nat) (k : Nat) : Prop :=
  Recurs priorities k ∧ ∀ other, Recurs priorities other → ¬c.Outranks other k

/-- Positions, each with an owner, who moves there, and a priority. There may be dead ends. -/
structure Arena (Pos : Type) where
  owner : Pos → Player
  Move : Pos → Pos → Prop
  priority : Pos → Nat

/-- An arena without dead ends, played under the `max` convention. -/
structure ParityGame (Pos : Type) extends Arena Pos where
  serial : ∀ v, ∃ w, Move v w

variable {Pos : Type}

namespace Arena

variable (G : Arena Pos)

/-- Each step of the sequence is a move. -/
def IsPlay (π : Nat → Pos) : Prop := ∀ i, G.Move (π i) (π (i + 1))

/-- The priority that decides the sequence favours `p`. -/
def WonBy (c : Convention) (p : Player) (π : Nat → Pos) : Prop :=
  ∃ k, k % 2 = p.parity ∧ c.Decides (fun i => G.priority (π i)) k

/-- Wherever `p` is to move, the sequence goes on to the position that `next` gives. -/
def Follows (p : Player) (next : Pos → Pos) (π : Nat → Pos) : Prop :=
  ∀ i, G.owner (π i) = p → π (i + 1) = next (π i)

/-- The positions that play can reach from `start` while `p` follows `next`. -/
inductive Reaches (p : Player) (next : Pos → Pos) (start : Pos) : Pos → Prop where
  | start : Reaches p next start start
  | move {v w : Pos} : Reaches p next start v → G.Move v w → (G.owner v = p → w = next v) →
    Reaches p next start w

/-- By following `next` from `v`, `p` is never stuck, and wins each play that goes on for ever. -/
structure WinsWith (c : Convention) (p : Player) (next : Pos → Pos) (v : Pos) : Prop where
  legal : ∀ w, G.Reaches p next v w → G.owner w = p → G.Move w (next w)
  wins : ∀ π, G.IsPlay π → π 0 = v → G.Follows p next π → G.WonBy c p π

/-- `p` has a positional strategy that wins from `v`, where whoever cannot move loses. -/
def Wins (c : Convention) (p : Player) (v : Pos) : Prop := ∃ next, G.WinsWith c p next v

end Arena

namespace ParityGame

variable (G : ParityGame Pos)

/-- A successor for each position, which is a move wherever `p` is the owner. -/
structure PositionalStrategy (p : Player) where
  next : Pos → Pos
  legal : ∀ v, G.owner v = p → G.Move v (next v)

/-- `p` wins each play from `v` that conforms to `σ`. -/
def WinsFrom {p : Player} (σ : G.PositionalStrategy p) (v : Pos) : Prop :=
  ∀ π, G.IsPlay π → π 0 = v → G.Follows p σ.next π → G.WonBy .max p π

/-- The positions from which some positional strategy of `p` wins. -/
def WinningRegion (p : Player) (v : Pos) : Prop := ∃ σ : G.PositionalStrategy p, G.WinsFrom σ v

end ParityGame

end Certamen.Parity
