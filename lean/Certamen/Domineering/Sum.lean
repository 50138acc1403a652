module

public import Certamen.Domineering.Game

/-! # The sum of two games, which is monotone in both -/

@[expose] public section

namespace Certamen.Domineering.Game

/-- In a sum, the mover chooses one of the two games and moves there. -/
def add (G H : Game) : Game :=
  ofOptions fun p =>
    (G.options p).attach.map (fun ⟨G', _⟩ => add G' H) ++
      (H.options p).attach.map fun ⟨H', _⟩ => add G H'
termination_by sizeOf G + sizeOf H
decreasing_by all_goals have := sizeOf_option ‹_›; omega

instance : Add Game := ⟨add⟩

variable {p : Player} {G G' H H' K X Y : Game}

theorem mem_options_add : K ∈ (G + H).options p ↔
    (∃ G' ∈ G.options p, G' + H = K) ∨ ∃ H' ∈ H.options p, G + H' = K := by
  show K ∈ (add G H).options p ↔ (∃ G' ∈ _, add G' H = K) ∨ ∃ H' ∈ _, add G H' = K
  rw [add]; simp

theorem option_add (move : G' ∈ G.options p) : G' + H ∈ (G + H).options p :=
  mem_options_add.2 (.inl ⟨G', move, rfl⟩)

theorem add_option (move : H' ∈ H.options p) : G + H' ∈ (G + H).options p :=
  mem_options_add.2 (.inr ⟨H', move, rfl⟩)

/-- The three statements of monotonicity need one another, so they share an induction. -/
private theorem monotone (p : Player) (G H X Y : Game) :
    (Le p G X → Le p H Y → Le p (G + H) (X + Y)) ∧
    (¬Le p X G → Le p H Y → ¬Le p (X + Y) (G + H)) ∧
    (Le p G X → ¬Le p Y H → ¬Le p (X + Y) (G + H)) := by
  have inG {q G'} (_ : G' ∈ G.options q) := monotone p G' H X Y
  have inH {q H'} (_ : H' ∈ H.options q) := monotone p G H' X Y
  have inX {q X'} (_ : X' ∈ X.options q) := monotone p G H X' Y
  have inY {q Y'} (_ : Y' ∈ Y.options q) := monotone p G H X Y'
  refine ⟨fun x y => .intro (fun K sum => ?_) fun K sum => ?_, fun x y h => ?_, fun x y h => ?_⟩
  · obtain ⟨_, move, rfl⟩ | ⟨_, move, rfl⟩ := mem_options_add.1 sum
    · exact (inG move).2.1 (x.not_le_own move) y
    · exact (inH move).2.2 x (y.not_le_own move)
  · obtain ⟨_, move, rfl⟩ | ⟨_, move, rfl⟩ := mem_options_add.1 sum
    · exact (inX move).2.1 (x.not_le_other move) y
    · exact (inY move).2.2 x (y.not_le_other move)
  · obtain ⟨_, move, x⟩ | ⟨_, move, x⟩ := not_le.1 x
    · exact h.not_le_own (option_add move) ((inX move).1 x y)
    · exact h.not_le_other (option_add move) ((inG move).1 x y)
  · obtain ⟨_, move, y⟩ | ⟨_, move, y⟩ := not_le.1 y
    · exact h.not_le_own (add_option move) ((inY move).1 x y)
    · exact h.not_le_other (add_option move) ((inH move).1 x y)
termination_by sizeOf G + sizeOf H + sizeOf X + sizeOf Y
decreasing_by all_goals have := sizeOf_option ‹_›; omega

theorem Le.add (first : Le p G X) (second : Le p H Y) : Le p (G + H) (X + Y) :=
  (monotone p G H X Y).1 first second

theorem Le.of_add (h : Le p (G + K) (H + K)) : Le p G H :=
  Classical.byContradiction fun worse => (monotone p H K G K).2.1 worse (.refl p K) h

theorem add_congr (first : G ≈ X) (second : H ≈ Y) : G + H ≈ X + Y :=
  ⟨Le.add first.1 second.1, Le.add first.2 second.2⟩

end Certamen.Domineering.Game
