module

public import Std.Data.HashSet
public import Certamen.Sylver.Native.Answers

/-!
# The rule `family`

The members are checked up to a whole period past the horizon and the exceptions. Each later member
is a shift of one in that last period.
-/

@[expose] public section

namespace Certamen.Sylver.Native

open Position

/-- From this `x` on there is no exception, and every term is at least the horizon. -/
def settled (horizon : Nat) (offsets : List Int) (start : Nat) (exceptions : List Nat) : Nat :=
  (exceptions.map (· + 1) ++ offsets.map fun offset => horizon + (-offset).toNat).foldl max start

namespace Setting

variable (c : Setting)

/-- Enters a member that is said to be P, and otherwise answers it unless it holds 1. -/
def checkMember (fixed : List Nat) (offsets : List Int) (x : Nat) (saidP : Bool) : Run Unit := do
  lift (spend (8 * offsets.length))
  let w ← lift (c.position fixed (member [] offsets x))
  if saidP then c.enter w else if has w 1 then pure () else do let _ ← c.answer w; pure ()

def checkFamily (fixed : List Nat) (offsets : List Int) (start step : Nat) (outcome : Outcome)
    (exceptions : List Nat) : Run Unit := do
  demand "family" (c.fold.period ≠ 0 ∧ step ∣ c.fold.period)
  let settled := settled c.fold.horizon offsets start exceptions
  demand "number-range" (settled < 0x40000000)
  let stop := settled + c.fold.period
  let excepted := Std.HashSet.ofList exceptions
  let check x := c.checkMember fixed offsets x (outcome = .p ↔ x ∉ excepted)
  stride check step stop (count := stop) start

end Setting

variable {c : Setting} {final : List Apery} {fixed exceptions : List Nat} {offsets : List Int}
  {start step x s gap level : Nat} {outcome : Outcome}

theorem le_settled {horizon : Nat} (le : settled horizon offsets start exceptions ≤ x) :
    start ≤ x ∧ x ∉ exceptions ∧ ∀ offset ∈ offsets, (horizon : Int) ≤ x + offset := by
  have bounds (items : List Nat) : ∀ a, items.foldl max a ≤ x → a ≤ x ∧ ∀ b ∈ items, b ≤ x := by
    induction items with
    | nil => simp
    | cons b _ ih => intro a h; have := ih _ h; grind
  have ⟨first, others⟩ := bounds _ _ le
  simp only [List.forall_mem_append, List.forall_mem_map] at others
  exact ⟨first, fun mem => by have := others.1 x mem; omega,
    fun offset mem => by have := others.2 offset mem; omega⟩

/-- Once the terms are large, the even ones add nothing and the odd ones shift. -/
theorem member_shift (even : OnlyEven (ofList fixed)) (dense : Dense (ofList fixed) gap)
    (parity : s % 2 = 0) (high : gap < level)
    (large : ∀ offset ∈ offsets, (level : Int) ≤ x + offset) :
    Dense (ofList (member fixed offsets x)) gap ∧ Above (ofList (member fixed offsets x)) level ∧
      Shift s (ofList (member fixed offsets x)) (ofList (member fixed offsets (x + s))) := by
  induction offsets with
  | nil => simpa [member] using ⟨dense, even.above, even.shift parity⟩
  | cons offset rest ih =>
    have ⟨first, others⟩ := List.forall_mem_cons.1 large
    have ⟨dense, above, shift⟩ := ih others
    have cons (y : Nat) : ofList (member fixed (offset :: rest) y) =
        insert (y + offset : Int).toNat (ofList (member fixed rest y)) :=
      Position.ext fun _ => by simp [member, or_left_comm]
    obtain ⟨a, term⟩ : ∃ a : Nat, (x + offset : Int) = a := ⟨(x + offset : Int).toNat, by omega⟩
    rw [cons, cons, show (x + offset : Int).toNat = a by omega,
      show ((x + s : Nat) + offset : Int).toNat = a + s by omega]
    have next := shift.insert (a := a) dense above (by omega) (by omega)
    refine ⟨dense.insert, above.insert (by omega), ?_⟩
    obtain e | e := Nat.mod_two_eq_zero_or_one a
    · rw [e, Nat.zero_mul] at next
      exact next.congr ((Same.absorb (shift.dense dense a e (by omega))).trans
        (Same.absorb (shift.dense dense _ (by omega) (by omega))).symm)
    · simpa [e] using next

private theorem checkMember_sound {saidP : Bool} :
    Sound final (c.checkMember fixed offsets x saidP) fun _ => c.Sane →
      (c.fold.period ≠ 0 → Dense (ofList fixed) c.fold.gap) ∧
      if saidP then c.Set final (ofList (member fixed offsets x))
      else Generates (ofList (member fixed offsets x)) 1 ∨
        Replied (c.Set final) (ofList (member fixed offsets x)) := by
  refine .spend <| (Sound.lift Setting.position_sound).bind fun w => ?_
  split
  · exact Setting.enter_sound.mono fun _ entered h sane => ⟨(h sane).2, entered _ (h sane).1⟩
  split
  · exact .pure fun h sane => ⟨(h sane).2, .inl (((h sane).1.rep.iff 1).1 ‹_›)⟩
  · exact Setting.answer_sound.bind fun _ => .pure fun answered h sane =>
      ⟨(h sane).2, .inr (answered _ (h sane).1).1⟩

/-- A late `x` of the family lies whole periods after one of the last that are checked. -/
theorem fold_back {period first k : Nat} (pos : 0 < period) (dvd : step ∣ period)
    (low : start ≤ first) (late : first ≤ start + k * step) :
    ∃ j s, period ∣ s ∧ start + k * step = start + j * step + s ∧ first ≤ start + j * step ∧
      start + j * step < first + period := by
  have sum := Nat.mod_add_div (start + k * step - first) period
  have := Nat.mod_lt (start + k * step - first) pos
  have whole := Nat.dvd_mul_right period ((start + k * step - first) / period)
  have ⟨d, e⟩ := Nat.dvd_trans dvd whole
  rw [Nat.mul_comm step] at e
  refine ⟨k - d, _, whole, ?_⟩
  rw [Nat.sub_mul]
  omega

theorem Setting.checkFamily_sound :
    Sound final (c.checkFamily fixed offsets start step outcome exceptions) fun _ => c.Sane →
      (∀ M, c.Set final M → IsP M) → (∀ a ∈ fixed, a % 2 = 0) →
      (Claim.family fixed offsets start step outcome exceptions).Holds := by
  refine .demand fun ⟨folded, dvd⟩ => .demand fun _ =>
    (Sound.stride (fun _ => checkMember_sound) _ _).mono fun _ checked sane lost even k => ?_
  have valid := (sane.folded folded).1
  have checked j lt := checked j (by
    have := Nat.le_mul_of_pos_right j (Nat.pos_of_dvd_of_pos dvd valid.2.2.1)
    omega) lt sane
  simp only [decide_eq_true_eq, Std.HashSet.mem_ofList, List.contains_iff_mem] at checked
  suffices if outcome = .p ↔ start + k * step ∉ exceptions
      then IsP (ofList (member fixed offsets (start + k * step)))
      else IsN (ofList (member fixed offsets (start + k * step))) by
    by_cases mem : start + k * step ∈ exceptions <;> cases outcome <;>
      simpa [mem, Outcome.Holds, isN_iff_not_isP] using this
  by_cases late : settled c.fold.horizon offsets start exceptions ≤ start + k * step
  case neg =>
    have := (checked k (by omega)).2
    split at this
    · exact (if_pos ‹_›).mpr (lost _ this)
    · exact (if_neg ‹_›).mpr (this.elim (.one <| generates_one.1 ·) (·.answered.isN lost))
  obtain ⟨j, s, dvd, e, le, lt⟩ := fold_back valid.2.2.1 dvd (le_settled (Nat.le_refl _)).1 late
  have ⟨dense, known⟩ := checked j lt
  have ⟨_, regular, large⟩ := le_settled le
  have high : c.fold.start + c.fold.gap < c.fold.horizon := by unfold Folding.horizon; omega
  have ⟨dense, above, shift⟩ :=
    member_shift (.of_named even) (dense folded) (valid.even dvd) (by omega) large
  simp only [regular, (le_settled late).2.1] at known ⊢
  rw [e]
  split at known
  · exact (if_pos ‹_›).mpr (lost _ (known.shift shift dvd (above.mono (by omega))))
  · have replied := known.resolve_left fun g => by have := above 1 rfl g; omega
    exact (if_neg ‹_›).mpr
      ((valid.replied replied shift dvd dense (above.mono (by omega))).answered.isN lost)

end Certamen.Sylver.Native
