module

public import Certamen.Domineering.Native.Means

/-! # The winner of a sum of shapes: by its mean if that decides, and otherwise by its moves -/

@[expose] public section

namespace Certamen.Domineering.Native

open Verified Value Shape

variable {T : Table} {p : Player} {sum : List Shape} {lead : Int}

def hottest : List Shape → Int
  | [] => 0
  | S :: rest => max S.temperature (hottest rest)

theorem le_hottest (sum : List Shape) :
    0 ≤ hottest sum ∧ ∀ S ∈ sum, S.temperature ≤ hottest sum := by
  induction sum with
  | nil => exact ⟨Int.le_refl 0, nofun⟩
  | cons S rest ih =>
    rw [hottest, List.forall_mem_cons]
    exact ⟨by omega, by omega, fun S mem => by have := ih.2 S mem; omega⟩

/-- The terms that are no numbers, the hottest first, since a winning move is most likely there. -/
def arrange (sum : List Shape) : List Shape :=
  (sum.filter (·.form != 0)).mergeSort fun A B =>
    B.temperature < A.temperature || B.temperature == A.temperature && B.form ≤ A.form

theorem mem_arrange {S : Shape} : S ∈ arrange sum ↔ S ∈ sum ∧ S.form ≠ 0 := by simp [arrange]

theorem wins_arrange (valid : ∀ S ∈ sum, Valid T.places T.worth S) :
    Shape.Wins T.places T.worth p (arrange sum) lead ↔ Shape.Wins T.places T.worth p sum lead := by
  rw [Shape.Wins, Shape.Wins, ← total_filter valid, total, total, arrange,
    sum_perm ((List.mergeSort_perm ..).map _)]

theorem wins_iff_forms : Shape.Wins T.places T.worth p sum lead ↔
    T.Wins p (sum.map (·.form)) (lead + p.favour (-(sum.map (·.mean)).sum)) := by
  have total : (sum.map T.worth).sum =
      ((sum.map (·.form)).map T.value).sum + number T.places (-(sum.map (·.mean)).sum) := by
    induction sum with
    | nil => simp
    | cons S rest ih =>
      simp only [List.map_cons, List.sum_cons, ih, Table.less, Int.neg_add, number_add]
      ac_rfl
  rw [Shape.Wins, Table.Wins, Shape.total, total, Player.favour_add, Player.favour_favour,
    number_add, Value.add_assoc, Value.add_comm (number ..)]

/-- Decides by `search`, unless an earlier result about these forms does. -/
@[inline] def remembering (p : Player) (forms : List Nat) (lead : Int)
    (search : Work T (Decidable (T.Wins p forms lead))) :
    Work T (Decidable (T.Wins p forms lead)) := do
  let known : Leads T p forms := (← get).leads.getD (p, forms) {}
  if let some ⟨lost, h⟩ := known.lost then
    if less : lead ≤ lost then return isFalse fun wins => h (wins.mono less)
  if let some ⟨won, h⟩ := known.won then
    if more : won ≤ lead then return isTrue (h.mono more)
  let found ← search
  let known := match found with
    | isTrue h => { known with won := some ⟨lead, h⟩ }
    | isFalse h => { known with lost := some ⟨lead, h⟩ }
  spend (200 + 16 * forms.length)
  modify fun memory => { memory with leads := memory.leads.insert (p, forms) known }
  return found

def winsWithin : Nat → (p : Player) → (sum : List Shape) → (lead : Int) →
    (∀ S ∈ sum, Valid T.places T.worth S) →
    Work T (Decidable (Shape.Wins T.places T.worth p sum lead))
  | 0, _, _, _, _ => tooDeep
  | fuel + 1, p, sum, lead, valid => do
    spend (16 * sum.length)
    if ahead : 0 < lead then
      return isTrue (wins_of_pos valid (le_hottest sum).1 (le_hottest sum).2 ahead)
    else if behind : lead + hottest sum < 0 then
      return isFalse (loses_of_neg valid (le_hottest sum).1 (le_hottest sum).2 behind)
    else if numbers : ∀ S ∈ sum, S.form = 0 then
      return isFalse (mt (wins_numbers valid numbers).1 ahead)
    else
      let terms := arrange sum
      have valid' (S) (mem : S ∈ terms) := valid S (mem_arrange.1 mem).1
      have hot : ¬∀ S ∈ terms, S.form = 0 := fun h => numbers fun S mem =>
        Decidable.byContradiction fun hot => hot (h S (mem_arrange.2 ⟨mem, hot⟩))
      let beyondForms := lead + p.favour (-(terms.map (·.mean)).sum)
      let _decided ← remembering p (terms.map (·.form)) beyondForms do
        spend (terms.length * terms.length)
        let found ← anyOf (picks terms) fun pick picked =>
          anyOf (pick.1.options p) fun option move =>
            @instDecidableNot _ <$> winsWithin fuel p.opponent (option.1 :: pick.2)
              (-(lead + option.2)) (valid_after valid' picked move)
        return @decidable_of_iff _ _ ((wins_iff valid' hot).symm.trans wins_iff_forms) found
      return decidable_of_iff _ (wins_iff_forms.symm.trans (wins_arrange valid))

end Certamen.Domineering.Native
