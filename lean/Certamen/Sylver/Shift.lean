module

public import Certamen.Sylver.Ender

/-!
# Shifting the odd members of a position

Where every large even number is a sum and the odd sums are large, adding one even number to all
the odd sums gives a position again. Moves and enders shift along, except the odd moves so small
that they eliminate every odd sum. The periodic rule rests on this, in both checkers.
-/

@[expose] public section

namespace Certamen.Sylver

/-- Every even number above `gap` is a sum. -/
def Dense (M : Position) (gap : Nat) : Prop := ∀ n, n % 2 = 0 → gap < n → Generates M n

/-- Every odd sum is at least `level`. -/
def Above (M : Position) (level : Nat) : Prop := ∀ n, n % 2 = 1 → Generates M n → level ≤ n

/-- No sum is odd. -/
def OnlyEven (M : Position) : Prop := ∀ n, n % 2 = 1 → Legal M n

/-- The even sums of a position. -/
def Position.evens (M : Position) : Position := ⟨fun n => n % 2 = 0 ∧ Generates M n⟩

/-- The sums of `M'` are those of `M`, with the even number `s` added to the odd ones. -/
structure Shift (s : Nat) (M M' : Position) : Prop where
  parity : s % 2 = 0
  even : ∀ n, n % 2 = 0 → (Generates M' n ↔ Generates M n)
  odd : ∀ n, n % 2 = 1 → (Generates M' n ↔ ∃ m, Generates M m ∧ n = m + s)

variable {M M' M'' : Position} {gap level s t a n F : Nat}

theorem generates_of_closed {S : Nat → Prop} (zero : S 0) (add : ∀ a b, S a → S b → S (a + b)) :
    Generates ⟨S⟩ n ↔ S n := by
  refine ⟨fun g => ?_, fun h => .of_mem h⟩
  induction g with
  | zero => exact zero
  | step _ h ih => exact add _ _ ih h

theorem generates_evens : Generates M.evens n ↔ n % 2 = 0 ∧ Generates M n :=
  generates_of_closed ⟨rfl, .zero⟩ fun _ _ ha hb => ⟨by omega, ha.2.add hb.2⟩

theorem onlyEven_evens : OnlyEven M.evens := fun n _ g => by
  have := (generates_evens.1 g).1
  omega

theorem OnlyEven.of_named (even : ∀ a ∈ M, a % 2 = 0) : OnlyEven M := fun n _ g => by
  have := g.dvd fun a mem => Nat.dvd_of_mod_eq_zero (even a mem)
  omega

theorem OnlyEven.above (h : OnlyEven M) : Above M level := fun n odd g => absurd g (h n odd)

theorem Dense.insert (h : Dense M gap) : Dense (insert a M) gap := fun n e lt => (h n e lt).tail

theorem Dense.evens (h : Dense M gap) : Dense M.evens gap :=
  fun n e lt => generates_evens.2 ⟨e, h n e lt⟩

theorem Above.mono {lower : Nat} (h : Above M level) (le : lower ≤ level) : Above M lower :=
  fun n odd g => Nat.le_trans le (h n odd g)

theorem Above.of_named (h : ∀ a ∈ M, a % 2 = 1 → level ≤ a) : Above M level := fun n odd g => by
  induction g with
  | zero => omega
  | @step n a _ mem ih =>
    have := h a mem
    omega

theorem Above.insert (h : Above M level) (ha : a % 2 = 0 ∨ level ≤ a) :
    Above (insert a M) level :=
  .of_named fun b mem odd => mem.elim (by omega) fun mem => h b odd (.of_mem mem)

theorem Above.legal (h : Above M level) (odd : n % 2 = 1) (lt : n < level) : Legal M n :=
  fun g => Nat.not_le.2 lt (h n odd g)

/-- A far move eliminates every odd sum. -/
theorem Dense.far (h : Dense M gap) (odd : a % 2 = 1) (far : Above M (a + gap + 1)) :
    Same (Insert.insert a M.evens) (Insert.insert a M) := by
  refine .of_covers (covers_insert.2 ⟨.head, fun b mem => ?_⟩)
    (covers_insert.2 ⟨.head, fun b mem => mem.2.tail⟩)
  obtain even | odd := Nat.mod_two_eq_zero_or_one b
  · exact (generates_evens.2 ⟨even, .of_mem mem⟩).tail
  · have := far b odd (.of_mem mem)
    exact (Generates.head.add (h.evens (b - a) (by omega) (by omega)).tail).cast (by omega)

/-- A sum needs a large odd number once at most. -/
private theorem generates_insert_odd (dense : Dense M gap) (above : Above M level)
    (high : gap < level + level) (odd : a % 2 = 1) (le : level ≤ a) :
    Generates (insert a M) n ↔ Generates M n ∨ ∃ e, e % 2 = 0 ∧ Generates M e ∧ n = e + a := by
  refine ⟨fun g => ?_, fun h => h.elim .tail fun ⟨e, _, g, eq⟩ => eq ▸ g.tail.add .head⟩
  induction g with
  | zero => exact .inl .zero
  | @step n b _ mem ih =>
    obtain g | ⟨e, _, g, rfl⟩ := ih <;> obtain rfl | mem := mem
    · obtain even | odd := Nat.mod_two_eq_zero_or_one n
      · exact .inr ⟨n, even, g, rfl⟩
      · have := above n odd g
        exact .inl (dense _ (by omega) (by omega))
    · exact .inl (g.step mem)
    · exact .inl (dense _ (by omega) (by omega))
    · obtain even | odd := Nat.mod_two_eq_zero_or_one b
      · exact .inr ⟨e + b, by omega, g.step mem, by omega⟩
      · have := above b odd (.of_mem mem)
        exact .inl (dense _ (by omega) (by omega))

theorem Same.shift (h : Same M M') : Shift 0 M M' :=
  ⟨rfl, fun n _ => (h n).symm, fun n _ => by simp [h _]⟩

theorem OnlyEven.shift (h : OnlyEven M) (even : s % 2 = 0) : Shift s M M :=
  ⟨even, fun _ _ => .rfl, fun n odd => iff_of_false (h n odd) fun ⟨m, g, _⟩ => h m (by omega) g⟩

namespace Shift

theorem same (h : Shift 0 M M') : Same M M' := fun n =>
  (Nat.mod_two_eq_zero_or_one n).elim (fun e => (h.even n e).symm) fun e => by simp [h.odd n e]

/-- An odd sum shifts, and an even one stays. -/
theorem generates (h : Shift s M M') : Generates M' (n + n % 2 * s) ↔ Generates M n := by
  have := h.parity
  obtain e | e := Nat.mod_two_eq_zero_or_one n
  · simpa [e] using h.even n e
  · simp [e, h.odd (n + s) (by omega)]

theorem raise (h : Shift s M M') (odd : n % 2 = 1) : Generates M' (n + s) ↔ Generates M n := by
  simpa [odd] using h.generates (n := n)

theorem trans (h : Shift s M M') (h' : Shift t M' M'') : Shift (s + t) M M'' := by
  have := h.parity
  have := h'.parity
  refine ⟨by omega, fun n e => (h'.even n e).trans (h.even n e), fun n e => (h'.odd n e).trans ?_⟩
  refine ⟨fun ⟨m, g, _⟩ => ?_, fun ⟨m, g, _⟩ => ⟨m + s, (h.raise (by omega)).2 g, by omega⟩⟩
  have ⟨k, g, _⟩ := (h.odd m (by omega)).1 g
  exact ⟨k, g, by omega⟩

theorem cancel (h : Shift s M M') (h' : Shift (s + t) M M'') : Shift t M' M'' := by
  have := h.parity
  have := h'.parity
  refine ⟨by omega, fun n e => (h'.even n e).trans (h.even n e).symm,
    fun n e => (h'.odd n e).trans ?_⟩
  refine ⟨fun ⟨m, g, _⟩ => ⟨m + s, (h.raise (by omega)).2 g, by omega⟩, fun ⟨m, g, _⟩ => ?_⟩
  have ⟨k, g, _⟩ := (h.odd m (by omega)).1 g
  exact ⟨k, g, by omega⟩

theorem congr (h : Shift s M M') (same : Same M' M'') : Shift s M M'' := h.trans same.shift

theorem dense (h : Shift s M M') (dense : Dense M gap) : Dense M' gap :=
  fun n e lt => (h.even n e).2 (dense n e lt)

theorem above (h : Shift s M M') (above : Above M level) : Above M' (level + s) := fun n e g => by
  have := h.parity
  have ⟨m, g, _⟩ := (h.odd n e).1 g
  have := above m (by omega) g
  omega

theorem evens (h : Shift s M M') : Same M.evens M'.evens := fun n => by
  rw [generates_evens, generates_evens]
  exact and_congr_right fun e => (h.even n e).symm

/-- A far move leaves the same position after a shift as the even sums alone would. -/
theorem far (h : Shift s M M') (dense : Dense M gap) (odd : a % 2 = 1)
    (far : Above M' (a + gap + 1)) : Same (Insert.insert a M.evens) (Insert.insert a M') :=
  (h.evens.insert a).trans ((h.dense dense).far odd far)

/-- A move that is even or large shifts along with the position. -/
theorem insert (h : Shift s M M') (dense : Dense M gap) (above : Above M level)
    (high : gap < level + level) (ha : a % 2 = 0 ∨ level ≤ a) :
    Shift s (Insert.insert a M) (Insert.insert (a + a % 2 * s) M') := by
  have := h.parity
  obtain e | e := Nat.mod_two_eq_zero_or_one a
  · have even k : k * a % 2 = 0 := by simp [Nat.mul_mod, e]
    rw [e, Nat.zero_mul, Nat.add_zero]
    refine ⟨h.parity, fun n _ => ?_, fun n _ => ?_⟩ <;> simp only [generates_insert]
    · exact exists_congr fun m => exists_congr fun k => and_congr_left fun _ =>
        h.even m (by have := even k; omega)
    · refine ⟨fun ⟨m, k, g, _⟩ => ?_, fun ⟨_, ⟨m, k, g, _⟩, _⟩ => ?_⟩ <;> have := even k
      · have ⟨o, g, _⟩ := (h.odd m (by omega)).1 g
        exact ⟨_, ⟨o, k, g, rfl⟩, by omega⟩
      · exact ⟨m + s, k, (h.raise (by omega)).2 g, by omega⟩
  rw [e, Nat.one_mul]
  have before n := generates_insert_odd (n := n) dense above high e (by omega)
  have after n := generates_insert_odd (n := n) (a := a + s) (h.dense dense) (h.above above)
    (by omega) (by omega) (by omega)
  refine ⟨h.parity, fun n even => ?_, fun n odd => ?_⟩ <;> simp only [before, after]
  · exact or_congr (h.even n even) (iff_of_false (fun ⟨_, _, _, _⟩ => by omega)
      fun ⟨_, _, _, _⟩ => by omega)
  constructor
  · rintro (g | ⟨m, even, g, _⟩)
    · exact ((h.odd n odd).1 g).imp fun _ => And.imp_left .inl
    · exact ⟨m + a, .inr ⟨m, even, (h.even m even).1 g, rfl⟩, by omega⟩
  · rintro ⟨o, g | ⟨m, even, g, _⟩, eq⟩
    · exact .inl ((h.odd n odd).2 ⟨o, g, eq⟩)
    · exact .inr ⟨m, even, (h.even m even).2 g, by omega⟩

/-- An ender with an odd largest move shifts to an ender. -/
theorem mirrored (h : Shift s M M') (ender : Mirrored M F) (odd : F % 2 = 1) :
    Mirrored M' (F + s) := by
  have := h.parity
  refine ⟨mt (h.raise odd).1 ender.1, fun n legal => ?_⟩
  obtain e | e := Nat.mod_two_eq_zero_or_one n
  · obtain ⟨_, g | _⟩ := ender.2 n (mt (h.even n e).2 legal)
    · exact ⟨by omega, .inl (((h.raise (by omega)).2 g).cast (by omega))⟩
    · omega
  by_cases le : s ≤ n
  · obtain ⟨_, g | _⟩ := ender.2 (n - s) fun g => legal ((h.odd n e).2 ⟨_, g, by omega⟩)
    · exact ⟨by omega, .inl (((h.even _ (by omega)).2 g).cast (by omega))⟩
    · omega
  · refine ⟨by omega, .inl ((h.even _ (by omega)).2 (Classical.byContradiction fun legal => ?_))⟩
    have := (ender.2 _ legal).1
    omega

/-- Each move of a shift is a far move, or the shift of a move that is not far. -/
theorem moves {R : Position → Prop} (h : Shift s M M') (congr : ∀ {Y Z}, R Y → Same Y Z → R Z)
    (dense : Dense M gap) (above : Above M level) (high : gap < level)
    (far : ∀ a, a % 2 = 1 → 2 ≤ a → R (Insert.insert a M.evens))
    (near : ∀ a, Legal M a → a % 2 = 0 ∨ level ≤ a + gap → R (Insert.insert (a + a % 2 * s) M'))
    (two : 2 ≤ a) (legal : Legal M' a) : R (Insert.insert a M') := by
  have := h.parity
  obtain e | e := Nat.mod_two_eq_zero_or_one a
  · simpa [e] using near a (mt (h.even a e).2 legal) (.inl e)
  by_cases low : a + gap < level + s
  · exact congr (far a e two) (h.far dense e ((h.above above).mono low))
  obtain ⟨b, rfl⟩ : ∃ b, a = b + s := ⟨a - s, by omega⟩
  have odd : b % 2 = 1 := by omega
  simpa [odd] using near b (mt (h.raise odd).2 legal) (by omega)

end Shift

/-- The position with its odd sums moved from `level` to `to`. -/
def Position.relevel (M : Position) (level to : Nat) : Position :=
  ⟨fun n => n % 2 = 0 ∧ Generates M n ∨ n % 2 = 1 ∧ ∃ m, Generates M m ∧ level ≤ m ∧
    n + level = m + to⟩

theorem generates_relevel {to : Nat} (dense : Dense M gap) (high : gap < to + to) :
    Generates (M.relevel level to) n ↔ n % 2 = 0 ∧ Generates M n ∨
      n % 2 = 1 ∧ ∃ m, Generates M m ∧ level ≤ m ∧ n + level = m + to := by
  refine generates_of_closed (.inl ⟨rfl, .zero⟩) ?_
  rintro a b (⟨_, g⟩ | ⟨_, m, g, _, _⟩) (⟨_, g'⟩ | ⟨_, m', g', _, _⟩)
  · exact .inl ⟨by omega, g.add g'⟩
  · exact .inr ⟨by omega, _, g.add g', by omega, by omega⟩
  · exact .inr ⟨by omega, _, g.add g', by omega, by omega⟩
  · exact .inl ⟨by omega, dense _ (by omega) (by omega)⟩

theorem above_relevel {to : Nat} : Above (M.relevel level to) to :=
  .of_named fun _ mem _ => by obtain ⟨_, _⟩ | ⟨_, _, _, _, _⟩ := mem <;> omega

theorem shift_relevel (dense : Dense M gap) (above : Above M level) (high : gap < level + level)
    (even : s % 2 = 0) : Shift s M (M.relevel level (level + s)) := by
  have iff n := generates_relevel (n := n) (level := level) (to := level + s) dense (by omega)
  refine ⟨even, fun n e => by simp [iff, e], fun n e => (iff n).trans ⟨?_, ?_⟩⟩
  · rintro (⟨_, _⟩ | ⟨_, m, g, _, _⟩)
    · omega
    · exact ⟨m, g, by omega⟩
  · exact fun ⟨m, g, _⟩ => .inr ⟨e, m, g, above m (by omega) g, by omega⟩

theorem relevel_shift {to : Nat} (dense : Dense M gap) (above : Above M (to + s))
    (high : gap < to + to) (even : s % 2 = 0) : Shift s (M.relevel (to + s) to) M := by
  have iff n := generates_relevel (n := n) (level := to + s) dense high
  refine ⟨even, fun n e => by simp [iff, e], fun n e => ⟨fun g => ?_, fun ⟨k, g, _⟩ => ?_⟩⟩
  · have := above n e g
    exact ⟨n - s, (iff _).2 (.inr ⟨by omega, n, g, this, by omega⟩), by omega⟩
  · obtain ⟨_, _⟩ | ⟨_, m, g, _, _⟩ := (iff k).1 g
    · omega
    · exact g.cast (by omega)

end Certamen.Sylver
