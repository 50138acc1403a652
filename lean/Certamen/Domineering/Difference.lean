module

public import Certamen.Domineering.Parts
public import Certamen.Domineering.Soundness
public import Certamen.Domineering.Transpose

/-! # Two boards are compared by playing one beside the transpose of the other -/

@[expose] public section

namespace Certamen.Domineering

open Kernel

/-- The transpose of some cells, moved by `offset`. -/
def negative (cells : List Cell) (offset : Cell) : List Cell :=
  cells.map fun c => (c.2 + offset.1, c.1 + offset.2)

theorem equiv_negative (cells : List Cell) (offset : Cell) :
    plane.game (transpose cells) ≈ domineering (.ofList (negative cells offset)) :=
  Grid.Congruence.equiv (f := fun c => (c.1 + offset.1, c.2 + offset.2)) {
    onto := fun _ => Board.mem_ofList.trans <| by
      rw [← List.mem_map, transpose, List.map_map]; rfl
    injective := fun _ _ _ _ => by simp only [Prod.ext_iff]; omega
    adjacent := fun p _ _ _ _ => by
      cases p <;> simp only [Grid.Adjacent, plane, Prod.ext_iff] <;> omega }

/-- Whoever wins the two boards side by side, with the column `gap` between them, wins `a - b`. -/
theorem Game.Beats.of_difference {p : Player} {first : Bool} {a b : Board} {as bs : List Cell}
    (own : Lists a as) (other : Lists b bs) (offset : Cell) (gap : Int)
    (h : Beats p first 0 (domineering (.ofList (as ++ negative bs offset))))
    (apart : all as (·.1 < gap) ⋏ all (negative bs offset) (gap < ·.1)) :
    Beats p first (domineering b) (domineering a) := by
  simp only [both_iff, all_eq, List.all_eq_true, decide_eq_true_eq] at apart
  have sum : domineering (.ofList (as ++ negative bs offset)) ≈
      domineering a + domineering (.ofList (negative bs offset)) := by
    refine equiv_trans (Grid.equiv_of_mem_iff fun c => ?_) (disjoint_parts_sum fun c hc d hd => ?_)
    · simp [← Board.mem_def, own c]
    · have := apart.1 c ((own c).1 hc)
      have := apart.2 d (Board.mem_ofList.1 hd)
      omega
  have cancels : (domineering (.ofList (as ++ negative bs offset))).value + (domineering b).value =
      (domineering a).value := by
    rw [value_eq.2 sum, Value.value_add, ← value_eq.2 (equiv_negative bs offset), Value.add_assoc,
      show (domineering b).value = _ from value_eq.2 (Grid.equiv_of_mem_iff other),
      value_transpose_add, Value.add_zero]
  simp only [Beats, ← Value.value_le, Value.value_zero] at h ⊢
  rwa [← Value.add_le_add_iff (U := (domineering b).value),
    ← Value.add_le_add_iff (V := 0) (U := (domineering b).value), cancels, Value.zero_add] at h

end Certamen.Domineering
