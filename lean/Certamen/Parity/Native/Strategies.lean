module

public import Certamen.Parity.Native.Form
public import Certamen.Parity.Native.Read
public import Certamen.Parity.Native.Tables
public import Certamen.Parity.Order
public import Certamen.Parity.Regions

/-!
# Strategies, shown to win by an order of the vertices

The rules `order-complete`, `strategy-move`, `region-closed`, `order-progress` and
`regions-proved`.
-/

@[expose] public section

namespace Certamen.Parity.Native

open Verified

namespace Strategies

variable (s : Strategies) (g : Game) (held : Array (Option Nat))

@[inline] def winner (v : Nat) : Option Player := s.winners.getD v none
@[inline] def move (v : Nat) : Option Nat := s.moves.getD v none

/-- Every kept edge passes the test, which is given the winner and both ends. The loser takes the
move to the id in `held` wherever there is one. -/
@[inline] def allKept (test : Player → Nat → Nat → Bool) : Bool :=
  allVertices g fun v => (s.winner v).all fun p =>
    if g.owner v = p then (s.move v).all (test p v)
    else allNext g v fun w => !(held.getD v none).all (g.id w == ·) || test p v w

def checkWith (t : Tables) : Except Refusal Unit := do
  columns g [s.winners.size, s.moves.size, s.order.size]
  require "order-complete" <| allVertices g fun v =>
    t.places.getD v 0 < g.size && t.priorities.getD (t.places.getD v 0) 0 == g.priority v
  require "strategy-move" <| allVertices g fun v => (s.winner v).all fun p =>
    g.owner v != p || (s.move v).any fun w => anyNext g v (· == w)
  require "region-closed" (s.allKept g held fun p _ w => (s.winner w).any (· == p))
  require "order-progress" <| s.allKept g held fun p v w =>
    let place := t.places.getD v 0
    t.places.getD w 0 < if g.priority v % 2 = p.parity then t.fences.getD place 0 else place

def check : Except Refusal Unit := s.checkWith g held (.ofOrder g s.order)

/-- Each player has one strategy that makes the moves of `s`, and wins their region against an
opponent who is held to `held`. -/
def Win : Prop := ∀ p, ∃ next : Fin g.size → Fin g.size, ∀ v : Fin g.size, s.winner v = some p →
  (g.owner v = p → s.move v = some (next v).val) ∧
    (g.holding p.opponent held).WinsWith g.convention p next v

variable {s g held}

theorem allKept_sound {test : Player → Nat → Nat → Bool} (h : s.allKept g held test) {p : Player}
    {v w : Fin g.size} (given : s.winner v = some p)
    (kept : if g.owner v = p then s.move v = some w.val else (g.holding p.opponent held).Move v w) :
    test p v w := by
  have h := allVertices_iff.1 h v v.isLt
  rw [given, Option.all_some] at h
  split at kept
  next owned => simpa [owned, kept] using h
  next other =>
    rw [if_neg other, allNext_iff] at h
    have allowed : (held.getD v none).all (g.id w == ·) := by
      have := kept.2 (by revert other; cases g.owner v <;> cases p <;> decide)
      revert this
      cases held.getD v none <;> simp
    simpa only [allowed, Bool.not_true, Bool.false_or] using h w kept.1

theorem checkWith_sound (formed : g.WellFormed) {t : Tables} (clear : t.Fenced g) {u : Unit}
    (h : s.checkWith g held t = .ok u) : s.Win g held := by
  simp only [checkWith, bind_ok, require_ok, exists_const] at h
  obtain ⟨_, _, placed, legal, closed, ordered⟩ := h
  simp only [allVertices_iff, Bool.and_eq_true, beq_iff_eq, decide_eq_true_eq] at placed legal
  intro p
  let G := g.holding p.opponent held
  have good (v w : Fin g.size) (given : s.winner v = some p)
      (kept : if g.owner v = p then s.move v = some w.val else G.Move v w) :
      s.winner w = some p ∧ G.Progress g.convention p (t.places.getD · 0) v w := by
    have short := of_decide_eq_true (allKept_sound (w := w) ordered given kept)
    refine ⟨by simpa [Option.any_eq_true] using allKept_sound closed given kept,
      fun bad => Nat.lt_of_lt_of_eq short (if_neg bad), fun b later outranks => ?_⟩
    have := clear _ (placed v v.isLt).1 _ later
    rw [(placed v v.isLt).2, (placed b b.isLt).2] at this
    have := mt this (not_not_intro outranks)
    split at short <;> omega
  have choice (v : Fin g.size) : ∃ w : Fin g.size,
      s.winner v = some p → g.owner v = p → s.move v = some w.val ∧ w.val ∈ g.next v := by
    by_cases h : s.winner v = some p ∧ g.owner v = p
    · obtain ⟨w, chosen, edge⟩ : ∃ w, s.move v = some w ∧ w ∈ g.next v := by
        simpa [h.1, h.2, Option.any_eq_true] using legal v v.isLt
      exact ⟨⟨w, formed.closed v w edge⟩, fun _ _ => ⟨chosen, edge⟩⟩
    · exact ⟨v, fun a b => (h ⟨a, b⟩).elim⟩
  obtain ⟨next, chosen⟩ := Classical.axiomOfChoice choice
  obtain ⟨bound, bounded⟩ := exists_bound g.priority g.size
  refine ⟨next, fun start given => ⟨fun owned => (chosen start given owned).1, ?_⟩⟩
  refine Arena.winsWith_of_steps (region := fun v : Fin g.size => s.winner v = some p)
    (fun _ => Arena.wonBy_of_progress (G := G) fun v => bounded v v.isLt)
    (fun v given (owned : g.owner v = p) => ?_)
    (fun v given (other : g.owner v ≠ p) w move => good v w given (by rwa [if_neg other])) given
  have ⟨moves, edge⟩ := chosen v given owned
  refine ⟨⟨edge, fun theirs => ?_⟩, good v _ given (by rwa [if_pos owned])⟩
  cases p <;> cases owned.symm.trans theirs

theorem check_sound (formed : g.WellFormed) {u : Unit} (h : s.check g held = .ok u) :
    s.Win g held :=
  checkWith_sound formed (Tables.ofOrder_fenced g s.order) h

end Strategies

variable {g : Game}

theorem holding_nothing (p : Player) : g.holding p #[] = g.arena := by
  simp [Game.holding, Game.arena]

/-- `regions-proved`. -/
def checkWinners (g : Game) (winners : Array Player) (solution : Option Strategies) :
    Except Refusal Unit := do
  columns g [winners.size]
  require "regions-proved" <| allVertices g fun v =>
    solution.any fun s => (s.winner v).any (· == winners.getD v .even)

theorem hasRegions_of_wins {winners : Array Player}
    (wins : ∀ v : Fin g.size, g.arena.Wins g.convention (winners.getD v .even) v) :
    g.HasRegions winners :=
  fun _ v => ⟨(wins v).unique, (· ▸ wins v)⟩

theorem checkWinners_sound {winners : Array Player} {solution : Option Strategies} {u : Unit}
    (won : ∀ s ∈ solution, s.Win g #[]) (h : checkWinners g winners solution = .ok u) :
    g.HasRegions winners := by
  simp only [checkWinners, bind_ok, require_ok, allVertices_iff, Option.any_eq_true,
    beq_iff_eq] at h
  obtain ⟨_, _, h⟩ := h
  refine hasRegions_of_wins fun v => ?_
  obtain ⟨s, present, p, given, rfl⟩ := h v v.isLt
  obtain ⟨next, wins⟩ := won s present (winners.getD v .even)
  exact ⟨next, holding_nothing _ ▸ (wins v given).2⟩

end Certamen.Parity.Native
