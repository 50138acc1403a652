module

public import Certamen.Parity.Attractor

/-!
# Ranks that meet their equations are the stages of the attractor

This is the rule `attractor-rank`, for any arena.
-/

@[expose] public section

namespace Certamen.Parity

variable {Pos : Type} {G : Arena Pos} {p : Player} {T U : Pos → Prop} {rank : Pos → Option Nat}

/-- The positions whose rank is at most `k`. -/
def RankedUpTo (rank : Pos → Option Nat) (k : Nat) (v : Pos) : Prop := ∃ r, rank v = some r ∧ r ≤ k

/-- Each position enters the stages exactly one step after the ranks of its successors let it. -/
theorem Ranks.of_steps {top : Nat}
    (absent : ∀ v, rank v = none → ¬G.attractorStepIn p T U (RankedUpTo rank top) v)
    (present : ∀ v r, rank v = some r → 1 ≤ r ∧ r ≤ top ∧
      G.attractorStepIn p T U (RankedUpTo rank (r - 1)) v ∧
      (r = 1 ∨ ¬G.attractorStepIn p T U (RankedUpTo rank (r - 2)) v)) :
    Ranks rank (G.attractorIn p T U) (G.attractorStageIn p T U) := by
  have mono {v} (i j) (h : i ≤ j ∨ top ≤ j) : G.attractorStepIn p T U (RankedUpTo rank i) v →
      G.attractorStepIn p T U (RankedUpTo rank j) v :=
    Arena.attractorStepIn_mono fun w ⟨r, has, _⟩ =>
      ⟨r, has, by have := (present w r has).2.1; omega⟩
  have step (k v) : G.attractorStepIn p T U (RankedUpTo rank k) v ↔ RankedUpTo rank (k + 1) v := by
    refine ⟨fun h => ?_, fun ⟨r, has, _⟩ => mono _ _ (by omega) (present v r has).2.2.1⟩
    cases has : rank v with
    | none => exact (absent v has (mono _ _ (by omega) h)).elim
    | some r =>
      refine ⟨r, has, Nat.le_of_not_lt fun late => ?_⟩
      exact (present v r has).2.2.2.elim (by omega) (· (mono _ _ (by omega) h))
  have stage (k) : G.attractorStageIn p T U k = RankedUpTo rank k := by
    funext v
    induction k generalizing v with
    | zero => exact propext ⟨nofun, fun ⟨r, has, _⟩ => by have := (present v r has).1; omega⟩
    | succ k ih => rw [Arena.attractorStageIn, funext ih, step]
  refine ⟨fun v => ⟨fun h => ?_, fun h => ?_⟩, fun k v => by rw [stage, RankedUpTo]⟩
  · obtain ⟨r, has, _⟩ := h (RankedUpTo rank top) fun w enters =>
      ((step top w).1 enters).imp fun r h => ⟨h.1, (present w r h.1).2.1⟩
    simp [has]
  · obtain ⟨r, has⟩ := Option.ne_none_iff_exists'.1 h
    exact Arena.attractorIn_of_stage (k := r) (stage r ▸ ⟨r, has, Nat.le_refl r⟩)

end Certamen.Parity
