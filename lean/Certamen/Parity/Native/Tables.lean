module

public import Certamen.Parity.Statement

/-! # The places and fences of an order of the vertices. A *place* is a position in the order. -/

@[expose] public section

namespace Certamen.Parity.Native

/-- The first place from `next` on whose priority outranks `top`. The walk jumps from fence to
fence, so all the walks together take linear time. -/
def findFence (c : Convention) (priorities fences : Array Nat) (top : Nat) : Nat → Nat → Nat
  | 0, next => next
  | fuel + 1, next =>
    if priorities.size ≤ next ∨ c.Outranks (priorities.getD next 0) top then next
    else findFence c priorities fences top fuel (fences.getD next 0)

/-- Fills in the fences of so many places, the last first. -/
def fillFences (c : Convention) (priorities : Array Nat) : Nat → Array Nat → Array Nat
  | 0, fences => fences
  | place + 1, fences =>
    let fence := findFence c priorities fences (priorities.getD place 0) priorities.size (place + 1)
    fillFences c priorities place (fences.setIfInBounds place fence)

/-- No place strictly between `place` and `fence` outranks `place`. -/
def Clear (c : Convention) (priorities : Array Nat) (place fence : Nat) : Prop :=
  ∀ j, place < j → j < fence → ¬c.Outranks (priorities.getD j 0) (priorities.getD place 0)

section

variable {c : Convention} {priorities fences : Array Nat}

theorem findFence_clear (known : ∀ place, Clear c priorities place (fences.getD place 0))
    {place next : Nat} (fuel : Nat) (h : Clear c priorities place next) :
    Clear c priorities place
      (findFence c priorities fences (priorities.getD place 0) fuel next) := by
  induction fuel generalizing next with
  | zero => exact h
  | succ fuel ih =>
    rw [findFence]
    split
    next => exact h
    next passed =>
      refine ih fun j after before => ?_
      have here := (not_or.1 passed).2
      obtain early | rfl | late := Nat.lt_trichotomy j next
      · exact h j after early
      · exact here
      · have := known next j late before
        cases c <;> simp only [Convention.Outranks] at this here ⊢ <;> omega

theorem fillFences_clear (count : Nat)
    (known : ∀ place, Clear c priorities place (fences.getD place 0)) (place : Nat) :
    Clear c priorities place ((fillFences c priorities count fences).getD place 0) := by
  induction count generalizing fences with
  | zero => exact known place
  | succ count ih =>
    refine ih fun other => ?_
    have found := findFence_clear known (place := count) (next := count + 1) priorities.size
      fun _ _ _ => by omega
    generalize findFence .. = fence at found
    have := known other
    simp only [Array.getD_eq_getD_getElem?, Array.getElem?_setIfInBounds] at this ⊢
    split
    next same =>
      split
      · exact same ▸ found
      · exact fun _ _ => nofun
    next => exact this

end

/-- Writes `value i` at `index i`, for each `i` below a bound. -/
@[specialize] def scatter (index value : Nat → Nat) : Nat → Array Nat → Array Nat
  | 0, column => column
  | i + 1, column => scatter index value i (column.setIfInBounds (index i) (value i))

/-- An order, in the form that the rules read. -/
structure Tables where
  /-- For a vertex: its place. -/
  places : Array Nat
  /-- For a place: the priority of the vertex there. -/
  priorities : Array Nat
  /-- For a place: the next one with a more significant priority. -/
  fences : Array Nat

def Tables.ofOrder (g : Game) (order : Array Nat) : Tables :=
  let n := g.size
  let priorities := scatter (·) (fun place => g.priority (order.getD place 0)) n (.replicate n 0)
  { places := scatter (order.getD · 0) (·) n (.replicate n n), priorities,
    fences := fillFences g.convention priorities n (.replicate n 0) }

/-- No fence comes later than it should. The rules themselves check the rest of the tables. -/
def Tables.Fenced (g : Game) (t : Tables) : Prop :=
  ∀ place < g.size, Clear g.convention t.priorities place (t.fences.getD place 0)

theorem Tables.ofOrder_fenced (g : Game) (order : Array Nat) : (ofOrder g order).Fenced g :=
  fun place _ => fillFences_clear g.size (place := place) fun place j _ before => by
    rw [Array.getD_eq_getD_getElem?, Array.getElem?_replicate] at before
    split at before <;> cases before

end Certamen.Parity.Native
