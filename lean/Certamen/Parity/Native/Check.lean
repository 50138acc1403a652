module

public import Certamen.Parity.Native.Attractor
public import Certamen.Parity.Native.Audit
public import Certamen.Parity.Native.Measure

/-! # The checker for parity games: which rules each claim needs -/

@[expose] public section

namespace Certamen.Parity.Native

open Verified

/-- Checks what is present. -/
@[inline] def whenPresent {α : Type} (item : Option α) (check : α → Except Refusal Unit) :
    Except Refusal Unit :=
  item.elim (.ok ()) check

theorem whenPresent_ok {α : Type} {item : Option α} {check : α → Except Refusal Unit} {u : Unit}
    (h : whenPresent item check = .ok u) {a : α} (present : a ∈ item) : check a = .ok u := by
  cases present
  exact h

/-- The moves to which `counter` holds the loser. -/
def heldMoves : Claim → Array (Option Nat)
  | .audit solution .. => solution.moves
  | _ => #[]

def checkClaim (g : Game) (proof : Proof) : Claim → Except Refusal Unit
  | .regions winners => checkWinners g winners proof.solution
  | .attractor p target within ranks => checkRanks g p target within ranks
  | .measure winners tuples => checkMeasure g winners tuples
  | .audit solution _ fault winners => do
    columns g [solution.winners.size, solution.moves.size]
    whenPresent winners (checkWinners g · proof.solution)
    checkAudit g solution fault proof

theorem checkClaim_sound {g : Game} {claim : Claim} {proof : Proof} (formed : g.WellFormed)
    (solution : ∀ t ∈ proof.solution, t.Win g #[])
    (counter : ∀ t ∈ proof.counter, t.Win g (heldMoves claim))
    (h : checkClaim g proof claim = .ok ()) : claim.Holds g := by
  cases claim with
  | regions => exact checkWinners_sound solution h
  | attractor => exact checkRanks_sound formed h
  | measure => exact checkMeasure_sound formed h
  | audit =>
    simp only [checkClaim, bind_ok] at h
    obtain ⟨_, _, _, regions, h⟩ := h
    exact checkAudit_sound formed solution counter h fun _ present =>
      checkWinners_sound solution (whenPresent_ok regions present)

theorem checkClaim_lengths {g : Game} {claim : Claim} {proof : Proof}
    (h : checkClaim g proof claim = .ok ()) : ∀ n ∈ claim.lengths, n = g.size := by
  have first {lengths} {rest : Unit → Except Refusal Unit} {u}
      (h : columns g lengths >>= rest = .ok u) : ∀ n ∈ lengths, n = g.size := by
    obtain ⟨_, passed, _⟩ := bind_ok.1 h
    simpa [columns] using passed
  cases claim with
  | regions | attractor | measure => exact first h
  | audit =>
    refine List.forall_mem_append.2 ⟨first h, List.forall_mem_map.2 fun _ present => ?_⟩
    simp only [checkClaim, bind_ok] at h
    obtain ⟨_, _, _, regions, _⟩ := h
    exact first (whenPresent_ok regions (Option.mem_toList.1 present)) _ (.head _)

/-- The list is of lemmas, as for the other games. No rule reads it. -/
def check (_ : List Statement) (s : Statement) (proof : Proof) : Except Refusal Unit := do
  checkGame s.game
  whenPresent proof.solution (·.check s.game #[])
  whenPresent proof.counter (·.check s.game (heldMoves s.claim))
  checkClaim s.game proof s.claim

/-- **Soundness.** -/
theorem check_sound {lemmas : List Statement} {s : Statement} {proof : Proof}
    (_ : ∀ l ∈ lemmas, l.Holds) (h : check lemmas s proof = .ok ()) : s.Holds := by
  simp only [check, bind_ok] at h
  obtain ⟨_, game, _, solution, _, counter, h⟩ := h
  have formed := checkGame_sound game
  exact ⟨⟨formed, checkClaim_lengths h⟩, checkClaim_sound formed
    (fun _ present => Strategies.check_sound formed (whenPresent_ok solution present))
    (fun _ present => Strategies.check_sound formed (whenPresent_ok counter present)) h⟩

end Certamen.Parity.Native
