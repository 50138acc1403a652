module

public import Certamen.Domineering.Native.Order

/-!
# Exact temperatures, and the rule `least-temperature`

The thermographs of the statement's definition are built as they stand, with each meeting of the
scaffolds taken from a `mean` step.
-/

@[expose] public section

namespace Certamen.Domineering.Native

open Verified Thermograph

/-- A wall falls as the tax grows, but no faster. -/
def Sloped (wall : Rat → Rat) : Prop := ∀ s t, s ≤ t → wall t ≤ wall s ∧ wall s ≤ wall t + (t - s)

variable {options : Player → List Thermograph} {t : Rat}

theorem sloped_greatest {α : Type} {wall : α → Rat → Rat} : (list : List α) →
    (∀ a ∈ list, Sloped (wall a)) → Sloped fun tax => greatest (list.map (wall · tax))
  | [], _ => fun s t _ => by simp only [List.map_nil, greatest]; grind
  | [a], each => each a (.head _)
  | a :: b :: rest, each => fun s t le => by
    have first := each a (.head _) s t le
    have others := sloped_greatest (b :: rest) (fun c mem => each c (.tail _ mem)) s t le
    simp only [List.map_cons, greatest] at others ⊢
    grind

theorem sloped_scaffold (each : ∀ p, ∀ option ∈ options p, ∀ q, Sloped (option.wall q))
    (p : Player) : Sloped (scaffold options p) :=
  sloped_greatest (wall := fun (option : Thermograph) tax => -option.wall p.opponent tax - tax) _
    fun option mem s t le => by have := each p option mem p.opponent s t le; grind

theorem Sloped.capped {wall : Rat → Rat} (h : Sloped wall) (t : Rat) :
    Sloped fun tax => wall (min tax t) := fun a b _ => by
  have := h (min a t) (min b t) (by grind)
  grind

/-- The scaffolds meet at `t`, and one of them is still falling over the last stretch before it. -/
abbrev JustMeets (options : Player → List Thermograph) (t stretch : Rat) : Prop :=
  0 ≤ t ∧ 0 < stretch ∧ scaffold options .left t + scaffold options .right t = 0 ∧
    (t = 0 ∨ scaffold options .left (t - stretch) = scaffold options .left t + stretch ∨
      scaffold options .right (t - stretch) = scaffold options .right t + stretch)

theorem firstMeeting {stretch : Rat} (sloped : ∀ p, Sloped (scaffold options p))
    (h : JustMeets options t stretch) : FirstMeeting options t := by
  refine ⟨h.1, h.2.2.1, fun tax _ below => ?_⟩
  have := sloped .left tax t (by grind)
  have := sloped .right tax t (by grind)
  by_cases early : tax ≤ t - stretch
  · have := sloped .left _ _ early
    have := sloped .right _ _ early
    grind
  · have := sloped .left (t - stretch) tax (by grind)
    have := sloped .right (t - stretch) tax (by grind)
    grind

theorem epsilon_firstMeeting (h : FirstMeeting options t) :
    Classical.epsilon (FirstMeeting options) = t := by
  have chosen := Classical.epsilon_spec ⟨t, h⟩
  generalize Classical.epsilon (FirstMeeting options) = other at chosen
  have := h.2.2 other chosen.1
  have := chosen.2.2 t h.1
  have := h.2.1
  have := chosen.2.1
  grind

/-- The thermograph of a canonical form. -/
structure Heat (G : Game) where
  graph : Thermograph
  /-- The followers, each as often as it is met: the work of reading a wall. -/
  size : Nat
  same : G.thermograph = graph
  sloped : ∀ p, Sloped (graph.wall p)
  canonical : G.FullyCanonical

abbrev Heats (T : Table) := Std.DHashMap Nat fun id => Heat (T.game id)

variable {T : Table}

/-- The thermographs of some forms, if all are known. -/
structure Graphs (T : Table) (ids : List Nat) where
  graphs : List Thermograph
  size : Nat
  same : ids.map (fun id => (T.game id).thermograph) = graphs
  sloped : ∀ graph ∈ graphs, ∀ p, Sloped (graph.wall p)
  canonical : ∀ id ∈ ids, (T.game id).FullyCanonical

def Heats.graphs (heats : Heats T) : (ids : List Nat) → Option (Graphs T ids)
  | [] => some ⟨[], 0, rfl, nofun, nofun⟩
  | id :: ids => do
    let heat ← heats.get? id
    let rest ← heats.graphs ids
    return ⟨heat.graph :: rest.graphs, heat.size + rest.size,
      by rw [List.map_cons, heat.same, rest.same],
      List.forall_mem_cons.2 ⟨heat.sloped, rest.sloped⟩,
      List.forall_mem_cons.2 ⟨heat.canonical, rest.canonical⟩⟩

/-- Adds the thermograph of a number or, given its temperature, of another form. -/
def Heats.add (heats : Heats T) (forms : Accepted T) (id : Nat) (temperature : Option Rat) :
    Work T (Heats T) := do
  let ⟨entry, holds⟩ ← forms.get id
  let some left := heats.graphs entry.form.left | return heats
  let some right := heats.graphs entry.form.right | return heats
  let options (p : Player) := if p = .left then left.graphs else right.graphs
  let size := left.size + right.size + 1
  have unfolded : (T.game id).thermograph = .of options := by
    rw [Game.thermograph]
    refine congrArg _ (funext fun p => (List.attach_map_val (f := Game.thermograph)).trans ?_)
    rw [holds.game, Game.options_ofOptions, List.map_map]
    cases p
    · exact left.same
    · exact right.same
  have canonical : (T.game id).FullyCanonical := .intro holds.canonical fun p => by
    rw [holds.game, Game.options_ofOptions, List.forall_mem_map]
    cases p
    · exact left.canonical
    · exact right.canonical
  match number : numberOf ((options .left).map (·.number)) ((options .right).map (·.number)) with
  | some x =>
    return heats.insert id ⟨.ofNumber x, 1, by rw [unfolded, Thermograph.of, number],
      fun p s t _ => by simp only [ofNumber]; grind, canonical⟩
  | none =>
    let some t := temperature | return heats
    spend (32 * size)
    let ⟨meets⟩ ← demand "least-temperature" (JustMeets options t (mkRat 1 (2 ^ 40)))
    have sloped := sloped_scaffold (options := options)
      fun | .left => left.sloped | .right => right.sloped
    return heats.insert id ⟨.ofMeeting options t, size,
      by rw [unfolded, Thermograph.of, number, epsilon_firstMeeting (firstMeeting sloped meets)],
      fun p => (sloped p).capped t, canonical⟩

/-- The thermographs of all numbers, and of the forms that have a `mean` step. -/
def Heats.of (forms : Accepted T) (steps : Array Step) : Work T (Heats T) := do
  let numbers ← (List.range forms.entries.size).foldlM (init := (∅ : Heats T)) fun heats id =>
    heats.add forms id none
  steps.foldlM (init := numbers) fun
    | heats, .mean id t => heats.add forms id (mkRat t (2 ^ 40))
    | heats, _ => pure heats

end Certamen.Domineering.Native
