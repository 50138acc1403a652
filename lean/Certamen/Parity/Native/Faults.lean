module

public import Certamen.Parity.Regions
public import Certamen.Parity.Statement

/-! # A solution that has a fault is not right -/

@[expose] public section

namespace Certamen.Parity.Solution

variable {g : Game} {s : Solution} {p : Player}

/-- The strategy makes the solution's moves, and wins from what the solution gives to `p`. -/
def Completes (s : Solution) (g : Game) (p : Player) (next : Fin g.size → Fin g.size) : Prop :=
  ∀ v : Fin g.size, (g.owner v = p → ∀ id ∈ s.move v, g.id (next v) = id) ∧
    (s.winner v = some p → g.arena.WinsWith g.convention p next v)

variable {next : Fin g.size → Fin g.size}

theorem Completes.follows (h : s.Completes g p next) (formed : g.WellFormed) {v w : Fin g.size}
    (forced : s.Forced g p v w) (owned : g.owner v = p) : w = next v :=
  formed.distinct _ _ ((h v).1 owned _ (forced.2.2.2 owned)).symm

/-- The opponent can go round a forced cycle for ever. -/
theorem Completes.no_cycle (h : s.Completes g p next) (formed : g.WellFormed) {cycle : Array Nat}
    {top : Nat} (member : top ∈ cycle)
    (steps : ∀ i < cycle.size,
      ¬g.convention.Outranks (g.priority (cycle.getD i 0)) (g.priority top) ∧
        s.Forced g p (cycle.getD i 0) (cycle.getD ((i + 1) % cycle.size) 0)) :
    g.priority top % 2 = p.parity := by
  obtain ⟨place, inside, rfl⟩ := Array.mem_iff_getElem.1 member
  have step (i : Nat) := steps (i % cycle.size) (Nat.mod_lt _ (by omega))
  simp only [Nat.mod_add_mod] at step
  let π (i : Nat) : Fin g.size := ⟨cycle.getD (i % cycle.size) 0, (step i).2.1⟩
  obtain ⟨k, parity, recurs, decides⟩ := ((h (π 0)).2 (step 0).2.2.1).wins π
    (fun i => (step i).2.2.2.1) rfl fun i => h.follows formed (step i).2
  have atLeast := decides (g.priority cycle[place]) fun i => by
    refine ⟨place + cycle.size * i, ?_, ?_⟩
    · exact Nat.le_trans (Nat.le_mul_of_pos_left i (by omega)) (Nat.le_add_left ..)
    · simp [Game.arena, π, Nat.mod_eq_of_lt inside, inside]
  obtain ⟨j, _, visit⟩ := recurs 0
  have atMost : ¬g.convention.Outranks k (g.priority cycle[place]) := visit ▸ (step j).1
  revert atLeast atMost
  cases g.convention <;> simp only [Convention.Outranks] <;> omega

/-- A strategy that makes the solution's moves loses nothing by being held to them. -/
theorem Completes.wins_held (h : s.Completes g p next) {v : Fin g.size}
    (given : s.winner v = some p) : (g.holding p s.moves).Wins g.convention p v := by
  have wins := (h v).2 given
  refine ⟨next, fun w reached owned => ⟨wins.legal w ?_ owned, (h w).1⟩,
    fun π play => wins.wins π fun i => (play i).1⟩
  clear owned
  induction reached with
  | start => exact .start
  | move _ move follows ih => exact ih.move move.1 follows

theorem HasFault.not_right {fault : Fault} (h : s.HasFault g fault) (formed : g.WellFormed)
    (owned : ∀ v < g.size, ∀ id ∈ s.move v, s.winner v = some (g.owner v)) : ¬s.IsRight g := by
  intro (right : ∀ p, ∃ next, s.Completes g p next)
  cases fault with
  | illegalMove v =>
    obtain ⟨inside, id, given, absent⟩ := h
    obtain ⟨next, completes⟩ := right (g.owner v)
    have ⟨makes, wins⟩ := completes ⟨v, inside⟩
    exact absent _ ((wins (owned v inside id given)).legal _ .start rfl) (makes rfl id given)
  | escape v w =>
    obtain ⟨p, forced, given⟩ := h
    obtain ⟨σ, ours⟩ := right p
    obtain ⟨τ, theirs⟩ := right p.opponent
    let source : Fin g.size := ⟨v, forced.1⟩
    let target : Fin g.size := ⟨w, formed.closed source w forced.2.2.1⟩
    have wins :=
      ((ours source).2 forced.2.1).step (w := target) forced.2.2.1 (ours.follows formed forced)
    have := Arena.Wins.unique ⟨σ, wins⟩ ⟨τ, (theirs target).2 given⟩
    cases p <;> cases this
  | losingCycle cycle =>
    obtain ⟨p, top, member, bad, steps⟩ := h
    exact (right p).elim fun _ completes => bad (completes.no_cycle formed member steps)
  | beaten v =>
    obtain ⟨p, inside, given, beaten⟩ := h
    obtain ⟨next, completes⟩ := right p
    have := (completes.wins_held (v := ⟨v, inside⟩) given).unique beaten
    cases p <;> cases this

end Certamen.Parity.Solution
