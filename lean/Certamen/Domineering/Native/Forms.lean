module

public import Certamen.Domineering.Native.Order

/-! # The rules `form` and `add` -/

@[expose] public section

namespace Certamen.Domineering.Native

open Verified Value

variable {T : Table}

namespace Accepted

variable (forms : Accepted T)

/-- `undominated`. -/
def undominated (g h : Nat) : Work T (PLift (Relation.confused.Holds (T.game g) (T.game h))) := do
  let isFalse below ← forms.le .left h g | throw (.rejected "undominated")
  let isFalse above ← forms.le .left g h | throw (.rejected "undominated")
  return ⟨mt value_le.2 below, mt value_le.2 above⟩

/-- `p`'s option `g` of the form is not reversible. -/
def Irreversible (T : Table) (form : Form) (p : Player) (g : Nat) : Prop :=
  ∀ G ∈ (T.game g).options p.opponent, ¬Le p G.value (of (T.options form))

/-- `irreversible`. -/
def irreversible (form : Form) (p : Player) (g : Nat) :
    Work T (PLift (Irreversible T form p g)) := do
  let ⟨G, holds⟩ ← forms.get g
  let isTrue h ← noneOf (G.form.options p.opponent) (forms.leForm form deepest p)
    | throw (.rejected "irreversible")
  return ⟨by rw [Irreversible, holds.game, Game.options_ofOptions]; exact List.forall_mem_map.2 h⟩

/-- These options of `p` in the form are neither dominated nor reversible. -/
def Reduced (T : Table) (form : Form) (p : Player) (options : List Nat) : Prop :=
  options.Pairwise (fun g h => Relation.confused.Holds (T.game g) (T.game h)) ∧
    ∀ g ∈ options, Irreversible T form p g

def reduced (form : Form) (p : Player) : Work T (PLift (Reduced T form p (form.options p))) := do
  let ⟨_, whole, h⟩ ← foldWith
    (fun rest done => done ++ rest = form.options p ∧ Reduced T form p done)
    (fun h _ done ⟨whole, pairs, each⟩ => do
      let ⟨apart⟩ ← checkEach done fun g _ => forms.undominated g h
      let ⟨here⟩ ← forms.irreversible form p h
      return ⟨done ++ [h], by simpa using whole, by simpa [List.pairwise_append, pairs] using apart,
        List.forall_mem_append.2 ⟨each, by simpa⟩⟩)
    (form.options p) [] ⟨rfl, .nil, nofun⟩
  return ⟨by rwa [← whole, List.append_nil]⟩

theorem canonical_of_reduced {id : Nat} {form : Form} (h : ∀ p, Reduced T form p (form.options p))
    (game : T.game id = .ofOptions fun p => (form.options p).map T.game) :
    (T.game id).Canonical := fun p => by
  simp only [← value_le, show (T.game id).value = _ from value_of_game game]
  rw [game, Game.options_ofOptions, List.forall_mem_map, List.pairwise_map]
  exact h p

/-- The greatest floor for `p` among some forms. Only a number has a side with no options. -/
def best (forms : Accepted T) (p : Player) :
    (options : List Nat) → Work T {best // Best T.places p (options.map T.value) best}
  | [] => fault
  | [g] => do
    let ⟨G, holds⟩ ← forms.get g
    return ⟨G.floor p, fun x => by simpa using holds.floor p x⟩
  | g :: h :: rest => do
    let ⟨G, holds⟩ ← forms.get g
    let ⟨others, best⟩ ← forms.best p (h :: rest)
    return ⟨max (G.floor p) others, fun x => by
      rw [List.map_cons]
      simp only [List.mem_cons (b := T.value g), exists_eq_or_imp, holds.floor p x, best x]
      omega⟩

def number (id : Nat) : Option Int := forms.entries[id]?.bind (·.number)

/-- `Game.Number`, on the options that have been accepted. -/
abbrev IsNumber (form : Form) (x : Int) (p : Player) : Prop :=
  (∀ o ∈ form.options p, ∃ y ∈ forms.number o, p.favour y < p.favour x) ∧
    ∀ k ≤ T.places, Needs T.places k (p.favour x) →
      ∃ o ∈ form.options p, ∃ y ∈ forms.number o, p.favour x ≤ p.favour y + 2 ^ k

theorem number_of_isNumber {forms : Accepted T} {form : Form} {x : Int}
    (h : ∀ p, forms.IsNumber form x p) :
    (Game.ofOptions fun p => (form.options p).map T.game).Number T.places x := by
  have known {o y} (h : y ∈ forms.number o) : (T.game o).Number T.places y := by
    obtain ⟨_, found, number⟩ := Option.bind_eq_some_iff.1 h
    obtain ⟨inside, rfl⟩ := Array.getElem?_eq_some_iff.1 found
    exact (forms.holds o inside).number y number
  rw [Game.Number]
  simp only [Game.options_ofOptions, List.forall_mem_map]
  refine fun p => ⟨fun o mem => ?_, fun k small needs => ?_⟩
  · exact ((h p).1 o mem).imp fun _ h => ⟨known h.1, h.2⟩
  · obtain ⟨o, mem, y, number, cheap⟩ := (h p).2 k small needs
    exact ⟨_, List.mem_map_of_mem mem, y, known number, cheap⟩

def entry (id : Nat) : Work T {entry : Entry // entry.Holds T id} := do
  let ⟨listed⟩ ← confirm (id < T.forms.size)
  let form := T.forms[id]
  let ⟨leftReduced⟩ ← forms.reduced form .left
  let ⟨rightReduced⟩ ← forms.reduced form .right
  let ⟨earlier⟩ ← demand "earlier-form" (∀ p, ∀ o ∈ form.options p, o < id)
  have game := Table.game_eq listed earlier
  have canonical := canonical_of_reduced (fun | .left => leftReduced | .right => rightReduced) game
  match form.number T.numbers with
  | some exact =>
    require "number-range" (inRange exact)
    let x := (exact * 2 ^ T.places).floor
    let ⟨h⟩ ← confirm (∀ p, forms.IsNumber form x p)
    have number : (T.game id).Number T.places x := game ▸ number_of_isNumber h
    return ⟨⟨form, some x, x, -x⟩, {
      listed, game, canonical, translates := nofun
      floor := fun p => by rw [Table.value, number.value]; cases p <;> exact .number
      number := fun _ h => Option.some.inj h ▸ number }⟩
  | none =>
    let ⟨left, first⟩ ← forms.best .left form.left
    let ⟨right, second⟩ ← forms.best .right form.right
    let ⟨hot⟩ ← confirm (-1 ≤ left + right)
    have options : ∀ p, Best T.places p (T.options form p) (p.rec left right) :=
      fun | .left => first | .right => second
    return ⟨⟨form, none, -right - 1, -left - 1⟩, {
      listed, game, canonical, number := nofun
      floor := fun p => by rw [value_of_game game]; cases p <;> exact floor_of options hot _
      translates := fun _ => translates options hot }⟩

/-- `form`: accepts the next form of the table. -/
def next : Work T (Accepted T) := do
  let ⟨entry, holds⟩ ← forms.entry forms.entries.size
  return ⟨forms.entries.push entry, fun id inside => by
    rw [Array.getElem_push]
    split
    · exact forms.holds ..
    · rwa [show id = forms.entries.size by rw [Array.size_push] at inside; omega]⟩

end Accepted

/-- The sums that have been recorded, by the pair of their terms, the lesser first. -/
abbrev Sums (T : Table) := Std.DHashMap Nat fun pair =>
  {total // T.value total = T.value (pair / T.forms.size) + T.value (pair % T.forms.size)}

theorem value_min_add_max (a b : Nat) :
    T.value (min a b) + T.value (max a b) = T.value a + T.value b := by
  obtain h | h := Nat.le_total a b
  · rw [Nat.min_eq_left h, Nat.max_eq_right h]
  · rw [Nat.min_eq_right h, Nat.max_eq_left h, Value.add_comm]

namespace Sums

variable (sums : Sums T)

/-- `earlier-sum`. -/
def total (a b : Nat) : Work T {total // T.value total = T.value a + T.value b} := do
  if zero : min a b = 0 then return ⟨max a b, by rw [← value_min_add_max, zero]; simp⟩
  else
    let ⟨listed⟩ ← demand "earlier-sum" (max a b < T.forms.size)
    let some ⟨total, h⟩ := sums.get? (T.pair (min a b) (max a b)) | throw (.rejected "earlier-sum")
    return ⟨total, by rw [h, Table.pair_div listed, Table.pair_mod listed, value_min_add_max]⟩

/-- The options that a sum has in one term. By number translation, a number needs to give none. -/
def inTerm (term : Entry) (other : Nat) (p : Player) : Work T {options : List Nat //
    options.map T.value =
      if term.number.isSome then [] else (T.options term.form p).map (· + T.value other)} := do
  if number : term.number.isSome then return ⟨[], by simp [number]⟩
  else
    let ⟨options, h⟩ ← mapEach (term.form.options p) fun option _ => sums.total option other
    return ⟨options, by
      rw [if_neg number, Table.options, List.map_map]
      exact h.map_eq fun _ _ => id⟩

theorem add_eq_of {a b : Nat} {A B : Entry} (first : A.Holds T a) (second : B.Holds T b)
    (hot : ∀ x y, A.number = some x → B.number = some y → False) :
    T.value a + T.value b = of fun p =>
      (if A.number.isSome then [] else (T.options A.form p).map (· + T.value b)) ++
        if B.number.isSome then [] else (T.options B.form p).map (· + T.value a) := by
  cases x : A.number <;> cases y : B.number
  · rw [first.value, second.value, of_add_of]
    simp [Value.add_comm (of (T.options A.form))]
  · rw [first.value, Table.value, (second.number _ y).value, first.translates x]
    simp
  · rw [Value.add_comm, second.value, Table.value, (first.number _ x).value, second.translates y]
    simp
  · exact (hot _ _ x y).elim

def adds (forms : Accepted T) (a b c : Nat) :
    Work T (PLift (T.value c = T.value a + T.value b)) := do
  let ⟨A, first⟩ ← forms.get a
  let ⟨B, second⟩ ← forms.get b
  if numbers : A.number.isSome ∧ B.number.isSome then
    let ⟨C, third⟩ ← forms.get c
    let ⟨h⟩ ← demand "add" (C.number = some (A.number.get numbers.1 + B.number.get numbers.2))
    return ⟨by
      rw [Table.value, (third.number _ h).value, number_add,
        ← (first.number _ (Option.some_get _).symm).value,
        ← (second.number _ (Option.some_get _).symm).value]
      rfl⟩
  else
    let ⟨leftA, _⟩ ← sums.inTerm A b .left
    let ⟨leftB, _⟩ ← sums.inTerm B a .left
    let ⟨rightA, _⟩ ← sums.inTerm A b .right
    let ⟨rightB, _⟩ ← sums.inTerm B a .right
    let ⟨h⟩ ← forms.demandEqual "add" ⟨leftA ++ leftB, rightA ++ rightB⟩ c
    return ⟨by
      rw [h, add_eq_of first second fun _ _ x y => numbers (by simp [x, y])]
      refine congrArg of (funext fun p => ?_)
      cases p <;> exact List.map_append.trans (by congr 1)⟩

/-- `add`. -/
def add (forms : Accepted T) (a b c : Nat) : Work T (Sums T) := do
  let ⟨h⟩ ← sums.adds forms a b c
  let ⟨_, holds⟩ ← forms.get (max a b)
  return sums.insert (T.pair (min a b) (max a b))
    ⟨c, by rw [h, Table.pair_div holds.listed, Table.pair_mod holds.listed, value_min_add_max]⟩

end Sums

end Certamen.Domineering.Native
