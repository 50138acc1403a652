module

public import Certamen.Sylver.Native.Run
public import Certamen.Sylver.Native.Setting

/-!
# Entering and answering

The three verbs of SPEC.md, section Closure sections: to enter a position, to answer one, and to
answer a batch of moves.
-/

@[expose] public section

namespace Certamen.Sylver.Native

/-- Ascending numbers: `spaced` of them from `first` in steps of 2, then `dense` from `near`. -/
structure Batch where
  first : Nat := 0
  spaced : Nat := 0
  near : Nat
  dense : Nat

namespace Batch

/-- The numbers from 2 to `last`. -/
def upTo (last : Nat) : Batch := { near := 2, dense := last - 1 }

@[inline] def nth (batch : Batch) (i : Nat) : Nat :=
  if i < batch.spaced then batch.first + (i + i) else batch.near + (i - batch.spaced)

/-- Notes that a number needs no answer, by writing it at its own place in the batch. -/
@[inline] def mark (batch : Batch) (marks : Array Nat) (n : Nat) : Array Nat :=
  let i := if n < batch.near then (n - batch.first) / 2 else batch.spaced + (n - batch.near)
  if batch.nth i = n then marks.setIfInBounds i n else marks

abbrev Has (batch : Batch) (a : Nat) : Prop :=
  batch.first ≤ a ∧ a < batch.first + 2 * batch.spaced ∧ a % 2 = batch.first % 2 ∨
    batch.near ≤ a ∧ a < batch.near + batch.dense

theorem mark_sound {batch : Batch} {marks : Array Nat} {P : Nat → Prop} {n : Nat}
    (all : ∀ i, P (marks.getD i 0)) (h : P n) (i : Nat) : P ((batch.mark marks n).getD i 0) := by
  have := all i
  simp only [mark]
  generalize ite (n < batch.near) _ _ = j
  split
  · simp only [Array.getD_eq_getD_getElem?, Array.getElem?_setIfInBounds] at this ⊢
    grind
  · exact this

end Batch

namespace Setting

variable (c : Setting)

/-- Lists the shifts of a position from one level up to the horizon. They are listed together, so
if the lowest is there already, all are. -/
def enterShifts (w : Apery) (level lowest : Nat) : Run Unit := do
  let new ← record (shifted w level lowest)
  stride (fun to => do let _ ← record (shifted w level to); pure ()) c.fold.period c.fold.horizon
    (if new then c.fold.horizon else 0) (lowest + c.fold.period)

/-- Puts a position in the set. -/
def enter (w : Apery) : Run Unit := do
  demand "one-loses" (¬has w 1)
  let level := c.level w
  if level = 0 ∨ level < c.fold.start then do let _ ← record w; pure ()
  else c.enterShifts w level (c.fold.start + (level - c.fold.start) % c.fold.period)

/-- A legal move into the set. -/
@[inline] def reply (w : Apery) (b : Nat) : Run Unit := do
  demand "reply" (¬has w b)
  c.enter (← lift (add w b))

/-- Shows that a position is N by the next number of the stream, which it returns. -/
@[inline] def answer (w : Apery) : Run Nat := do
  let b ← readReply c.replies 8 0
  if b = 0 then do demand "ender" (isEnder w); pure b else do c.reply w b; pure b

/-- A larger reply is in turn answered by the move, since it cannot eliminate a smaller number. -/
def answerFrom (c : Setting) (w : Apery) (batch : Batch) : (count i : Nat) → Array Nat → Run Unit
  | 0, _, _ => pure ()
  | count + 1, i, marks =>
    let a := batch.nth i
    if has w a ∨ marks.getD i 0 = a then answerFrom c w batch count (i + 1) marks else do
      let b ← c.answer (← lift (add w a))
      answerFrom c w batch count (i + 1) (if a < b then batch.mark marks b else marks)

/-- Answers the legal moves of a batch, but for the `winners`. -/
def answerBatch (w : Apery) (batch : Batch) (winners : List Nat) : Run Unit := do
  let count := batch.spaced + batch.dense
  lift (spend (16 * count))
  c.answerFrom w batch count 0 (winners.foldl batch.mark (.replicate count 0))

variable (final : List Apery)

/-- The position is listed in the end. -/
def Entry (M : Position) : Prop := ∃ w ∈ final, c.Over M w ∧ Legal M 1

/-- The set Q of the section. -/
abbrev Set : Position → Prop := c.fold.Spans (c.Entry final)

variable {c final} {w : Apery}

private theorem enterShifts_sound {level lowest : Nat} :
    Sound final (c.enterShifts w level lowest) fun _ => shifted w level lowest ∈ final :=
  Sound.record.bind fun _ => (Sound.stride (P := fun _ => True)
    (fun _ => Sound.record.bind fun _ => .pure fun _ => trivial) _ _).mono fun _ _ mem => mem

theorem enter_sound : Sound final (c.enter w) fun _ => ∀ M, c.Over M w → c.Set final M := by
  refine .demand fun one => ?_
  dsimp only
  split
  · exact Sound.record.bind fun _ => .pure fun mem M h => .entry ⟨w, mem, h, h.rep.legal one⟩
  refine enterShifts_sound.mono fun _ mem M h => ?_
  have has := h.hasLevel (by omega)
  have ⟨valid, _, dense⟩ := h.folded has.folded
  obtain ⟨s, dvd, e⟩ : ∃ s, c.fold.period ∣ s ∧
      c.level w = c.fold.start + (c.level w - c.fold.start) % c.fold.period + s :=
    ⟨_, Nat.dvd_mul_right _ ((c.level w - c.fold.start) / c.fold.period),
      by rw [Nat.add_assoc, Nat.mod_add_div]; omega⟩
  generalize (c.level w - c.fold.start) % c.fold.period = phase at mem e
  rw [e] at has mem
  have even := valid.even dvd
  have := has.odd
  exact ⟨_, s, ⟨_, mem, h.shifted has (by omega) (by omega)⟩, dvd,
    relevel_shift dense has.above (by omega) even, .inr (above_relevel.mono (by omega))⟩

theorem reply_sound {b : Nat} : Sound final (c.reply w b) fun _ =>
    ∀ M, c.Over M w → Legal M b ∧ c.Set final (insert b M) :=
  .demand fun legal => (Sound.lift add_over).bind fun _ =>
    enter_sound.mono fun _ entered over M h => ⟨h.rep.legal legal, entered _ (over M h)⟩

theorem answer_sound : Sound final (c.answer w) fun b => ∀ M, c.Over M w →
    Replied (c.Set final) M ∧ (b ≠ 0 → c.Set final (insert b M)) := by
  refine Sound.readReply.bind fun b => ?_
  split
  · exact .demand fun ender => .pure fun _ M h => ⟨.inl (h.rep.ender ender), absurd ‹_›⟩
  · exact reply_sound.bind fun _ => .pure fun replied _ M h =>
      ⟨.inr ⟨b, replied M h⟩, fun _ => (replied M h).2⟩

private theorem answerFrom_sound {batch : Batch} (count i : Nat) (marks : Array Nat) :
    Sound final (c.answerFrom w batch count i marks) fun _ => ∀ M (Done : Nat → Prop),
      c.Over M w → (∀ a, (Legal M a → Replied (c.Set final) (insert a M)) → Done a) →
      (∀ j, Done (marks.getD j 0)) → ∀ j, i ≤ j → j < i + count → Done (batch.nth j) := by
  induction count generalizing i marks with
  | zero => exact .pure fun _ _ _ _ _ _ _ _ => by omega
  | succ count ih =>
    unfold answerFrom
    dsimp only
    split
    · rename_i skip
      refine (ih _ _).mono fun _ later M Done h done marked j _ _ => ?_
      obtain rfl | _ : j = i ∨ i < j := by omega
      · exact skip.elim (fun member => done _ (absurd ((h.rep.iff _).1 member))) (· ▸ marked j)
      · exact later M Done h done marked j ‹_› (by omega)
    rename_i go
    refine (Sound.lift (add_over (c := c))).bind fun _ => answer_sound.bind fun b =>
      (ih _ _).mono fun _ later answered over M Done h done marked j _ _ => ?_
    have ⟨replied, listed⟩ := answered _ (over M h)
    obtain rfl | _ : j = i ∨ i < j := by omega
    · exact done _ fun _ => replied
    refine later M Done h done ?_ j ‹_› (by omega)
    split
    · exact Batch.mark_sound marked <| done b fun _ => .inr ⟨batch.nth i,
        fun g => h.rep.legal (go <| .inl ·) (g.of_lt ‹_›), insert_comm ▸ listed (by omega)⟩
    · exact marked

theorem answerBatch_sound {batch : Batch} {winners : List Nat} :
    Sound final (c.answerBatch w batch winners) fun _ => ∀ M, c.Over M w →
      ∀ a, batch.Has a → a ∉ winners → Legal M a → Replied (c.Set final) (insert a M) := by
  refine .spend <| (answerFrom_sound _ _ _).mono fun _ answered M h a has => ?_
  let Done a := a ∉ winners → Legal M a → Replied (c.Set final) (insert a M)
  have answered := answered M Done h (fun _ replied _ => replied) <|
    List.foldlRecOn (motive := fun marks : Array Nat => ∀ j, Done (marks.getD j 0)) _ _
      (fun j _ legal => by
        have := legal.pos
        simp only [Array.getD_eq_getD_getElem?, Array.getElem?_replicate] at this
        split at this <;> cases this)
      fun _ marked _ mem => Batch.mark_sound marked (absurd mem)
  obtain ⟨j, lt, rfl⟩ : ∃ j, j < batch.spaced + batch.dense ∧ batch.nth j = a := by
    obtain _ | _ := has
    · exact ⟨(a - batch.first) / 2, by omega, by unfold Batch.nth; split <;> omega⟩
    · exact ⟨batch.spaced + (a - batch.near), by omega, by unfold Batch.nth; split <;> omega⟩
  exact answered j (by omega) (by omega)

end Setting

end Certamen.Sylver.Native
