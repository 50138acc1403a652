module

public import Certamen.Parity.Attractor
public import Certamen.Parity.Winning

/-!
# Attractors, traps, and the visits that a player can force

A game is finite when a list holds all its positions. A list without repeats gives the best bounds.
-/

@[expose] public section

namespace Certamen.Parity

variable {Pos : Type} {p : Player} {T U X : Pos → Prop} {v : Pos} {π : Nat → Pos} {k : Nat}

/-- A list has more items that pass the weaker of two tests, if one item tells them apart. -/
theorem countP_lt {α : Type} {items : List α} {strong weak : α → Bool} {item : α}
    (implies : ∀ a, strong a → weak a) (listed : item ∈ items) (passes : weak item)
    (fails : ¬strong item) : items.countP strong < items.countP weak := by
  obtain ⟨before, after, rfl⟩ := List.append_of_mem listed
  have := List.countP_mono_left (l := before) fun a _ => implies a
  have := List.countP_mono_left (l := after) fun a _ => implies a
  simp only [List.countP_append, List.countP_cons_of_pos passes, List.countP_cons_of_neg fails]
  omega

namespace Arena

variable (G : Arena Pos)

/-- The positions from which `p` forces the next one into `X`. -/
def cpre (p : Player) (X : Pos → Prop) (v : Pos) : Prop :=
  if G.owner v = p then ∃ w, G.Move v w ∧ X w else ∀ w, G.Move v w → X w

/-- `p` has no move out of `U`, and the opponent always has a move that stays. -/
def IsTrap (p : Player) (U : Pos → Prop) : Prop :=
  ∀ v, U v → if G.owner v = p then ∀ w, G.Move v w → U w else ∃ w, G.Move v w ∧ U w

variable {G}

theorem attractorStepIn_all :
    G.attractorStepIn p T (fun _ => True) X v ↔ T v ∨ G.cpre p X v := by
  simp [attractorStepIn, cpreIn, cpre]

theorem attractorStage_succ :
    G.attractorStage p T (k + 1) v ↔ T v ∨ G.cpre p (G.attractorStage p T k) v :=
  attractorStepIn_all

/-- The attractor is the least set that is closed under the step. -/
theorem attractor_subset_of (closed : ∀ v, T v ∨ G.cpre p X v → X v) (v : Pos)
    (attracted : G.attractor p T v) : X v :=
  attracted X fun w step => closed w (attractorStepIn_all.1 step)

/-- The attractor is a fixed point of the step. -/
theorem union_cpre_attractor :
    T v ∨ G.cpre p (G.attractor p T) v ↔ G.attractor p T v := by
  have closed (v) (step : G.attractorStepIn p T (fun _ => True) (G.attractor p T) v) :
      G.attractor p T v :=
    fun X closed => closed v (attractorStepIn_mono (fun _ attracted => attracted X closed) step)
  rw [← attractorStepIn_all]
  exact ⟨closed v, fun attracted => attracted _ fun _ => attractorStepIn_mono closed⟩

theorem attractorStage_grows (stage : G.attractorStage p T k v) :
    G.attractorStage p T (k + 1) v := by
  induction k generalizing v with
  | zero => exact stage.elim
  | succ k grows =>
    rw [attractorStage_succ, ← attractorStepIn_all] at stage ⊢
    exact attractorStepIn_mono (fun _ h => grows h) stage

theorem attractorStage_mono {l : Nat} (le : k ≤ l) (stage : G.attractorStage p T k v) :
    G.attractorStage p T l v := by
  induction le with
  | refl => exact stage
  | step _ earlier => exact attractorStage_grows earlier

open Classical in
/-- Each stage before the attractor has a position more than the last, so `n` stages reach it. -/
theorem attractor_eq_attractorStage_card {all : List Pos} (complete : ∀ v, v ∈ all) :
    G.attractor p T v ↔ G.attractorStage p T all.length v := by
  refine ⟨fun attracted => byContradiction fun outside => ?_, attractorIn_of_stage⟩
  let size (k : Nat) := all.countP fun w => G.attractorStage p T k w
  have grows (k) (early : k ≤ all.length) : size k < size (k + 1) := by
    obtain ⟨w, new, old⟩ : ∃ w, G.attractorStage p T (k + 1) w ∧ ¬G.attractorStage p T k w :=
      byContradiction fun none => outside <| attractorStage_mono early <|
        attracted _ fun w step => byContradiction fun old => none ⟨w, step, old⟩
    exact countP_lt (by simpa using fun _ => attractorStage_grows) (complete w) (by simpa) (by simpa)
  have large (k) : k ≤ all.length + 1 → k ≤ size k := by
    induction k with
    | zero => omega
    | succ k earlier => have := grows k; omega
  exact Nat.not_succ_le_self _ (Nat.le_trans (large _ (Nat.le_refl _)) List.countP_le_length)

theorem isTrap_compl_attractor : G.IsTrap p fun v => ¬G.attractor p T v := by
  intro v outside
  have : ¬G.cpre p (G.attractor p T) v := fun step => outside (union_cpre_attractor.1 (.inr step))
  unfold cpre at this
  split <;> simp_all

theorem IsTrap.disjoint_attractor (trap : G.IsTrap p U) (misses : ∀ v, U v → ¬T v) (v : Pos)
    (trapped : U v) : ¬G.attractor p T v := by
  refine fun attracted => attractor_subset_of (X := (¬U ·)) ?_ v attracted trapped
  rintro w (target | step) trapped
  · exact misses w trapped target
  · have stays := trap w trapped
    unfold cpre at step
    grind

end Arena

namespace ParityGame

open Arena

variable (G : ParityGame Pos)

/-- Each play from `v` that follows `σ` visits `T`. -/
def ForcesReach (σ : G.PositionalStrategy p) (T : Pos → Prop) (v : Pos) : Prop :=
  ∀ π, G.IsPlay π → π 0 = v → G.Follows p σ.next π → ∃ i, T (π i)

/-- Moves into the earliest stage that one move can reach. -/
noncomputable def attractorStrategy (p : Player) (T : Pos → Prop) : G.PositionalStrategy p :=
  G.preferring p fun v w => ∀ k x, G.Move v x → G.attractorStage p T k x → G.attractorStage p T k w

/-- The strategy of `p`'s opponent that moves into `U` wherever it can. -/
noncomputable def trapStrategy (p : Player) (U : Pos → Prop) : G.PositionalStrategy p.opponent :=
  G.preferring p.opponent fun _ w => U w

variable {G}

theorem attractorStrategy_next_mem (step : G.cpre p (G.attractorStage p T k) v)
    (owned : G.owner v = p) : G.attractorStage p T k ((G.attractorStrategy p T).next v) := by
  have earliest (k) : (∃ w, G.Move v w ∧ G.attractorStage p T k w) → ∃ w, G.Move v w ∧
      ∀ l x, G.Move v x → G.attractorStage p T l x → G.attractorStage p T l w := by
    induction k using Nat.strongRecOn with | ind k earlier =>
    intro ⟨w, move, stage⟩
    refine Classical.byContradiction fun none => none ⟨w, move, fun l x move' stage' => ?_⟩
    exact attractorStage_mono (Nat.le_of_not_lt fun lt => none (earlier l lt ⟨x, move', stage'⟩))
      stage
  rw [cpre, if_pos owned] at step
  have ⟨w, move, stage⟩ := step
  exact G.preferring_good (p := p) (good := fun v w => ∀ k x, G.Move v x →
    G.attractorStage p T k x → G.attractorStage p T k w) (earliest k step) k w move stage

theorem attractorStrategy_reaches (k : Nat) (play : G.IsPlay π)
    (follows : G.Follows p (G.attractorStrategy p T).next π)
    (stage : G.attractorStage p T k (π 0)) : ∃ i, i < k ∧ T (π i) := by
  induction k generalizing π with
  | zero => exact stage.elim
  | succ k reaches =>
    obtain target | step := attractorStage_succ.1 stage
    · exact ⟨0, by omega, target⟩
    have next : G.attractorStage p T k (π 1) := by
      by_cases owned : G.owner (π 0) = p
      · exact follows 0 owned ▸ attractorStrategy_next_mem step owned
      · rw [cpre, if_neg owned] at step
        exact step _ (play 0)
    obtain ⟨i, soon, target⟩ :=
      reaches (π := fun i => π (i + 1)) (fun _ => play _) (fun _ => follows _) next
    exact ⟨i + 1, by omega, target⟩

theorem attractorStrategy_reaches_of_mem_attractor {all : List Pos} (complete : ∀ v, v ∈ all)
    (play : G.IsPlay π) (follows : G.Follows p (G.attractorStrategy p T).next π)
    (attracted : G.attractor p T (π 0)) : ∃ i, i < all.length ∧ T (π i) :=
  attractorStrategy_reaches _ play follows ((attractor_eq_attractorStage_card complete).1 attracted)

theorem forcesReach_attractorStrategy {all : List Pos} (complete : ∀ v, v ∈ all)
    (attracted : G.attractor p T v) : G.ForcesReach (G.attractorStrategy p T) T v :=
  fun _ play start follows =>
    (attractorStrategy_reaches_of_mem_attractor complete play follows (start ▸ attracted)).imp
      fun _ => And.right

theorem trapStrategy_stays (trap : G.IsTrap p U) (play : G.IsPlay π)
    (follows : G.Follows p.opponent (G.trapStrategy p U).next π) (trapped : U (π 0)) (i : Nat) :
    U (π i) := by
  induction i with
  | zero => exact trapped
  | succ i trapped =>
    have stays := trap _ trapped
    split at stays
    · exact stays _ (play i)
    · exact follows i (Player.eq_opponent ‹_›) ▸ G.preferring_good (good := fun _ w => U w) stays

theorem trapStrategy_avoids (outside : ¬G.attractor p T (π 0)) (play : G.IsPlay π)
    (follows : G.Follows p.opponent (G.trapStrategy p (¬G.attractor p T ·)).next π) (i : Nat) :
    ¬T (π i) := fun target =>
  trapStrategy_stays isTrap_compl_attractor play follows outside i
    (union_cpre_attractor.1 (.inl target))

theorem not_forcesReach_of_notMem_attractor (outside : ¬G.attractor p T v)
    (σ : G.PositionalStrategy p) : ¬G.ForcesReach σ T v := by
  intro forces
  obtain ⟨π, play, rfl, own, other⟩ := G.exists_play σ (G.trapStrategy p (¬G.attractor p T ·)) v
  obtain ⟨i, target⟩ := forces π play rfl own
  exact trapStrategy_avoids outside play other i target

theorem mem_attractor_iff {all : List Pos} (complete : ∀ v, v ∈ all) :
    G.attractor p T v ↔ ∃ σ : G.PositionalStrategy p, G.ForcesReach σ T v :=
  ⟨fun attracted => ⟨_, forcesReach_attractorStrategy complete attracted⟩, fun ⟨σ, forces⟩ =>
    Classical.byContradiction fun outside => not_forcesReach_of_notMem_attractor outside σ forces⟩

theorem isTrap_winningRegion : G.IsTrap p.opponent (G.WinningRegion p) := by
  intro v won
  split
  · exact fun _ => move_mem_winningRegion won ‹_›
  · have owned := (p.eq_or_eq_opponent (G.owner v)).resolve_right ‹_›
    obtain ⟨σ, wins⟩ := won
    exact ⟨_, σ.legal v owned, next_mem_winningRegion wins owned⟩

end ParityGame

end Certamen.Parity
