module

public import Certamen.Parity.Statement
public import Certamen.Verified.Text

/-!
# A statement about a parity game, in words

One sentence, and then a line for each vertex, which has the whole game and the whole claim.
-/

@[expose] public section

namespace Certamen.Parity

def Player.words : Player → String
  | .even => "Even"
  | .odd => "Odd"

def commas (numbers : List Nat) : String := ",".intercalate (numbers.map toString)

def counted (n : Nat) (one many : String) : String := s!"{n} {if n = 1 then one else many}"

def Fault.words (g : Game) : Fault → String
  | .illegalMove v => s!"vertex {g.id v} has no such move"
  | .escape v _ => s!"play escapes from vertex {g.id v}"
  | .losingCycle cycle => s!"it loses a {cycle.size}-cycle"
  | .beaten v => s!"it is beaten from vertex {g.id v}"

def Fault.vertices : Fault → List Nat
  | .illegalMove v | .beaten v => [v]
  | .escape v w => [v, w]
  | .losingCycle cycle => cycle.toList

/-- A solution is said to hold only if it leaves nothing out. -/
def Solution.words (s : Solution) (g : Game) (fault : Option Fault) : String :=
  let named := s.winners.countP (·.isSome)
  let moves := counted (s.moves.countP (·.isSome)) "move" "moves"
  let solution := s!"solution of {counted named "winner" "winners"} and {moves}"
  let complete := g.size.all fun v _ => (s.winner v).any (· != g.owner v || (s.move v).isSome)
  if let some fault := fault then s!"a {solution} fails: {fault.words g}"
  else if named = 0 then "an empty solution claims nothing"
  else if complete then s!"a {solution} holds"
  else s!"a partial {solution} holds as far as it goes"

def regionsInWords (g : Game) (winners : Array Player) : String :=
  s!"Even wins from {winners.count .even} and Odd from {winners.count .odd}" ++
    g.start.elim "" fun v =>
      s!"; {(winners.getD v .even).words} wins from the start, vertex {g.id v}"

def Claim.words (g : Game) : Claim → String
  | .regions winners => regionsInWords g winners
  | .measure winners _ =>
    regionsInWords g winners ++ "; the stated tuples are a small progress measure on each region"
  | .attractor p target within ranks =>
    s!"{p.words}'s attractor to a set of {target.count true} inside a set of {within.count true} \
      has size {ranks.countP (·.isSome)}, \
      and its last stage is {ranks.foldl (fun last rank => max last (rank.getD 0)) 0}"
  | .audit s _ fault winners =>
    s.words g fault ++ winners.elim "" fun winners =>
      let right := (List.range g.size).countP fun v => s.winner v = some (winners.getD v .even)
      s!"; {right} of its winners {if right = 1 then "is" else "are"} right"

/-- What the claim says about one vertex. -/
def Claim.wordsAt (v : Nat) : Claim → String
  | .regions winners => if winners.getD v .even = .even then "Even wins" else "Odd wins"
  | .measure winners tuples =>
    s!"{(winners.getD v .even).words} wins, measure ({commas (tuples.getD v #[]).toList})"
  | .attractor _ target within ranks =>
    (if target.getD v false then "target, " else "") ++
      (if within.getD v false then "inside, " else "outside, ") ++
      (ranks.getD v none).elim "no rank" (s!"rank {·}")
  | .audit s _ _ winners =>
    "given to " ++ (s.winner v).elim "nobody" (·.words) ++ (s.move v).elim "" (s!", move {·}") ++
      winners.elim "" fun winners => s!", {(winners.getD v .even).words} wins"

/-- Adds the line of a vertex to a text. `targets` has the id of each of the game's `successors`. -/
def Statement.addLine (s : Statement) (targets : Array Nat) (text : String) (v : Nat) : String :=
  let g := s.game
  let text := text ++ "\n    " ++ toString (g.id v) ++ " " ++ toString (g.priority v) ++ " "
  let text := (g.degree v).fold (init := text ++ (g.owner v).words) fun i _ text =>
    text.push (if i = 0 then ' ' else ',') ++ toString (targets.getD (g.first v + i) 0)
  let name := g.names.getD v ""
  let text := if name.isEmpty then text else text ++ " " ++ Verified.quoted name
  text ++ ": " ++ s.claim.wordsAt v

def Statement.words (s : Statement) : String :=
  let g := s.game
  let order := if g.convention = .min then "min" else "max"
  let stuck := if g.deadEndsLose then ", where a player with no move loses" else ""
  let origin := "; the game encodes realizability, by a translation outside the trusted base"
  let fault := match s.claim with
    | .audit _ _ (some fault) _ => s!"\n  fault      at {commas (fault.vertices.map g.id)}"
    | _ => ""
  let start := g.start.elim "" (s!"\n  start      vertex {g.id ·}")
  let head := s!"in a {order}-parity game of {counted g.size "vertex" "vertices"} and \
    {counted g.successors.size "edge" "edges"}{stuck}, {s.claim.words g}\
    {if g.realizability then origin else ""}{fault}{start}\n  \
    vertices   id priority owner successors name: claim"
  let targets := g.successors.map g.id
  g.size.fold (init := head) fun v _ text => s.addLine targets text v

end Certamen.Parity
