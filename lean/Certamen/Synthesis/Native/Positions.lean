module

public import Certamen.Synthesis.Native.Plays
public import Certamen.Synthesis.Native.Rounds

/-!
# The signals at each position

A signal is a variable unless something fixes it. A negative claim's position fixes the inputs, and
a circuit makes the outputs functions of the inputs.
-/

@[expose] public section

namespace Certamen.Synthesis.Native

variable (w : World) (s : Statement) (proof : Proof) (inputs outputs : Array Nat)

def constants (values : Values) : Array Nat := (values.map Bool.toNat).toArray

/-- What is kept from one position to the next. -/
structure Memory where
  circuit : Evaluation := {}
  guards : Evaluation := {}

/-- Applies `rules` to the signals and latches of a round, given its inputs and the free outputs. -/
def withRound (p : Position) (rules : Array Nat → List Nat → Known → Work Known) :
    Memory → Work Memory
  | ⟨circuit, guards⟩ => do
    let c := s.claim.circuit
    let leaves := inputs ++ constants p.latches
    spend (8 * (leaves.size + outputs.size))
    let (known, next) ← functions c.gates leaves (circuit.reuse leaves) (c.latches.map (·.next))
    let (known, computed) ← functions c.gates leaves known c.outputs
    let signals := inputs ++ if s.claim.hasCircuit then computed else outputs
    pure ⟨⟨leaves, known⟩, ⟨signals, ← rules signals next.toList (guards.reuse signals)⟩⟩

def checkRound (isOutput : Nat → Bool) (memory : Memory) (p : Position) : Work Memory :=
  if s.claim.isPositive then
    withRound s inputs outputs p (inputsAnswered s.automaton proof p · · isOutput) memory
  else withRound s (constants p.inputs) outputs p (outputsAnswered s.automaton proof p) memory

def World.Remembers (memory : Memory) : Prop :=
  w.Knows s.claim.circuit.gates memory.circuit.leaves memory.circuit.known ∧
    w.Knows s.automaton.gates memory.guards.leaves memory.guards.known

/-- The inputs can take any values whatever the outputs are, and the outputs can take any values. -/
structure World.Spans : Prop where
  count : outputs.size = s.automaton.outputs.size
  inputs : ∀ values : Values, values.length = s.automaton.inputs.size → ∃ x : Point, ∀ y : Point,
    (∀ level, w.isOutput level = false → y level = x level) → w.values inputs.toList y = values
  outputs : ∀ values : Values, values.length = s.automaton.outputs.size →
    ∃ x, w.values outputs.toList x = values

/-- The outputs of the round at a point. -/
def World.reply (p : Position) (x : Point) : Values :=
  if s.claim.hasCircuit then s.claim.circuit.output p.latches (w.values inputs.toList x)
  else w.values outputs.toList x

def Position.Answered (p : Position) : Prop :=
  if s.claim.isPositive then p.InputsAnswered s proof else p.OutputsAnswered s proof

variable {w s proof inputs outputs} {p : Position} {memory : Memory}

theorem values_constants (values : Values) (x : Point) :
    w.values (constants values).toList x = values := by
  have constant (b : Bool) : w.eval b.toNat x = b := b.rec (w.eval_zero x) (w.eval_one x)
  simp [constants, Meaning.values, Function.comp_def, constant]

theorem values_append (first rest : Array Nat) (x : Point) :
    w.values (first ++ rest).toList x = w.values first.toList x ++ w.values rest.toList x := by
  simp [Meaning.values]

theorem withRound_ensures (inputs outputs : Array Nat) (p : Position) (memory : Memory)
    {rules : Array Nat → List Nat → Known → Work Known}
    {P : Array Nat → List Nat → Prop}
    (h : ∀ signals next known, Ensures w True (rules signals next known) fun later =>
      w.Knows s.automaton.gates signals known →
        w.Knows s.automaton.gates signals later ∧ P signals next) :
    Ensures w True (withRound s inputs outputs p rules memory) fun later =>
      w.Remembers s memory → w.Remembers s later ∧ ∃ signals next, P signals next ∧ ∀ x,
        w.values signals.toList x = w.values inputs.toList x ++ w.reply s inputs outputs p x ∧
          w.values next x = s.claim.circuit.next p.latches (w.values inputs.toList x) := by
  obtain ⟨circuit, guards⟩ := memory
  refine .spend <| (functions_ensures _ _).bind fun (_, _) =>
    (functions_ensures _ _).bind fun (_, _) => (h _ _ _).bind fun _ =>
    .pure fun ⟨ruled, computed, next, _⟩ remembers => ?_
  have ⟨knows, next⟩ := next (Evaluation.knows_reuse remembers.1)
  have ⟨knows, computed⟩ := computed knows
  have ⟨guards, ruled⟩ := ruled (Evaluation.knows_reuse remembers.2)
  simp only [values_append, values_constants, List.map_map] at next computed
  refine ⟨⟨knows, guards⟩, _, _, ruled, fun x => ⟨?_, next x⟩⟩
  rw [values_append, World.reply]
  split
  · rw [computed, Circuit.output]
  · rfl

theorem checkRound_ensures : Ensures w True (checkRound s proof inputs outputs w.isOutput memory p)
    fun later => Formed s proof → p.Formed s proof → w.Spans s inputs outputs →
      w.Remembers s memory → w.Remembers s later ∧ p.Answered s proof := by
  unfold checkRound Position.Answered
  split
  · have rules := @inputsAnswered_ensures w s.automaton proof p
    refine (withRound_ensures inputs outputs p memory @rules).mono
      fun _ h _ formed _ spans remembers => (h remembers).imp_right ?_
    intro ⟨signals, next, answered, round⟩ values length
    obtain ⟨x, given⟩ := spans.inputs values length
    obtain ⟨y, agree, step, listed, meets, latches⟩ := answered x
    obtain rfl := given y agree
    refine ⟨w.reply s inputs outputs p y, step, ⟨?_, fun present => if_pos present⟩, listed,
      (round y).1 ▸ meets, latches.trans (round y).2⟩
    unfold World.reply
    split
    · exact (List.length_map _).trans (formed.circuit ‹_›).1
    · exact (List.length_map _).trans spans.count
  · have rules := @outputsAnswered_ensures w s.automaton proof p
    refine (withRound_ensures (constants p.inputs) outputs p memory @rules).mono
      fun _ h _ _ here spans remembers => (h remembers).imp_right ?_
    intro ⟨signals, next, answered, round⟩ values
    by_cases live : p.Allows s p.inputs values ∧ ∃ t ∈ s.automaton.transitions p.state,
      value s.automaton.gates (p.inputs ++ values) t.guard = true
    case neg =>
      exact ⟨⟨0, 0⟩, fun allowed t member meets => (live ⟨allowed, t, member, meets⟩).elim⟩
    obtain ⟨allowed, t, member, meets⟩ := live
    obtain ⟨x, given⟩ := spans.outputs values allowed.1
    have reply : w.reply s (constants p.inputs) outputs p x = values := by
      rw [World.reply, values_constants]
      split
      · exact (allowed.2 ‹_›).symm
      · exact given
    replace answered := answered x
    simp only [World.HasStep, World.Meets, round x, values_constants, reply,
      Array.mem_toList_iff] at answered
    obtain ⟨⟨step, listed, guard, latches⟩, only⟩ := answered t member meets
    exact ⟨step, fun _ u member meets => ⟨⟨listed, guard, latches⟩,
      (only _ (here.transition step listed) guard).trans (only u member meets).symm⟩⟩

end Certamen.Synthesis.Native
