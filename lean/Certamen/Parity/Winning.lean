module

public import Certamen.Parity.Order
public import Certamen.Parity.Regions

/-! # Who wins a sequence, and how a win passes along a move -/

@[expose] public section

namespace Certamen.Parity

variable {Pos : Type} {c : Convention} {p : Player} {v w : Pos}

theorem Player.eq_or_eq_opponent (p q : Player) : q = p ∨ q = p.opponent := by
  cases p <;> cases q <;> decide

theorem Player.opponent_ne (p : Player) : p.opponent ≠ p := by cases p <;> decide

theorem Player.eq_opponent {p q : Player} (differ : q ≠ p) : q = p.opponent :=
  (p.eq_or_eq_opponent q).resolve_left differ

theorem recurs_drop_iff (priorities : Nat → Nat) (j k : Nat) :
    Recurs (fun i => priorities (j + i)) k ↔ Recurs priorities k := by
  refine ⟨fun recurs i => ?_, fun recurs i => ?_⟩
  · obtain ⟨at', later, equal⟩ := recurs i
    exact ⟨j + at', by omega, equal⟩
  · obtain ⟨at', later, equal⟩ := recurs (j + i)
    exact ⟨at' - j, by omega, (congrArg priorities (by omega)).trans equal⟩

namespace Arena

variable (G : Arena Pos)

/-- Bounded priorities give each sequence a winner. -/
theorem wonBy_or_wonBy_opponent {d : Nat} (bounded : ∀ v, G.priority v ≤ d) (p : Player)
    (π : Nat → Pos) : G.WonBy .max p π ∨ G.WonBy .max p.opponent π := by
  obtain ⟨k, _, decides, _⟩ := exists_decides .max (priorities := fun i => G.priority (π i))
    fun i => Nat.lt_succ_of_le (bounded _)
  have : k % 2 = p.parity ∨ k % 2 = p.opponent.parity := by
    cases p <;> simp only [Player.opponent, Player.parity] <;> omega
  exact this.imp (⟨k, ·, decides⟩) (⟨k, ·, decides⟩)

theorem not_wonBy_and_wonBy_opponent (c : Convention) (p : Player) (π : Nat → Pos) :
    ¬(G.WonBy c p π ∧ G.WonBy c p.opponent π) :=
  fun ⟨own, other⟩ => p.opponent_ne (other.unique own)

/-- The first `j` positions have no say in who wins. -/
theorem wonBy_drop_iff (c : Convention) (p : Player) (π : Nat → Pos) (j : Nat) :
    G.WonBy c p (fun i => π (j + i)) ↔ G.WonBy c p π := by
  simp only [WonBy, Convention.Decides, recurs_drop_iff fun i => G.priority (π i)]

end Arena

namespace ParityGame

variable (G : ParityGame Pos)

/-- Takes a move that is `good` wherever there is one. -/
noncomputable def preferring (p : Player) (good : Pos → Pos → Prop) : G.PositionalStrategy p :=
  have choice (v) : ∃ w, G.Move v w ∧ ((∃ x, G.Move v x ∧ good v x) → good v w) :=
    (Classical.em (∃ x, G.Move v x ∧ good v x)).elim
      (fun ⟨x, move, wanted⟩ => ⟨x, move, fun _ => wanted⟩)
      fun none => (G.serial v).imp fun _ move => ⟨move, fun some => (none some).elim⟩
  ⟨fun v => (choice v).choose, fun v _ => (choice v).choose_spec.1⟩

theorem preferring_good {good : Pos → Pos → Prop} (some : ∃ x, G.Move v x ∧ good v x) :
    good v ((G.preferring p good).next v) :=
  (Exists.choose_spec (p := fun w => G.Move v w ∧ ((∃ x, G.Move v x ∧ good v x) → good v w)) _).2
    some

theorem nonempty_positionalStrategy (p : Player) : Nonempty (G.PositionalStrategy p) :=
  ⟨G.preferring p fun _ _ => True⟩

/-- Any two strategies can be played against each other, from any position. -/
theorem exists_play (σ : G.PositionalStrategy p) (τ : G.PositionalStrategy p.opponent) (v : Pos) :
    ∃ π, G.IsPlay π ∧ π 0 = v ∧ G.Follows p σ.next π ∧ G.Follows p.opponent τ.next π := by
  let π (i : Nat) : Pos := i.rec v fun _ w => if G.owner w = p then σ.next w else τ.next w
  have own : G.Follows p σ.next π := fun i owned => if_pos owned
  have other : G.Follows p.opponent τ.next π := fun i owned =>
    if_neg fun own => p.opponent_ne (owned.symm.trans own)
  refine ⟨π, fun i => ?_, rfl, own, other⟩
  obtain owned | owned := p.eq_or_eq_opponent (G.owner (π i))
  · exact own i owned ▸ σ.legal _ owned
  · exact other i owned ▸ τ.legal _ owned

variable {G} {σ : G.PositionalStrategy p}

/-- A play from `w` is the tail of a play from `v`. -/
theorem WinsFrom.of_move (wins : G.WinsFrom σ v) (move : G.Move v w)
    (allowed : G.owner v = p → w = σ.next v) : G.WinsFrom σ w := by
  rintro π play rfl follows
  have won := wins (fun | 0 => v | i + 1 => π i) (fun | 0 => move | i + 1 => play i) rfl
    fun | 0 => allowed | i + 1 => follows i
  simpa only [Nat.add_comm 1] using (G.wonBy_drop_iff .max p _ 1).2 won

theorem move_mem_winningRegion (won : G.WinningRegion p v) (owned : G.owner v = p.opponent)
    (move : G.Move v w) : G.WinningRegion p w :=
  won.imp fun _ wins => wins.of_move move fun own => (p.opponent_ne (owned ▸ own)).elim

theorem next_mem_winningRegion (wins : G.WinsFrom σ v) (owned : G.owner v = p) :
    G.WinningRegion p (σ.next v) :=
  ⟨σ, wins.of_move (σ.legal v owned) fun _ => rfl⟩

end ParityGame

end Certamen.Parity
