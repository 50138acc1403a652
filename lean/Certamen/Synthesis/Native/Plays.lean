module

public import Certamen.Synthesis.Native.Graph

/-! # From one round at each position to whole plays: the controller, and the environment -/

@[expose] public section

namespace Certamen.Synthesis.Native

variable (s : Statement) (proof : Proof)

/-- The controller may give these outputs. -/
def Position.Allows (p : Position) (inputs outputs : Values) : Prop :=
  outputs.length = s.automaton.outputs.size ∧
    (s.claim.hasCircuit = true → outputs = s.claim.circuit.output p.latches inputs)

/-- The round meets the guard of the step, and gives the latches their values after it. -/
structure Position.Fits (p : Position) (inputs outputs : Values) (step : Step) : Prop where
  listed : step ∈ p.steps
  guard : value s.automaton.gates (inputs ++ outputs) (p.transition s.automaton step).guard = true
  latches : (proof.position step.next).latches = s.claim.circuit.next p.latches inputs

/-- `inputs-answered`. -/
def Position.InputsAnswered (p : Position) : Prop :=
  ∀ inputs : Values, inputs.length = s.automaton.inputs.size →
    ∃ outputs step, p.Allows s inputs outputs ∧ p.Fits s proof inputs outputs step

/-- `guards-disjoint` and `outputs-answered`: one step serves every transition that can be taken. -/
def Position.OutputsAnswered (p : Position) : Prop :=
  ∀ outputs, ∃ step, p.Allows s p.inputs outputs → ∀ t ∈ s.automaton.transitions p.state,
    value s.automaton.gates (p.inputs ++ outputs) t.guard = true →
      p.Fits s proof p.inputs outputs step ∧ p.transition s.automaton step = t

variable {s proof}

theorem foldl_history {α : Type} (f : α → Values → α) (first : α) (inputs : Nat → Values)
    (t : Nat) : ((List.range (t + 1)).map inputs).foldl f first =
      f (((List.range t).map inputs).foldl f first) (inputs t) := by
  simp [List.range_succ]

/-- The controller keeps a current position, and moves on by a step that answers the inputs. -/
theorem met_of_answers (formed : Formed s proof) (won : PathsWon s.automaton proof .even)
    (answered : ∀ p ∈ proof.positions.toList, p.InputsAnswered s proof) : ∃ free : Controller,
      s.automaton.IsMetBy (if s.claim.hasCircuit then s.claim.circuit.controller else free) := by
  have choice (v : Nat) (inputs : Values) : ∃ outputs step, v < proof.positions.size →
      inputs.length = s.automaton.inputs.size → (proof.position v).Allows s inputs outputs ∧
        (proof.position v).Fits s proof inputs outputs step := by
    by_cases h : v < proof.positions.size ∧ inputs.length = s.automaton.inputs.size
    · obtain ⟨outputs, step, good⟩ := answered _ (proof.position_mem h.1) inputs h.2
      exact ⟨outputs, step, fun _ _ => good⟩
    · exact ⟨[], ⟨0, 0⟩, fun a b => (h ⟨a, b⟩).elim⟩
  simp only [Classical.skolem] at choice
  obtain ⟨reply, step, good⟩ := choice
  let after (earlier : List Values) := earlier.foldl (fun v inputs => (step v inputs).next) 0
  refine ⟨fun earlier => reply (after earlier), fun inputs lengths => ?_⟩
  intro outputs
  let path (t : Nat) := after ((List.range t).map inputs)
  have moves (t) : path (t + 1) = (step (path t) (inputs t)).next := foldl_history ..
  have kept (t) : path t < proof.positions.size ∧ (proof.position (path t)).latches =
      ((List.range t).map inputs).foldl s.claim.circuit.next
        (s.claim.circuit.latches.map (·.initial)) := by
    induction t with
    | zero => exact ⟨formed.first, formed.initial⟩
    | succ t ih =>
      have fits := (good _ _ ih.1 (lengths t)).2
      rw [moves, foldl_history, ← ih.2]
      exact ⟨(formed.positions _ (proof.position_mem ih.1)).next _ fits.listed, fits.latches⟩
  have good (t) := good _ _ (kept t).1 (lengths t)
  have here (t) := formed.positions _ (proof.position_mem (kept t).1)
  have same (t) : outputs t = reply (path t) (inputs t) := by
    simp only [outputs]
    split
    · rw [(good t).1.2 ‹_›, (kept t).2, Circuit.controller]
    · rfl
  simp only [same]
  refine ⟨fun t => (good t).1.1, fun t => (proof.position (path t)).state, _, formed.start,
    fun t => ⟨(here t).transition _ (good t).2.listed, (good t).2.guard, ?_⟩,
    won path (fun t => step (path t) (inputs t)) fun t => ⟨(kept t).1, (good t).2.listed, moves t⟩⟩
  simpa only [moves] using (here t).target _ (good t).2.listed

/-- The inputs that an environment with a memory gives, when it plays against a controller. -/
theorem exists_play (controller : Controller) (give : Nat → Values) (move : Nat → Values → Nat) :
    ∃ path : Nat → Nat, path 0 = 0 ∧ ∀ t, path (t + 1) =
      move (path t) (controller ((List.range t).map fun t => give (path t)) (give (path t))) := by
  let play (t : Nat) : Nat × List Values := t.rec (0, []) fun _ now =>
    (move now.1 (controller now.2 (give now.1)), now.2 ++ [give now.1])
  have history (t) : (List.range t).map (fun t => give (play t).1) = (play t).2 := by
    induction t with
    | zero => rfl
    | succ t ih => rw [List.range_succ, List.map_append, ih]; rfl
  exact ⟨fun t => (play t).1, rfl, fun t => by rw [history]⟩

/-- The environment keeps a current position, and any run on the rounds stays with it. -/
theorem not_met_of_answers (formed : Formed s proof) (negative : s.claim.isPositive = false)
    (won : PathsWon s.automaton proof .odd)
    (answered : ∀ p ∈ proof.positions.toList, p.OutputsAnswered s proof) {controller : Controller}
    (bound : s.claim.hasCircuit = true → controller = s.claim.circuit.controller) :
    ¬s.automaton.IsMetBy controller := by
  intro met
  -- Once no run is left, the environment may be at no position. It still gives some inputs.
  let valid (v : Nat) := if v < proof.positions.size then v else 0
  have member (v) : proof.position (valid v) ∈ proof.positions.toList :=
    proof.position_mem (by have := formed.first; simp only [valid]; split <;> assumption)
  obtain ⟨step, good⟩ := Classical.axiomOfChoice fun v =>
    Classical.axiomOfChoice (answered _ (member v))
  obtain ⟨path, first, moves⟩ := exists_play controller (fun v => (proof.position (valid v)).inputs)
    fun v outputs => (step v outputs).next
  let inputs (t : Nat) := (proof.position (valid (path t))).inputs
  let steps (t : Nat) := step (path t) (controller ((List.range t).map inputs) (inputs t))
  replace moves (t) : path (t + 1) = (steps t).next := moves t
  obtain ⟨lengths, state, taken, start, run, k, even, decides⟩ :=
    met inputs fun t => (formed.positions _ (member _)).inputs negative
  let Kept (t : Nat) := path t < proof.positions.size ∧ (proof.position (path t)).state = state t ∧
    (proof.position (path t)).latches = ((List.range t).map inputs).foldl s.claim.circuit.next
      (s.claim.circuit.latches.map (·.initial))
  have round (t) (kept : Kept t) : Kept (t + 1) ∧ steps t ∈ (proof.position (path t)).steps ∧
      (proof.position (path t)).transition s.automaton (steps t) = taken t := by
    obtain ⟨inside, current, latches⟩ := kept
    have same : valid (path t) = path t := if_pos inside
    have here := formed.positions _ (member (path t))
    rw [← same] at current latches ⊢
    obtain ⟨fits, transition⟩ := good (path t) _
      ⟨lengths t, fun present => by rw [latches]; exact congrFun (congrFun (bound present) _) _⟩
      (taken t) (current ▸ (run t).1) (run t).2.1
    refine ⟨?_, fits.listed, transition⟩
    simp only [Kept]
    rw [moves, foldl_history, ← latches, (run t).2.2, ← transition]
    exact ⟨here.next _ fits.listed, here.target _ fits.listed, fits.latches⟩
  have kept (t) : Kept t := by
    induction t with
    | zero =>
      simp only [Kept, first, start]
      exact ⟨formed.first, formed.start, formed.initial⟩
    | succ t ih => exact (round t ih).1
  obtain ⟨other, odd, decides'⟩ :=
    won path steps fun t => ⟨(kept t).1, (round t (kept t)).2.1, moves t⟩
  simp only [fun t => (round t (kept t)).2.2] at decides'
  have : ¬k < other := decides.2 _ decides'.1
  have : ¬other < k := decides'.2 _ decides.1
  have : other % 2 = 1 := odd
  omega

end Certamen.Synthesis.Native
