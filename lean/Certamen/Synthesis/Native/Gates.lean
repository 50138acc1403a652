module

public import Certamen.Synthesis.Native.Diagrams
public import Certamen.Synthesis.Statement

/-!
# The functions that gates compute from given functions at the leaves

A gate is evaluated only when it is asked for, and its greater literal only if the lesser is not
false. The gates that wait are kept in a list, since a chain of them may be long.
-/

@[expose] public section

namespace Certamen.Synthesis.Native

/-- The functions of the gates that have been evaluated, by their nodes. -/
abbrev Known := Std.HashMap Nat Nat

variable (w : World) (gates : Array Gate) (leaves : Array Nat)

def World.Computes (literal f : Nat) : Prop :=
  ∀ x, w.eval f x = value gates (w.values leaves.toList x) literal

def World.Knows (known : Known) : Prop :=
  ∀ node f, known[node]? = some f → w.Computes gates leaves (2 * node) f

def operand (known : Known) (literal : Nat) : Option Nat :=
  let node := literal / 2
  let f :=
    if node = 0 then some 0 else if node ≤ leaves.size then leaves[node - 1]? else known[node]?
  f.map (negateIf (literal % 2 == 1))

/-- Evaluates the gates at the waiting nodes, and those that they need. -/
def settle : (fuel : Nat) → (waiting : List Nat) → Known → Work Known
  | _, [], known => pure known
  | 0, _ :: _, _ => giveUp "checker-fault"
  | fuel + 1, node :: waiting, known => do
    spend 8
    let gate := gates.getD (node - leaves.size - 1) ⟨0, 0⟩
    if leaves.size < node ∧ max gate.left gate.right / 2 < node then
      match operand leaves known (min gate.left gate.right) with
      | none => settle fuel (min gate.left gate.right / 2 :: node :: waiting) known
      | some 0 => settle fuel waiting (known.insert node 0)
      | some f =>
        match operand leaves known (max gate.left gate.right) with
        | none => settle fuel (max gate.left gate.right / 2 :: node :: waiting) known
        | some g => settle fuel waiting (known.insert node (← both f g))
    else giveUp "checker-fault"

def function (known : Known) (literal : Nat) : Work (Known × Nat) := do
  spend 8
  let waiting := if (operand leaves known literal).isSome then [] else [literal / 2]
  let known ← settle gates leaves (2 * gates.size) waiting known
  match operand leaves known literal with
  | some f => pure (known, f)
  | none => giveUp "checker-fault"

def functions (known : Known) (literals : List Nat) : Work (Known × Array Nat) :=
  literals.foldlM (init := (known, #[])) fun (known, found) literal => do
    let (known, f) ← function gates leaves known literal
    pure (known, found.push f)

/-- What is known of some gates, with the leaves for which it holds. -/
structure Evaluation where
  leaves : Array Nat := #[]
  known : Known := {}

/-- What is known is forgotten, unless the leaves are the same. -/
def Evaluation.reuse (e : Evaluation) (leaves : Array Nat) : Known :=
  if e.leaves = leaves then e.known else {}

variable {w gates leaves} {known : Known}

theorem knows_nothing : w.Knows gates leaves {} := fun _ _ found => by simp at found

theorem Evaluation.knows_reuse {e : Evaluation} (h : w.Knows gates e.leaves e.known) :
    w.Knows gates leaves (e.reuse leaves) := by
  unfold reuse
  split
  next same => exact same ▸ h
  next => exact knows_nothing

theorem value_signed (values : Values) (literal : Nat) : value gates values literal =
    ((literal % 2 == 1) ^^ value gates values (2 * (literal / 2))) := by
  rw [value, value.eq_1 gates values (2 * _)]
  simp only [Nat.mul_div_cancel_left _ Nat.two_pos, Nat.mul_mod_right, Nat.reduceBEq,
    Bool.false_xor]

theorem value_gate {values : Values} {node : Nat} {gate : Gate}
    (found : gates.getD (node - values.length - 1) ⟨0, 0⟩ = gate)
    (wired : values.length < node ∧ max gate.left gate.right / 2 < node) :
    value gates values (2 * node) = (value gates values (min gate.left gate.right) &&
      value gates values (max gate.left gate.right)) := by
  rw [value]
  simp only [Nat.mul_div_cancel_left _ Nat.two_pos, Nat.mul_mod_right, Nat.reduceBEq,
    Bool.false_xor, found, wired.2, Nat.not_le.2 wired.1, if_true, if_false]
  obtain h | h := Nat.le_total gate.left gate.right
  · rw [Nat.min_eq_left h, Nat.max_eq_right h]
  · rw [Nat.min_eq_right h, Nat.max_eq_left h, Bool.and_comm]

theorem operand_computes (knows : w.Knows gates leaves known) {literal f : Nat}
    (found : operand leaves known literal = some f) : w.Computes gates leaves literal f := by
  rw [operand, Option.map_eq_some_iff] at found
  obtain ⟨f, found, rfl⟩ := found
  intro x
  rw [w.eval_negateIf, value_signed]
  congr 1
  generalize literal / 2 = node at found
  obtain _ | node := node
  · cases found
    rw [value]
    simp [w.eval_zero]
  rw [if_neg (by omega)] at found
  split at found
  next leaf =>
    rw [value]
    simp [Meaning.values, leaf, show leaves[node]? = some f from found]
  next => exact knows _ _ found x

theorem settle_ensures (fuel : Nat) (waiting : List Nat) (known : Known) :
    Ensures w True (settle gates leaves fuel waiting known) fun later =>
      w.Knows gates leaves known → w.Knows gates leaves later := by
  induction fuel generalizing waiting known with
  | zero =>
    cases waiting
    · exact .pure fun _ => id
    · exact .giveUp
  | succ fuel ih =>
    obtain _ | ⟨node, waiting⟩ := waiting
    · exact .pure fun _ => id
    rw [settle]
    refine .spend ?_
    generalize found : gates.getD (node - leaves.size - 1) ⟨0, 0⟩ = gate
    dsimp only
    split
    case isFalse => exact .giveUp
    next wired =>
    have length (x) : (w.values leaves.toList x).length = leaves.size := by simp [Meaning.values]
    have conjunction (x) := value_gate (values := w.values leaves.toList x)
      (length x ▸ found) (length x ▸ wired)
    split
    next => exact ih _ _
    next lesser =>
      refine (ih _ _).mono fun _ later _ knows => later (forall_insert knows fun x => ?_)
      rw [conjunction, ← operand_computes knows lesser, w.eval_zero, Bool.false_and]
    next lesser =>
      split
      next => exact ih _ _
      next greater =>
        refine (both_ensures _ _).bind fun _ => (ih _ _).mono fun _ later ⟨conjoins, _⟩ knows =>
          later (forall_insert knows fun x => ?_)
        rw [conjunction, ← operand_computes knows lesser, ← operand_computes knows greater,
          conjoins]

theorem function_ensures (known : Known) (literal : Nat) :
    Ensures w True (function gates leaves known literal) fun r => w.Knows gates leaves known →
      w.Knows gates leaves r.1 ∧ w.Computes gates leaves literal r.2 := by
  refine .spend ((settle_ensures _ _ _).bind fun _ => ?_)
  split
  · exact .pure fun ⟨later, _⟩ knows => ⟨later knows, operand_computes (later knows) ‹_›⟩
  · exact .giveUp

theorem functions_ensures (known : Known) (literals : List Nat) :
    Ensures w True (functions gates leaves known literals) fun r => w.Knows gates leaves known →
      w.Knows gates leaves r.1 ∧
        ∀ x, w.values r.2.toList x = literals.map (value gates (w.values leaves.toList x)) := by
  refine (Ensures.foldlM (fun done (r : Known × Array Nat) => w.Knows gates leaves r.1 ∧
    ∀ x, w.values r.2.toList x = done.map (value gates (w.values leaves.toList x))) _ _ ?_).mono
    fun _ h _ knows => h ⟨knows, fun _ => rfl⟩
  refine fun (_, _) _ => (function_ensures _ _).bind fun (_, _) =>
    .pure fun ⟨h, _⟩ _ done ⟨knows, earlier⟩ => ⟨(h knows).1, fun x => ?_⟩
  rw [List.map_append, ← earlier, List.map_singleton, ← (h knows).2]
  simp [Meaning.values]

end Certamen.Synthesis.Native
