module

public import Certamen.Kernel.Loops

/-!
# Tables that the kernel reads quickly

A checker takes its evidence as arbitrary functions on `Nat` and is sound for all of them, so
nothing needs to be proved about these tables.
-/

@[expose] public section

namespace Certamen.Kernel

/-- A search tree of blocks. A block is one number whose digits are the entries. -/
inductive Packed where
  | block (digits : Nat)
  | split (pivot : Nat) (below rest : Packed)

/-- The block with a given number. -/
noncomputable def Packed.find (table : Packed) (number : Nat) : Nat :=
  table.rec (fun digits => digits) fun pivot _ _ below rest => (pivot.ble number).rec below rest

/-- An entry of `width` bits, where a block holds `count` entries. -/
noncomputable def Packed.get (table : Packed) (count width index : Nat) : Nat :=
  ((force (index.div count) table.find).shiftRight ((index.mod count).mul width)).mod
    (Nat.shiftLeft 1 width)

end Certamen.Kernel
