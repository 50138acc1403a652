module

public import Certamen.Domineering.Board
public import Certamen.Domineering.Masks

/-! # Masks with an empty last column: their mirror images, and the boards that they stand for -/

@[expose] public section

namespace Certamen.Domineering

open Kernel

variable {stride x y x' y' : Nat}

theorem bit_inj (h : x < stride) (h' : x' < stride) :
    y * stride + x = y' * stride + x' ↔ x = x' ∧ y = y' := by
  refine ⟨fun same => ?_, fun same => by rw [same.1, same.2]⟩
  obtain rfl : x = x' := by
    simpa [Nat.mod_eq_of_lt, h, h'] using congrArg (· % stride) same
  exact ⟨rfl, Nat.eq_of_mul_eq_mul_right (by omega) (Nat.add_right_cancel same)⟩

theorem adjacent_bits (p : Player) (h : x + 1 < stride) (h' : x' + 1 < stride) :
    (helix stride).Adjacent p (y * stride + x) (y' * stride + x') ↔ match p with
      | .left => x = x' ∧ (y' = y + 1 ∨ y = y' + 1)
      | .right => y = y' ∧ (x' = x + 1 ∨ x = x' + 1) := by
  have up {x y x' y'} (h : x + 1 < stride) (h' : x' + 1 < stride) :
      y' * stride + x' = stride + (y * stride + x) ↔ x' = x ∧ y' = y + 1 := by
    rw [← bit_inj (Nat.lt_of_succ_lt h') (Nat.lt_of_succ_lt h), Nat.succ_mul]; omega
  have across {x y x' y'} (h : x + 1 < stride) (h' : x' + 1 < stride) :
      y' * stride + x' = 1 + (y * stride + x) ↔ x' = x + 1 ∧ y' = y := by
    rw [← bit_inj (Nat.lt_of_succ_lt h') h]; omega
  cases p <;> simp only [Grid.Adjacent, helix, span]
  · rw [up h h', up h' h, eq_comm (a := x'), and_or_left]
  · rw [across h h', across h' h, eq_comm (a := y'), ← or_and_right, and_comm]

/-- A coordinate, counted from `last` backwards if `flip` is set. -/
noncomputable def reflect (flip : Bool) (last n : Nat) : Nat := branch flip (last.sub n) n

private theorem reflect_inj {flip : Bool} {last : Nat} (h : x ≤ last) (h' : x' ≤ last) :
    reflect flip last x = reflect flip last x' ↔ x = x' := by
  cases flip
  · exact .rfl
  · show last - x = last - x' ↔ _
    omega

private theorem reflect_next {flip : Bool} {last : Nat} (h : x ≤ last) (h' : x' ≤ last) :
    reflect flip last x' = reflect flip last x + 1 ∨
      reflect flip last x = reflect flip last x' + 1 ↔ x' = x + 1 ∨ x = x' + 1 := by
  cases flip
  · exact .rfl
  · show last - x' = last - x + 1 ∨ last - x = last - x' + 1 ↔ _
    omega

/-- `image` is `mask`, reflected in a frame of `stride - 1` columns and the rows up to `top`. -/
noncomputable def isMirror (stride top : Nat) (flipX flipY : Bool) (mask image : Nat) : Bool :=
  all (bits mask) (fun i => (i.mod stride).succ.succ.ble stride ⋏ (i.div stride).ble top) ⋏
    image.beq (maskOf (list := bits mask) fun i =>
      ((reflect flipY top (i.div stride)).mul stride).add
        (reflect flipX (stride.sub 2) (i.mod stride)))

theorem equiv_of_isMirror {top mask image : Nat} {flipX flipY : Bool}
    (h : isMirror stride top flipX flipY mask image) :
    maskGame stride mask ≈ maskGame stride image := by
  simp only [isMirror, both_iff, all_eq, List.all_eq_true, Nat.ble_eq, Nat.beq_eq, div_eq, mod_eq,
    Nat.add_eq, Nat.mul_eq, Nat.sub_eq] at h
  obtain ⟨framed, rfl⟩ := h
  have narrow (i) (h : i ∈ bits mask) : reflect flipX (stride - 2) (i % stride) + 1 < stride := by
    have := framed i h
    cases flipX <;> simp [reflect] <;> omega
  refine Grid.Congruence.equiv
    ⟨fun _ => mem_bits.trans testBit_maskOf, fun i hi j hj => ?_, fun p i hi j hj => ?_⟩
  all_goals
    obtain ⟨hx, hy⟩ := framed i hi
    obtain ⟨hx', hy'⟩ := framed j hj
    have column := Nat.le_sub_of_add_le (b := 2) hx
    have column' := Nat.le_sub_of_add_le (b := 2) hx'
    conv => rhs; rw [← Nat.div_add_mod' i stride, ← Nat.div_add_mod' j stride]
  · rw [bit_inj (Nat.lt_of_succ_lt (narrow i hi)) (Nat.lt_of_succ_lt (narrow j hj)),
      bit_inj (Nat.lt_of_succ_lt hx) (Nat.lt_of_succ_lt hx'), reflect_inj column column',
      reflect_inj hy hy']
    exact id
  · rw [adjacent_bits p (narrow i hi) (narrow j hj), adjacent_bits p hx hx',
      reflect_inj column column', reflect_inj hy hy', reflect_next column column',
      reflect_next hy hy']

/-- The bit of a cell, where `corner` is bit 0 and the other cells lie above it and to its right. -/
def bitOf (stride : Nat) (corner c : Cell) : Nat :=
  (c.2 - corner.2).toNat * stride + (c.1 - corner.1).toNat

/-- `mask` holds the listed cells, and they leave the last column empty. -/
noncomputable def isMaskOf (stride : Nat) (corner : Cell) (cells : List Cell) (mask : Nat) : Bool :=
  all cells (fun c => corner.2 ≤ c.2 ∧ corner.1 ≤ c.1 ∧ c.1 - corner.1 + 1 < stride) ⋏
    mask.beq (maskOf (bitOf stride corner) cells)

/-- The board has the listed cells. The kernel reads a list faster than it builds a board. -/
def Lists (b : Board) (cells : List Cell) : Prop := ∀ c, c ∈ b ↔ c ∈ cells

theorem Lists.ofList {cells : List Cell} : Lists (.ofList cells) cells := fun _ => Board.mem_ofList

theorem Lists.move {b : Board} {cells : List Cell} {p : Player} {m : Cell} (h : Lists b cells) :
    Lists (move p b m) (Grid.cover cells m (plane.partner p m)) := fun c => by
  rw [mem_move, Grid.mem_cover, h c]

theorem Lists.legal {b : Board} {cells : List Cell} {p : Player} {m : Cell} (h : Lists b cells)
    (free : m ∈ cells ∧ plane.partner p m ∈ cells) : m ∈ moves p b := by
  rwa [mem_moves, h, h]

theorem Lists.equiv {b : Board} {corner : Cell} {cells : List Cell} {mask : Nat}
    (lists : Lists b cells) (h : isMaskOf stride corner cells mask) :
    domineering b ≈ maskGame stride mask := by
  simp only [isMaskOf, both_iff, all_eq, List.all_eq_true, decide_eq_true_eq, Nat.beq_eq] at h
  obtain ⟨framed, rfl⟩ := h
  refine Game.equiv_trans (Grid.equiv_of_mem_iff lists) <|
    Grid.Congruence.equiv
      ⟨fun _ => mem_bits.trans testBit_maskOf, fun c hc d hd => ?_, fun p c hc d hd => ?_⟩
  all_goals
    have := framed c hc
    have := framed d hd
    unfold bitOf
  · rw [bit_inj (by omega) (by omega), Prod.ext_iff]
    omega
  · rw [adjacent_bits p (by omega) (by omega)]
    cases p <;> simp only [Grid.Adjacent, plane, Prod.ext_iff] <;> omega

end Certamen.Domineering
