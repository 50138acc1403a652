module

public import Certamen.Parity.Order
public import Certamen.Parity.Regions
public import Certamen.Parity.Table

/-!
# A checker for winning regions

It covers the rules `strategy-move`, `region-closed`, `order-progress` and `regions-proved`. The
fences are given rather than computed, so that each page is checked by itself.
-/

@[expose] public section

namespace Certamen.Parity

open Kernel

/-- The evidence for the regions. A *place* is a position in the order. -/
structure Evidence where
  /-- For a vertex: twice its place, plus the parity of its winner. -/
  mark : Nat → Nat
  /-- For a place: the priority of the vertex there. -/
  priority : Nat → Nat
  /-- For a place: the next one with a more significant priority. -/
  fence : Nat → Nat

/-- The priority `a` does not outrank `b`. -/
noncomputable def Convention.atMost (c : Convention) (a b : Nat) : Bool := c.rec (a.ble b) (b.ble a)

theorem Convention.atMost_iff {c : Convention} {a b : Nat} : c.atMost a b ↔ ¬c.Outranks a b := by
  cases c <;> simp [atMost, Outranks]

variable (c : Convention) (size : Nat) (e : Evidence)

/-- Nothing from a place up to `stop` outranks `top`. The walk jumps from fence to fence, so all
the walks together take linear time. -/
noncomputable def Evidence.clear (top stop fuel : Nat) : Nat → Bool :=
  fuel.rec (fun _ => false) fun _ rest place => branch (stop.ble place) true <|
    c.atMost (e.priority place) top ⋏ place.succ.ble (e.fence place) ⋏ rest (e.fence place)

/-- The fence of a place comes no later than it should. -/
noncomputable def Evidence.checkFence (place : Nat) : Bool :=
  (e.fence place).ble size ⋏ e.clear c (e.priority place) (e.fence place) size.succ place.succ

/-- The fence of the place numbered `v` is right, and the kept edges of the vertex `v` stay in its
region and short of its limit. -/
noncomputable def Evidence.checkRow (v : Nat) (row : Vertex) : Bool :=
  let place := (e.mark v).div 2
  let winner := (e.mark v).mod 2
  let limit := branch ((row.priority.mod 2).beq winner) (e.fence place) place
  e.checkFence c size v ⋏ place.succ.ble size ⋏ (e.priority place).beq row.priority ⋏
    row.forces winner fun w =>
      w.succ.ble size ⋏ ((e.mark w).mod 2).beq winner ⋏ ((e.mark w).div 2).succ.ble limit

/-- Checks one page of the game and of its stated winners. -/
noncomputable def checkRegions (rows : Column Vertex) (winners : Column Player) (page : Nat) :
    Bool :=
  rows.page size page (e.checkRow c size) ⋏
    winners.page size page fun v winner => ((e.mark v).mod 2).beq winner.parity

variable {c size e}

/-- No place strictly between `place` and its fence outranks it. -/
def Fenced (c : Convention) (e : Evidence) (place : Nat) : Prop :=
  ∀ j, place < j → j < e.fence place → ¬c.Outranks (e.priority j) (e.priority place)

private theorem clear_sound {top stop fuel start : Nat} (h : e.clear c top stop fuel start)
    (later : ∀ place, start ≤ place → place < stop → Fenced c e place) :
    ∀ j, start ≤ j → j < stop → ¬c.Outranks (e.priority j) top := by
  induction fuel generalizing start with
  | zero => cases h
  | succ fuel ih =>
    intro j after before
    have ⟨here, advances, rest⟩ : ¬c.Outranks (e.priority start) top ∧
        start + 1 ≤ e.fence start ∧ e.clear c top stop fuel (e.fence start) := by
      simpa [Evidence.clear, Convention.atMost_iff, show ¬stop ≤ start by omega] using h
    have := ih rest (fun place _ => later place (by omega)) j
    have := later start (Nat.le_refl _) (by omega) j
    cases c <;> grind [Convention.Outranks]

theorem fenced (checked : ∀ place < size, e.checkFence c size place) (place : Nat)
    (inside : place < size) : Fenced c e place := by
  have ⟨_, clear⟩ : e.fence place ≤ size ∧
      e.clear c (e.priority place) (e.fence place) (size + 1) (place + 1) := by
    simpa [Evidence.checkFence] using checked place inside
  exact clear_sound clear fun later _ _ => fenced checked later (by omega)
termination_by size - place

variable {rows : Column Vertex} {winners : Column Player}

private theorem wins_of_rows (checked : ∀ v < size, e.checkRow c size v (rows.get v)) {p : Player}
    {start : Fin size} (marked : e.mark start % 2 = p.parity) :
    (arenaOf size rows).Wins c p start := by
  simp only [Evidence.checkRow, both_eq, Bool.and_eq_true, Nat.beq_eq, Nat.ble_eq,
    div_eq, mod_eq, branch_eq] at checked
  have progress (v w : Fin size)
      (h : e.mark w / 2 < if (rows.get v).priority % 2 = p.parity then e.fence (e.mark v / 2)
        else e.mark v / 2) : (arenaOf size rows).Progress c p (e.mark · / 2) v w := by
    obtain ⟨_, inside, priority, _⟩ := checked v v.isLt
    refine ⟨fun bad => Nat.lt_of_lt_of_eq h (if_neg bad), fun b later outranks => ?_⟩
    have := fenced (fun place h => (checked place h).1) _ inside (e.mark b / 2) later
    rw [priority, (checked b b.isLt).2.2.1] at this
    have := mt this (not_not_intro outranks)
    split at h <;> omega
  have kept (v : Fin size) (marked : e.mark v % 2 = p.parity) :=
    Vertex.forces_iff.1 (marked ▸ (checked v v.isLt).2.2.2)
  simp only [Bool.and_eq_true, Nat.beq_eq, Nat.ble_eq] at kept
  obtain ⟨bound, bounded⟩ := exists_bound (fun v => (rows.get v).priority) size
  refine Arena.wins_of_progress (fun v : Fin size => e.mark v % 2 = p.parity)
    (place := fun v : Fin size => e.mark v / 2) (fun v => bounded v v.isLt)
    (fun v marked owned => ?_) (fun v marked owned w move => ?_) marked
  · obtain ⟨w, move, inside, same, short⟩ := (if_pos owned).mp (kept v marked)
    exact ⟨⟨w, inside⟩, move, same, progress _ _ short⟩
  · obtain ⟨_, same, short⟩ := (if_neg owned).mp (kept v marked) w move
    exact ⟨same, progress _ _ short⟩

/-- **Soundness.** If each page passes, the stated winners are the true ones. -/
theorem checkRegions_sound (checked : Pages (checkRegions c size e rows winners) (pageCount size))
    (p : Player) (v : Fin size) : (arenaOf size rows).Wins c p v ↔ winners.get v = p := by
  have page {w} (inside : w < size) := both_iff.1 (checked.at inside)
  have wins : (arenaOf size rows).Wins c (winners.get v) v :=
    wins_of_rows (fun w inside => Column.page_sound (page inside).1 inside)
      (Nat.eq_of_beq_eq_true (Column.page_sound (page v.isLt).2 v.isLt))
  exact ⟨wins.unique, (· ▸ wins)⟩

/-- The same for a game without dead ends, under the `max` convention. -/
theorem checkRegions_sound_game {serial : Pages (checkSerial size rows) (pageCount size)}
    (checked : Pages (checkRegions .max size e rows winners) (pageCount size))
    (p : Player) (v : Fin size) : (gameOf size rows serial).WinningRegion p v ↔ winners.get v = p :=
  (ParityGame.winningRegion_iff _).trans (checkRegions_sound checked p v)

end Certamen.Parity
