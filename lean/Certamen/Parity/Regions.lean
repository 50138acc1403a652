module

public import Certamen.Parity.Game

/-! # No position is won by both players, and the two notions of winning agree -/

@[expose] public section

namespace Certamen.Parity

variable {Pos : Type} {c : Convention} {p q : Player} {v : Pos}

theorem Arena.WonBy.unique {G : Arena Pos} {π : Nat → Pos} (h : G.WonBy c p π)
    (h' : G.WonBy c q π) : p = q := by
  obtain ⟨k, parity, recurs, top⟩ := h
  obtain ⟨k', parity', recurs', top'⟩ := h'
  have := top k' recurs'
  have := top' k recurs
  cases c <;> cases p <;> cases q <;> grind [Convention.Outranks, Player.parity]

/-- Two winning strategies, played against each other, would both win one play. -/
theorem Arena.Wins.unique {G : Arena Pos} (h : G.Wins c p v) (h' : G.Wins c q v) : p = q := by
  refine Decidable.byContradiction fun differ => ?_
  obtain ⟨σ, h⟩ := h
  obtain ⟨τ, h'⟩ := h'
  let π (i : Nat) : Pos := i.rec v fun _ w => if G.owner w = p then σ w else τ w
  have followsσ : G.Follows p σ π := fun i owned => if_pos owned
  have followsτ : G.Follows q τ π := fun i owned => if_neg fun h => differ (h.symm.trans owned)
  have legal (i) (reached : G.Reaches p σ v (π i) ∧ G.Reaches q τ v (π i)) :
      G.Move (π i) (π (i + 1)) := by
    obtain owned | owned : G.owner (π i) = p ∨ G.owner (π i) = q := by
      cases G.owner (π i) <;> cases p <;> cases q <;> simp at differ ⊢
    · exact followsσ i owned ▸ h.legal _ reached.1 owned
    · exact followsτ i owned ▸ h'.legal _ reached.2 owned
  have reached (i) : G.Reaches p σ v (π i) ∧ G.Reaches q τ v (π i) := by
    induction i with
    | zero => exact ⟨.start, .start⟩
    | succ i ih => exact ⟨ih.1.move (legal i ih) (followsσ i), ih.2.move (legal i ih) (followsτ i)⟩
  have play : G.IsPlay π := fun i => legal i (reached i)
  exact differ ((h.wins π play rfl followsσ).unique (h'.wins π play rfl followsτ))

/-- A strategy that wins from a position wins from the next one. -/
theorem Arena.WinsWith.step {G : Arena Pos} {next : Pos → Pos} {w : Pos}
    (h : G.WinsWith c p next v) (move : G.Move v w) (follows : G.owner v = p → w = next v) :
    G.WinsWith c p next w := by
  refine ⟨fun u reached => h.legal u ?_, fun π play first obeys => ?_⟩
  · induction reached with
    | start => exact .move .start move follows
    | move _ move follows ih => exact ih.move move follows
  · subst first
    let longer : Nat → Pos := fun i => i.casesOn v π
    obtain ⟨k, parity, decides⟩ :=
      h.wins longer (fun i => i.casesOn move play) rfl (fun i => i.casesOn follows obeys)
    have same (k) : Recurs (G.priority <| longer ·) k ↔ Recurs (G.priority <| π ·) k := by
      refine ⟨fun recurs i => ?_, fun recurs i => ?_⟩
      · obtain ⟨_ | j, late, visit⟩ := recurs (i + 1)
        · omega
        · exact ⟨j, by omega, visit⟩
      · obtain ⟨j, late, visit⟩ := recurs i
        exact ⟨j + 1, by omega, visit⟩
    exact ⟨k, parity, by simpa only [Convention.Decides, same] using decides⟩

/-- Without dead ends, a strategy can be made legal at the positions that it never reaches. -/
theorem ParityGame.winningRegion_iff (G : ParityGame Pos) :
    G.WinningRegion p v ↔ G.Wins .max p v := by
  refine ⟨fun ⟨σ, wins⟩ => ⟨σ.next, fun w _ => σ.legal w, wins⟩, fun ⟨next, h⟩ => ?_⟩
  have mend (w) : ∃ x, G.Move w x ∧ (G.Move w (next w) → x = next w) := by
    have := G.serial w
    grind
  obtain ⟨σ, mended⟩ := Classical.axiomOfChoice mend
  refine ⟨⟨σ, fun w _ => (mended w).1⟩, fun π play start follows => ?_⟩
  have step (i) (reached : G.Reaches p next v (π i)) (owned : G.owner (π i) = p) :
      π (i + 1) = next (π i) :=
    (follows i owned).trans ((mended _).2 (h.legal _ reached owned))
  have reached (i) : G.Reaches p next v (π i) := by
    induction i with
    | zero => exact start ▸ .start
    | succ i ih => exact ih.move (play i) (step i ih)
  exact h.wins π play start fun i => step i (reached i)

theorem ParityGame.disjoint_winningRegion (G : ParityGame Pos) (p : Player) (v : Pos) :
    ¬(G.WinningRegion p v ∧ G.WinningRegion p.opponent v) := by
  simp only [winningRegion_iff]
  intro ⟨h, h'⟩
  cases p <;> cases h.unique h'

end Certamen.Parity
