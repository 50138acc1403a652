module

public import Certamen.Domineering.Board

/-! # Who wins a board, from the moves alone, and how its value decides that -/

@[expose] public section

namespace Certamen.Domineering

mutual

/-- `p` wins moving first: some move leaves a board that `p` wins moving second. -/
inductive WinsFirst (p : Player) : Board → Prop where
  | intro {b : Board} (m : Cell) : m ∈ moves p b → WinsSecond p (move p b m) → WinsFirst p b

/-- `p` wins moving second: each move of the opponent leaves a board that `p` wins moving first. -/
inductive WinsSecond (p : Player) : Board → Prop where
  | intro {b : Board} :
    (∀ m ∈ moves p.opponent b, WinsFirst p (move p.opponent b m)) → WinsSecond p b

end

/-- The winner is Left, Right, the next player to move, or the previous one. -/
inductive Outcome where
  | L
  | R
  | N
  | P
  deriving DecidableEq, Repr

/-- The winner when Left starts, and the winner when Right starts. -/
def HasOutcome (b : Board) : Outcome → Prop
  | .L => WinsFirst .left b ∧ WinsSecond .left b
  | .R => WinsSecond .right b ∧ WinsFirst .right b
  | .N => WinsFirst .left b ∧ WinsFirst .right b
  | .P => WinsSecond .right b ∧ WinsSecond .left b

variable {p : Player} {b : Board}

private theorem wins_iff (p : Player) (b : Board) :
    (WinsFirst p b ↔ ¬Game.Le p (domineering b) 0) ∧
      (WinsSecond p b ↔ Game.Le p 0 (domineering b)) := by
  have after (q m) (_ : m ∈ moves q b) := wins_iff p (move q b m)
  refine ⟨⟨fun ⟨m, legal, wins⟩ h => ?_, fun h => ?_⟩, fun ⟨wins⟩ => ?_, fun h => ?_⟩
  · exact h.not_le_own (mem_options_domineering.2 ⟨m, legal, rfl⟩) ((after p m legal).2.1 wins)
  · obtain ⟨_, option, h⟩ | ⟨_, option, _⟩ := Game.not_le.1 h
    · obtain ⟨m, legal, rfl⟩ := mem_options_domineering.1 option
      exact ⟨m, legal, (after p m legal).2.2 h⟩
    · simp at option
  · refine .intro (by simp) fun _ option => ?_
    obtain ⟨m, legal, rfl⟩ := mem_options_domineering.1 option
    exact (after _ m legal).1.1 (wins m legal)
  · exact ⟨fun m legal =>
      (after _ m legal).1.2 (h.not_le_other (mem_options_domineering.2 ⟨m, legal, rfl⟩))⟩
termination_by b.card
decreasing_by have := move_card ‹_›; omega

theorem winsFirst_iff : WinsFirst p b ↔ ¬Game.Le p (domineering b) 0 := (wins_iff p b).1

theorem winsSecond_iff : WinsSecond p b ↔ Game.Le p 0 (domineering b) := (wins_iff p b).2

/-- Exactly one player wins, once it is settled who starts. -/
theorem winsFirst_iff_not_winsSecond : WinsFirst p b ↔ ¬WinsSecond p.opponent b := by
  rw [winsFirst_iff, winsSecond_iff, Game.le_opponent]

theorem HasOutcome.unique {o o' : Outcome} (h : HasOutcome b o) (h' : HasOutcome b o') :
    o = o' := by
  cases o <;> cases o' <;> simp_all [HasOutcome, winsFirst_iff_not_winsSecond, Player.opponent]

end Certamen.Domineering
