module

public import Certamen.Domineering.Native.Signature
public import Certamen.Domineering.Statement

/-!
# The walk through all connected boards

It is Redelmeier's. A board that holds `(0, 0)` as its least cell either holds the first cell of the
frontier or does not, and both cases are followed.
-/

@[expose] public section

namespace Certamen.Domineering.Native

open Verified

/-- A connected set of cells, of which `(0, 0)` is the least. -/
structure Anchored (B : Cell → Prop) : Prop where
  origin : B (0, 0)
  least : ∀ c, B c → c = (0, 0) ∨ before (0, 0) c
  connected : ∀ reached : Cell → Prop, (∀ c d, B c → B d → Touches c d → reached c → reached d) →
    reached (0, 0) → ∀ d, B d → reached d

/-- `B` is larger than the board by at most `room` cells, and has no cell that was passed over. -/
structure Extends (B : Cell → Prop) (room : Nat) (board frontier seen : List Cell) : Prop where
  inside : ∀ c ∈ board, B c
  larger : ∃ c, B c ∧ c ∉ board
  small : ∃ more : List Cell, more.length ≤ room ∧ ∀ c, B c → c ∉ board → c ∈ more
  ahead : ∀ c, B c → c ∉ board → c = (0, 0) ∨ c ∈ seen ∨ (∃ d ∈ board, Touches d c) → c ∈ frontier

/-- Each such set has been visited. -/
def Covers (Visited : List Cell → Prop) (room : Nat) (board frontier seen : List Cell) : Prop :=
  ∀ B, Anchored B → Extends B room board frontier seen →
    ∃ cells, Visited cells ∧ ∀ c, c ∈ cells ↔ B c

def unseen (c : Cell) (seen : List Cell) : List Cell :=
  [(c.1 - 1, c.2), (c.1 + 1, c.2), (c.1, c.2 - 1), (c.1, c.2 + 1)].filter fun d =>
    before (0, 0) d && d ∉ seen

variable {Visited : List Cell → Prop} {room : Nat} {board rest seen : List Cell} {c : Cell}

theorem covers_zero : Covers Visited 0 board rest seen := fun _ _ h => by
  obtain ⟨c, inside, new⟩ := h.larger
  obtain ⟨more, short, all⟩ := h.small
  exact absurd (List.length_pos_of_mem (all c inside new)) (by omega)

theorem covers_nil : Covers Visited room board [] seen := fun _ anchored h => by
  obtain ⟨c, inside, new⟩ := h.larger
  refine (new (anchored.connected (· ∈ board) (fun c d _ inside touches mem => ?_) ?_ c inside)).elim
  all_goals refine Classical.byContradiction fun new => List.not_mem_nil (h.ahead _ ?_ new ?_)
  · exact inside
  · exact .inr (.inr ⟨c, mem, touches⟩)
  · exact anchored.origin
  · exact .inl rfl

theorem mem_unseen {d : Cell} (touches : Touches c d) (later : before (0, 0) d) (new : d ∉ seen) :
    d ∈ unseen c seen := by
  refine List.mem_filter.2 ⟨?_, by simp [later, new]⟩
  simp only [List.mem_cons, Prod.ext_iff, List.not_mem_nil, or_false]
  omega

theorem covers_cons (new : c ∉ board) (here : Visited (c :: board))
    (taken : Covers Visited room (c :: board) (unseen c seen ++ rest) (unseen c seen ++ seen))
    (passed : Covers Visited (room + 1) board rest seen) :
    Covers Visited (room + 1) board (c :: rest) seen := fun B anchored h => by
  have ahead (d) (inside : B d) (new : d ∉ board) (other : d ≠ c) (near) : d ∈ rest :=
    (List.mem_cons.1 (h.ahead d inside new near)).resolve_left other
  by_cases holds : B c
  case neg =>
    exact passed B anchored ⟨h.inside, h.larger, h.small,
      fun d inside new => ahead d inside new fun same => holds (same ▸ inside)⟩
  have inside : ∀ d ∈ c :: board, B d := List.forall_mem_cons.2 ⟨holds, h.inside⟩
  by_cases larger : ∃ d, B d ∧ d ∉ c :: board
  case neg =>
    exact ⟨_, here, fun d => ⟨inside d, fun mem =>
      Classical.byContradiction fun new => larger ⟨d, mem, new⟩⟩⟩
  obtain ⟨more, short, all⟩ := h.small
  refine taken B anchored ⟨inside, larger, ⟨more.erase c, ?_, fun d mem new => ?_⟩,
    fun d mem new near => ?_⟩
  · rw [List.length_erase_of_mem (all c holds new)]; omega
  all_goals rw [List.mem_cons, not_or] at new
  · exact (List.mem_erase_of_ne new.1).2 (all d mem new.2)
  have old (near) := List.mem_append_right (unseen c seen) (ahead d mem new.2 new.1 near)
  obtain origin | later := anchored.least d mem
  · exact old (.inl origin)
  by_cases known : d ∈ seen
  · exact old (.inr (.inl known))
  obtain origin | fresh | ⟨e, part, touches⟩ := near
  · exact old (.inl origin)
  · exact List.mem_append_left _ ((List.mem_append.1 fresh).resolve_right known)
  obtain rfl | part := List.mem_cons.1 part
  · exact List.mem_append_left _ (mem_unseen touches later known)
  · exact old (.inr (.inr ⟨e, part, touches⟩))

variable {m : Type → Type} [Monad m] [MonadExcept Refusal m]

@[specialize] def walk (visit : ∀ cells, m (PLift (Visited cells))) : (room : Nat) →
    (board frontier seen : List Cell) → m (PLift (Covers Visited room board frontier seen))
  | 0, _, _, _ => pure ⟨covers_zero⟩
  | _ + 1, _, [], _ => pure ⟨covers_nil⟩
  | room + 1, board, c :: rest, seen => do
    let ⟨new⟩ ← confirm (c ∉ board)
    let ⟨here⟩ ← visit (c :: board)
    let ⟨taken⟩ ← show m (PLift (Covers Visited room (c :: board) (unseen c seen ++ rest)
        (unseen c seen ++ seen))) from
      if full : room = 0 then pure ⟨full ▸ covers_zero⟩
      else walk visit room (c :: board) (unseen c seen ++ rest) (unseen c seen ++ seen)
    let ⟨passed⟩ ← walk visit (room + 1) board rest seen
    return ⟨covers_cons new here taken passed⟩
termination_by room _ frontier => (room, frontier.length)

theorem before_iff {c d : Cell} : before c d ↔ c.1 < d.1 ∨ c.1 = d.1 ∧ c.2 < d.2 := by
  simp [before]

theorem exists_least (c : Cell) (rest : List Cell) :
    ∃ a ∈ c :: rest, ∀ d ∈ c :: rest, a.1 < d.1 ∨ a.1 = d.1 ∧ a.2 ≤ d.2 := by
  induction rest generalizing c with
  | nil => exact ⟨c, .head _, by simp⟩
  | cons e rest ih =>
    obtain ⟨a, mem, least⟩ := ih e
    by_cases first : a.1 < c.1 ∨ a.1 = c.1 ∧ a.2 ≤ c.2
    · exact ⟨a, .tail _ mem, List.forall_mem_cons.2 ⟨first, least⟩⟩
    · exact ⟨c, .head _, List.forall_mem_cons.2
        ⟨by omega, fun d mem => by have := least d mem; omega⟩⟩

/-- The walk meets a translate of each connected board. -/
theorem Covers.translate (covers : Covers Visited room [] [(0, 0)] []) {b : Board}
    (connected : b.Connected) (small : b.card ≤ room) :
    ∃ (cells : List Cell) (a : Cell), Visited cells ∧ ∀ c, c ∈ cells ↔ (c.1 + a.1, c.2 + a.2) ∈ b := by
  obtain ⟨⟨c, mem⟩, spreads⟩ := connected
  obtain ⟨a, first, least⟩ := exists_least c b.cells
  have first : a ∈ b := (List.mem_cons.1 first).elim (· ▸ mem) id
  have origin : ((0 : Int) + a.1, (0 : Int) + a.2) ∈ b := by simpa using first
  refine (covers (fun c => (c.1 + a.1, c.2 + a.2) ∈ b) ⟨origin, fun d mem => ?_, ?_⟩
    ⟨nofun, ⟨(0, 0), origin, nofun⟩, ?_, by simp⟩).imp fun _ h => ⟨a, h⟩
  · have := least _ (.tail _ mem)
    simp only [before_iff, Prod.ext_iff] at this ⊢
    omega
  · intro reached step start d mem
    have := spreads (fun c => reached (c.1 - a.1, c.2 - a.2))
      (fun c hc d hd touches => step _ _ (by simpa using hc) (by simpa using hd)
        (by simp only [Touches] at touches ⊢; omega))
      a first _ mem (by simpa using start)
    simpa using this
  · exact ⟨b.cells.map fun c => (c.1 - a.1, c.2 - a.2), by simpa [Board.card] using small,
      fun c mem _ => List.mem_map.2 ⟨_, mem, by simp⟩⟩

end Certamen.Domineering.Native
