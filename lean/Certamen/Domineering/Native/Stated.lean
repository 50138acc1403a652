module

public import Certamen.Domineering.Native.Forms
public import Std.Data.HashSet.Basic

/-! # The value that a statement lists -/

@[expose] public section

namespace Certamen.Domineering.Native

open Verified

variable {T : Table}

/-- Each item stands in the relation to the next. -/
def chained {α : Type} (related : α → α → Bool) (list : List α) : Bool :=
  (list.zip list.tail).all fun pair => related pair.1 pair.2

/-- `form-order`. -/
def listedInOrder (forms : List Form) : Bool :=
  let options := Std.HashSet.ofList (forms.flatMap fun form => form.left ++ form.right)
  let rank (form : Form) := [((form.left ++ form.right).max?).toList, form.left, form.right]
  forms.length == options.size + 1 &&
    forms.all (fun form => chained (· ≤ ·) form.left && chained (· ≤ ·) form.right) &&
    chained (· < ·) (forms.map rank)

/-- The accepted forms with those of the statement, and the number that the last of these takes. -/
structure Stated (T : Table) (stated : List Form) where
  forms : Accepted T
  last : Nat
  same : T.game last = Form.game stated (stated.length - 1)
  canonical : ∀ index < stated.length, (Form.game stated index).Canonical

def Accepted.stated (forms : Accepted T) (stated : List Form) : Work T (Stated T stated) := do
  require "form-order" (listedInOrder stated)
  let first := forms.entries.size
  let ⟨listed⟩ ← confirm (T.forms.toList.drop first = stated.map (renumber first))
  let forms ← stated.foldlM (fun forms _ => forms.next) forms
  let ⟨accepted⟩ ← confirm (first + stated.length ≤ forms.entries.size)
  return ⟨forms, first + (stated.length - 1), Table.game_renumber listed _, fun index _ =>
    Table.game_renumber listed index ▸ (forms.holds _ (by omega)).canonical⟩

end Certamen.Domineering.Native
