module

public import Std.Data.HashMap
public import Certamen.Sylver.Native.Answers

/-!
# Expanding the entries

Each entry has its moves answered. Under a fold, an odd move far below the level eliminates every
odd member, so it is answered once for all entries with the same even part.
-/

@[expose] public section

namespace Certamen.Sylver.Native.Setting

/-- For each even part, the odd move below which all have been answered. -/
abbrev Far := Std.HashMap Apery Nat

variable (c : Setting)

/-- Answers the odd moves of an even part below `stop`, unless that has been done. -/
def answerFar (even : Apery) (stop : Nat) (far : Far) : Run Far :=
  let done := far.getD even 3
  if stop ≤ done then pure far else do
    lift (spend (4 * (even.size + 32)))
    let count := (stop - done + 1) / 2
    c.answerBatch even { first := done, spaced := count, near := stop, dense := 0 } []
    pure (far.insert even (done + 2 * count))

/-- Below the band, the next shift of an entry is an entry too. It was listed with this one, and
to find it here spares an invariant of the table. -/
def findNext (w : Apery) (level : Nat) : Run Bool :=
  if c.fold.start ≤ level ∧ level + c.fold.period < c.fold.horizon then
    record (shifted w level (level + c.fold.period))
  else pure false

/-- Answers the far moves of an entry that has a level, and then the others. -/
def expandOdd (w : Apery) (level : Nat) (far : Far) : Run Far := do
  let even := evenPart w
  let gap := largestGap even
  let near := max (level - gap) 2
  let far ← c.answerFar even (if c.fold.start ≤ level then c.fold.horizon else near) far
  let evens := (min near (gap + 1) - 1) / 2
  c.answerBatch w { first := 2, spaced := evens, near, dense := largestGap w + 1 - near } []
  let _ ← c.findNext w level
  pure far

def expand (w : Apery) (far : Far) : Run Far :=
  let level := c.level w
  if level = 0 then do
    c.answerBatch w (.upTo (← lift (c.lastMove w))) []
    pure far
  else c.expandOdd w level far

/-- Expands at most `count` entries from `index` on, and returns the index at which it stops. -/
def expandFrom (c : Setting) : (count index : Nat) → Far → Run Nat
  | 0, index, _ => pure index
  | count + 1, index, far => do
    match ← entry index with
    | none => pure index
    | some w => do expandFrom c count (index + 1) (← c.expand w far)

variable (final : List Apery)

/-- The odd moves of an even part below `stop` are answered. -/
def OddBelow (even : Apery) (stop : Nat) : Prop := ∀ E, c.Over E even →
  ∀ a, a % 2 = 1 → 2 ≤ a → a < stop → Legal E a → Replied (c.Set final) (insert a E)

def Truthful (far : Far) : Prop :=
  ∀ even, far.getD even 3 % 2 = 1 ∧ c.OddBelow final even (far.getD even 3)

/-- The entry `w` meets the closure principle. -/
def Expanded (w : Apery) : Prop :=
  ∀ M, c.Over M w → c.Entry final M → c.fold.Closed (c.Entry final) M

variable {c final} {w : Apery} {far : Far}

theorem truthful_empty : c.Truthful final ∅ := fun _ => by
  rw [Std.HashMap.getD_empty]
  exact ⟨rfl, fun _ _ _ _ _ _ => by omega⟩

private theorem answerFar_sound {even : Apery} {stop : Nat} :
    Sound final (c.answerFar even stop far) fun far' =>
      c.Truthful final far → c.Truthful final far' ∧ c.OddBelow final even stop := by
  unfold answerFar
  dsimp only
  split
  · exact .pure fun old => ⟨old, fun E h a odd two _ => (old even).2 E h a odd two (by omega)⟩
  refine .spend <| answerBatch_sound.bind fun _ => .pure fun answered old => ?_
  have ⟨parity, before⟩ := old even
  generalize far.getD even 3 = done at *
  have all : c.OddBelow final even (done + 2 * ((stop - done + 1) / 2)) := fun E h a odd two _ =>
    if lt : a < done then before E h a odd two lt
    else answered E h a (.inl (by dsimp only; omega)) nofun
  refine ⟨fun other => ?_, fun E h a odd two _ => all E h a odd two (by omega)⟩
  rw [Std.HashMap.getD_insert]
  split
  · exact ⟨by omega, eq_of_beq ‹(even == other) = true› ▸ all⟩
  · exact old other

private theorem findNext_sound {level : Nat} : Sound final (c.findNext w level) fun _ =>
    c.fold.start ≤ level ∧ level + c.fold.period < c.fold.horizon →
      shifted w level (level + c.fold.period) ∈ final := by
  unfold findNext
  split
  · exact Sound.record.mono fun _ mem _ => mem
  · exact .pure fun yes => absurd yes ‹_›

private theorem expandOdd_sound (ne : c.level w ≠ 0) :
    Sound final (c.expandOdd w (c.level w) far) fun far' =>
      c.Truthful final far → c.Truthful final far' ∧ c.Expanded final w := by
  refine answerFar_sound.bind fun far' => answerBatch_sound.bind fun _ =>
    findNext_sound.bind fun _ => .pure fun next others odds old =>
      ⟨(odds old).1, fun M h entry => ?_⟩
  have has := h.hasLevel ne
  have ⟨valid, _, dense⟩ := h.folded has.folded
  have even := h.evenPart has.folded
  have odds a odd two lt := (odds old).2 _ even a odd two lt (onlyEven_evens a odd)
  have all (high : c.fold.start ≤ c.level w) := valid.odd_moves dense.evens onlyEven_evens
    fun a odd two lt => odds a odd two (by rwa [if_pos high])
  have tight : Dense M (largestGap (evenPart w)) := fun n e lt => And.right <| generates_evens.1 <|
    even.rep.beyond_of_parity (c.fold.gap + 1) (fun k _ => dense.evens k (by omega)) lt
  generalize largestGap (evenPart w) = gap at *
  have moves a (two : 2 ≤ a) (legal : Legal M a) : Replied (c.Set final) (insert a M) := by
    have := mt (h.beyond ne) legal
    by_cases low : a % 2 = 1 ∧ a + gap < c.level w
    · refine Folding.replied_congr ?_ (tight.far low.1 (has.above.mono low.2))
      by_cases high : c.fold.start ≤ c.level w
      · exact all high a low.1 two
      · exact odds a low.1 two (by rw [if_neg high]; omega)
    · have : ¬(a % 2 = 0 ∧ gap < a) := fun h => legal (tight a h.1 h.2)
      exact others M h a (by dsimp only [Batch.Has]; omega) nofun legal
  refine ⟨entry.elim fun _ h => h.2.2, fun a two legal => (moves a two legal).answered,
    fun above => ?_⟩
  have high := above _ has.odd has.member
  have := has.odd
  by_cases below : c.level w + c.fold.period < c.fold.horizon
  · exact .inl ⟨_, ⟨_, next ⟨high, below⟩, h.shifted has (by omega) (by omega)⟩,
      shift_relevel dense has.above (by omega) (by omega)⟩
  · exact .inr ⟨valid, dense, has.above.mono (by unfold Folding.horizon at below; omega), moves,
      all high⟩

private theorem expand_sound : Sound final (c.expand w far) fun far' =>
    c.Truthful final far → c.Truthful final far' ∧ c.Expanded final w := by
  unfold expand
  dsimp only
  split
  case isFalse => exact expandOdd_sound ‹_›
  refine (Sound.lift lastMove_sound).bind fun last => answerBatch_sound.bind fun _ =>
    .pure fun answered bound old => ⟨old, fun M h entry => ⟨entry.elim fun _ h => h.2.2,
      fun a two legal => ?_, fun above => .inl ⟨M, entry, h.alone (.inl ‹_›) above⟩⟩⟩
  have answered a (two : 2 ≤ a) (le : a ≤ last) :=
    answered M h a (.inr (by dsimp only [Batch.upTo]; omega)) nofun
  by_cases le : a ≤ last
  · exact (answered a two le legal).answered
  obtain beyond | ⟨folded, even, rfl⟩ := bound M h
  · exact .inl (beyond a (by omega) legal)
  have ⟨valid, _, dense⟩ := h.folded folded
  refine (valid.odd_moves dense even (fun a odd two _ => answered a two (by omega) (even a odd)) a
    (Classical.byContradiction fun _ => legal (dense a (by omega) ?_)) two).answered
  unfold Folding.horizon at le
  omega

theorem expandFrom_sound (count index : Nat) (far : Far) :
    Sound final (c.expandFrom count index far) fun stop => c.Truthful final far →
      ∀ i w, index ≤ i → i < stop → final[i]? = some w → c.Expanded final w := by
  induction count generalizing index far with
  | zero => exact .pure fun _ _ _ _ _ => by omega
  | succ count ih =>
    refine Sound.entry.bind fun found => ?_
    obtain _ | w := found
    · exact .pure fun _ _ _ _ _ _ => by omega
    refine expand_sound.bind fun far' => (ih _ _).mono fun _ later here found old i v _ lt e => ?_
    obtain rfl | _ : i = index ∨ index < i := by omega
    · exact Option.some.inj ((found w rfl).symm.trans e) ▸ (here old).2
    · exact later (here old).1 i v ‹_› lt e

end Certamen.Sylver.Native.Setting
