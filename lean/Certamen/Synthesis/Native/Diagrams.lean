module

public import Certamen.Synthesis.Native.Work

/-!
# Conjunction, and quantifying the outputs

Soundness needs only that each operation gives the function that it names. Equal functions share a
node so that true claims are accepted.
-/

@[expose] public section

namespace Certamen.Synthesis.Native

variable {w : World} {known : Prop}

/-- The most tests on one path of a diagram, so that the stack is bounded. -/
def mostDepth : Nat := 10000

/-- The function of a node, which is added if it is new. -/
def intern (n : Node) : Work Nat := fun s =>
  match s.functions[n]? with
  | some f => .ok f s
  | none =>
    let f := 2 * (s.nodes.size + 1)
    .ok f { s with nodes := s.nodes.push n, functions := s.functions.insert n f }

theorem intern_ensures (n : Node) : Ensures w True (intern n) (w.Tests · n) := by
  intro s f s' e fits
  unfold intern at e
  split at e <;> cases e
  · exact ⟨fits, fun _ recalls => ⟨recalls, recalls.functions _ _ ‹_›⟩⟩
  · have new := fits s.nodes.size n (by simp)
    refine ⟨fun i old found => fits i old ?_, fun _ ⟨a, b, c⟩ => ⟨⟨?_, b, c⟩, new⟩⟩
    · have := (Array.getElem?_eq_some_iff.1 found).1
      rwa [Array.getElem?_push, if_neg (by omega)]
    · exact forall_insert (P := fun n f => w.Tests f n) a new

/-- The function that tests a level first. No stored node has a negated `low`. -/
def join (n : Node) : Work Nat :=
  if n.low = n.high then pure n.low
  else do
    let f ← intern (n.negateIf (n.low % 2 == 1))
    pure (negateIf (n.low % 2 == 1) f)

theorem join_ensures (n : Node) :
    Ensures w True (join n) fun f => ∀ x, w.eval f x = w.eval (n.half (x n.level)) x := by
  unfold join
  split
  next same => exact .pure fun _ x => by simp [Node.half, same]
  refine (intern_ensures _).bind fun f => .pure fun ⟨tests, _⟩ x => ?_
  rw [w.eval_negateIf, tests.eval, w.eval_half_negateIf, ← Bool.xor_assoc, Bool.xor_self,
    Bool.false_xor]
  rfl

/-- The first test of a function that is no constant. -/
def top (f : Nat) : Work Node := fun s =>
  match s.nodes[f / 2 - 1]? with
  | some n => if 2 ≤ f then .ok (n.negateIf (f % 2 == 1)) s else giveUp "checker-fault" s
  | none => giveUp "checker-fault" s

theorem top_ensures (f : Nat) : Ensures w True (top f) (w.Tests f) := by
  intro s _ _ e fits
  unfold top giveUp at e
  repeat' split at e
  all_goals cases e
  refine ⟨fits, fun _ recalls => ⟨recalls, fun x b => ?_⟩⟩
  have signed : negateIf (f % 2 == 1) (2 * (f / 2 - 1 + 1)) = f := by
    simp only [negateIf, negate, beq_iff_eq, Nat.mul_mod_right, if_true]
    split <;> omega
  rw [w.eval_half_negateIf, ← fits _ _ ‹_› x b, ← w.eval_negateIf, signed]
  rfl

/-- What `f`, whose first test is `n`, becomes when the variable of a level is set. -/
@[inline] def cofactor (f : Nat) (n : Node) (level : Nat) (b : Bool) : Nat :=
  if n.level = level then n.half b else f

theorem eval_cofactor {f : Nat} {n : Node} (tests : w.Tests f n) (level : Nat) (x : Point) :
    w.eval (cofactor f n level (x level)) x = w.eval f x := by
  unfold cofactor
  split
  next same => rw [tests.eval, same]
  next => rfl

def recallConjunction (f g : Nat) : Work (Option Nat) := fun s =>
  .ok s.conjunctions[(min f g, max f g)]? s

def rememberConjunction (f g result : Nat) : Work Nat := fun s =>
  .ok result { s with conjunctions := s.conjunctions.insert (min f g, max f g) result }

theorem conjoins_sorted {f g result : Nat} :
    w.Conjoins (min f g) (max f g) result ↔ w.Conjoins f g result := by
  obtain h | h := Nat.le_total f g
  · rw [Nat.min_eq_left h, Nat.max_eq_right h]
  · simp only [Nat.min_eq_right h, Nat.max_eq_left h, World.Conjoins, Bool.and_comm]

theorem recallConjunction_ensures (f g : Nat) :
    Ensures w True (recallConjunction f g) fun found => ∀ r ∈ found, w.Conjoins f g r :=
  .read fun _ _ recalls _ found => conjoins_sorted.1 (recalls.conjunctions _ _ found)

theorem rememberConjunction_ensures {f g result : Nat} (h : known → w.Conjoins f g result) :
    Ensures w known (rememberConjunction f g result) (w.Conjoins f g) := fun _ _ _ e fits => by
  cases e
  exact ⟨fits, fun k ⟨a, b, c⟩ => ⟨⟨a, forall_insert b (conjoins_sorted.2 (h k)), c⟩, h k⟩⟩

def conjoin : (depth f g : Nat) → Work Nat
  | 0, _, _ => giveUp "diagram-depth"
  | depth + 1, f, g =>
    if f = 0 ∨ g = 0 ∨ f = negate g then pure 0
    else if f = 1 ∨ f = g then pure g
    else if g = 1 then pure f
    else do
      match ← recallConjunction f g with
      | some result => pure result
      | none =>
        spend 0 1
        let m ← top f
        let n ← top g
        let level := min m.level n.level
        let low ← conjoin depth (cofactor f m level false) (cofactor g n level false)
        let high ← conjoin depth (cofactor f m level true) (cofactor g n level true)
        rememberConjunction f g (← join ⟨level, low, high⟩)

theorem conjoin_ensures (depth f g : Nat) :
    Ensures w True (conjoin depth f g) (w.Conjoins f g) := by
  induction depth generalizing f g with
  | zero => exact .giveUp
  | succ depth ih =>
    rw [conjoin]
    split
    next h =>
      exact .pure fun _ x => by rcases h with rfl | rfl | rfl <;> simp [w.eval_zero, w.eval_negate]
    split
    next h => exact .pure fun _ x => by rcases h with rfl | rfl <;> simp [w.eval_one]
    split
    next h => exact .pure fun _ x => by simp [h, w.eval_one]
    refine (recallConjunction_ensures f g).bind fun
      | some _ => .pure fun ⟨h, _⟩ => h _ rfl
      | none => .spend ?_
    refine (top_ensures f).bind fun m => (top_ensures g).bind fun n => (ih _ _).bind fun _ =>
      (ih _ _).bind fun _ => (join_ensures _).bind fun _ =>
      rememberConjunction_ensures fun ⟨joined, high, low, second, first, _⟩ x => ?_
    rw [joined, ← eval_cofactor first (min m.level n.level),
      ← eval_cofactor second (min m.level n.level)]
    dsimp only
    cases x (min m.level n.level)
    · exact low x
    · exact high x

def both (f g : Nat) : Work Nat := do
  spend 8
  conjoin mostDepth f g

theorem both_ensures (f g : Nat) : Ensures w True (both f g) (w.Conjoins f g) :=
  .spend (conjoin_ensures _ f g)

def either (f g : Nat) : Work Nat := do pure (negate (← both (negate f) (negate g)))

theorem either_ensures (f g : Nat) :
    Ensures w True (either f g) fun r => ∀ x, w.eval r x = (w.eval f x || w.eval g x) :=
  (both_ensures _ _).bind fun _ => .pure fun ⟨h, _⟩ x => by simp [w.eval_negate, h x]

def recallProjection (f : Nat) : Work (Option Nat) := fun s => .ok s.projections[f]? s

def rememberProjection (f result : Nat) : Work Nat := fun s =>
  .ok result { s with projections := s.projections.insert f result }

theorem recallProjection_ensures (f : Nat) :
    Ensures w True (recallProjection f) fun found => ∀ r ∈ found, w.Projects f r :=
  .read fun _ _ recalls _ found => recalls.projections _ _ found

theorem rememberProjection_ensures {f result : Nat} (h : known → w.Projects f result) :
    Ensures w known (rememberProjection f result) (w.Projects f) := fun _ _ _ e fits => by
  cases e
  exact ⟨fits, fun k ⟨a, b, c⟩ => ⟨⟨a, b, forall_insert c (h k)⟩, h k⟩⟩

/-- The function of the inputs that is true where some outputs make `f` true. -/
def project (isOutput : Nat → Bool) : (depth f : Nat) → Work Nat
  | 0, _ => giveUp "diagram-depth"
  | depth + 1, f =>
    if f < 2 then pure f
    else do
      match ← recallProjection f with
      | some result => pure result
      | none =>
        spend 0 1
        let n ← top f
        let low ← project isOutput depth n.low
        let high ← project isOutput depth n.high
        if isOutput n.level then either low high >>= rememberProjection f
        else join ⟨n.level, low, high⟩ >>= rememberProjection f

theorem project_ensures (depth f : Nat) :
    Ensures w True (project w.isOutput depth f) (w.Projects f) := by
  induction depth generalizing f with
  | zero => exact .giveUp
  | succ depth ih =>
    rw [project]
    split
    next => exact .pure fun _ x h => ⟨x, fun _ _ => rfl, h⟩
    refine (recallProjection_ensures f).bind fun
      | some _ => .pure fun ⟨h, _⟩ => h _ rfl
      | none => .spend ?_
    refine (top_ensures f).bind fun n => (ih _).bind fun _ => (ih _).bind fun _ => ?_
    split
    next output =>
      refine (either_ensures _ _).bind fun _ =>
        rememberProjection_ensures fun ⟨joined, high, low, tests, _⟩ x h => ?_
      obtain ⟨b, y, agree, holds⟩ : ∃ b, ∃ y : Point,
          (∀ l, w.isOutput l = false → y l = x l) ∧ w.eval (n.half b) y = true :=
        (Bool.or_eq_true_iff.1 (joined x ▸ h)).elim (⟨false, low x ·⟩) (⟨true, high x ·⟩)
      refine ⟨y.set n.level b, fun l input => ?_, (tests y b).trans holds⟩
      exact (if_neg fun same => by simp [same, output] at input).trans (agree l input)
    next input =>
      refine (join_ensures _).bind fun _ =>
        rememberProjection_ensures fun ⟨joined, high, low, tests, _⟩ x h => ?_
      obtain ⟨y, agree, holds⟩ : ∃ y : Point,
          (∀ l, w.isOutput l = false → y l = x l) ∧ w.eval (n.half (x n.level)) y = true := by
        rw [joined] at h
        revert h
        dsimp only
        cases x n.level
        · exact low x
        · exact high x
      exact ⟨y, agree, by rwa [tests.eval, agree _ (by simpa using input)]⟩

end Certamen.Synthesis.Native
