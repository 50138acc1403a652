module

public import CSLibExt.Computability.Games.Attractor
public import Certamen.Parity.Bridge
public import Certamen.Parity.Forcing

/-!
# Parity games as `Cslib.Games.ParityGame`

`toCslib` gives an exported game in those terms, and `ofCslib` goes the other way, for a `Renaming`.
Either way the two are `Same`, and have the same winning regions and attractors.
-/

@[expose] public section

namespace Certamen.Parity

variable {Pos : Type}

/-- The player of the same name. -/
def Player.toCslib : Player → Cslib.Games.Player
  | .even => .even
  | .odd => .odd

/-- The same game, in CSLib's terms. -/
def ParityGame.toCslib (G : ParityGame Pos) : Cslib.Games.ParityGame Pos :=
  ⟨fun v => (G.owner v).toCslib, G.Move, G.priority, G.serial⟩

/-- The same game, in this library's terms. -/
def ParityGame.ofCslib (G : Cslib.Games.ParityGame Pos) : ParityGame Pos :=
  ⟨⟨fun v => if G.owner v = .even then .even else .odd, G.Move, G.priority⟩, G.serial⟩

/-- The games have the same owners, moves and priorities. -/
structure Same (theirs : Cslib.Games.ParityGame Pos) (ours : ParityGame Pos) : Prop where
  owner : ∀ v (p : Player), theirs.owner v = p.toCslib ↔ ours.owner v = p
  move : theirs.Move = ours.Move
  priority : theirs.priority = ours.priority

theorem ParityGame.same_toCslib (G : ParityGame Pos) : Same G.toCslib G := by
  refine ⟨fun v p => ?_, rfl, rfl⟩
  show (G.owner v).toCslib = p.toCslib ↔ _
  cases G.owner v <;> cases p <;> decide

theorem ParityGame.same_ofCslib (G : Cslib.Games.ParityGame Pos) : Same G (.ofCslib G) := by
  refine ⟨fun v p => ?_, rfl, rfl⟩
  show _ ↔ (if G.owner v = .even then Player.even else .odd) = p
  cases G.owner v <;> cases p <;> decide

theorem isMaxInfOcc_iff (priorities : Cslib.ωSequence ℕ) (k : ℕ) :
    priorities.IsMaxInfOcc k ↔ Convention.max.Decides (fun i => priorities i) k := by
  simp only [Cslib.ωSequence.IsMaxInfOcc, Filter.frequently_atTop, Convention.Decides, Recurs,
    Convention.Outranks, Nat.not_lt, ge_iff_le]

namespace Same

variable {theirs : Cslib.Games.ParityGame Pos} {ours : ParityGame Pos} (same : Same theirs ours)
  {p : Player} {v : Pos}
include same

theorem wonBy (π : Cslib.ωSequence Pos) :
    theirs.WonBy p.toCslib π ↔ ours.WonBy .max p fun i => π i := by
  rw [Cslib.Games.ParityGame.WonBy, same.priority]
  cases p
  · exact exists_congr fun k => and_congr Nat.even_iff (isMaxInfOcc_iff _ k)
  · exact exists_congr fun k => and_congr Nat.odd_iff (isMaxInfOcc_iff _ k)

theorem winningRegion : v ∈ theirs.WinningRegion p.toCslib ↔ ours.WinningRegion p v := by
  have move {v w} : theirs.Move v w ↔ ours.Move v w := by rw [same.move]
  constructor
  · rintro ⟨σ, wins⟩
    refine ⟨⟨σ.next, fun w owned => move.1 (σ.legal w ((same.owner ..).2 owned))⟩, ?_⟩
    exact fun π play start follows => (same.wonBy ⟨π⟩).1 <|
      wins ⟨π⟩ (fun i => move.2 (play i)) start fun i owned => follows i ((same.owner ..).1 owned)
  · rintro ⟨σ, wins⟩
    refine ⟨⟨σ.next, fun w owned => move.2 (σ.legal w ((same.owner ..).1 owned))⟩, ?_⟩
    exact fun π play start follows => (same.wonBy π).2 <|
      wins _ (fun i => move.1 (play i)) start fun i owned => follows i ((same.owner ..).2 owned)

theorem cpre (X : Set Pos) : v ∈ theirs.cpre p.toCslib X ↔ ours.cpre p (· ∈ X) v := by
  show theirs.owner v = p.toCslib ∧ _ ∨ ¬theirs.owner v = p.toCslib ∧ _ ↔ _
  rw [same.owner, same.move, Arena.cpre]
  by_cases owned : ours.owner v = p <;> simp [owned]

theorem attractor (T : Set Pos) :
    v ∈ theirs.attractor p.toCslib T ↔ ours.attractor p (· ∈ T) v := by
  let step := theirs.attractorStep p.toCslib T
  have ourClosed : step {w | ours.attractor p (· ∈ T) w} ≤ {w | ours.attractor p (· ∈ T) w} :=
    fun _ next => Arena.union_cpre_attractor.1 (Or.imp_right (same.cpre _).1 next)
  have fixed : step (theirs.attractor p.toCslib T) = theirs.attractor p.toCslib T := step.map_lfp
  refine ⟨fun attracted => step.lfp_le ourClosed attracted, ?_⟩
  refine Arena.attractor_subset_of (X := (· ∈ theirs.attractor p.toCslib T)) (fun w next => ?_) v
  show w ∈ theirs.attractor p.toCslib T
  rw [← fixed]
  exact Or.imp_right (same.cpre _).2 next

end Same

end Certamen.Parity
