import Certamen.Domineering.Bridge
import Certamen.Domineering.Parts
import Certamen.Domineering.Wording

/-! # Small boards, decided from the definitions and without a checker -/

namespace Certamen.Domineering.Test

def column : Board := .ofList [(0, 0), (0, 1)]

theorem second_wins_if_stuck {p : Player} {b : Board} (h : (moves p.opponent b).cells = []) :
    WinsSecond p b :=
  ⟨fun m legal => by simp [Board.mem_def, h] at legal⟩

theorem left_wins_column : HasOutcome column .L :=
  ⟨⟨(0, 1), by decide, second_wins_if_stuck (by decide)⟩, second_wins_if_stuck (by decide)⟩

theorem right_loses_column : ¬WinsFirst .right column := fun ⟨_, legal, _⟩ => nomatch legal

theorem square_is_N : HasOutcome (.rectangle 2 2) .N :=
  ⟨⟨(0, 1), by decide, second_wins_if_stuck (by decide)⟩,
    ⟨(1, 0), by decide, second_wins_if_stuck (by decide)⟩⟩

theorem square_is_not_P : ¬HasOutcome (.rectangle 2 2) .P := fun h => nomatch h.unique square_is_N

theorem one_is_not_zero : ¬domineering.one ≈ 0 := fun h => winsFirst_iff.1 left_wins_column.1 h.1

/-- The column has the value `{0|}`. -/
theorem one_is_one : domineering.one ≈ .mk [0] [] := by
  have only (m) (legal : m ∈ moves .left column) : m = (0, 1) := List.mem_singleton.1 legal
  have rest (p) : Game.Le p 0 (domineering (move .left column (0, 1))) :=
    winsSecond_iff.1 (second_wins_if_stuck (by cases p <;> decide))
  refine ⟨.intro (fun _ option h => ?_) nofun, .intro (fun _ option h => ?_) fun _ option => ?_⟩
  · obtain ⟨m, legal, rfl⟩ := mem_options_domineering.1 option
    obtain rfl := only m legal
    exact h.not_le_own (.head _) (Game.equiv_iff.2 rest).2
  · obtain rfl := List.mem_singleton.1 option
    exact winsFirst_iff.1 left_wins_column.1 h
  · obtain ⟨_, legal, _⟩ := mem_options_domineering.1 option
    nomatch legal

/-- The hypothesis of the sum theorem can be met. -/
theorem two_columns : domineering (column ∪ .ofList [(2, 0), (2, 1)]) ≈
    domineering column + domineering (.ofList [(2, 0), (2, 1)]) :=
  disjoint_parts_sum (by simp only [Board.mem_def]; decide)

/-- Left may cut a column, and Right may not. -/
theorem cuts_of_column : NoneAcross .right (.ofList [(0, 0)]) (.ofList [(0, 1)]) ∧
    ¬NoneAcross .left (.ofList [(0, 0)]) (.ofList [(0, 1)]) := by
  simp only [NoneAcross, Board.mem_def]; decide

/-! The meaning of a statement, and its words where `certamen-check` would abridge them. -/

theorem column_is_won :
    Statement.Holds ⟨[(0, 0), (0, 1)], .winners [⟨.left, none, .left⟩, ⟨.right, none, .left⟩]⟩ :=
  List.forall_mem_cons.2 ⟨left_wins_column.1, List.forall_mem_singleton.2 left_wins_column.2⟩

theorem an_opening_must_be_legal :
    ¬Statement.Holds ⟨[(0, 0), (0, 1)], .winners [⟨.left, some (0, 0), .left⟩]⟩ :=
  fun h => absurd (h _ (.head _)).1 (by decide)

theorem a_repeated_option_is_not_canonical : ¬(Game.mk [0, 0] []).Canonical := fun h =>
  (List.rel_of_pairwise_cons (h .left).1 (.head _)).1 (Game.Le.refl _ _)

/-- `{*|}` is 0, since its option reverses through 0. -/
theorem a_reversible_option_is_not_canonical : ¬(Game.mk [.mk [0] [0]] []).Canonical := fun h =>
  (h .left).2 _ (.head _) 0 (.head _) (.intro nofun nofun)

#guard boardWords [(0, 0), (0, 1), (30, -20)] == "the cells (0, 0), (0, 1), (30, -20)"

#guard valueWords [⟨[], []⟩, ⟨[], [0]⟩, ⟨[1], [0]⟩, ⟨[0], [2]⟩] == "{0|-1/2}"

-- Each form is `{G|G}` for the one before it, so the eighth is the first past 400 characters.
#guard (valueWords (⟨[], []⟩ :: (List.range 8).map fun i => ⟨[i], [i]⟩)).startsWith
  "{G7|G7}; G7 = {{{{{{{0|0}|{0|0}}|"

/-! A user's own definitions, with predicates for boards. -/

def sets : Boards (Cell → Prop) where
  Free b c := b c
  move p b m c := b c ∧ c ≠ m ∧ c ≠ plane.partner p m
  free_move _ _ _ _ := .rfl

inductive LeftWins : Bool → (Cell → Prop) → Prop where
  | first (b m) : sets.Legal .left b m → LeftWins false (sets.move .left b m) → LeftWins true b
  | second (b) : (∀ m, sets.Legal .right b m → LeftWins true (sets.move .right b m)) →
    LeftWins false b

theorem bridged : LeftWins true (· ∈ column) :=
  (WinRules.transfer (boards := sets) (p := .left) ⟨LeftWins.first, LeftWins.second⟩
    (board := column) fun _ => .rfl).1 left_wins_column.1

/-- `Game` itself has the introduction rules that the bridge for values asks of another type. -/
theorem order_rules : OrderRules (fun p (G G' : Game) => G' ∈ G.options p) (· ≤ ·) (¬· ≥ ·) where
  le _ _ := Game.Le.intro
  lf_right _ _ _ option le h := Game.Le.not_le_other h option le
  lf_left _ _ _ option le h := Game.Le.not_le_own h option le

end Certamen.Domineering.Test
