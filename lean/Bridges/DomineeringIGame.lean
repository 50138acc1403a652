module

public import CombinatorialGames.Game.Specific.Domineering
public import Certamen.Domineering.Model

/-!
# Domineering as the `IGame` of the library CombinatorialGames

`iGame` is that library's game of a board. `iGame_value`, `iGame_le`, `le_iGame` and `iGame_outcome`
take the theorem of an export. `iGame_parts` and the two cut rules are the theorems that its file on
Domineering asks for.
-/

@[expose] public section

namespace Certamen.Domineering

/-- The player of the same name. -/
abbrev Player.side : Player → _root_.Player
  | .left => .left
  | .right => .right

instance : GameGraph.domineering.IsWellFounded :=
  .of_subrelation (InvImage (· < ·) fun b => (IGame.ofDomineering b).card) fun _ _ p move =>
    match p with
    | .left => IGame.Domineering.subrelation_relLeft move
    | .right => IGame.Domineering.subrelation_relRight move

/-- Finite trees as the states of a game. -/
def trees : GameGraph Game where
  moves
    | .left, G => {G' | G' ∈ G.options .left}
    | .right, G => {G' | G' ∈ G.options .right}

instance : trees.IsWellFounded :=
  .of_subrelation (InvImage (· < ·) fun G : Game => sizeOf G) fun _ _ p move =>
    match p with
    | .left => Game.sizeOf_option (p := .left) move
    | .right => Game.sizeOf_option (p := .right) move

/-- The game of the board that has these cells. -/
noncomputable def iGame (cells : Finset (ℤ × ℤ)) : IGame.{0} :=
  GameGraph.domineering.toIGame (IGame.toDomineering cells)

/-- The game that has the tree of an exported value. -/
noncomputable def Game.toIGame (G : Game) : IGame.{0} := trees.toIGame G

/-- Finite sets as boards. -/
def finsets : Boards (Finset (ℤ × ℤ)) where
  Free cells c := c ∈ cells
  move p cells m := (cells.erase m).erase (plane.partner p m)
  free_move _ _ _ _ := by
    rw [Finset.mem_erase, Finset.mem_erase]
    exact ⟨fun ⟨a, b, c⟩ => ⟨c, b, a⟩, fun ⟨a, b, c⟩ => ⟨c, b, a⟩⟩

theorem mem_graph_moves {p : Player} {cells : Finset (ℤ × ℤ)} {next : IGame.Domineering} :
    next ∈ GameGraph.domineering.moves p.side (IGame.toDomineering cells) ↔
      ∃ m, finsets.Legal p cells m ∧ next = IGame.toDomineering (finsets.move p cells m) :=
  match p with
  | .left => exists_congr fun _ => and_congr_left' IGame.Domineering.mem_left
  | .right => exists_congr fun _ => and_congr_left' IGame.Domineering.mem_right

/-- That library's games and boards obey the equations of a model. -/
noncomputable def iGames : Model IGame.{0} (Finset (ℤ × ℤ)) where
  Move p g g' := g' ∈ g.moves p.side
  le_iff _ _ := IGame.le_iff_forall_lf
  move_add p g h k := by rw [IGame.moves_add]; rfl
  tree := Game.toIGame
  move_tree p G g := by rw [Game.toIGame, GameGraph.moves_toIGame]; cases p <;> rfl
  boards := finsets
  game := iGame
  move_game p cells g := by
    rw [iGame, GameGraph.moves_toIGame]
    constructor
    · rintro ⟨_, move, rfl⟩
      obtain ⟨m, legal, rfl⟩ := mem_graph_moves.1 move
      exact ⟨m, legal, rfl⟩
    · rintro ⟨m, legal, rfl⟩
      exact ⟨_, mem_graph_moves.2 ⟨m, legal, rfl⟩, rfl⟩
  finite cells := ⟨.ofList cells.toList, fun _ => (Board.mem_ofList.trans Finset.mem_toList).symm⟩

variable {board : Board} {value : Game} {a b : Finset (ℤ × ℤ)}

theorem same_toFinset (board : Board) : iGames.boards.Same board.cells.toFinset board :=
  fun _ => List.mem_toFinset

theorem iGame_le : iGame board.cells.toFinset ≤ value.toIGame ↔ domineering board ≤ value :=
  iGames.le_iff_le (iGames.bisimilar_game (same_toFinset board)) (iGames.bisimilar_tree value)

theorem le_iGame : value.toIGame ≤ iGame board.cells.toFinset ↔ value ≤ domineering board :=
  iGames.le_iff_le (iGames.bisimilar_tree value) (iGames.bisimilar_game (same_toFinset board))

theorem iGame_value (known : HasEquiv.Equiv (domineering board) value) :
    AntisymmRel (· ≤ ·) (iGame board.cells.toFinset) value.toIGame :=
  ⟨iGame_le.2 known.1, le_iGame.2 known.2⟩

theorem iGame_outcome {o : Outcome} (known : HasOutcome board o) :
    (0 ≤ iGame board.cells.toFinset ↔ o = .L ∨ o = .P) ∧
      (iGame board.cells.toFinset ≤ 0 ↔ o = .R ∨ o = .P) :=
  iGames.outcome (zero := 0)
    (fun p g (move : g ∈ IGame.moves p.side 0) => by rw [IGame.moves_zero] at move; exact move)
    (same_toFinset board) known

/-- Parts that neither overlap nor touch are a sum. -/
theorem iGame_parts (apart : ∀ c ∈ a, ∀ d ∈ b, 1 < (c.1 - d.1).natAbs + (c.2 - d.2).natAbs) :
    AntisymmRel (· ≤ ·) (iGame (a ∪ b)) (iGame a + iGame b) :=
  Model.parts_sum (model := iGames) (fun _ => Finset.mem_union) apart

/-- Left may give up her moves across a cut that crosses no horizontal domino. -/
theorem iGame_left_cut (disjoint : ∀ c ∈ a, c ∉ b) (uncut : ∀ m, finsets.Legal .right (a ∪ b) m →
    finsets.Legal .right a m ∨ finsets.Legal .right b m) : iGame a + iGame b ≤ iGame (a ∪ b) :=
  (Model.Splits.cut (model := iGames) (p := .left) ⟨fun _ => Finset.mem_union, disjoint⟩ uncut).1 rfl

/-- Right may give up his moves across a cut that crosses no vertical domino. -/
theorem iGame_right_cut (disjoint : ∀ c ∈ a, c ∉ b) (uncut : ∀ m, finsets.Legal .left (a ∪ b) m →
    finsets.Legal .left a m ∨ finsets.Legal .left b m) : iGame (a ∪ b) ≤ iGame a + iGame b :=
  (Model.Splits.cut (model := iGames) (p := .right) ⟨fun _ => Finset.mem_union, disjoint⟩ uncut).2 rfl

end Certamen.Domineering
