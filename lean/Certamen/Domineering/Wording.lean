module

public import Certamen.Domineering.Statement

/-!
# Domineering statements in words

Nothing is abridged. An accepted statement lists no cell twice, and its forms are canonical.
-/

@[expose] public section

namespace Certamen.Domineering

/-- The most cells in a drawing, and the most characters in a game that gets no name. -/
def longest : Nat := 400

def Player.words : Player → String
  | .left => "Left"
  | .right => "Right"

def Relation.words : Relation → String
  | .greater => "greater than"
  | .less => "less than"
  | .equal => "equal to"
  | .confused => "confused with"

/-- A rectangle by its rows and columns. Another board is drawn, with `.` for a cell, or listed. -/
def boardWords (cells : List Cell) : String := Id.run do
  let (xs, ys) := cells.unzip
  let (some left, some right, some bottom, some top) := (xs.min?, xs.max?, ys.min?, ys.max?)
    | return "the empty board"
  let (rows, columns) := ((top - bottom).toNat + 1, (right - left).toNat + 1)
  let corner := if (left, bottom) = (0, 0) then "" else s!" from {(left, bottom)}"
  if rows * columns = cells.length then return s!"the {rows}x{columns} board{corner}"
  if longest < rows * columns then return "the cells " ++ ", ".intercalate (cells.map toString)
  let row (down : Nat) := String.ofList <| (List.range columns).map fun (across : Nat) =>
    if (left + across, top - down) ∈ cells then '.' else '#'
  return "|".intercalate ((List.range rows).map row) ++ corner

/-- The number that a canonical form is, if it is one, given those that the earlier forms are. -/
def Form.number (earlier : Array (Option Rat)) (form : Form) : Option Rat :=
  match form.left.map (earlier.getD · none), form.right.map (earlier.getD · none) with
  | [], [] => some 0
  | [some a], [] => some (a + 1)
  | [], [some b] => some (b - 1)
  | [some a], [some b] => if a < b then some ((a + b) / 2) else none
  | _, _ => none

/-- The last form. Long forms get names, since written out they could grow exponentially. -/
def valueWords (forms : List Form) : String := Id.run do
  let mut numbers := #[]
  let mut texts := #[]
  let mut names := ""
  for form in forms do
    let side (options : List Nat) := ",".intercalate (options.map (texts.getD · "0"))
    let number := form.number numbers
    let mut text := number.elim ("{" ++ side form.left ++ "|" ++ side form.right ++ "}") toString
    if longest < text.length then
      names := names ++ s!"; G{texts.size} = {text}"
      text := s!"G{texts.size}"
    numbers := numbers.push number
    texts := texts.push text
  return texts.back?.getD "0" ++ names

def Start.words (start : Start) : String :=
  let opening := start.opening.elim "" fun cell => s!" at {cell}"
  s!"; if {start.starter.words} starts{opening}, {start.winner.words} wins"

def Statement.words (s : Statement) : String :=
  "Domineering on " ++ boardWords s.board ++ match s.claim with
    | .value relation forms => s!" is {relation.words} {valueWords forms}"
    | .board relation other => s!" is {relation.words} {boardWords other}"
    | .winners starts => String.join (starts.map Start.words)

end Certamen.Domineering
