module

public import Certamen.Kernel.Column
public import Certamen.Parity.Game

/-! # A finite game, written as a table with one row for each vertex -/

@[expose] public section

namespace Certamen.Parity

open Kernel

/-- A row of the table. -/
structure Vertex where
  priority : Nat
  owner : Player
  successors : List Nat
  deriving Inhabited

/-- The arena whose positions are the first `size` rows. -/
def arenaOf (size : Nat) (rows : Column Vertex) : Arena (Fin size) where
  owner v := (rows.get v).owner
  Move v w := w.val ∈ (rows.get v).successors
  priority v := (rows.get v).priority

/-- The rule `has-successor`, for one page. -/
noncomputable def checkSerial (size : Nat) (rows : Column Vertex) (page : Nat) : Bool :=
  rows.page size page fun _ row => any row.successors fun w => w.succ.ble size

/-- The game of a table that has no dead end. -/
def gameOf (size : Nat) (rows : Column Vertex)
    (checked : Pages (checkSerial size rows) (pageCount size)) : ParityGame (Fin size) where
  toArena := arenaOf size rows
  serial v := by
    obtain ⟨w, move, inside⟩ : ∃ w ∈ (rows.get v).successors, w + 1 ≤ size := by
      simpa using Column.page_sound (checked.at v.isLt) v.isLt
    exact ⟨⟨w, inside⟩, move⟩

theorem Player.parity_inj {p q : Player} : p.parity = q.parity ↔ p = q := by
  cases p <;> cases q <;> decide

/-- Some successor passes the test if the owner is the player of this parity, and otherwise all. -/
noncomputable def Vertex.forces (row : Vertex) (parity : Nat) (test : Nat → Bool) : Bool :=
  branch (row.owner.parity.beq parity) (any row.successors test) (all row.successors test)

theorem Vertex.forces_iff {row : Vertex} {p : Player} {test : Nat → Bool} :
    row.forces p.parity test ↔
      if row.owner = p then ∃ w ∈ row.successors, test w else ∀ w ∈ row.successors, test w := by
  by_cases h : row.owner = p <;> simp [forces, Player.parity_inj, h]

end Certamen.Parity
