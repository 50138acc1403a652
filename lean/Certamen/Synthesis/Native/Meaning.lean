module

/-!
# What decision diagrams mean

A *function* is a literal of a table of nodes: 0 is false, `2 * (i + 1)` is node `i`, and one more
negates. A *point* gives a value to the variable of each level.
-/

@[expose] public section

namespace Certamen.Synthesis.Native

@[inline] def negate (f : Nat) : Nat := if f % 2 = 0 then f + 1 else f - 1

@[inline] def negateIf (negated : Bool) (f : Nat) : Nat := if negated then negate f else f

/-- `high` if the variable of this level is true, and otherwise `low`. -/
structure Node where
  level : Nat
  low : Nat
  high : Nat
  deriving DecidableEq, Hashable

@[inline] def Node.half (n : Node) (b : Bool) : Nat := if b then n.high else n.low

@[inline] def Node.negateIf (negated : Bool) (n : Node) : Node :=
  ⟨n.level, Native.negateIf negated n.low, Native.negateIf negated n.high⟩

abbrev Point := Nat → Bool

def Point.set (x : Point) (level : Nat) (b : Bool) : Point := fun l => if l = level then b else x l

/-- A value for each function at each point. -/
structure Meaning where
  eval : Nat → Point → Bool
  eval_zero : ∀ x, eval 0 x = false
  eval_negate : ∀ f x, eval (negate f) x = !eval f x

namespace Meaning

variable (m : Meaning)

/-- The halves of the node are what `f` becomes when the variable of its level is set. -/
def Tests (f : Nat) (n : Node) : Prop :=
  ∀ (x : Point) b, m.eval f (x.set n.level b) = m.eval (n.half b) x

def Fits (nodes : Array Node) : Prop := ∀ i n, nodes[i]? = some n → m.Tests (2 * (i + 1)) n

def values (functions : List Nat) (x : Point) : List Bool := functions.map (m.eval · x)

theorem eval_one (x : Point) : m.eval 1 x = true :=
  (m.eval_negate 0 x).trans (by rw [m.eval_zero]; rfl)

theorem eval_negateIf (b : Bool) (f : Nat) (x : Point) :
    m.eval (negateIf b f) x = (b ^^ m.eval f x) := by
  cases b <;> simp [negateIf, m.eval_negate]

theorem eval_half_negateIf (n : Node) (negated b : Bool) (x : Point) :
    m.eval ((n.negateIf negated).half b) x = (negated ^^ m.eval (n.half b) x) := by
  cases b <;> exact m.eval_negateIf ..

variable {m}

theorem Tests.eval {f : Nat} {n : Node} (h : m.Tests f n) (x : Point) :
    m.eval f x = m.eval (n.half (x n.level)) x := by
  rw [← h]
  congr 1
  funext l
  simp only [Point.set]
  split <;> simp [*]

end Meaning

def nodeOf (nodes : Array Node) (f : Nat) : Node := nodes.getD (f / 2 - 1) ⟨0, 0, 0⟩

/-- The function is a constant, or its first test comes after this level. -/
def isAfter (nodes : Array Node) (level f : Nat) : Bool := f < 2 || level < (nodeOf nodes f).level

/-- Each half of node `i` is an earlier node, of a later level. -/
def isOrderedAt (nodes : Array Node) (i : Nat) : Bool :=
  nodes[i]?.all fun n => [false, true].all fun b =>
    n.half b / 2 ≤ i && isAfter nodes n.level (n.half b)

def denote (nodes : Array Node) (x : Point) (f : Nat) : Bool :=
  (f % 2 == 1) ^^
    if (nodeOf nodes f).half (x (nodeOf nodes f).level) / 2 < f / 2 then
      denote nodes x ((nodeOf nodes f).half (x (nodeOf nodes f).level))
    else false
termination_by f
decreasing_by omega

variable {nodes : Array Node}

theorem denote_negate (f : Nat) (x : Point) : denote nodes x (negate f) = !denote nodes x f := by
  have node : negate f / 2 = f / 2 := by unfold negate; split <;> omega
  have sign : (negate f % 2 == 1) = !(f % 2 == 1) := by
    rw [Bool.eq_iff_iff]
    unfold negate
    split <;> simp <;> omega
  have same : nodeOf nodes (negate f) = nodeOf nodes f := by simp only [nodeOf, node]
  rw [denote, denote.eq_1 nodes x f, same, node, sign, Bool.not_xor]

theorem halves_ordered (ordered : ∀ i < nodes.size, isOrderedAt nodes i = true) {i : Nat} {n : Node}
    (found : nodes[i]? = some n) (b : Bool) :
    n.half b / 2 ≤ i ∧ isAfter nodes n.level (n.half b) = true := by
  have := ordered i (Array.getElem?_eq_some_iff.1 found).1
  simp only [isOrderedAt, found, Option.all_some, List.all_eq_true, Bool.and_eq_true,
    decide_eq_true_eq] at this
  exact this b (by cases b <;> simp)

theorem denote_set (ordered : ∀ i < nodes.size, isOrderedAt nodes i = true) {level f : Nat}
    (after : isAfter nodes level f = true) (x : Point) (b : Bool) :
    denote nodes (x.set level b) f = denote nodes x f := by
  induction f using Nat.strongRecOn with | _ f ih =>
  rw [denote, denote.eq_1 nodes x f]
  simp only [isAfter, Bool.or_eq_true, decide_eq_true_eq] at after ih
  obtain constant | later := after
  · simp [show f / 2 = 0 by omega]
  have found : nodes[f / 2 - 1]? = some (nodeOf nodes f) := by
    revert later
    rw [nodeOf, Array.getD_eq_getD_getElem?]
    cases nodes[f / 2 - 1]? <;> simp
  have half := (halves_ordered ordered found (x (nodeOf nodes f).level)).2
  simp only [isAfter, Bool.or_eq_true, decide_eq_true_eq] at half
  rw [show x.set level b (nodeOf nodes f).level = x (nodeOf nodes f).level from if_neg (by omega)]
  split
  · rw [ih _ (by omega) (by omega)]
  · rfl

theorem exists_meaning (ordered : ∀ i < nodes.size, isOrderedAt nodes i = true) :
    ∃ m : Meaning, m.Fits nodes := by
  refine ⟨⟨fun f x => denote nodes x f, fun x => by rw [denote]; simp, denote_negate⟩,
    fun i n found x b => ?_⟩
  have ⟨earlier, after⟩ := halves_ordered ordered found b
  have node : nodeOf nodes (2 * (i + 1)) = n := by simp [nodeOf, found]
  show denote nodes _ _ = denote nodes _ _
  rw [denote, node, show x.set n.level b n.level = b from if_pos rfl, if_pos (by omega),
    denote_set ordered after]
  simp

end Certamen.Synthesis.Native
