module

public import Certamen.Domineering.Outcome

/-!
# Results about boards, in other definitions of Domineering

Nothing here fixes a type of boards or of games. Outcomes carry over to any "wins moving first" and
"wins moving second" that have the usual introduction rules, and values to any such order.
-/

@[expose] public section

namespace Certamen.Domineering

/-- Another type of boards, and its moves. A move is named by its upper or right-hand cell. -/
structure Boards (B : Type) where
  Free : B → Cell → Prop
  move : Player → B → Cell → B
  free_move : ∀ p b m c, Free (move p b m) c ↔ Free b c ∧ c ≠ m ∧ c ≠ plane.partner p m

namespace Boards

variable {B : Type} (boards : Boards B)

/-- Both cells of the domino are free. -/
def Legal (p : Player) (b : B) (m : Cell) : Prop :=
  boards.Free b m ∧ boards.Free b (plane.partner p m)

/-- The two boards have the same cells. -/
def Same (b : B) (board : Board) : Prop := ∀ c, boards.Free b c ↔ c ∈ board

variable {boards} {b : B} {board : Board} {p : Player} {m : Cell}

theorem Same.legal (h : boards.Same b board) : boards.Legal p b m ↔ m ∈ moves p board := by
  rw [Legal, mem_moves, h, h]

theorem Same.move (h : boards.Same b board) :
    boards.Same (boards.move p b m) (Domineering.move p board m) := fun c => by
  rw [boards.free_move, mem_move, h]

end Boards

/-- How another definition introduces the wins of the player `p`. -/
structure WinRules {B : Type} (boards : Boards B) (p : Player) (First Second : B → Prop) where
  first : ∀ b m, boards.Legal p b m → Second (boards.move p b m) → First b
  second : ∀ b, (∀ m, boards.Legal p.opponent b m → First (boards.move p.opponent b m)) → Second b

/-- Wins carry over to each board that has the same cells. -/
theorem WinRules.transfer {B : Type} {boards : Boards B} {p : Player} {First Second : B → Prop}
    (rules : WinRules boards p First Second) {b : B} {board : Board} (same : boards.Same b board) :
    (WinsFirst p board → First b) ∧ (WinsSecond p board → Second b) := by
  have after (q m) (_ : m ∈ moves q board) := rules.transfer (same.move (p := q) (m := m))
  exact ⟨fun ⟨m, legal, wins⟩ => rules.first b m (same.legal.2 legal) ((after p m legal).2 wins),
    fun ⟨wins⟩ => rules.second b fun m h =>
      have legal := same.legal.1 h
      (after _ m legal).1 (wins m legal)⟩
termination_by board.card
decreasing_by have := move_card ‹_›; omega

/-- How another type of games introduces `≤`, and "less than or confused with". -/
structure OrderRules {U : Type _} (Move : Player → U → U → Prop) (Le Lf : U → U → Prop) where
  le : ∀ g h, (∀ g', Move .left g g' → Lf g' h) → (∀ h', Move .right h h' → Lf g h') → Le g h
  lf_right : ∀ g g' h, Move .right g g' → Le g' h → Lf g h
  lf_left : ∀ g h h', Move .left h h' → Le g h' → Lf g h

/-- `R` relates games whose options are related again. -/
structure Bisimulation {U : Type _} (Move : Player → U → U → Prop) (R : U → Game → Prop) where
  forth : ∀ p g G g', R g G → Move p g g' → ∃ G' ∈ G.options p, R g' G'
  back : ∀ p g G, R g G → ∀ G' ∈ G.options p, ∃ g', Move p g g' ∧ R g' G'

variable {U : Type _} {Move : Player → U → U → Prop}

/-- Two games have the same tree, up to the order and the repetition of options. -/
def Bisimilar (Move : Player → U → U → Prop) (g : U) (G : Game) : Prop :=
  ∃ R, Bisimulation Move R ∧ R g G

/-- Comparisons, and so values, carry over to games that have the same trees. -/
theorem OrderRules.transfer {Le Lf : U → U → Prop} (rules : OrderRules Move Le Lf) {g h : U}
    {G H : Game} (first : Bisimilar Move g G) (second : Bisimilar Move h H) :
    (G ≤ H → Le g h) ∧ (¬H ≤ G → Lf g h) := by
  have ⟨R, r, gG⟩ := first
  have ⟨S, s, hH⟩ := second
  have inG {p g' G'} (_ : G' ∈ G.options p) (h : R g' G') := rules.transfer ⟨R, r, h⟩ second
  have inH {p h' H'} (_ : H' ∈ H.options p) (h : S h' H') := rules.transfer first ⟨S, s, h⟩
  refine ⟨fun le => rules.le g h (fun g' move => ?_) fun h' move => ?_, fun lf => ?_⟩
  · obtain ⟨_, option, related⟩ := r.forth _ _ _ _ gG move
    exact (inG option related).2 (Game.Le.not_le_own le option)
  · obtain ⟨_, option, related⟩ := s.forth _ _ _ _ hH move
    exact (inH option related).2 (Game.Le.not_le_other le option)
  · obtain ⟨_, option, le⟩ | ⟨_, option, le⟩ := Game.not_le.1 lf
    · obtain ⟨h', move, related⟩ := s.back _ _ _ hH _ option
      exact rules.lf_left g h h' move ((inH option related).1 le)
    · obtain ⟨g', move, related⟩ := r.back _ _ _ gG _ option
      exact rules.lf_right g g' h move ((inG option related).1 le)
termination_by sizeOf G + sizeOf H
decreasing_by all_goals have := Game.sizeOf_option ‹_›; omega

/-- Another game of a board has the same tree as `domineering`, if its options are the moves. -/
theorem Boards.Same.bisimilar {B : Type} {boards : Boards B} {game : B → U} {b : B} {board : Board}
    (same : boards.Same b board)
    (options : ∀ p b g,
      Move p (game b) g ↔ ∃ m, boards.Legal p b m ∧ game (boards.move p b m) = g) :
    Bisimilar Move (game b) (domineering board) := by
  refine ⟨fun g G => ∃ b board, boards.Same b board ∧ g = game b ∧ G = domineering board,
    ⟨?_, ?_⟩, b, board, same, rfl, rfl⟩
  · rintro p _ _ _ ⟨b, board, same, rfl, rfl⟩ option
    obtain ⟨m, legal, rfl⟩ := (options ..).1 option
    exact ⟨_, mem_options_domineering.2 ⟨m, same.legal.1 legal, rfl⟩, _, _, same.move, rfl, rfl⟩
  · rintro p _ _ ⟨b, board, same, rfl, rfl⟩ _ option
    obtain ⟨m, legal, rfl⟩ := mem_options_domineering.1 option
    exact ⟨_, (options ..).2 ⟨m, same.legal.2 legal, rfl⟩, _, _, same.move, rfl, rfl⟩

end Certamen.Domineering
