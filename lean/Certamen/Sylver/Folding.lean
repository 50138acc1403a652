module

public import Certamen.Sylver.Shift

/-!
# The closure principle under a fold

The argument of SPEC.md, section Folds, about any set of entries. An entry whose odd sums are at
least the start stands for its shifts by multiples of the period. The period 0 is no fold at all.
-/

@[expose] public section

namespace Certamen.Sylver

/-- The position is an ender, or some move leads into `Q`. Unlike `Answered`, this shifts. -/
def Replied (Q : Position → Prop) (M : Position) : Prop :=
  (∃ F, 1 < F ∧ Mirrored M F) ∨ ∃ b, Legal M b ∧ Q (insert b M)

theorem Replied.answered {Q : Position → Prop} {M : Position} (h : Replied Q M) : Answered Q M :=
  h.imp_left fun ⟨_, two, ender⟩ => ender.isN two

/-- The start B, the period p, and the largest even gap T. -/
structure Folding where
  start : Nat
  period : Nat
  gap : Nat

namespace Folding

variable (fold : Folding) (Entry : Position → Prop)

def horizon : Nat := fold.start + 2 * fold.gap + fold.period

/-- The rule `periodic`. -/
abbrev Valid : Prop :=
  3 ≤ fold.start ∧ fold.gap < fold.start + fold.start ∧ 0 < fold.period ∧ fold.period % 2 = 0

/-- The set Q: the entries, and the shifts for which they stand. -/
def Spans (M : Position) : Prop :=
  ∃ E s, Entry E ∧ fold.period ∣ s ∧ Shift s E M ∧ (s = 0 ∨ Above E fold.start)

/-- An entry in the last period below the horizon, whose answers hold for all its shifts. -/
structure InBand (M : Position) : Prop where
  valid : fold.Valid
  dense : Dense M fold.gap
  above : Above M (fold.start + 2 * fold.gap)
  moves : ∀ a, 2 ≤ a → Legal M a → Replied (fold.Spans Entry) (insert a M)
  far : ∀ a, a % 2 = 1 → 2 ≤ a → Replied (fold.Spans Entry) (insert a M.evens)

/-- What must be shown of each entry. -/
structure Closed (M : Position) : Prop where
  one : Legal M 1
  moves : ∀ a, 2 ≤ a → Legal M a → Answered (fold.Spans Entry) (insert a M)
  shifts : Above M fold.start → (∃ E, Entry E ∧ Shift fold.period M E) ∨ fold.InBand Entry M

variable {fold Entry} {M M' : Position} {s a : Nat}

theorem Spans.entry (h : Entry M) : fold.Spans Entry M :=
  ⟨M, 0, h, Nat.dvd_zero _, Same.refl.shift, .inl rfl⟩

theorem Spans.congr (h : fold.Spans Entry M) (same : Same M M') : fold.Spans Entry M' :=
  have ⟨E, s, entry, dvd, shift, high⟩ := h
  ⟨E, s, entry, dvd, shift.congr same, high⟩

theorem Spans.shift (h : fold.Spans Entry M) (shift : Shift s M M') (dvd : fold.period ∣ s)
    (above : Above M fold.start) : fold.Spans Entry M' := by
  obtain ⟨E, t, entry, dvd', first, high⟩ := h
  refine ⟨E, t + s, entry, Nat.dvd_add dvd' dvd, first.trans shift, .inr (high.elim ?_ id)⟩
  rintro rfl n odd g
  exact above n odd ((first.same n).1 g)

theorem replied_congr (h : Replied (fold.Spans Entry) M) (same : Same M M') :
    Replied (fold.Spans Entry) M' :=
  h.imp (fun ⟨F, two, ender⟩ => ⟨F, two, by simpa only [Mirrored, Legal, same _] using ender⟩)
    fun ⟨b, legal, q⟩ => ⟨b, mt (same b).2 legal, q.congr (same.insert b)⟩

theorem Valid.even (valid : fold.Valid) (dvd : fold.period ∣ s) : s % 2 = 0 :=
  Nat.mod_eq_zero_of_dvd (Nat.dvd_trans (Nat.dvd_of_mod_eq_zero valid.2.2.2) dvd)

/-- Answers shift. -/
theorem Valid.replied (valid : fold.Valid) (h : Replied (fold.Spans Entry) M) (shift : Shift s M M')
    (dvd : fold.period ∣ s) (dense : Dense M fold.gap) (above : Above M (fold.start + fold.gap)) :
    Replied (fold.Spans Entry) M' := by
  obtain ⟨F, two, ender⟩ | ⟨b, legal, q⟩ := h
  · refine .inl ⟨F + s, by omega, shift.mirrored ender (Classical.byContradiction fun _ => ?_)⟩
    have := mt (dense F (by omega)) ender.1
    have := (ender.2 (F + 1) (above.legal (by omega) (by omega))).1
    omega
  by_cases near : b % 2 = 0 ∨ fold.start ≤ b
  · have above := above.mono (Nat.le_add_right ..)
    exact .inr ⟨_, mt shift.generates.1 legal,
      q.shift (shift.insert dense above valid.2.1 near) dvd (above.insert near)⟩
  have odd : b % 2 = 1 := by omega
  have far : Above M' (b + fold.gap + 1) := (shift.above above).mono (by omega)
  refine .inr ⟨b, far.legal odd (by omega), q.congr ?_⟩
  exact (dense.far odd (above.mono (by omega))).symm.trans (shift.far dense odd far)

theorem InBand.shift (h : fold.InBand Entry M) (shift : Shift s M M') (dvd : fold.period ∣ s)
    (two : 2 ≤ a) (legal : Legal M' a) : Replied (fold.Spans Entry) (insert a M') := by
  have valid := h.valid
  refine shift.moves replied_congr h.dense h.above (by omega) h.far (fun b legal near => ?_)
    two legal
  have above : Above M (fold.start + fold.gap) := h.above.mono (by omega)
  exact valid.replied (h.moves b (by have := legal.pos; omega) legal)
    (shift.insert h.dense above (by omega) (by omega)) dvd h.dense.insert (above.insert (by omega))

/-- The closure principle, under a fold. -/
theorem isP_of_closed (closed : ∀ M, Entry M → fold.Closed Entry M) :
    ∀ M, fold.Spans Entry M → IsP M := by
  refine fun _ => Sylver.isP_of_closed fun M ⟨E, _, entry, ⟨k, e⟩, shift, high⟩ => ?_
  subst e
  have here {E} (entry : Entry E) (same : Same E M) :
      Legal M 1 ∧ ∀ a, 2 ≤ a → Legal M a → Answered (fold.Spans Entry) (insert a M) :=
    ⟨mt (same 1).2 (closed E entry).one, fun a two legal =>
      ((closed E entry).moves a two (mt (same a).1 legal)).congr Spans.congr (same.insert a)⟩
  obtain zero | above := high
  · exact here entry (zero ▸ shift : Shift 0 E M).same
  induction k generalizing E with
  | zero => exact here entry shift.same
  | succ k ih =>
    obtain ⟨E', entry', next⟩ | band := (closed E entry).shifts above
    · rw [Nat.mul_succ, Nat.add_comm] at shift
      exact ih E' entry' (next.cancel shift) ((next.above above).mono (Nat.le_add_right ..))
    · exact ⟨(shift.above above).legal rfl (by have := band.valid; omega),
        fun a two legal => (band.shift shift (Nat.dvd_mul_right ..) two legal).answered⟩

/-- A position that is known to be P, and stands for no other, needs no answers. -/
theorem Closed.of_isP (h : IsP M) (entry : Entry M)
    (alone : Above M fold.start → Shift fold.period M M) : fold.Closed Entry M :=
  ⟨mt generates_one.1 (isP_iff.1 h).1, fun _ _ legal => .inl (h.next legal),
    fun above => .inl ⟨M, entry, alone above⟩⟩

/-- An odd move past the horizon is a shift of one in the band. -/
private theorem Valid.to_band (valid : fold.Valid) (odd : a % 2 = 1) (le : fold.horizon ≤ a) :
    ∃ b s, a = b + s ∧ fold.period ∣ s ∧ b % 2 = 1 ∧ fold.start + 2 * fold.gap ≤ b ∧
      b < fold.horizon := by
  unfold horizon at *
  have := Nat.mod_add_div (a - (fold.start + 2 * fold.gap)) fold.period
  have := Nat.mod_lt (a - (fold.start + 2 * fold.gap)) valid.2.2.1
  have dvd := Nat.dvd_mul_right fold.period ((a - (fold.start + 2 * fold.gap)) / fold.period)
  have := valid.even dvd
  exact ⟨fold.start + 2 * fold.gap + (a - (fold.start + 2 * fold.gap)) % fold.period, _,
    by omega, dvd, by omega, by omega, by omega⟩

private theorem Valid.shift_odd (valid : fold.Valid) (dense : Dense M fold.gap) (even : OnlyEven M)
    (dvd : fold.period ∣ s) (odd : a % 2 = 1) (le : fold.start ≤ a) :
    Shift s (insert a M) (insert (a + s) M) := by
  simpa [odd] using (even.shift (valid.even dvd)).insert dense even.above valid.2.1 (.inr le)

/-- Answers to the odd moves below the horizon give answers to all. -/
theorem Valid.odd_moves (valid : fold.Valid) (dense : Dense M fold.gap) (even : OnlyEven M)
    (below : ∀ a, a % 2 = 1 → 2 ≤ a → a < fold.horizon → Replied (fold.Spans Entry) (insert a M))
    (a : Nat) (odd : a % 2 = 1) (two : 2 ≤ a) : Replied (fold.Spans Entry) (insert a M) := by
  by_cases lt : a < fold.horizon
  · exact below a odd two lt
  obtain ⟨b, s, rfl, dvd, odd, _, lt⟩ := valid.to_band odd (by omega)
  exact valid.replied (below b odd (by omega) lt) (valid.shift_odd dense even dvd odd (by omega))
    dvd dense.insert (even.above.insert (by omega))

/-- If each odd move below the horizon is answered or leads into the set, no later one wins. -/
theorem Valid.loses_beyond (valid : fold.Valid) (lost : ∀ M, fold.Spans Entry M → IsP M)
    (dense : Dense M fold.gap) (even : OnlyEven M)
    (below : ∀ a, a % 2 = 1 → 2 ≤ a → a < fold.horizon →
      fold.Spans Entry (insert a M) ∨ Replied (fold.Spans Entry) (insert a M))
    (odd : a % 2 = 1) (le : fold.horizon ≤ a) : IsN (insert a M) := by
  obtain ⟨b, s, e, dvd, odd', _, lt⟩ := valid.to_band odd le
  obtain q | replied := below b odd' (by omega) lt
  · -- A much later shift of the winner would be P, and `a` is a far move from there.
    have dvd := Nat.dvd_mul_right fold.period (a + fold.gap + 1)
    have := Nat.le_mul_of_pos_left (a + fold.gap + 1) valid.2.2.1
    have shift := valid.shift_odd dense even dvd odd' (by omega)
    have := shift.parity
    have p := lost _ (q.shift shift dvd (even.above.insert (by omega)))
    refine (p.next (a := a) fun g => even a odd (g.of_lt (by omega))).congr (.skip ?_)
    exact (Generates.head.add
      (dense (b + fold.period * (a + fold.gap + 1) - a) (by omega) (by omega)).tail).cast (by omega)
  · exact e ▸ (valid.replied replied (valid.shift_odd dense even dvd odd' (by omega)) dvd
      dense.insert (even.above.insert (by omega))).answered.isN lost

end Folding

end Certamen.Sylver
