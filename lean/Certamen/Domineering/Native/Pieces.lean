module

public import Certamen.Domineering.Native.Frame

/-! # The pieces of a board. A flood fill finds them, and each is then tested to be a cut. -/

@[expose] public section

namespace Certamen.Domineering.Native.Frame

open Verified Value Bits

variable {β : Type} [Bits β] (F : Frame)

/-- The cells that some dominoes of one span cover. -/
@[inline] def covered (dominoes : β) (span : Nat) : β := Bits.or dominoes (up dominoes span)

/-- Adds the dominoes that touch a piece. -/
@[inline] def grow (piece dominoes : β) (span : Nat) : β :=
  Bits.or piece (covered (Bits.and dominoes (Bits.or piece (down piece span))) span)

/-- Each call allocates a mask, so it takes two rounds. -/
@[specialize] def flood (stride : Nat) (vertical horizontal : β) : Nat → β → β
  | 0, piece => piece
  | fuel + 1, piece =>
    let once := grow (grow piece vertical stride) horizontal 1
    let twice := grow (grow once vertical stride) horizontal 1
    if twice == once then twice else flood stride vertical horizontal fuel twice

/-- `isCut`, for the player `p`. -/
@[inline] def cuts (p : Player) (board a b : β) : Bool :=
  Bits.and a b == zero && Bits.or (Bits.or a b) board == board &&
    Bits.or (F.moves p.opponent a) (F.moves p.opponent b) == F.moves p.opponent board

theorem le_of_cuts {F : Frame} {p : Player} {board a b : β} (h : F.cuts p board a b) :
    Le p (F.value a + F.value b) (F.value board) := by
  rw [value, value, value, ← value_add, value_le]
  simp only [cuts, Bool.and_eq_true, beq_iff_eq] at h
  refine le_of_isCut ?_
  simp only [isCut, Kernel.both_iff, Nat.beq_eq, Kernel.land_eq, Kernel.lor_eq, ← toNat_moves,
    ← toNat_and, ← toNat_or, h, toNat_zero, and_self]

theorem value_zero : F.value (zero : β) = 0 :=
  value_idle fun _ => by simp [moves, toNat_and, toNat_zero]

/-- `cuts` for `side`, or without one for both players. -/
@[inline] def cutsFor (side : Option Player) (board a b : β) : Bool :=
  (side.any (· = .right) || F.cuts .left board a b) &&
    (side.any (· = .left) || F.cuts .right board a b)

theorem le_of_cutsFor {F : Frame} {side : Option Player} {p : Player} {board a b : β}
    (h : F.cutsFor side board a b) (chosen : side ≠ some p.opponent) :
    Le p (F.value a + F.value b) (F.value board) :=
  le_of_cuts (by rcases side with _ | _ | _ <;> cases p <;> simp_all [cutsFor, Player.opponent])

/-- Keys whose sum is no better than the board for `side`, or without one for either player. -/
abbrev Pieces (side : Option Player) (board : β) :=
  {keys : List β // ∀ p, side ≠ some p.opponent → Le p (keys.map F.value).sum (F.value board)}

@[specialize] def peel (side : Option Player) (vertical horizontal : β) :
    Nat → (rest : β) → Except Refusal (F.Pieces side rest)
  | 0, _ => fault
  | fuel + 1, rest => do
    let piece := flood F.stride vertical horizontal (fuel + 1) (single (lowest rest))
    if piece == rest then return ⟨[key rest], fun p _ => by simpa [value_key] using .refl ..⟩
    else
      let others := Bits.xor rest piece
      let ⟨cut⟩ ← confirm (F.cutsFor side rest piece others)
      let ⟨keys, h⟩ ← peel side vertical horizontal fuel others
      return ⟨key piece :: keys, fun p chosen => by
        rw [List.map_cons, List.sum_cons, value_key]
        exact ((Le.refl ..).add (h p chosen)).trans (le_of_cutsFor cut chosen)⟩

/-- The components of a board under these dominoes, in order of their lowest bits, single cells
aside. Only `side` may have given up some of hers. -/
@[specialize] def pieces (side : Option Player) (vertical horizontal board : β) :
    Except Refusal (F.Pieces side board) := do
  let joined := Bits.or (covered vertical F.stride) (covered horizontal 1)
  let ⟨cut⟩ ← confirm (F.cutsFor side board joined zero)
  let ⟨keys, h⟩ ← show Except Refusal (F.Pieces side joined) from
    if empty : joined == zero then
      pure ⟨[], fun p _ => by rw [eq_of_beq empty, value_zero]; exact .refl ..⟩
    else F.peel side vertical horizontal (size board + 1) joined
  return ⟨keys, fun p chosen => (h p chosen).trans <| by
    simpa [value_zero] using le_of_cutsFor cut chosen⟩

end Certamen.Domineering.Native.Frame
