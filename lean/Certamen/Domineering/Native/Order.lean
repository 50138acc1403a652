module

public import Certamen.Domineering.Native.Table

/-! # Accepted forms, and their order -/

@[expose] public section

namespace Certamen.Domineering.Native

open Verified Value

structure Entry where
  form : Form
  number : Option Int
  floorLeft : Int
  floorRight : Int

@[inline] def Entry.floor (entry : Entry) : Player → Int
  | .left => entry.floorLeft
  | .right => entry.floorRight

structure Entry.Holds (T : Table) (id : Nat) (entry : Entry) : Prop where
  listed : id < T.forms.size
  game : T.game id = .ofOptions fun p => (entry.form.options p).map T.game
  canonical : (T.game id).Canonical
  floor : ∀ p, Floor T.places p (T.value id) (entry.floor p)
  number : ∀ x, entry.number = some x → (T.game id).Number T.places x
  translates : entry.number = none → Translates T.places (T.options entry.form)

variable {T : Table}

theorem value_of_game {id : Nat} {form : Form}
    (h : T.game id = .ofOptions fun p => (form.options p).map T.game) :
    T.value id = of (T.options form) := by
  rw [Table.value, value_eq_of, h]
  simp only [Game.options_ofOptions, List.map_map]
  rfl

theorem Entry.Holds.value {id : Nat} {entry : Entry} (h : entry.Holds T id) :
    T.value id = of (T.options entry.form) := value_of_game h.game

theorem le_iff_options {p : Player} {low high : Form} {V W : Value}
    (first : V = of (T.options low)) (second : W = of (T.options high)) : Le p V W ↔
      (∀ o ∈ high.options p.opponent, ¬Le p (T.value o) V) ∧
        ∀ o ∈ low.options p, ¬Le p W (T.value o) := by
  rw [first, second, of_le_of, and_comm]
  simp only [Table.options, List.forall_mem_map]

/-- The forms that have been accepted so far. -/
structure Accepted (T : Table) where
  entries : Array Entry
  holds : ∀ id (h : id < entries.size), entries[id].Holds T id

namespace Accepted

variable (forms : Accepted T)

/-- `earlier-form`. -/
@[inline] def get (id : Nat) : Work T {entry : Entry // entry.Holds T id} :=
  if h : id < forms.entries.size then pure ⟨forms.entries[id], forms.holds id h⟩
  else throw (.rejected "earlier-form")

/-- Whether both tests pass. The second runs only if the first does. -/
@[inline] def both {P Q R : Prop} (same : R ↔ P ∧ Q) (first : Work T (Decidable P))
    (second : Work T (Decidable Q)) : Work T (Decidable R) := do
  match ← first with
  | isFalse h => return isFalse fun r => h (same.1 r).1
  | isTrue h =>
    let _decided ← second
    return decidable_of_iff Q (by simp [same, h])

def leWithin (forms : Accepted T) : Nat → (g h : Nat) →
    Work T (Decidable (Le .left (T.value g) (T.value h)))
  | 0, _, _ => tooDeep
  | fuel + 1, g, h => do
    let ⟨G, low⟩ ← forms.get g
    let ⟨H, high⟩ ← forms.get h
    spend 4
    if above : H.floorLeft < G.floorLeft then
      return isFalse fun le => Int.not_le.2 above ((low.floor _).mono (high.floor _) le)
    else if above : G.floorRight < H.floorRight then
      return isFalse fun le =>
        Int.not_le.2 above ((high.floor .right).mono (low.floor _) (le_opponent.1 le))
    else if apart : 0 ≤ G.floorRight + H.floorLeft then
      return isTrue (Floor.le (p := .left) (low.floor .right) (high.floor _) apart)
    else if same : g = h then return isTrue (same ▸ .refl ..)
    else
      have meaning : Le .left (T.value (T.pair g h / T.forms.size))
          (T.value (T.pair g h % T.forms.size)) ↔ Le .left (T.value g) (T.value h) := by
        rw [Table.pair_div high.listed, Table.pair_mod high.listed]
      if let some _decided := (← MonadState.get).order.get? (T.pair g h) then
        return decidable_of_iff _ meaning
      let found ← both (le_iff_options (p := .left) low.value high.value)
        (noneOf H.form.right fun o => forms.leWithin fuel o g)
        (noneOf G.form.left fun o => forms.leWithin fuel h o)
      spend 40
      modify fun memory =>
        { memory with order := memory.order.insert (T.pair g h) (decidable_of_iff _ meaning.symm) }
      return found

/-- Whether `h` is at least as good for `p` as `g` is. -/
@[inline] def le : (p : Player) → (g h : Nat) → Work T (Decidable (Le p (T.value g) (T.value h)))
  | .left, g, h => forms.leWithin deepest g h
  | .right, g, h => do
    let _decided ← forms.leWithin deepest h g
    return decidable_of_iff _ (le_opponent (p := .left)).symm

/-- Whether the game with the options of `x`, which need not be canonical, is at least as good for
`p` as `g` is. -/
def leForm (forms : Accepted T) (x : Form) : Nat → (p : Player) → (g : Nat) →
    Work T (Decidable (Le p (T.value g) (of (T.options x))))
  | 0, _, _ => tooDeep
  | fuel + 1, p, g => do
    let ⟨G, holds⟩ ← forms.get g
    spend 4
    both (le_iff_options holds.value rfl)
      (noneOf (x.options p.opponent) fun o => forms.le p o g)
      (noneOf (G.form.options p) fun o => do
        let _decided ← forms.leForm x fuel p.opponent o
        return decidable_of_iff _ le_opponent)

/-- Rejects by `rule` unless the game with the options of `x` equals `g`. -/
def demandEqual (rule : String) (x : Form) (g : Nat) :
    Work T (PLift (T.value g = of (T.options x))) := do
  let isTrue left ← forms.leForm x deepest .left g | throw (.rejected rule)
  let isTrue right ← forms.leForm x deepest .right g | throw (.rejected rule)
  return ⟨eq_of_le fun | .left => left | .right => right⟩

end Accepted

end Certamen.Domineering.Native
