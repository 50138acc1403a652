module

public import Certamen.Domineering.Grid

/-!
# Boards and their moves

The names and meanings are those of Mathlib's `SetTheory.PGame.Domineering`. A board is a list
without repeats where Mathlib has a `Finset`, and a shift is a function with its inverse beside it
where Mathlib has an `Equiv`.
-/

@[expose] public section

namespace Certamen.Domineering

/-- A cell `(x, y)`: `x` grows to the right and `y` upwards. -/
abbrev Cell := Int × Int

/-- One step up. -/
def shiftUp (c : Cell) : Cell := (c.1, c.2 + 1)

/-- One step down. -/
def shiftUp.symm (c : Cell) : Cell := (c.1, c.2 - 1)

/-- One step to the right. -/
def shiftRight (c : Cell) : Cell := (c.1 + 1, c.2)

/-- One step to the left. -/
def shiftRight.symm (c : Cell) : Cell := (c.1 - 1, c.2)

theorem shiftUp_apply (c : Cell) : shiftUp c = Prod.map id (· + 1) c := rfl

theorem shiftUp_symm_apply (c : Cell) : shiftUp.symm c = Prod.map id (· + -1) c := rfl

theorem shiftRight_apply (c : Cell) : shiftRight c = Prod.map (· + 1) id c := rfl

theorem shiftRight_symm_apply (c : Cell) : shiftRight.symm c = Prod.map (· + -1) id c := rfl

theorem shiftUp_eq_iff {c d : Cell} : shiftUp c = d ↔ c = shiftUp.symm d := by
  grind [shiftUp, shiftUp.symm]

theorem shiftRight_eq_iff {c d : Cell} : shiftRight c = d ↔ c = shiftRight.symm d := by
  grind [shiftRight, shiftRight.symm]

/-- A finite set of cells. -/
structure Board where
  cells : List Cell
  nodup : cells.Nodup

namespace Board

instance : Membership Cell Board := ⟨fun b c => c ∈ b.cells⟩

theorem mem_def {b : Board} {c : Cell} : c ∈ b ↔ c ∈ b.cells := .rfl

instance (c : Cell) (b : Board) : Decidable (c ∈ b) := decidable_of_iff _ mem_def.symm

/-- The board with one more cell, unless it has that cell already. -/
def insert (c : Cell) (b : Board) : Board :=
  if h : c ∈ b.cells then b else ⟨c :: b.cells, List.nodup_cons.2 ⟨h, b.nodup⟩⟩

/-- The board of the listed cells. -/
def ofList (cells : List Cell) : Board := cells.foldr insert ⟨[], .nil⟩

@[simp] theorem mem_ofList {cells : List Cell} {c : Cell} : c ∈ ofList cells ↔ c ∈ cells := by
  induction cells with
  | nil => exact .rfl
  | cons d rest ih =>
    show c ∈ (insert d (ofList rest)).cells ↔ _
    rw [mem_def] at ih
    grind [insert]

/-- The cells with `0 ≤ x < columns` and `0 ≤ y < rows`. -/
def rectangle (rows columns : Nat) : Board :=
  ofList <| (List.range rows).flatMap fun (y : Nat) =>
    (List.range columns).map fun (x : Nat) => (x, y)

/-- The number of cells. -/
def card (b : Board) : Nat := b.cells.length

/-- The cells that pass a test. -/
def filter (b : Board) (keep : Cell → Bool) : Board := ⟨b.cells.filter keep, b.nodup.filter _⟩

@[simp] theorem mem_filter {b : Board} {keep : Cell → Bool} {c : Cell} :
    c ∈ b.filter keep ↔ c ∈ b ∧ keep c := List.mem_filter

/-- The board without one cell. -/
def erase (b : Board) (c : Cell) : Board := b.filter (· != c)

@[simp] theorem mem_erase {b : Board} {c d : Cell} : d ∈ b.erase c ↔ d ∈ b ∧ d ≠ c := by
  simp [erase]

theorem card_erase {b : Board} {c : Cell} (h : c ∈ b) : (b.erase c).card + 1 = b.card := by
  have := List.length_pos_of_mem (mem_def.1 h)
  simp only [erase, filter, card, ← b.nodup.erase_eq_filter, List.length_erase_of_mem (mem_def.1 h)]
  omega

instance : Union Board := ⟨fun a b => ofList (a.cells ++ b.cells)⟩

@[simp] theorem mem_union {a b : Board} {c : Cell} : c ∈ a ∪ b ↔ c ∈ a ∨ c ∈ b :=
  mem_ofList.trans List.mem_append

end Board

/-- Left's moves, each named by the upper cell of its domino. -/
def left (b : Board) : Board := b.filter fun c => c ∈ b.cells.map shiftUp

/-- Right's moves, each named by the right-hand cell of its domino. -/
def right (b : Board) : Board := b.filter fun c => c ∈ b.cells.map shiftRight

/-- The board after Left covers `m` and the cell below it. -/
def moveLeft (b : Board) (m : Cell) : Board := (b.erase m).erase (m.1, m.2 - 1)

/-- The board after Right covers `m` and the cell to its left. -/
def moveRight (b : Board) (m : Cell) : Board := (b.erase m).erase (m.1 - 1, m.2)

variable {b : Board} {m : Cell}

theorem mem_left (x : Cell) : x ∈ left b ↔ x ∈ b ∧ (x.1, x.2 - 1) ∈ b := by
  simp only [left, Board.mem_filter, List.mem_map, shiftUp_eq_iff, exists_eq_right,
    decide_eq_true_eq]
  rfl

theorem mem_right (x : Cell) : x ∈ right b ↔ x ∈ b ∧ (x.1 - 1, x.2) ∈ b := by
  simp only [right, Board.mem_filter, List.mem_map, shiftRight_eq_iff, exists_eq_right,
    decide_eq_true_eq]
  rfl

theorem snd_pred_mem_erase_of_mem_left (h : m ∈ left b) : (m.1, m.2 - 1) ∈ b.erase m :=
  Board.mem_erase.2 ⟨((mem_left m).1 h).2, by grind⟩

theorem fst_pred_mem_erase_of_mem_right (h : m ∈ right b) : (m.1 - 1, m.2) ∈ b.erase m :=
  Board.mem_erase.2 ⟨((mem_right m).1 h).2, by grind⟩

theorem moveLeft_card (h : m ∈ left b) : (moveLeft b m).card + 2 = b.card := by
  rw [← Board.card_erase ((mem_left m).1 h).1,
    ← Board.card_erase (snd_pred_mem_erase_of_mem_left h), moveLeft]

theorem moveRight_card (h : m ∈ right b) : (moveRight b m).card + 2 = b.card := by
  rw [← Board.card_erase ((mem_right m).1 h).1,
    ← Board.card_erase (fst_pred_mem_erase_of_mem_right h), moveRight]

theorem card_of_mem_left (h : m ∈ left b) : 2 ≤ b.card := by
  have := moveLeft_card h; omega

theorem card_of_mem_right (h : m ∈ right b) : 2 ≤ b.card := by
  have := moveRight_card h; omega

theorem moveLeft_smaller (h : m ∈ left b) : (moveLeft b m).card / 2 < b.card / 2 := by
  have := moveLeft_card h; omega

theorem moveRight_smaller (h : m ∈ right b) : (moveRight b m).card / 2 < b.card / 2 := by
  have := moveRight_card h; omega

/-- The moves of either player. -/
def moves : Player → Board → Board
  | .left => left
  | .right => right

/-- The board after a move of either player. -/
def move : Player → Board → Cell → Board
  | .left => moveLeft
  | .right => moveRight

/-- The plane as a grid: the other cell of the domino that a move names. -/
def plane : Grid Cell where
  partner
    | .left, c => (c.1, c.2 - 1)
    | .right, c => (c.1 - 1, c.2)

/-- The game of a board. `mem_options_domineering` characterizes it. -/
def domineering (b : Board) : Game := plane.game b.cells

variable {p : Player}

theorem mem_moves : m ∈ moves p b ↔ m ∈ b ∧ plane.partner p m ∈ b := by
  cases p
  · exact mem_left m
  · exact mem_right m

theorem cells_move : (move p b m).cells = Grid.cover b.cells m (plane.partner p m) := by
  cases p <;> refine List.filter_filter.trans (List.filter_congr ?_) <;> grind [plane]

theorem mem_move {c : Cell} : c ∈ move p b m ↔ c ∈ b ∧ c ≠ m ∧ c ≠ plane.partner p m := by
  rw [Board.mem_def, cells_move, Grid.mem_cover, Board.mem_def]

theorem move_card (h : m ∈ moves p b) : (move p b m).card + 2 = b.card := by
  cases p
  · exact moveLeft_card h
  · exact moveRight_card h

/-- The options of a board's game are the games of the boards that one move leaves. -/
theorem mem_options_domineering {G : Game} :
    G ∈ (domineering b).options p ↔ ∃ m ∈ moves p b, domineering (move p b m) = G := by
  simp only [domineering, Grid.mem_options, mem_moves, cells_move, and_assoc]
  rfl

/-- Two cells, one above the other. -/
def domineering.one : Game := domineering (.ofList [(0, 0), (0, 1)])

/-- A column of three cells, with a fourth to the right of its foot. -/
def domineering.L : Game := domineering (.ofList [(0, 2), (0, 1), (0, 0), (1, 0)])

end Certamen.Domineering
