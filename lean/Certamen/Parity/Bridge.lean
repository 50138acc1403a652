module

public import Certamen.Parity.Attractor
public import Certamen.Parity.Game

/-!
# Results about a game, in another presentation of it

Plays and strategies are plain functions here, so another library's versions unfold to these. What
is left is the type of positions: a `Renaming` carries results from one to another.
-/

@[expose] public section

namespace Certamen.Parity

variable {Pos Pos' : Type}

/-- `f` gives each position of `G'` its counterpart in `G`, with the same owner, priority and
moves. `G'` may be a part of `G` that play cannot leave. -/
structure Renaming (G' : Arena Pos') (G : Arena Pos) (f : Pos' → Pos) : Prop where
  owner : ∀ v, G.owner (f v) = G'.owner v
  priority : ∀ v, G.priority (f v) = G'.priority v
  move : ∀ v w, G.Move (f v) w ↔ ∃ w', G'.Move v w' ∧ f w' = w

variable {G' : Arena Pos'} {G : Arena Pos} {f : Pos' → Pos} {c : Convention} {p : Player}

/-- Wins carry over. As no position has two winners, so do whole regions. -/
theorem Renaming.wins (r : Renaming G' G f) {start : Pos'} (h : G.Wins c p (f start)) :
    G'.Wins c p start := by
  obtain ⟨next, h⟩ := h
  have lift (v) : ∃ w, G.Move (f v) (next (f v)) → G'.Move v w ∧ f w = next (f v) := by
    by_cases legal : G.Move (f v) (next (f v))
    · exact ((r.move ..).1 legal).imp fun _ good _ => good
    · exact ⟨v, fun h => (legal h).elim⟩
  obtain ⟨next', lifts⟩ := Classical.axiomOfChoice lift
  have good {v} (reached : G.Reaches p next (f start) (f v)) (owned : G'.owner v = p) :=
    lifts v (h.legal _ reached (r.owner v ▸ owned))
  have image {v} (reached : G'.Reaches p next' start v) : G.Reaches p next (f start) (f v) := by
    induction reached with
    | start => exact .start
    | move _ move follows ih =>
      refine ih.move ((r.move ..).2 ⟨_, move, rfl⟩) fun owned => ?_
      rw [r.owner] at owned
      rw [follows owned, (good ih owned).2]
  refine ⟨next', fun v reached owned => (good (image reached) owned).1,
    fun π play first follows => ?_⟩
  have reached (i) : G'.Reaches p next' start (π i) := by
    induction i with
    | zero => exact first ▸ .start
    | succ i ih => exact ih.move (play i) (follows i)
  have won := h.wins (fun i => f (π i)) (fun i => (r.move ..).2 ⟨_, play i, rfl⟩) (congrArg f first)
    fun i owned => by
      rw [r.owner] at owned
      exact (congrArg f (follows i owned)).trans (good (image (reached i)) owned).2
  simpa only [Arena.WonBy, r.priority] using won

/-- The stages of an attractor carry over. -/
theorem Renaming.attractorStageIn (r : Renaming G' G f) (T U : Pos → Prop) (k : Nat) (v : Pos') :
    G'.attractorStageIn p (T ∘ f) (U ∘ f) k v ↔ G.attractorStageIn p T U k (f v) := by
  induction k generalizing v with
  | zero => exact .rfl
  | succ k ih =>
    simp only [Arena.attractorStageIn, Arena.attractorStepIn, Arena.cpreIn, ih, r.owner, r.move,
      Function.comp_apply]
    grind

end Certamen.Parity
