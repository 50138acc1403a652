module

public import Certamen.Domineering.Native.Evidence
public import Certamen.Domineering.Native.Proof
public import Certamen.Domineering.Stops
public import Certamen.Domineering.Wording
public import Std.Data.DHashMap.Basic

/-!
# The forms of a certificate, and what the checker remembers about them

All forms are listed before any is checked, so that a number means one game throughout.
-/

@[expose] public section

namespace Certamen.Domineering.Native

open Verified Value

/-- Form 0, the forms of the steps, and those of the statement. -/
structure Table where
  forms : Array Form
  zero : forms[0]? = some ⟨[], []⟩
  /-- The numbers that the forms would be if they were canonical. Nothing rests on them. -/
  numbers : Array (Option Rat)
  /-- Amounts are in units of `2 ^ -places`. The unit is as large as the certificate allows, since
  Lean's integers are slow past 31 bits. -/
  places : Nat

/-- `number-range`. -/
def inRange (x : Rat) : Bool := x.den ≤ 2 ^ 39 && x.num.natAbs < 2 ^ 20 * x.den

/-- A form of the statement, among forms that are numbered from `first`. -/
def renumber (first : Nat) (form : Form) : Form :=
  ⟨form.left.map (first + ·), form.right.map (first + ·)⟩

def Table.of (steps : Array Step) (claim : Claim) : Table :=
  let proved := steps.filterMap fun | .form form => some form | _ => none
  let stated := match claim with
    | .value _ forms | .census ⟨_, .value forms, _⟩ => forms.map (renumber (proved.size + 1))
    | _ => []
  let forms := (⟨[], []⟩ :: (proved.toList ++ stated)).toArray
  let numbers := forms.foldl (fun known form => known.push ((form.number known).filter inRange)) #[]
  let temperatures := steps.filterMap fun | .mean _ t => some (mkRat t (2 ^ 40)) | _ => none
  let places := (numbers.filterMap id ++ temperatures).foldl (fun n x => max n x.den.log2) 0
  { forms, numbers, places, zero := by simp [forms] }

namespace Table

variable (T : Table)

def game (id : Nat) : Game := Form.game T.forms.toList id

def value (id : Nat) : Value := (T.game id).value

/-- The values of a form's options. -/
def options (form : Form) (p : Player) : List Value := (form.options p).map T.value

/-- One number for two forms, which hashes faster than a pair. -/
@[inline] def pair (a b : Nat) : Nat := a * T.forms.size + b

/-- `p` wins by starting a sum of forms and of a number that is worth `lead` to her. -/
def Wins (p : Player) (sum : List Nat) (lead : Int) : Prop :=
  First p ((sum.map T.value).sum + number T.places (p.favour lead))

variable {T} {a b id : Nat}

theorem game_eq (listed : id < T.forms.size) (earlier : ∀ p, ∀ o ∈ T.forms[id].options p, o < id) :
    T.game id = .ofOptions fun p => (T.forms[id].options p).map T.game := by
  rw [game, Form.game, show T.forms.toList.getD id ⟨[], []⟩ = T.forms[id] by simp [listed]]
  exact congrArg _ (funext fun p => List.map_congr_left fun o mem => if_pos (earlier p o mem))

@[simp] theorem value_zero : T.value 0 = 0 := by
  rw [value, game, Form.game, show T.forms.toList.getD 0 ⟨[], []⟩ = ⟨[], []⟩ by simp [T.zero]]
  rfl

theorem pair_div (listed : b < T.forms.size) : T.pair a b / T.forms.size = a := by
  rw [pair, Nat.add_comm, Nat.add_mul_div_right _ _ (by omega), Nat.div_eq_of_lt listed]; simp

theorem pair_mod (listed : b < T.forms.size) : T.pair a b % T.forms.size = b :=
  Nat.mul_add_mod_of_lt listed

theorem Wins.mono {p : Player} {sum : List Nat} {x y : Int} (h : T.Wins p sum x) (more : x ≤ y) :
    T.Wins p sum y :=
  fun worse => h (((Le.refl ..).add (number_le.2 (by simpa))).trans worse)

theorem game_renumber {first : Nat} {forms : List Form}
    (stated : T.forms.toList.drop first = forms.map (renumber first)) (index : Nat) :
    T.game (first + index) = Form.game forms index := by
  have entry : T.forms.toList.getD (first + index) ⟨[], []⟩ =
      renumber first (forms.getD index ⟨[], []⟩) := by
    simp only [List.getD_eq_getElem?_getD, ← List.getElem?_drop, stated, List.getElem?_map]
    cases forms[index]? <;> rfl
  rw [game, Form.game, Form.game.eq_1 forms, entry]
  refine congrArg _ (funext fun p => ?_)
  rw [show ∀ form, (renumber first form).options p = (form.options p).map (first + ·) by
    cases p <;> exact fun _ => rfl, List.map_map]
  refine List.map_congr_left fun option _ => ?_
  simp only [Function.comp, Nat.add_lt_add_iff_left]
  split
  · exact game_renumber stated option
  · rfl

end Table

/-- The greatest lead with which the starter is known to lose a sum, and the least to win. -/
structure Leads (T : Table) (p : Player) (sum : List Nat) where
  lost : Option {lead // ¬T.Wins p sum lead} := none
  won : Option {lead // T.Wins p sum lead} := none

structure Memory (T : Table) where
  budget : Nat
  order : Std.DHashMap Nat fun pair =>
    Decidable (Le .left (T.value (pair / T.forms.size)) (T.value (pair % T.forms.size))) := ∅
  leads : Std.DHashMap (Player × List Nat) fun sum => Leads T sum.1 sum.2 := ∅

/-- Work that remembers its results, within a budget. -/
abbrev Work (T : Table) := EStateM Refusal (Memory T)

variable {T : Table}

@[always_inline] instance : MonadLift (Except Refusal) (Work T) where
  monadLift
    | .ok a => pure a
    | .error refusal => throw refusal

/-- `work-budget`. Only work that can outgrow the certificate by far is charged. -/
@[inline] def spend (steps : Nat) : Work T Unit := fun memory =>
  if steps ≤ memory.budget then .ok () { memory with budget := memory.budget - steps }
  else .error (.undecided "work-budget") memory

/-- `form-depth`: the fuel of each recursion over forms. -/
def deepest : Nat := 300

def tooDeep {α : Type} : Work T α := throw (.undecided "form-depth")

end Certamen.Domineering.Native
