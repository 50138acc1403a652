module

public import Certamen.Domineering.Game

/-!
# The temperature of a canonical form

This is the textbook's thermograph, for taxes from 0 up. What a player gets is counted in her
favour, so Right's wall is the negative of the usual one. On a game that is not in canonical form
the definitions mean nothing, since they would miss that it equals a number.
-/

@[expose] public section

namespace Certamen.Domineering

/-- The number that a canonical form is, if it is one, given the same of its options. -/
def numberOf : (left right : List (Option Rat)) → Option Rat
  | [], [] => some 0
  | [some a], [] => some (a + 1)
  | [], [some b] => some (b - 1)
  | [some a], [some b] => if a < b then some ((a + b) / 2) else none
  | _, _ => none

def greatest : List Rat → Rat
  | [] => 0
  | [x] => x
  | x :: y :: rest => max x (greatest (y :: rest))

structure Thermograph where
  /-- The number that the game is, if it is one. -/
  number : Option Rat
  temperature : Rat
  /-- What a player gets if she has the first move, and each move costs a tax. -/
  wall : Player → Rat → Rat

namespace Thermograph

/-- A number with denominator `d` has the temperature `-1/d`. -/
def ofNumber (x : Rat) : Thermograph :=
  ⟨some x, -1 / x.den, fun p _ => if p = .left then x else -x⟩

variable (options : Player → List Thermograph)

/-- What `p` gets by her best move. -/
def scaffold (p : Player) (tax : Rat) : Rat :=
  greatest ((options p).map fun option => -option.wall p.opponent tax - tax)

/-- `t` is the least tax at which the first move is worth nothing. -/
def FirstMeeting (t : Rat) : Prop :=
  0 ≤ t ∧ scaffold options .left t + scaffold options .right t = 0 ∧
    ∀ tax, 0 ≤ tax → tax < t → 0 < scaffold options .left tax + scaffold options .right tax

/-- The walls follow the scaffolds up to the temperature, and then stay at the mean. -/
def ofMeeting (t : Rat) : Thermograph := ⟨none, t, fun p tax => scaffold options p (min tax t)⟩

noncomputable def of : Thermograph :=
  match numberOf ((options .left).map number) ((options .right).map number) with
  | some x => ofNumber x
  | none => ofMeeting options (Classical.epsilon (FirstMeeting options))

end Thermograph

noncomputable def Game.thermograph (G : Game) : Thermograph :=
  .of fun p => (G.options p).attach.map fun ⟨G', _⟩ => G'.thermograph
termination_by sizeOf G
decreasing_by exact Game.sizeOf_option ‹_›

end Certamen.Domineering
