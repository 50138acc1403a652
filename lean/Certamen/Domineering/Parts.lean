module

public import Certamen.Domineering.Board

/-! # Boards in parts: the cut rule, and separate parts as a sum -/

@[expose] public section

namespace Certamen.Domineering

variable {a b : Board}

/-- Each move of `p` on `a ∪ b` is a move on `a` or a move on `b`. -/
def NoneAcross (p : Player) (a b : Board) : Prop :=
  ∀ m ∈ moves p (a ∪ b), m ∈ moves p a ∨ m ∈ moves p b

/-- **The cut rule.** A cut that crosses no domino of the opponent can only harm `p`. -/
theorem cut_rule (p : Player) (disjoint : ∀ c ∈ a, c ∉ b) (h : NoneAcross p.opponent a b) :
    Game.Le p (domineering a + domineering b) (domineering (a ∪ b)) :=
  Grid.Cut.le {
    first := fun _ hc => Board.mem_union.2 (.inl hc)
    second := fun _ hc => Board.mem_union.2 (.inr hc)
    disjoint
    whole := fun c hc hd => (h c (mem_moves.2 ⟨hc, hd⟩)).imp mem_moves.1 mem_moves.1 }

/-- A cut that crosses no horizontal domino gives a lower bound. -/
theorem add_le_of_left_cut (disjoint : ∀ c ∈ a, c ∉ b) (h : NoneAcross .right a b) :
    domineering a + domineering b ≤ domineering (a ∪ b) :=
  cut_rule .left disjoint h

/-- A cut that crosses no vertical domino gives an upper bound. -/
theorem le_add_of_right_cut (disjoint : ∀ c ∈ a, c ∉ b) (h : NoneAcross .left a b) :
    domineering (a ∪ b) ≤ domineering a + domineering b :=
  (Game.le_opponent .left _ _).1 (cut_rule .right disjoint h)

/-- **Disjoint parts are a sum**, when no cell of one is a cell of the other or borders on one. -/
theorem disjoint_parts_sum
    (apart : ∀ c ∈ a, ∀ d ∈ b, 1 < (c.1 - d.1).natAbs + (c.2 - d.2).natAbs) :
    domineering (a ∪ b) ≈ domineering a + domineering b := by
  have disjoint (c) (ha : c ∈ a) (hb : c ∈ b) : False := by have := apart c ha c hb; omega
  have across (p) : NoneAcross p a b := fun m => by
    have near :
        (m.1 - (plane.partner p m).1).natAbs + (m.2 - (plane.partner p m).2).natAbs = 1 := by
      cases p <;> simp only [plane] <;> omega
    simp only [mem_moves, Board.mem_union]
    rintro ⟨hc | hc, hd | hd⟩
    · exact .inl ⟨hc, hd⟩
    · have := apart _ hc _ hd; omega
    · have := apart _ hd _ hc; omega
    · exact .inr ⟨hc, hd⟩
  exact ⟨le_add_of_right_cut disjoint (across _), add_le_of_left_cut disjoint (across _)⟩

end Certamen.Domineering
