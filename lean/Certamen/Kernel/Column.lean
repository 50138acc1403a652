module

public import Certamen.Kernel.Loops

/-!
# Long lists, checked a page at a time

The kernel keeps all that it computes until a theorem is done. One theorem for each page bounds its
memory, and `Pages` collects them.
-/

@[expose] public section

namespace Certamen.Kernel

variable {α : Type}

/-- A list in pages of 128 entries. -/
structure Column (α : Type) where
  pages : List (List α)

/-- The entry with a given number, counted from 0. -/
def Column.get [Inhabited α] (column : Column α) (index : Nat) : α :=
  (column.pages.getD (index / 128) []).getD (index % 128) default

/-- The list reaches from `start` to `stop`, and each entry passes the test with its number. -/
noncomputable def allFrom (test : Nat → α → Bool) (stop : Nat) (list : List α) : Nat → Bool :=
  list.rec (fun start => stop.ble start) fun a _ rest start =>
    test start a ⋏ rest start.succ

theorem allFrom_sound [Inhabited α] {test : Nat → α → Bool} {stop start : Nat} {list : List α}
    (h : allFrom test stop list start) (k : Nat) (inside : start + k < stop) :
    test (start + k) (list.getD k default) := by
  induction list generalizing start k with
  | nil => have := Nat.le_of_ble_eq_true h; omega
  | cons a rest ih =>
    have ⟨here, later⟩ : test start a ∧ allFrom test stop rest (start + 1) := by
      simpa [allFrom] using h
    cases k with
    | zero => exact here
    | succ k => simpa [Nat.add_assoc, Nat.add_comm 1] using ih later k (by omega)

/-- Tests one page of a column that has `size` entries. -/
noncomputable def Column.page (column : Column α) (size number : Nat) (test : Nat → α → Bool) :
    Bool :=
  allFrom test (min size (128 * number + 128)) (column.pages.getD number []) (128 * number)

theorem Column.page_sound [Inhabited α] {column : Column α} {size index : Nat}
    {test : Nat → α → Bool} (h : column.page size (index / 128) test) (inside : index < size) :
    test index (column.get index) := by
  have := allFrom_sound h (index % 128) (by omega)
  rwa [Nat.div_add_mod] at this

/-- The first `count` pages pass the check. -/
def Pages (check : Nat → Bool) (count : Nat) : Prop := ∀ number < count, check number

theorem Pages.none {check : Nat → Bool} : Pages check 0 := nofun

theorem Pages.next {check : Nat → Bool} {count : Nat} (earlier : Pages check count)
    (this : check count) : Pages check (count + 1) := by
  grind [Pages]

/-- The number of pages that hold `size` entries. -/
abbrev pageCount (size : Nat) : Nat := (size + 127) / 128

theorem Pages.at {check : Nat → Bool} {size index : Nat} (h : Pages check (pageCount size))
    (inside : index < size) : check (index / 128) :=
  h _ (by unfold pageCount; omega)

end Certamen.Kernel
