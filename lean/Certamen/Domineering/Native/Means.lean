module

public import Certamen.Domineering.Native.Order
public import Certamen.Domineering.Thermostrat

/-! # The rule `mean` -/

@[expose] public section

namespace Certamen.Domineering.Native

open Verified Value Shape

/-- A form less an amount. -/
noncomputable def Table.less (T : Table) (form : Nat) (amount : Int) : Value :=
  T.value form + number T.places (-amount)

noncomputable abbrev Table.worth (T : Table) (S : Shape) : Value := T.less S.form S.mean

variable {T : Table}

/-- A shape plus an amount for `p`, which together equal a form. -/
abbrev Term (T : Table) (p : Player) (id : Nat) :=
  {term : Shape × Int // Valid T.places T.worth term.1 ∧ plus T.places T.worth p term = T.value id}

/-- An option of a shape, without its followers. -/
structure Outline where
  form : Nat
  mean : Int
  amount : Int
  deriving DecidableEq, Hashable

def outline (term : Shape × Int) : Outline := ⟨term.1.form, term.1.mean, term.2⟩

noncomputable def Outline.value (T : Table) (p : Player) (option : Outline) : Value :=
  T.less option.form option.mean + number T.places (p.favour option.amount)

structure Means (T : Table) where
  terms : Std.DHashMap Nat (Term T .left) := ∅
  /-- The first shape with these options, so that sums that differ by a number share results. -/
  shapes : Std.DHashMap (List Outline × List Outline) fun options =>
    {S // Valid T.places T.worth S ∧
      T.worth S = of fun p => (p.rec options.1 options.2 : List _).map (Outline.value T p)} := ∅

def numberShape : Shape := ⟨0, 0, 0, [], []⟩

theorem worth_numberShape : T.worth numberShape = 0 := by simp [Table.less, numberShape]

theorem valid_numberShape : Valid T.places T.worth numberShape := by
  have none (p) : numberShape.options p = [] := by cases p <;> rfl
  exact ⟨⟨by simp [none, worth_numberShape, of_nil], Int.le_refl 0, by simp [none], fun _ => none,
    (absurd rfl ·), (absurd rfl ·)⟩, by simp [none]⟩

/-- `earlier-mean`. -/
@[inline] def Means.term (means : Means T) (forms : Accepted T) (p : Player) (id : Nat) :
    Work T (Term T p id) := do
  let ⟨entry, holds⟩ ← forms.get id
  match number : entry.number with
  | some x => return ⟨(numberShape, p.favour x), valid_numberShape, by
      simp [plus, worth_numberShape, Table.value, (holds.number x number).value]⟩
  | none =>
    let some ⟨(S, x), h⟩ := means.terms.get? id | throw (.rejected "earlier-mean")
    return ⟨(S, p.favour x), h.1, by rw [← h.2, plus, Player.favour_favour]; rfl⟩

/-- `Shape.gain`, without looking into shapes that are cold. -/
def gainWithin (tax : Int) : Nat → (p : Player) → (option : Shape × Int) →
    Valid T.places T.worth option.1 → Work T {amount // amount = gain tax p option}
  | 0, _, _, _ => tooDeep
  | fuel + 1, p, (S, amount), valid => do
    spend 8
    if cold : S.temperature ≤ tax then
      return ⟨amount - tax, by simp [gain, valid.meets.wall_cold (.inr cold)]⟩
    else
      let ⟨gains, h⟩ ← mapEach (S.options p.opponent) fun reply move =>
        gainWithin tax fuel p.opponent reply (valid.after move)
      return ⟨amount - gains.foldr max 0 - tax, by
        rw [gain, wall_eq, ← h.map_eq (g := id) fun _ _ => id, List.map_id]⟩

/-- One player's options of a form, less what her scaffold is at `tax`. -/
structure Side (T : Table) (form : Form) (tax : Int) (p : Player) where
  scaffold : Int
  options : List (Shape × Int)
  valid : ∀ option ∈ options, Valid T.places T.worth option.1
  values : options.map (plus T.places T.worth p) =
    (T.options form p).map (· + number T.places (p.favour (-scaffold)))
  cold : ∀ option ∈ options, gain tax p option ≤ 0
  even : ∃ option ∈ options, 0 ≤ gain tax p option

def Means.side (means : Means T) (forms : Accepted T) (form : Form) (tax : Int) (p : Player) :
    Work T (Side T form tax p) := do
  let ⟨terms, paired⟩ ← mapEach (form.options p) fun id _ => means.term forms p id
  have valid : ∀ term ∈ terms, Valid T.places T.worth term.1 := paired.all fun _ _ => And.left
  let ⟨gains, each⟩ ← mapEach terms fun term mem => gainWithin tax deepest p term (valid term mem)
  have gains_eq : gains = terms.map (gain tax p) := by
    simpa using each.map_eq (g := id) (f := gain tax p) fun _ _ => id
  match greatest : gains.max? with
  | none => throw (.rejected "mean")
  | some scaffold =>
    have ⟨reached, most⟩ := List.max?_eq_some_iff.1 (gains_eq ▸ greatest)
    return {
      scaffold
      options := terms.map fun term => (term.1, term.2 + -scaffold)
      valid := List.forall_mem_map.2 valid
      values := by
        rw [Table.options, ← paired.map_eq (g := plus T.places T.worth p) fun _ _ => And.right]
        simp only [List.map_map, Function.comp_def, plus, Player.favour_add, number_add,
          Value.add_assoc]
      cold := List.forall_mem_map.2 fun term mem => by
        have := most _ (List.mem_map_of_mem mem)
        simp only [gain] at this ⊢
        omega
      even := by
        obtain ⟨term, mem, same⟩ := List.mem_map.1 reached
        exact ⟨_, List.mem_map_of_mem mem, by simp only [gain] at same ⊢; omega⟩ }

theorem valid_of_sides {id : Nat} {entry : Entry} {tax : Int} (holds : entry.Holds T id)
    (left : Side T entry.form tax .left) (right : Side T entry.form tax .right)
    (meet : entry.number = none ∧ id ≠ 0 ∧ 0 ≤ tax ∧ right.scaffold = -left.scaffold) :
    Valid T.places T.worth ⟨id, left.scaffold, tax, left.options, right.options⟩ := by
  obtain ⟨hot, nonzero, nonneg, meet⟩ := meet
  have values (p) : (Shape.options ⟨id, left.scaffold, tax, left.options, right.options⟩ p).map
      (plus T.places T.worth p) =
        (T.options entry.form p).map (· + number T.places (-left.scaffold)) := by
    cases p
    · exact left.values
    · simpa [meet, Player.favour, Shape.options] using right.values
  refine ⟨⟨?_, nonneg, fun | .left => left.cold | .right => right.cold, (absurd · nonzero),
    fun _ => ?_, fun _ => fun | .left => left.even | .right => right.even⟩,
    fun | .left => left.valid | .right => right.valid⟩ <;> simp only [values]
  · rw [← holds.translates hot, ← holds.value]; rfl
  · exact (holds.translates hot).add _

/-- `mean`. -/
def Means.accept (means : Means T) (forms : Accepted T) (id : Nat) (temperature : Int) :
    Work T (Means T) := do
  let ⟨entry, holds⟩ ← forms.get id
  -- A negative tax is refused below. Until then it must not open every follower.
  let tax := max 0 temperature >>> (40 - T.places)
  let left ← means.side forms entry.form tax .left
  let right ← means.side forms entry.form tax .right
  require "mean" (0 ≤ temperature && temperature < 2 ^ 60)
  let ⟨meet⟩ ← demand "mean"
    (entry.number = none ∧ id ≠ 0 ∧ 0 ≤ tax ∧ right.scaffold = -left.scaffold)
  have valid := valid_of_sides holds left right meet
  let options := (left.options.map outline, right.options.map outline)
  have value : T.less id left.scaffold =
      of fun p => (p.rec options.1 options.2 : List _).map (Outline.value T p) :=
    valid.meets.value.trans <| congrArg of <| funext fun p => by
      cases p <;> exact (List.map_map (f := outline) (g := Outline.value T _)).symm
  let ⟨terms, shapes⟩ := means
  let ⟨first, sound⟩ := shapes.getD options ⟨_, valid, value⟩
  have same : plus T.places T.worth .left (first, left.scaffold) = T.value id := by
    rw [plus, sound.2, ← value, Table.less, Value.add_assoc, ← number_add]
    simp [Player.favour, Int.add_left_neg]
  return ⟨terms.insert id ⟨_, sound.1, same⟩, shapes.insert options ⟨first, sound⟩⟩

end Certamen.Domineering.Native
