module

public import Certamen.Sylver.Folding
public import Certamen.Sylver.Native.Minimal
public import Certamen.Sylver.Native.Parity
public import Certamen.Sylver.Native.Proof
public import Certamen.Sylver.Native.Theorems

/-!
# The setting of a closure section

Its base and its fold, the positions that lie over that base, and the bound on their moves.
-/

@[expose] public section

namespace Certamen.Sylver.Native

open Position

/-- What is fixed throughout a closure section. Without a fold, the period is 0. -/
structure Setting where
  fold : Folding
  generators : List Nat
  base : Apery
  replies : ByteArray

def Closure.setting (closure : Closure) : Work Setting := do
  let base ← generate closure.base
  match closure.fold with
  | none => pure ⟨⟨0, 0, 0⟩, closure.base, base, closure.replies⟩
  | some (start, period) => do
    let fold : Folding := ⟨start, period, largestGap base⟩
    demand "periodic" (hasGcd base 2 ∧ fold.Valid ∧ fold.horizon < 0x10000000)
    pure ⟨fold, closure.base, base, closure.replies⟩

namespace Setting

variable (c : Setting)

/-- The position with these minimal generators, after naming some more numbers. -/
def position (generators named : List Nat) : Work Apery := do
  let reduced ← minimal (generators ++ c.generators)
  demand "contains-base" (reduced = generators)
  spend (4 * c.base.size)
  addAll c.base (generators ++ named)

/-- The level of a position under a fold, and otherwise 0. -/
@[inline] def level (w : Apery) : Nat := if c.fold.period = 0 then 0 else Native.level w

/-- The bound past which the moves of a position need no answer. -/
def lastMove (w : Apery) : Work Nat :=
  if c.fold.period ≠ 0 then pure (if c.level w = 0 then c.fold.horizon else largestGap w)
  else if finite w then pure (largestGap w) else quietEnd w

/-- `w` is an Apéry set of the position, which meets the hypotheses of the fold. -/
structure Over (M : Position) (w : Apery) : Prop where
  rep : Rep M w
  folded : c.fold.period ≠ 0 → c.fold.Valid ∧ w.size % 2 = 0 ∧ Dense M c.fold.gap

def Sane : Prop := c.Over (ofList c.generators) c.base

variable {c} {M : Position} {w : Apery} {n : Nat}

theorem _root_.Certamen.Sylver.Native.Closure.setting_sound {closure : Closure} :
    Ensures closure.setting Sane := by
  refine generate_sound.bind fun base rep => ?_
  split
  · exact .pure ⟨rep, fun no => absurd rfl no⟩
  refine .demand fun ⟨gcd, valid, _⟩ => .pure ⟨rep, fun _ => ⟨valid, ?_, fun n even => ?_⟩⟩
  · exact beq_iff_eq.1 (Bool.and_eq_true_iff.1 gcd).1
  · exact rep.beyond ((rep.present_iff gcd).2 (Nat.dvd_of_mod_eq_zero even))

theorem position_sound {generators named : List Nat} :
    Ensures (c.position generators named) fun w => c.Sane →
      c.Over (ofList (generators ++ named)) w ∧
        (c.fold.period ≠ 0 → Dense (ofList generators) c.fold.gap) := by
  refine (minimal_sound _).bind fun _ ⟨same, _⟩ => .demand fun e => .skip fun _ =>
    (addAll_ofList _).mono fun w ⟨size, rep⟩ sane => ?_
  have covers : Covers (ofList generators) (ofList c.generators) :=
    fun a mem => e ▸ (same a).2 (.of_mem (List.mem_append_right _ mem))
  have more : Covers (ofList (generators ++ named)) (ofList c.generators) :=
    .trans (fun _ mem => .of_mem (List.mem_append_left _ mem)) covers
  refine ⟨⟨rep _ sane.rep more, fun folded => ?_⟩,
    fun folded n even lt => covers.generates ((sane.folded folded).2.2 n even lt)⟩
  have ⟨valid, even, dense⟩ := sane.folded folded
  exact ⟨valid, size ▸ even, fun n even lt => more.generates (dense n even lt)⟩

theorem add_over {a : Nat} :
    Ensures (add w a) fun out => ∀ M, c.Over M w → c.Over (insert a M) out :=
  add_sound.mono fun _ ⟨size, rep⟩ M h => ⟨rep M h.rep, fun folded =>
    have ⟨valid, even, dense⟩ := h.folded folded
    ⟨valid, size ▸ even, dense.insert⟩⟩

/-- What the level of a position says, if it has one. -/
structure HasLevel (c : Setting) (M : Position) (level : Nat) : Prop where
  folded : c.fold.period ≠ 0
  odd : level % 2 = 1
  member : Generates M level
  above : Above M level

namespace Over

theorem hasLevel (h : c.Over M w) (ne : c.level w ≠ 0) : c.HasLevel M (c.level w) := by
  have folded : c.fold.period ≠ 0 := fun e => ne (if_pos e)
  rw [level, if_neg folded] at ne ⊢
  have ⟨odd, member, above⟩ := (h.rep.level (h.folded folded).2.1).resolve_left (ne ·.1)
  exact ⟨folded, odd, member, above⟩

theorem onlyEven (h : c.Over M w) (folded : c.fold.period ≠ 0) (zero : c.level w = 0) :
    OnlyEven M := by
  rw [level, if_neg folded] at zero
  exact ((h.rep.level (h.folded folded).2.1).resolve_right (by omega)).2

/-- A position of no level, or of one below the start, stands for no other. -/
theorem alone (h : c.Over M w) (low : c.level w = 0 ∨ c.level w < c.fold.start)
    (above : Above M c.fold.start) : Shift c.fold.period M M := by
  by_cases plain : c.fold.period = 0
  · exact plain ▸ Same.refl.shift
  by_cases zero : c.level w = 0
  · exact (h.onlyEven plain zero).shift (h.folded plain).1.2.2.2
  · have := above _ (h.hasLevel zero).odd (h.hasLevel zero).member
    omega

/-- A position that has a level is finite. -/
theorem beyond (h : c.Over M w) (ne : c.level w ≠ 0) (lt : largestGap w < n) : Generates M n := by
  have ⟨folded, _, member, _⟩ := h.hasLevel ne
  have dense := (h.folded folded).2.2
  refine h.rep.beyond_of_parity (c.level w + c.fold.gap + 1) (fun k _ _ => ?_) lt
  obtain even | odd := Nat.mod_two_eq_zero_or_one k
  · exact dense k even (by omega)
  · exact (member.add (dense (k - c.level w) (by omega) (by omega))).cast (by omega)

theorem evenPart (h : c.Over M w) (folded : c.fold.period ≠ 0) : c.Over M.evens (evenPart w) :=
  have ⟨valid, even, dense⟩ := h.folded folded
  ⟨h.rep.evenPart even, fun _ => ⟨valid, by simpa using even, dense.evens⟩⟩

theorem shifted {level to : Nat} (h : c.Over M w) (has : c.HasLevel M level) (odd : to % 2 = 1)
    (le : c.fold.start ≤ to) :
    c.Over (M.relevel level to) (shifted w level to) ∧ Legal (M.relevel level to) 1 := by
  have ⟨valid, even, dense⟩ := h.folded has.folded
  have := has.odd
  refine ⟨⟨h.rep.shifted even dense has.above (by omega) (by omega), fun _ =>
    ⟨valid, by simpa using even, fun n e lt => .of_mem (.inl ⟨e, dense n e lt⟩)⟩⟩, fun g => ?_⟩
  have := above_relevel 1 rfl g
  omega

end Over

theorem lastMove_sound : Ensures (c.lastMove w) fun last => ∀ M, c.Over M w →
    (∀ a, last < a → Legal M a → IsN (insert a M)) ∨
      c.fold.period ≠ 0 ∧ OnlyEven M ∧ last = c.fold.horizon := by
  unfold lastMove
  split
  · refine .pure fun M h => ?_
    split
    · exact .inr ⟨‹_›, h.onlyEven ‹_› ‹_›, rfl⟩
    · exact .inl fun a lt => absurd (h.beyond ‹_› lt)
  split
  · exact .pure fun M h => .inl fun a lt => absurd (h.rep.beyond (h.rep.present_of_finite ‹_›) lt)
  · exact quietEnd_sound.mono fun _ beyond M h => .inl (beyond M h.rep)

end Setting

end Certamen.Sylver.Native
