module

public import Certamen.Domineering.Coordinates
public import Certamen.Domineering.Native.Bits
public import Certamen.Domineering.Native.Evidence
public import Certamen.Domineering.Value

/-!
# Boards in a frame: their moves and their keys

A move is named by its lower bit here. A board is recorded under its four mirror images, each
shifted down to bit 0, so that a look-up needs only a shift. It finds what the key of SPEC.md finds.
-/

@[expose] public section

namespace Certamen.Domineering.Native

open Verified Value Bits

variable {β : Type} [Bits β]

@[specialize] def membersBelow (board : β) : Nat → List Nat → List Nat
  | 0, found => found
  | i + 1, found => membersBelow board i (if test board i then i :: found else found)

/-- The bits of a board, in order. -/
@[inline] def members (board : β) : List Nat := membersBelow board (size board) []

theorem mem_members {board : β} {i : Nat} : i ∈ members board ↔ (toNat board).testBit i := by
  have below (n found) :
      i ∈ membersBelow board n found ↔ i < n ∧ (toNat board).testBit i ∨ i ∈ found := by
    induction n generalizing found with
    | zero => simp [membersBelow]
    | succ n ih => rw [membersBelow, ih, test_eq]; grind
  rw [members, below]
  simpa using fun h => (bounded board i h).1

private theorem toNat_foldl {α : Type} {bit : α → Nat} {list : List α}
    (inside : list.all fun a => fits β (bit a)) (board : β) :
    toNat (list.foldl (fun board a => Bits.or board (single (bit a))) board) =
      toNat board ||| maskOf bit list := by
  induction list generalizing board with
  | nil => exact (Nat.or_zero _).symm
  | cons a rest ih =>
    rw [List.all_cons, Bool.and_eq_true] at inside
    rw [List.foldl_cons, ih inside.2, toNat_or, toNat_single _ inside.1, Nat.or_assoc]
    rfl

/-- The board with one bit for each item of a list. -/
@[specialize] def ofBits {α : Type} (bit : α → Nat) (list : List α) :
    Except Refusal {board : β // toNat board = maskOf bit list} := do
  let ⟨inside⟩ ← confirm (list.all fun a => fits β (bit a))
  return ⟨list.foldl (fun board a => Bits.or board (single (bit a))) zero, by
    rw [toNat_foldl inside, toNat_zero, Nat.zero_or]⟩

structure Frame where
  stride : Nat
  rows : Nat

namespace Frame

variable (F : Frame)

noncomputable def value (board : β) : Value := (maskGame F.stride (toNat board)).value

@[inline] def span : Player → Nat
  | .left => F.stride
  | .right => 1

theorem span_eq (p : Player) : F.span p = Domineering.span F.stride p := by cases p <;> rfl

@[inline] def moves (p : Player) (board : β) : β := Bits.and board (down board (F.span p))

@[inline] def play (p : Player) (board : β) (bit : Nat) : β :=
  Bits.xor board (Bits.or (single bit) (single (F.span p + bit)))

variable {F} {p : Player} {board : β} {bit : Nat}

theorem toNat_moves :
    toNat (F.moves p board) = links (Domineering.span F.stride p) (toNat board) := by
  rw [moves, toNat_and, toNat_down, span_eq]; rfl

theorem toNat_play (legal : (links (Domineering.span F.stride p) (toNat board)).testBit bit) :
    toNat (F.play p board bit) =
      Domineering.play (Domineering.span F.stride p) (toNat board) bit := by
  rw [testBit_links] at legal
  rw [play, toNat_xor, toNat_or, span_eq, toNat_single _ (bounded _ _ legal.1).2,
    toNat_single _ (bounded _ _ legal.2).2]
  rfl

theorem value_eq (F : Frame) (board : β) : F.value board =
    of fun p => (members (F.moves p board)).map fun bit => F.value (F.play p board bit) := by
  rw [value, value_eq_of]
  refine of_congr fun p V => ?_
  simp only [List.mem_map, mem_members, toNat_moves]
  constructor
  · rintro ⟨G, option, rfl⟩
    obtain ⟨bit, legal, same⟩ := exists_link option
    exact ⟨bit, legal, by rw [value, toNat_play legal, Game.value_eq.2 same]⟩
  · rintro ⟨bit, legal, rfl⟩
    obtain ⟨G, option, same⟩ := exists_option legal
    exact ⟨G, option, by rw [value, toNat_play legal, Game.value_eq.2 same]⟩

theorem first_iff : First p (F.value board) ↔
    ∃ bit ∈ members (F.moves p board), ¬First p.opponent (F.value (F.play p board bit)) := by
  rw [F.value_eq board, first_of]
  simp only [List.mem_map]
  exact ⟨fun ⟨_, ⟨bit, legal, same⟩, h⟩ => ⟨bit, legal, same ▸ h⟩,
    fun ⟨bit, legal, h⟩ => ⟨_, ⟨bit, legal, rfl⟩, h⟩⟩

theorem value_idle (idle : ∀ p, toNat (F.moves p board) = 0) : F.value board = 0 := by
  rw [value_eq, ← of_nil]
  exact of_congr (by simp [mem_members, idle])

variable (F)

/-- The board, shifted down to bit 0. -/
@[inline] def key (board : β) : β :=
  let shift := lowest board
  if up (down board shift) shift == board then down board shift else board

theorem value_key (board : β) : F.value (key board) = F.value board := by
  simp only [key]
  split
  next lossless =>
    refine Game.value_eq.2 (cast (congrArg _ (congrArg _ ?_)) (equiv_shift _ _ (lowest board)))
    refine Nat.eq_of_testBit_eq fun i => ?_
    have := le_of_up (down board (lowest board)) (lowest board) i
    rw [eq_of_beq lossless] at this
    rw [toNat_down, Nat.testBit_shiftLeft, Nat.testBit_shiftRight]
    grind
  next => rfl

/-- `frame`: the keys of a board's mirror images. -/
@[specialize] def keys (board : β) :
    Except Refusal {keys : List β // ∀ key ∈ keys, F.value key = F.value board} := do
  let cells := members board
  let ⟨inside⟩ ← demand "frame" (∀ i ∈ cells, i % F.stride + 2 ≤ F.stride ∧ i / F.stride < F.rows)
  let ⟨images, h⟩ ← mapEach (R := fun _ key => F.value key = F.value board)
    [(false, true), (true, false), (true, true)] fun (flipX, flipY) _ => do
      let ⟨image, h⟩ ← ofBits (β := β) (list := cells) fun i =>
        (if flipY then F.rows - 1 - i / F.stride else i / F.stride) * F.stride +
          if flipX then F.stride - 2 - i % F.stride else i % F.stride
      return ⟨key image, by
        rw [value_key]
        refine (Game.value_eq.2 (equiv_of_isMirror (top := F.rows - 1) (flipX := flipX)
          (flipY := flipY) ?_)).symm
        simp only [isMirror, Kernel.both_iff, Kernel.all_eq, List.all_eq_true, Nat.ble_eq,
          Nat.beq_eq, mem_bits, h]
        refine ⟨fun i mem => (inside i (mem_members.2 mem)).imp id Nat.le_sub_one_of_lt,
          Nat.eq_of_testBit_eq fun i => Bool.eq_iff_iff.2 ?_⟩
        simp [testBit_maskOf, cells, mem_members, reflect]⟩
  return ⟨key board :: images, List.forall_mem_cons.2 ⟨value_key .., h.all fun _ _ => id⟩⟩

/-- `frame`: some cells of the plane, with `corner` at bit 0. -/
@[specialize] def place (corner : Cell) (cells : List Cell) :
    Except Refusal {board : β // F.value board = (plane.game cells).value} := do
  let ⟨inside⟩ ← demand "frame" (∀ c ∈ cells,
    (corner.2 ≤ c.2 ∧ corner.1 ≤ c.1 ∧ c.1 - corner.1 + 1 < F.stride) ∧ c.2 - corner.2 < F.rows)
  let ⟨board, h⟩ ← ofBits (β := β) (bitOf F.stride corner) cells
  return ⟨board, by
    rw [Game.value_eq.2 (Grid.equiv_of_mem_iff fun c => (@Lists.ofList cells c).symm)]
    refine (Game.value_eq.2 (Lists.ofList.equiv (corner := corner) ?_)).symm
    simp only [isMaskOf, Kernel.both_iff, Kernel.all_eq, List.all_eq_true, decide_eq_true_eq,
      Nat.beq_eq]
    exact ⟨fun c mem => (inside c mem).1, h⟩⟩

end Frame

end Certamen.Domineering.Native
