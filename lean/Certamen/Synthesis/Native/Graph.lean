module

public import Certamen.Parity.Native.Strategies
public import Certamen.Synthesis.Native.Form

/-!
# Every endless path of steps is won

That is a claim about a parity game in which the loser makes every move, so the rules of parity
games decide it.
-/

@[expose] public section

namespace Certamen.Synthesis.Native

open Verified
open Parity (Player Game Convention Recurs)
open Parity.Native (allBelow allBelow_iff allVertices allVertices_iff anyNext anyNext_iff)

variable (a : Automaton) (proof : Proof) (winner : Player)

/-- The vertices are the positions, and then the steps of each position in turn. -/
def graph : Game :=
  let count := proof.positions.size
  let steps := proof.positions.flatMap fun p =>
    p.steps.toArray.map fun step => (step.next, (p.transition a step).priority)
  let ends := proof.positions.foldl (init := #[]) fun (ends : Array Nat) p =>
    ends.push (ends.back?.getD 0 + p.steps.length)
  { ids := .range (count + steps.size)
    priorities := .replicate count 0 ++ steps.map (·.2)
    owners := .replicate (count + steps.size) winner.opponent
    ends := ends ++ Array.range' (steps.size + 1) steps.size
    successors := Array.range' count steps.size ++ steps.map (·.1)
    deadEndsLose := true }

/-- All that soundness needs of `graph`. It is confirmed on the result, in one pass. -/
def isGraph (g : Game) : Bool :=
  g.convention == .max && proof.positions.size ≤ g.size && allVertices g (g.owner · != winner) &&
    allBelow (fun v => g.priority v == 0 && (proof.position v).steps.zipIdx.all fun (step, i) =>
      i < g.degree v && anyNext g (g.successor v i) (· == step.next) &&
        g.priority (g.successor v i) == ((proof.position v).transition a step).priority)
      proof.positions.size

def checkGraph : Except Refusal Unit := do
  let g := graph a proof winner
  Parity.Native.checkGame g
  Parity.Native.Strategies.check
    ⟨.replicate g.size (some winner), .replicate g.size none, proof.order⟩ g #[]
  if isGraph a proof winner g then pure () else throw (.undecided "checker-fault")

/-- On each endless path, the largest recurring priority of the transitions favours the winner. -/
def PathsWon : Prop := ∀ (path : Nat → Nat) (steps : Nat → Step),
  (∀ t, path t < proof.positions.size ∧ steps t ∈ (proof.position (path t)).steps ∧
    path (t + 1) = (steps t).next) →
  ∃ k, k % 2 = winner.parity ∧
    Convention.max.Decides (fun t => ((proof.position (path t)).transition a (steps t)).priority) k

/-- Zeros between the priorities do not change which one decides. -/
theorem decides_of_spaced {spaced priorities : Nat → Nat} {bound k : Nat}
    (bounded : ∀ n, spaced n < bound) (even : ∀ t, spaced (2 * t) = 0)
    (odd : ∀ t, spaced (2 * t + 1) = priorities t) (h : Convention.max.Decides spaced k) :
    Convention.max.Decides priorities k := by
  obtain ⟨top, _, decides, _⟩ :=
    Parity.exists_decides .max (priorities := priorities) fun t => odd t ▸ bounded _
  have atMost : ¬k < top := h.2 top fun i =>
    have ⟨t, _, visit⟩ := decides.1 i
    ⟨2 * t + 1, by omega, (odd t).trans visit⟩
  have atLeast (positive : k ≠ 0) : ¬top < k := decides.2 k fun i => by
    obtain ⟨n, _, visit⟩ := h.1 (2 * i)
    obtain ⟨t, rfl | rfl⟩ : ∃ t, n = 2 * t ∨ n = 2 * t + 1 := ⟨n / 2, by omega⟩
    · exact (positive (visit.symm.trans (even t))).elim
    · exact ⟨t, by omega, (odd t).symm.trans visit⟩
  exact (show top = k by omega) ▸ decides

variable {a proof winner}

theorem pathsWon_of_wins {g : Game} (formed : g.WellFormed) (h : isGraph a proof winner g = true)
    (wins : ∀ v, g.arena.Wins g.convention winner v) : PathsWon a proof winner := by
  simp only [isGraph, Bool.and_eq_true, allVertices_iff, allBelow_iff, List.all_eq_true,
    anyNext_iff, beq_iff_eq, bne_iff_ne, decide_eq_true_eq, exists_eq_right] at h
  obtain ⟨⟨⟨convention, large⟩, owners⟩, edges⟩ := h
  intro path steps follows
  have inside (t) : path t < g.size := Nat.lt_of_lt_of_le (follows t).1 large
  have between (t) : ∃ w : Fin g.size, w.val ∈ g.next (path t) ∧ path (t + 1) ∈ g.next w ∧
      g.priority w = ((proof.position (path t)).transition a (steps t)).priority := by
    obtain ⟨exist, listed, next⟩ := follows t
    obtain ⟨i, found⟩ := List.mem_iff_getElem?.1 listed
    obtain ⟨⟨few, back⟩, priority⟩ :=
      (edges _ exist).2 (steps t, i) (List.mem_zipIdx_iff_getElem?.2 found)
    have edge : g.successor (path t) i ∈ g.next (path t) :=
      List.mem_map_of_mem (List.mem_range.2 few)
    exact ⟨⟨_, formed.closed ⟨_, inside t⟩ _ edge⟩, edge, next ▸ back, priority⟩
  obtain ⟨middle, between⟩ := Classical.axiomOfChoice between
  obtain ⟨π, even, odd⟩ : ∃ π : Nat → Fin g.size,
      (∀ t, π (2 * t) = ⟨path t, inside t⟩) ∧ ∀ t, π (2 * t + 1) = middle t :=
    ⟨fun n => if n % 2 = 0 then ⟨path (n / 2), inside _⟩ else middle (n / 2), by simp,
      fun t => by simp [show (2 * t + 1) / 2 = t by omega]⟩
  have play : g.arena.IsPlay π := fun n => by
    obtain ⟨t, rfl | rfl⟩ : ∃ t, n = 2 * t ∨ n = 2 * t + 1 := ⟨n / 2, by omega⟩
    · rw [even, odd]
      exact (between t).1
    · rw [odd, show 2 * t + 1 + 1 = 2 * (t + 1) by omega, even]
      exact (between t).2.1
  obtain ⟨_, wins⟩ := wins (π 0)
  obtain ⟨k, parity, decides⟩ :=
    wins.wins π play rfl fun n owned => (owners _ (π n).isLt owned).elim
  obtain ⟨bound, bounded⟩ := Parity.exists_bound g.priority g.size
  refine ⟨k, parity, decides_of_spaced (spaced := fun n => g.priority (π n))
    (fun n => bounded _ (π n).isLt) (fun t => ?_) (fun t => ?_) (convention ▸ decides)⟩
  · simpa only [even] using (edges _ (follows t).1).1
  · simpa only [odd] using (between t).2.2

theorem checkGraph_sound {u : Unit} (h : checkGraph a proof winner = .ok u) :
    PathsWon a proof winner := by
  simp only [checkGraph, bind_ok] at h
  generalize graph a proof winner = g at h
  obtain ⟨_, game, _, ordered, h⟩ := h
  have formed := Parity.Native.checkGame_sound game
  obtain ⟨next, wins⟩ := Parity.Native.Strategies.check_sound formed ordered winner
  split at h
  · refine pathsWon_of_wins formed ‹_› fun v => ⟨next, ?_⟩
    exact Parity.Native.holding_nothing _ ▸ (wins v (by simp [Parity.Native.Strategies.winner])).2
  · cases h

end Certamen.Synthesis.Native
