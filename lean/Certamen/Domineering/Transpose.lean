module

public import Certamen.Domineering.Board
public import Certamen.Domineering.Value

/-! # Exchanging the coordinates of a board exchanges the players, and so negates it -/

@[expose] public section

namespace Certamen.Domineering

open Game

/-- The same cells, with `x` and `y` exchanged. -/
def transpose (cells : List Cell) : List Cell := cells.map Prod.swap

@[simp] theorem transpose_transpose (cells : List Cell) : transpose (transpose cells) = cells := by
  simp [transpose]

private theorem mirrored_option {p : Player} {cells : List Cell} {G : Game}
    (option : G ∈ (plane.game cells).options p.opponent) :
    ∃ rest, rest.length < cells.length ∧ plane.game rest = G ∧
      plane.game (transpose rest) ∈ (plane.game (transpose cells)).options p := by
  obtain ⟨c, first, second, rfl⟩ := Grid.mem_options.1 option
  have partner : plane.partner p c.swap = (plane.partner p.opponent c).swap := by cases p <;> rfl
  refine ⟨_, Grid.length_cover _ first, rfl, Grid.mem_options.2
    ⟨c.swap, List.mem_map_of_mem first, partner ▸ List.mem_map_of_mem second, congrArg _ ?_⟩⟩
  simp only [partner, transpose, Grid.cover, List.filter_map, Function.comp_def, ne_eq,
    Prod.swap_inj]

/-- The second player copies each move in the other board. -/
private theorem zero_le_add_transpose (p : Player) (cells : List Cell) :
    Le p 0 (plane.game cells + plane.game (transpose cells)) := by
  refine .intro (by simp) fun _ option h => ?_
  obtain ⟨_, move, rfl⟩ | ⟨_, move, rfl⟩ := mem_options_add.1 option
  all_goals obtain ⟨rest, shorter, rfl, reply⟩ := mirrored_option move
  · exact h.not_le_own (add_option reply) (zero_le_add_transpose p rest)
  · rw [transpose_transpose] at reply
    exact h.not_le_own (option_add reply) (by simpa using zero_le_add_transpose p (transpose rest))
termination_by cells.length
decreasing_by all_goals simpa [transpose] using shorter

theorem value_transpose_add (cells : List Cell) :
    (plane.game (transpose cells)).value + (plane.game cells).value = 0 := by
  rw [Value.add_comm, ← Value.value_add]
  exact (value_eq.2 (equiv_iff.2 (zero_le_add_transpose · cells))).symm

end Certamen.Domineering
