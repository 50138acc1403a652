module

public import Certamen.Synthesis.Native.Form
public import Certamen.Synthesis.Native.Gates

/-!
# The rules that are decided on diagrams

They are `inputs-answered`, `guards-disjoint` and `outputs-answered`. At one position, `signals` has
the function of each signal, and `next` that of each latch in the next round.
-/

@[expose] public section

namespace Certamen.Synthesis.Native

variable (w : World) (a : Automaton) (proof : Proof) (p : Position) (signals : Array Nat)
  (next : List Nat)

/-- Narrows `f` to where the functions have these values. -/
def narrow : List Nat → Values → (f : Nat) → Work Nat
  | [], [], f => pure f
  | g :: functions, b :: values, f => do narrow functions values (← both f (negateIf (!b) g))
  | [], _ :: _, _ | _ :: _, [], _ => pure 0

/-- Where the round fits some step. -/
def listed (known : Known) : Work (Known × Nat) :=
  p.steps.foldlM (init := (known, 0)) fun (known, earlier) step => do
    let (known, guard) ← function a.gates signals known (p.transition a step).guard
    let fits ← narrow next (proof.position step.next).latches guard
    pure (known, ← either earlier fits)

/-- `guards-disjoint`. The result is where the round meets some guard. -/
def guardsDisjoint (known : Known) : Work (Known × Nat) :=
  (a.transitions p.state).toList.foldlM (init := (known, 0)) fun (known, earlier) t => do
    let (known, guard) ← function a.gates signals known t.guard
    demand "guards-disjoint" ((← both earlier guard) == 0)
    pure (known, ← either earlier guard)

def inputsAnswered (isOutput : Nat → Bool) (known : Known) : Work Known := do
  let (known, fits) ← listed a proof p signals next known
  demand "inputs-answered" ((← project isOutput mostDepth fits) == 1)
  pure known

def outputsAnswered (known : Known) : Work Known := do
  let (known, fits) ← listed a proof p signals next known
  let (known, possible) ← guardsDisjoint a p signals known
  demand "outputs-answered" ((← both possible (negate fits)) == 0)
  pure known

def World.Meets (x : Point) (t : Transition) : Prop :=
  value a.gates (w.values signals.toList x) t.guard = true

def World.HasStep (x : Point) (steps : List Step) : Prop := ∃ step ∈ steps,
  w.Meets a signals x (p.transition a step) ∧ (proof.position step.next).latches = w.values next x

variable {w a proof p signals next} {known : Known}

theorem narrow_ensures (functions : List Nat) (values : Values) (f : Nat) :
    Ensures w True (narrow functions values f) fun r => ∀ x, w.eval r x = true →
      w.eval f x = true ∧ values = w.values functions x := by
  induction functions generalizing values f with
  | nil => cases values <;> exact .pure fun _ x => by simp [w.eval_zero, Meaning.values]
  | cons g functions ih =>
    obtain _ | ⟨b, values⟩ := values
    · exact .pure fun _ x => by simp [w.eval_zero]
    refine (both_ensures _ _).bind fun _ => (ih _ _).mono fun _ later ⟨first, _⟩ x h => ?_
    obtain ⟨h, rfl⟩ := later x h
    rw [first, w.eval_negateIf, Bool.and_eq_true] at h
    exact ⟨h.1, congrArg (· :: _) (by simpa using h.2)⟩

theorem listed_ensures :
    Ensures w True (listed a proof p signals next known) fun r => w.Knows a.gates signals known →
      w.Knows a.gates signals r.1 ∧
        ∀ x, w.eval r.2 x = true → w.HasStep a proof p signals next x p.steps := by
  refine (Ensures.foldlM (fun done (r : Known × Nat) => w.Knows a.gates signals r.1 ∧
    ∀ x, w.eval r.2 x = true → w.HasStep a proof p signals next x done) _ _ ?_).mono
    fun _ h _ knows => h ⟨knows, by simp [w.eval_zero]⟩
  refine fun (_, _) step => (function_ensures _ _).bind fun (_, _) =>
    (narrow_ensures _ _ _).bind fun _ => (either_ensures _ _).bind fun _ =>
    .pure fun ⟨joined, narrowed, guard, _⟩ _ done ⟨knows, earlier⟩ =>
      ⟨(guard knows).1, fun x h => ?_⟩
  obtain old | new := Bool.or_eq_true_iff.1 ((joined x).symm.trans h)
  · exact (earlier x old).imp fun _ => .imp_left (List.mem_append_left _)
  · have ⟨meets, latches⟩ := narrowed x new
    exact ⟨step, by simp, ((guard knows).2 x).symm.trans meets, latches⟩

theorem guardsDisjoint_ensures :
    Ensures w True (guardsDisjoint a p signals known) fun r => w.Knows a.gates signals known →
      w.Knows a.gates signals r.1 ∧
        ∀ x, ∀ t ∈ (a.transitions p.state).toList, w.Meets a signals x t → w.eval r.2 x = true ∧
          ∀ u ∈ (a.transitions p.state).toList, w.Meets a signals x u → u = t := by
  refine (Ensures.foldlM (fun done (r : Known × Nat) => w.Knows a.gates signals r.1 ∧
    ∀ x, ∀ t ∈ done, w.Meets a signals x t → w.eval r.2 x = true ∧
      ∀ u ∈ done, w.Meets a signals x u → u = t) _ _ ?_).mono
    fun _ h _ knows => h ⟨knows, nofun⟩
  refine fun (_, before) last => (function_ensures _ _).bind fun (_, _) =>
    (both_ensures _ _).bind fun _ => Ensures.demand.bind fun _ => (either_ensures _ _).bind fun _ =>
    .pure fun ⟨joined, empty, common, guard, _⟩ _ done ⟨knows, earlier⟩ =>
      ⟨(guard knows).1, fun x t member meets => ?_⟩
  have apart (u) (old : u ∈ done) (meets : w.Meets a signals x u) : ¬w.Meets a signals x last := by
    have := common x
    rw [eq_of_beq empty, w.eval_zero, (earlier x u old meets).1, (guard knows).2 x] at this
    simpa [World.Meets] using this
  simp only [List.mem_append, List.mem_singleton, joined, Bool.or_eq_true] at member ⊢
  obtain old | rfl := member
  · have ⟨covered, only⟩ := earlier x t old meets
    exact ⟨.inl covered, fun u h => h.elim (only u) fun e m => (apart t old meets (e ▸ m)).elim⟩
  · exact ⟨.inr (((guard knows).2 x).trans meets),
      fun u h m => h.resolve_left fun old => apart u old m meets⟩

theorem inputsAnswered_ensures :
    Ensures w True (inputsAnswered a proof p signals next w.isOutput known) fun later =>
      w.Knows a.gates signals known → w.Knows a.gates signals later ∧
        ∀ x : Point, ∃ y : Point, (∀ level, w.isOutput level = false → y level = x level) ∧
          w.HasStep a proof p signals next y p.steps :=
  listed_ensures.bind fun (_, _) => (project_ensures _ _).bind fun _ => Ensures.demand.bind fun _ =>
    .pure fun ⟨full, projects, fits, _⟩ knows => ⟨(fits knows).1, fun x =>
      (projects x (eq_of_beq full ▸ w.eval_one x)).imp fun y => .imp_right ((fits knows).2 y)⟩

theorem outputsAnswered_ensures :
    Ensures w True (outputsAnswered a proof p signals next known) fun later =>
      w.Knows a.gates signals known → w.Knows a.gates signals later ∧
        ∀ x, ∀ t ∈ (a.transitions p.state).toList, w.Meets a signals x t →
          w.HasStep a proof p signals next x p.steps ∧
            ∀ u ∈ (a.transitions p.state).toList, w.Meets a signals x u → u = t := by
  refine listed_ensures.bind fun (_, _) => guardsDisjoint_ensures.bind fun (_, _) =>
    (both_ensures _ _).bind fun _ => Ensures.demand.bind fun _ =>
    .pure fun ⟨empty, rest, disjoint, fits, _⟩ knows => ?_
  have ⟨knows, fits⟩ := fits knows
  have ⟨knows, disjoint⟩ := disjoint knows
  refine ⟨knows, fun x t member meets => (disjoint x t member meets).imp_left fun possible => ?_⟩
  have := rest x
  rw [eq_of_beq empty, w.eval_zero, possible, w.eval_negate] at this
  exact fits x (by simpa using this)

end Certamen.Synthesis.Native
