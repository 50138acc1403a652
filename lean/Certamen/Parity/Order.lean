module

public import Certamen.Parity.Game

/-!
# A region is won if it has an order in which play makes progress

This is the rule `order-progress`, for any arena whose priorities are bounded.
-/

@[expose] public section

namespace Certamen.Parity

theorem exists_bound (f : Nat → Nat) (size : Nat) : ∃ bound, ∀ v < size, f v < bound := by
  induction size with
  | zero => exact ⟨0, nofun⟩
  | succ n ih => exact ih.elim fun bound _ => ⟨bound + f n + 1, by grind⟩

/-- From some time on, each priority below `bound` that occurs at all recurs. -/
theorem eventually_recurs (priorities : Nat → Nat) (bound : Nat) :
    ∃ time, ∀ i, time ≤ i → priorities i < bound → Recurs priorities (priorities i) := by
  induction bound with
  | zero => exact ⟨0, nofun⟩
  | succ k ih =>
    obtain ⟨time, ih⟩ := ih
    by_cases h : Recurs priorities k
    · exact ⟨time, by grind⟩
    · obtain ⟨last, h⟩ := Classical.not_forall.1 h
      exact ⟨max time last, by grind⟩

/-- A bounded sequence has a deciding priority, and in the end nothing outranks it. -/
theorem exists_decides (c : Convention) {priorities : Nat → Nat} {bound : Nat}
    (bounded : ∀ i, priorities i < bound) :
    ∃ k time, c.Decides priorities k ∧ ∀ i, time ≤ i → ¬c.Outranks (priorities i) k := by
  obtain ⟨time, recurs⟩ := eventually_recurs priorities bound
  suffices ∃ k, c.Decides priorities k from
    this.imp fun k h => ⟨time, h, fun i late => h.2 _ (recurs i late (bounded i))⟩
  let distance (k : Nat) := if c = .max then bound - k else k
  suffices ∀ n k, distance k < n → Recurs priorities k → ∃ k, c.Decides priorities k from
    this _ _ (Nat.lt_succ_self _) (recurs time (Nat.le_refl _) (bounded time))
  intro n
  induction n with
  | zero => nofun
  | succ n ih =>
    intro k near h
    by_cases beaten : ∃ other, Recurs priorities other ∧ c.Outranks other k
    · obtain ⟨other, h', outranks⟩ := beaten
      obtain ⟨j, _, rfl⟩ := h' 0
      have := bounded j
      exact ih _ (by cases c <;> grind [Convention.Outranks]) h'
    · exact ⟨k, h, fun other h' outranks => beaten ⟨other, h', outranks⟩⟩

namespace Arena

variable {Pos : Type} (G : Arena Pos) (c : Convention) (p : Player) (place : Pos → Nat)

/-- The step from `v` to `w` goes back if `v` favours the loser, and in any case stays short of
each later position whose priority outranks that of `v`. -/
structure Progress (v w : Pos) : Prop where
  back : G.priority v % 2 ≠ p.parity → place w < place v
  fenced : ∀ b, place v < place b → c.Outranks (G.priority b) (G.priority v) → place w < place b

variable {G c p place} {bound : Nat}

/-- If the deciding priority favoured the loser, each visit to it would be earlier in the order than
the one before. -/
theorem wonBy_of_progress {π : Nat → Pos} (bounded : ∀ v, G.priority v < bound)
    (progress : ∀ i, G.Progress c p place (π i) (π (i + 1))) : G.WonBy c p π := by
  obtain ⟨k, time, decides, top⟩ := exists_decides c fun i => bounded (π i)
  refine ⟨k, Decidable.byContradiction fun bad => ?_, decides⟩
  have trapped (i) (late : time ≤ i) (visit : G.priority (π i) = k) (n) :
      place (π (i + n + 1)) < place (π i) := by
    induction n with
    | zero => exact (progress i).back (visit ▸ bad)
    | succ n ih =>
      by_cases same : G.priority (π (i + n + 1)) = k
      · exact Nat.lt_trans ((progress _).back (same ▸ bad)) ih
      · have := top (i + n + 1) (by omega)
        exact (progress _).fenced _ ih (by cases c <;> grind [Convention.Outranks])
  have never (n) : ∀ i, time ≤ i → G.priority (π i) = k → n ≤ place (π i) := by
    induction n with
    | zero => omega
    | succ n ih =>
      intro i late visit
      obtain ⟨j, later, again⟩ := decides.1 (i + 1)
      have back := trapped i late visit (j - i - 1)
      rw [show i + (j - i - 1) + 1 = j by omega] at back
      exact Nat.lt_of_le_of_lt (ih j (by omega) again) back
  obtain ⟨i, late, visit⟩ := decides.1 time
  exact Nat.not_succ_le_self _ (never _ i late visit)

variable {region : Pos → Prop} {Good : Pos → Pos → Prop} {start : Pos}

/-- If `p` wins each sequence of good steps, then a strategy wins all of a region in which its
moves, and each move of the opponent, stay inside and are good. -/
theorem winsWith_of_steps {next : Pos → Pos}
    (won : ∀ π : Nat → Pos, (∀ i, Good (π i) (π (i + 1))) → G.WonBy c p π)
    (own : ∀ v, region v → G.owner v = p → G.Move v (next v) ∧ region (next v) ∧ Good v (next v))
    (other : ∀ v, region v → G.owner v ≠ p → ∀ w, G.Move v w → region w ∧ Good v w)
    (inside : region start) : G.WinsWith c p next start := by
  have step {v w} (h : region v) (move : G.Move v w) (follows : G.owner v = p → w = next v) :
      region w ∧ Good v w := by
    by_cases owned : G.owner v = p
    · exact follows owned ▸ (own v h owned).2
    · exact other v h owned w move
  refine ⟨fun w reached owned => (own w ?_ owned).1, fun π play first follows => ?_⟩
  · clear owned
    induction reached with
    | start => exact inside
    | move _ move follows ih => exact (step ih move follows).1
  · have stays (i) : region (π i) := by
      induction i with
      | zero => exact first ▸ inside
      | succ i ih => exact (step ih (play i) (follows i)).1
    exact won π fun i => (step (stays i) (play i) (follows i)).2

/-- The same, where the moves of `p` are only known to exist. -/
theorem wins_of_steps (won : ∀ π : Nat → Pos, (∀ i, Good (π i) (π (i + 1))) → G.WonBy c p π)
    (own : ∀ v, region v → G.owner v = p → ∃ w, G.Move v w ∧ region w ∧ Good v w)
    (other : ∀ v, region v → G.owner v ≠ p → ∀ w, G.Move v w → region w ∧ Good v w)
    (inside : region start) : G.Wins c p start := by
  have choice (v) : ∃ w, region v → G.owner v = p → G.Move v w ∧ region w ∧ Good v w := by
    by_cases h : region v ∧ G.owner v = p
    · exact (own v h.1 h.2).imp fun _ good _ _ => good
    · exact ⟨v, fun a b => (h ⟨a, b⟩).elim⟩
  obtain ⟨next, good⟩ := Classical.axiomOfChoice choice
  exact ⟨next, winsWith_of_steps won good other inside⟩

/-- `p` wins all of a region in which some move of `p`, and each move of the opponent, stays inside
and makes progress. -/
theorem wins_of_progress (region : Pos → Prop) (bounded : ∀ v, G.priority v < bound)
    (own : ∀ v, region v → G.owner v = p → ∃ w, G.Move v w ∧ region w ∧ G.Progress c p place v w)
    (other : ∀ v, region v → G.owner v ≠ p → ∀ w, G.Move v w → region w ∧ G.Progress c p place v w)
    (inside : region start) : G.Wins c p start :=
  wins_of_steps (fun _ => wonBy_of_progress bounded) own other inside

end Arena

end Certamen.Parity
