module

public import Certamen.Parity.Ranks
public import Certamen.Parity.Table

/-!
# A checker for attractors

This is the rule `attractor-rank`: each vertex must enter the stages exactly one step after the
ranks of its successors let it.
-/

@[expose] public section

namespace Certamen.Parity

open Kernel

/-- The claim again, in tables that are quick to read. -/
structure Ranking where
  /-- For a vertex: 1 in the subgame, and 0 outside it. -/
  inside : Nat → Nat
  /-- For a vertex: 1 in the target, and 0 outside it. -/
  target : Nat → Nat
  /-- For a vertex: the first stage that holds it, or 0 if none does. -/
  rank : Nat → Nat

variable (size : Nat) (p : Player) (e : Ranking)

/-- By the ranks of its successors, the vertex is in stage `k + 1`. -/
noncomputable def Ranking.enters (v : Nat) (row : Vertex) (k : Nat) : Bool :=
  (e.inside v).beq 1 ⋏ branch ((e.target v).beq 1) true (row.forces p.parity fun w =>
    branch (w.succ.ble size ⋏ (e.inside w).beq 1)
      (Nat.ble 1 (e.rank w) ⋏ (e.rank w).ble k) (row.owner != p))

/-- The vertex enters at its stated rank and no sooner, or never if it has none. -/
noncomputable def Ranking.checkRow (v : Nat) (row : Vertex) : Bool :=
  let rank := e.rank v
  branch (rank.beq 0) (!e.enters size p v row size) <|
    rank.ble size ⋏ e.enters size p v row (rank.sub 1) ⋏
      branch (rank.beq 1) true (!e.enters size p v row (rank.sub 2))

/-- Checks one page of the game, and that the tables agree with the claim there. Without `within`,
the subgame is the whole game. -/
noncomputable def checkAttractor (rows : Column Vertex) (target : Column Bool)
    (within : Option (Column Bool)) (ranks : Column (Option Nat)) (page : Nat) : Bool :=
  rows.page size page (e.checkRow size p) ⋏
    target.page size page (fun v target => (e.target v).beq 1 == target) ⋏
    ranks.page size page (fun v rank => rank == branch ((e.rank v).beq 0) none (some (e.rank v))) ⋏
    match within with
    | none => rows.page size page fun v _ => (e.inside v).beq 1
    | some within => within.page size page fun v inside => (e.inside v).beq 1 == inside

variable {size p e} {rows : Column Vertex} {target : Column Bool} {ranks : Column (Option Nat)}

section

variable {T U : Fin size → Prop}
  (hT : ∀ v, T v ↔ e.target v.val = 1) (hU : ∀ v, U v ↔ e.inside v.val = 1)
  (checked : ∀ v < size, e.checkRow size p v (rows.get v))

include hT hU

private theorem enters_iff (v : Fin size) (k : Nat) : e.enters size p v (rows.get v) k ↔
    (arenaOf size rows).attractorStepIn p T U (fun w => 1 ≤ e.rank w ∧ e.rank w ≤ k) v := by
  simp only [Arena.attractorStepIn, Arena.cpreIn, arenaOf, hT, hU, Fin.exists_iff, Fin.forall_iff]
  by_cases owned : (rows.get v).owner = p <;>
    simp [Ranking.enters, Vertex.forces_iff, owned] <;> grind

include checked

private theorem ranks_of_rows {rank : Fin size → Option Nat}
    (stated : ∀ v, rank v = if e.rank v.val = 0 then none else some (e.rank v.val)) :
    Ranks rank ((arenaOf size rows).attractorIn p T U)
      ((arenaOf size rows).attractorStageIn p T U) := by
  have upTo (k) : RankedUpTo rank k = fun w => 1 ≤ e.rank w.val ∧ e.rank w.val ≤ k := by
    funext w
    simp only [RankedUpTo, stated]
    split <;> simp <;> omega
  have row (v : Fin size) := checked v v.isLt
  refine .of_steps (top := size) (fun v absent => ?_) fun v r present => ?_
  · have zero : e.rank v = 0 := by simpa [stated] using absent
    rw [upTo, ← enters_iff hT hU]
    simpa [Ranking.checkRow, zero] using row v
  · obtain ⟨positive, rfl⟩ : ¬e.rank v = 0 ∧ e.rank v = r := by simpa [stated] using present
    rw [upTo, upTo, ← enters_iff hT hU, ← enters_iff hT hU]
    exact ⟨by omega, by simpa [Ranking.checkRow, positive] using row v⟩

end

private theorem ranks_of_pages {within : Option (Column Bool)} {U : Fin size → Prop}
    (checked : Pages (checkAttractor size p e rows target within ranks) (pageCount size))
    (hU : ∀ v, U v ↔ ∀ column ∈ within, column.get v.val) :
    Ranks (ranks.get ·.val) ((arenaOf size rows).attractorIn p (target.get ·.val) U)
      ((arenaOf size rows).attractorStageIn p (target.get ·.val) U) := by
  have page (v : Fin size) := checked.at v.isLt
  simp only [checkAttractor, both_iff] at page
  refine ranks_of_rows (e := e) (fun v => ?_) (fun v => ?_)
    (fun v inside => Column.page_sound (page ⟨v, inside⟩).1 inside) fun v => ?_
  · have agrees := Column.page_sound (page v).2.1 v.isLt
    simp [← eq_of_beq agrees]
  · cases within with
    | none => simpa [hU] using Column.page_sound (page v).2.2.2 v.isLt
    | some within =>
      have agrees := Column.page_sound (page v).2.2.2 v.isLt
      simp [hU, ← eq_of_beq agrees]
  · simpa using Column.page_sound (page v).2.2.1 v.isLt

/-- **Soundness**, in the whole game. -/
theorem checkAttractor_sound
    (checked : Pages (checkAttractor size p e rows target none ranks) (pageCount size)) :
    Ranks (ranks.get ·.val) ((arenaOf size rows).attractor p (target.get ·.val))
      ((arenaOf size rows).attractorStage p (target.get ·.val)) :=
  ranks_of_pages checked (by simp)

/-- **Soundness**, inside a subgame. -/
theorem checkAttractor_sound_within {within : Column Bool}
    (checked : Pages (checkAttractor size p e rows target within ranks) (pageCount size)) :
    Ranks (ranks.get ·.val)
      ((arenaOf size rows).attractorIn p (target.get ·.val) (within.get ·.val))
      ((arenaOf size rows).attractorStageIn p (target.get ·.val) (within.get ·.val)) :=
  ranks_of_pages checked (by simp)

end Certamen.Parity
