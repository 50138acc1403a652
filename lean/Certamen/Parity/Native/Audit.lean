module

public import Certamen.Parity.Native.Faults
public import Certamen.Parity.Native.Strategies

/-! # Verdicts on a solution: the rules `audit-form`, `audit-holds` and `audit-witness` -/

@[expose] public section

namespace Certamen.Parity.Native

open Verified

variable (g : Game) (s : Solution)

def forced (p : Player) (v w : Nat) : Bool :=
  v < g.size && s.winner v == some p && anyNext g v (· == w) &&
    (g.owner v != p || s.move v == some (g.id w))

/-- The vertex of most significant priority, among `top` and so many of the cycle. -/
def topOf (cycle : Array Nat) : Nat → Nat → Nat
  | 0, top => top
  | i + 1, top =>
    if g.convention.Outranks (g.priority (cycle.getD i 0)) (g.priority top) then
      topOf cycle i (cycle.getD i 0)
    else topOf cycle i top

/-- Whether the fault is one of `p`, to whom the solution gives its first vertex. -/
def shows (counter : Option Strategies) (p : Player) : Fault → Bool
  | .illegalMove v => v < g.size && (s.move v).any fun id => allNext g v (g.id · != id)
  | .escape v w => forced g s p v w && s.winner w == some p.opponent
  | .losingCycle cycle =>
    let top := topOf g cycle cycle.size (cycle.getD 0 0)
    cycle.size ≤ g.size && cycle.toList.contains top && g.priority top % 2 != p.parity &&
      allBelow (fun i => ¬g.convention.Outranks (g.priority (cycle.getD i 0)) (g.priority top) &&
        forced g s p (cycle.getD i 0) (cycle.getD ((i + 1) % cycle.size) 0)) cycle.size
  | .beaten v =>
    v < g.size && s.winner v == some p && counter.any fun c => c.winner v == some p.opponent

/-- The proof has the winner and the move that the solution gives at a vertex. -/
def agrees (v : Nat) (proof : Strategies) : Bool :=
  proof.winner v == s.winner v && (s.move v).all fun id => (proof.move v).any (g.id · == id)

def checkAudit (fault : Option Fault) (proof : Proof) : Except Refusal Unit := do
  require "audit-form" <| allVertices g fun v => (s.move v).isNone || s.winner v == some (g.owner v)
  match fault with
  | none =>
    require "audit-holds" <| allVertices g fun v =>
      (s.winner v).isNone || proof.solution.any (agrees g s v)
  | some fault =>
    require "audit-witness" <|
      shows g s proof.counter .even fault || shows g s proof.counter .odd fault

variable {g s}

theorem forced_iff {p : Player} {v w : Nat} : forced g s p v w = true ↔ s.Forced g p v w := by
  simp [forced, Solution.Forced, and_assoc, Decidable.imp_iff_not_or]

theorem shows_sound {counter : Option Strategies} (won : ∀ c ∈ counter, c.Win g s.moves)
    {p : Player} {fault : Fault} (h : shows g s counter p fault) : s.HasFault g fault := by
  cases fault <;> simp only [shows, Bool.and_eq_true, decide_eq_true_eq, Option.any_eq_true,
    allNext_iff, allBelow_iff, bne_iff_ne, beq_iff_eq, forced_iff] at h
  case illegalMove => exact h
  case escape => exact ⟨p, h⟩
  case losingCycle => exact ⟨p, _, by simpa using h.1.1.2, h.1.2, h.2⟩
  case beaten v =>
    obtain ⟨⟨inside, given⟩, c, present, beats⟩ := h
    obtain ⟨next, wins⟩ := won c present p.opponent
    have := (wins ⟨v, inside⟩ beats).2
    exact ⟨p, inside, given, next, by cases p <;> exact this⟩

theorem right_of_agrees {solution : Option Strategies} (won : ∀ t ∈ solution, t.Win g #[])
    (owned : ∀ v < g.size, ∀ id ∈ s.move v, s.winner v = some (g.owner v))
    (h : ∀ v < g.size, ∀ p, s.winner v = some p → solution.any (agrees g s v)) : s.IsRight g := by
  intro p
  cases solution with
  | none =>
    exact ⟨(·), fun v => ⟨fun _ id given => (nomatch h v v.isLt _ (owned v v.isLt id given)),
      fun given => nomatch h v v.isLt p given⟩⟩
  | some t =>
    simp only [Option.any_some, agrees, Bool.and_eq_true, beq_iff_eq] at h
    obtain ⟨next, wins⟩ := won t rfl p
    have proved (v : Fin g.size) (given : s.winner v = some p) :=
      wins v ((h v v.isLt p given).1.trans given)
    refine ⟨next, fun v => ⟨fun own id (move : _ = _) => ?_,
      fun given => holding_nothing _ ▸ (proved v given).2⟩⟩
    have given := own ▸ owned v v.isLt id move
    simpa [move, (proved v given).1 own] using (h v v.isLt p given).2

theorem checkAudit_sound (formed : g.WellFormed) {fault : Option Fault} {proof : Proof} {u : Unit}
    (solution : ∀ t ∈ proof.solution, t.Win g #[]) (counter : ∀ c ∈ proof.counter, c.Win g s.moves)
    (h : checkAudit g s fault proof = .ok u) {mayBePartial : Bool} {winners : Option (Array Player)}
    (regions : ∀ column ∈ winners, g.HasRegions column) :
    (Claim.audit s mayBePartial fault winners).Holds g := by
  simp only [checkAudit, bind_ok, require_ok, exists_const, allVertices_iff] at h
  have owned (v) (inside : v < g.size) (id) (given : s.move v = some id) :
      s.winner v = some (g.owner v) := by simpa [given] using h.1 v inside
  refine ⟨regions, ?_⟩
  cases fault with
  | none =>
    refine right_of_agrees solution owned fun v inside p given => ?_
    simpa [given] using allVertices_iff.1 (require_ok.1 h.2) v inside
  | some fault =>
    have shown := (Bool.or_eq_true_iff.1 (require_ok.1 h.2)).elim
      (shows_sound counter) (shows_sound counter)
    exact ⟨shown, shown.not_right formed owned⟩

end Certamen.Parity.Native
