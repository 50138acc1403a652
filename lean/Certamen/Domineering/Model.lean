module

public import Certamen.Domineering.Bridge
public import Certamen.Domineering.Parts

/-!
# Values and sums, in another theory of games

A `Model` is any type of games with Conway's order and sum, and any type of boards. The theorem of
an export, the cut rule and the sum of separate parts all hold in it.
-/

@[expose] public section

namespace Certamen.Domineering

/-- Games `U` and boards `B`, with the equations that define them. -/
structure Model (U : Type _) [LE U] [Add U] (B : Type) where
  Move : Player → U → U → Prop
  le_iff : ∀ g h : U, g ≤ h ↔ (∀ g', Move .left g g' → ¬h ≤ g') ∧ ∀ h', Move .right h h' → ¬h' ≤ g
  move_add : ∀ p (g h k : U),
    Move p (g + h) k ↔ (∃ g', Move p g g' ∧ g' + h = k) ∨ ∃ h', Move p h h' ∧ g + h' = k
  /-- The game that has a given tree. -/
  tree : Game → U
  move_tree : ∀ p G g, Move p (tree G) g ↔ ∃ G' ∈ G.options p, tree G' = g
  boards : Boards B
  game : B → U
  move_game : ∀ p b g, Move p (game b) g ↔ ∃ m, boards.Legal p b m ∧ game (boards.move p b m) = g
  finite : ∀ b, ∃ board, boards.Same b board

namespace Model

variable {U : Type _} [LE U] [Add U] {B : Type} (model : Model U B) {g h : U} {G H : Game}
  {a b both : B} {board : Board} {p : Player}

theorem le_iff_le (first : Bisimilar model.Move g G) (second : Bisimilar model.Move h H) :
    g ≤ h ↔ G ≤ H := by
  have rules : OrderRules model.Move (· ≤ ·) (fun g h => ¬h ≤ g) := {
    le := fun g h own other => (model.le_iff g h).2 ⟨own, other⟩
    lf_right := fun g g' h move le ge => ((model.le_iff h g).1 ge).2 g' move le
    lf_left := fun g h h' move le ge => ((model.le_iff h g).1 ge).1 h' move le }
  exact ⟨fun le => Classical.byContradiction fun not => (rules.transfer second first).2 not le,
    (rules.transfer first second).1⟩

theorem bisimilar_tree (G : Game) : Bisimilar model.Move (model.tree G) G := by
  refine ⟨fun g G => model.tree G = g, ⟨?_, ?_⟩, rfl⟩
  · rintro p _ G g' rfl move
    exact (model.move_tree p G g').1 move
  · rintro p _ G rfl G' option
    exact ⟨_, (model.move_tree p G _).2 ⟨G', option, rfl⟩, rfl⟩

theorem bisimilar_game (same : model.boards.Same b board) :
    Bisimilar model.Move (model.game b) (domineering board) :=
  same.bisimilar model.move_game

theorem bisimilar_add (first : Bisimilar model.Move g G) (second : Bisimilar model.Move h H) :
    Bisimilar model.Move (g + h) (G + H) := by
  obtain ⟨R, r, gG⟩ := first
  obtain ⟨S, s, hH⟩ := second
  refine ⟨fun k K => ∃ g h G H, R g G ∧ S h H ∧ k = g + h ∧ K = G + H, ⟨?_, ?_⟩,
    g, h, G, H, gG, hH, rfl, rfl⟩
  · rintro p _ _ k ⟨g, h, G, H, gG, hH, rfl, rfl⟩ inSum
    obtain ⟨_, move, rfl⟩ | ⟨_, move, rfl⟩ := (model.move_add ..).1 inSum
    · obtain ⟨_, option, next⟩ := r.forth _ _ _ _ gG move
      exact ⟨_, Game.option_add option, _, _, _, _, next, hH, rfl, rfl⟩
    · obtain ⟨_, option, next⟩ := s.forth _ _ _ _ hH move
      exact ⟨_, Game.add_option option, _, _, _, _, gG, next, rfl, rfl⟩
  · rintro p _ _ ⟨g, h, G, H, gG, hH, rfl, rfl⟩ K inSum
    obtain ⟨_, option, rfl⟩ | ⟨_, option, rfl⟩ := Game.mem_options_add.1 inSum
    · obtain ⟨_, move, next⟩ := r.back _ _ _ gG _ option
      exact ⟨_, (model.move_add ..).2 (.inl ⟨_, move, rfl⟩), _, _, _, _, next, hH, rfl, rfl⟩
    · obtain ⟨_, move, next⟩ := s.back _ _ _ hH _ option
      exact ⟨_, (model.move_add ..).2 (.inr ⟨_, move, rfl⟩), _, _, _, _, gG, next, rfl, rfl⟩

/-- `both` has the cells of `a` and those of `b`, and no cell is in the two. -/
structure Splits (both a b : B) : Prop where
  union : ∀ c, model.boards.Free both c ↔ model.boards.Free a c ∨ model.boards.Free b c
  disjoint : ∀ c, model.boards.Free a c → ¬model.boards.Free b c

variable {model}

/-- The cut rule: a cut that crosses no domino of the opponent can only harm `p`. -/
theorem Splits.cut (splits : model.Splits both a b)
    (uncut : ∀ m, model.boards.Legal p.opponent both m →
      model.boards.Legal p.opponent a m ∨ model.boards.Legal p.opponent b m) :
    (p = .left → model.game a + model.game b ≤ model.game both) ∧
      (p = .right → model.game both ≤ model.game a + model.game b) := by
  obtain ⟨first, sameA⟩ := model.finite a
  obtain ⟨second, sameB⟩ := model.finite b
  have same : model.boards.Same both (first ∪ second) := fun c => by
    rw [splits.union, sameA, sameB, Board.mem_union]
  have sum := model.bisimilar_add (model.bisimilar_game sameA) (model.bisimilar_game sameB)
  have le := cut_rule p
    (fun c inA inB => splits.disjoint c ((sameA c).2 inA) ((sameB c).2 inB))
    fun m legal => (uncut m (same.legal.2 legal)).imp sameA.legal.1 sameB.legal.1
  constructor <;> rintro rfl
  · exact (model.le_iff_le sum (model.bisimilar_game same)).2 le
  · exact (model.le_iff_le (model.bisimilar_game same) sum).2 ((Game.le_opponent .left _ _).1 le)

/-- Parts that neither overlap nor touch are a sum. -/
theorem parts_sum
    (union : ∀ c, model.boards.Free both c ↔ model.boards.Free a c ∨ model.boards.Free b c)
    (apart : ∀ c, model.boards.Free a c → ∀ d, model.boards.Free b d →
      1 < (c.1 - d.1).natAbs + (c.2 - d.2).natAbs) :
    model.game both ≤ model.game a + model.game b ∧
      model.game a + model.game b ≤ model.game both := by
  obtain ⟨first, sameA⟩ := model.finite a
  obtain ⟨second, sameB⟩ := model.finite b
  have whole := model.bisimilar_game (b := both) (board := first ∪ second) fun c => by
    rw [union, sameA, sameB, Board.mem_union]
  have sum := model.bisimilar_add (model.bisimilar_game sameA) (model.bisimilar_game sameB)
  rw [model.le_iff_le whole sum, model.le_iff_le sum whole]
  exact disjoint_parts_sum fun c inA d inB => apart c ((sameA c).2 inA) d ((sameB d).2 inB)

/-- An outcome, as the two comparisons with a game that has no moves. -/
theorem outcome {zero : U} (stuck : ∀ p g, ¬model.Move p zero g) (same : model.boards.Same b board)
    {o : Outcome} (known : HasOutcome board o) :
    (zero ≤ model.game b ↔ o = .L ∨ o = .P) ∧ (model.game b ≤ zero ↔ o = .R ∨ o = .P) := by
  have empty : Bisimilar model.Move zero 0 :=
    ⟨fun g G => g = zero ∧ G = 0,
      ⟨fun p _ _ g' same move => (stuck p g' (same.1 ▸ move)).elim, by rintro _ _ _ ⟨_, rfl⟩; simp⟩,
      rfl, rfl⟩
  have left : 0 ≤ domineering board ↔ WinsSecond .left board := winsSecond_iff.symm
  have right : domineering board ≤ 0 ↔ WinsSecond .right board :=
    (winsSecond_iff.trans (Game.le_opponent .left _ _)).symm
  have game := model.bisimilar_game same
  rw [model.le_iff_le empty game, model.le_iff_le game empty, left, right]
  cases o <;> simp_all [HasOutcome, winsFirst_iff_not_winsSecond, Player.opponent]

end Model

end Certamen.Domineering
