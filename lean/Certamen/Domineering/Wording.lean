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
  numberOf (form.left.map (earlier.getD · none)) (form.right.map (earlier.getD · none))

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

def Strip.words (s : Strip) : String :=
  let length := if s.step = 1 then "n" else s!"{s.step}n"
  let sides := if s.winner = .left then s!"{length} x {s.breadth}" else s!"{s.breadth} x {length}"
  let clause (outcome : Outcome) (words : String) :=
    let lengths := (s.shorter.zipIdx 1).filter (·.1 = some outcome) |>.map (toString ·.2)
    if lengths.isEmpty then "" else s!"; {words} for n = " ++ ", ".intercalate lengths
  s!"the {sides} board: {s.winner.words} wins, whoever starts, " ++
    s!"for every n >= {s.shorter.length + 1}" ++ clause .L "Left wins" ++ clause .R "Right wins" ++
    clause .N "the starter wins" ++ clause .P "the starter loses"

def Census.words (census : Census) : String :=
  let cells := if census.cells = 1 then "1 cell" else s!"{census.cells} cells"
  let boards := if census.boards.isEmpty then "none"
    else "exactly " ++ ", ".intercalate (census.boards.map boardWords)
  let (has, is) := if census.boards.length ≤ 1 then ("has", "is") else ("have", "are")
  s!"connected boards of at most {cells}, up to translation and mirror images: {boards} " ++
    match census.feature with
    | .hottest t => s!"{has} the greatest temperature, {t}"
    | .value forms => s!"{is} equal to {valueWords forms}"

def Statement.words (s : Statement) : String :=
  "Domineering on " ++ match s.claim with
    | .value relation forms => s!"{boardWords s.board} is {relation.words} {valueWords forms}"
    | .board relation other => s!"{boardWords s.board} is {relation.words} {boardWords other}"
    | .winners starts => boardWords s.board ++ String.join (starts.map Start.words)
    | .strip claim => claim.words
    | .census claim => claim.words

end Certamen.Domineering
