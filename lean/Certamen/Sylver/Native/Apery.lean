module

public import Certamen.Sylver.Position
public import Certamen.Sylver.Native.Work

/-!
# A position as its Apéry set

For each class modulo one of its members, the least member of that class. Naming a number takes a
few passes over the classes.
-/

@[expose] public section

namespace Certamen.Sylver.Native

/-- One cell for each class: its least member plus 1, or 0 if it has no member. -/
abbrev Apery := Array Nat

@[inline] def cell (w : Apery) (i : Nat) : Nat := w.getD i 0

@[inline] def has (w : Apery) (n : Nat) : Bool :=
  let x := cell w (n % w.size)
  x != 0 && x ≤ n + 1

/-- Below this bound, the hot loops compute in machine words, with no branch on a cell. -/
abbrev small : Nat := 0x80000000

@[specialize] def fill (f : Nat → Nat) (count : UInt32) (w : Apery) : Apery :=
  if _ : count = 0 then w else
    let i := count - 1
    fill f i (w.setIfInBounds i.toNat (f i.toNat))
termination_by count.toNat
decreasing_by
  have : count.toNat ≠ 0 := mt (UInt32.toNat_inj (b := 0)).1 ‹_›
  simp only [UInt32.toNat_sub, UInt32.toNat_one]
  omega

/-- As many cells as `w` has, each given by its class. -/
@[inline] def rebuild (w : Apery) (f : Nat → Nat) : Apery :=
  if w.size < small then fill f w.size.toUInt32 w else .ofFn (n := w.size) (f ·)

/-- The class that lies `r` before `i`, modulo `m`. -/
@[inline] def back (m r i : Nat) : Nat := if r ≤ i then i - r else i + m - r

/-- The cell `x`, once the members of the cell `y` plus `s` have joined it. -/
def lower (x y s : Nat) : Nat := if y = 0 then x else if x = 0 then y + s else min x (y + s)

/-- `lower`, where subtracting 1 makes an empty cell the largest. Which cell is the smaller cannot
be predicted, so a product chooses. -/
@[inline] def lowerWord (x y s : UInt32) : UInt32 :=
  let old := x - 1
  let new := (if y = 0 then 0 else y + s) - 1
  x + (new - old) * (decide (new < old)).toUInt32

/-- The members, and the members plus `s`. -/
def round (w : Apery) (s : Nat) : Apery :=
  if s < small ∧ w.size < small then
    let m := w.size.toUInt32
    let r := (s % w.size).toUInt32
    let s := s.toUInt32
    rebuild w fun i =>
      let x := cell w i
      let y := cell w (back m.toNat r.toNat i)
      if x < small ∧ y < small then (lowerWord x.toUInt32 y.toUInt32 s).toNat else lower x y s.toNat
  else rebuild w fun i => lower (cell w i) (cell w (back w.size (s % w.size) i)) s

/-- After k rounds the set S has become S + {0, …, 2^k − 1}·a. Once that holds 2^k·a, no further
multiple adds anything. -/
def addFrom (a : Nat) : Nat → Apery → Nat → Work Apery
  | 0, _, _ => exhausted
  | rounds + 1, w, step =>
    if has w step then pure w else do
      demand "number-range" (a * w.size < 0x40000000)
      spend (w.size + 8)
      addFrom a rounds (round w step) (step + step)

/-- Names a number. -/
@[inline] def add (w : Apery) (a : Nat) : Work Apery := addFrom a 32 w a

def addAll (w : Apery) : List Nat → Work Apery
  | [] => pure w
  | a :: rest => do addAll (← add w a) rest

/-- The multiples of `m`. -/
def multiples (m : Nat) : Work Apery := do
  demand "base-positive" (0 < m)
  spend (96 * m)
  pure ((Array.replicate m 0).setIfInBounds 0 1)

/-- The position that the numbers generate, modulo the first. -/
def generate (named : List Nat) : Work Apery := do addAll (← multiples (named.headD 0)) named

/-- Each least member lies in its class. -/
def Shaped (w : Apery) : Prop := 0 < w.size ∧ ∀ i x, cell w i = x + 1 → x % w.size = i

/-- `w` is an Apéry set of the position. -/
structure Rep (M : Position) (w : Apery) : Prop where
  shaped : Shaped w
  modulus : Generates M w.size
  iff : ∀ n, has w n ↔ Generates M n

variable {M M' : Position} {w : Apery} {f : Nat → Nat} {a i m n s x : Nat}

theorem lt_of_cell (h : cell w i = x + 1) : i < w.size :=
  Classical.byContradiction fun no => by simp [cell, no] at h

theorem has_iff : has w n ↔ ∃ x, cell w (n % w.size) = x + 1 ∧ x ≤ n := by
  simp only [has]
  cases cell w (n % w.size) <;> simp

private theorem toNat_small (lt : n < small) : n.toUInt32.toNat = n :=
  UInt32.toNat_ofNat_of_lt' (Nat.lt_trans lt (by decide))

private theorem fill_spec (count : UInt32) (w : Apery) : (fill f count w).size = w.size ∧
    ∀ i, i < w.size → cell (fill f count w) i = if i < count.toNat then f i else cell w i := by
  fun_induction fill f count w with
  | case1 => simp
  | case2 count w ne last ih =>
    have : count.toNat = last.toNat + 1 := by
      have : count.toNat ≠ 0 := mt (UInt32.toNat_inj (b := 0)).1 ne
      have := count.toNat_lt
      simp only [last, UInt32.toNat_sub, UInt32.toNat_one]
      omega
    refine ⟨by simpa using ih.1, fun i lt => ?_⟩
    rw [ih.2 i (by simpa using lt), this]
    generalize last.toNat = j
    simp only [cell, Array.getD_eq_getD_getElem?, Array.getElem?_setIfInBounds]
    grind

@[simp] theorem size_rebuild : (rebuild w f).size = w.size := by
  unfold rebuild
  split
  · exact (fill_spec ..).1
  · exact Array.size_ofFn

theorem cell_rebuild (lt : i < w.size) : cell (rebuild w f) i = f i := by
  unfold rebuild
  split
  · rw [(fill_spec ..).2 i lt, toNat_small ‹_›, if_pos lt]
  · simp [cell, lt]

private theorem lowerWord_eq {x y s : UInt32} (hy : y.toNat < small) (hs : s.toNat < small) :
    (lowerWord x y s).toNat = lower x.toNat y.toNat s.toNat := by
  have := x.toNat_lt
  unfold small at hy hs
  have choice (new : UInt32) : x + (new - (x - 1)) * (decide (new < x - 1)).toUInt32 =
      (if x - 1 ≤ new then x - 1 else new) + 1 := by
    by_cases lt : new < x - 1 <;> simp [lt, ← UInt32.not_lt, Bool.toUInt32]
    grind
  simp only [lowerWord, choice]
  simp only [lower, ← UInt32.toNat_inj, UInt32.le_iff_toNat_le, UInt32.toNat_add,
    UInt32.toNat_sub, apply_ite UInt32.toNat, UInt32.toNat_one, UInt32.toNat_zero]
  repeat' split
  all_goals omega

private theorem round_eq : round w s =
    rebuild w fun i => lower (cell w i) (cell w (back w.size (s % w.size) i)) s := by
  unfold round
  split
  case isFalse => rfl
  rename_i fits
  refine congrArg (rebuild w) (funext fun i => ?_)
  simp only [toNat_small fits.1, toNat_small fits.2,
    toNat_small (Nat.lt_of_le_of_lt (Nat.mod_le s w.size) fits.1)]
  split
  case isFalse => rfl
  rename_i cells
  rw [lowerWord_eq] <;> simp only [toNat_small, cells, fits]

theorem mod_cancel {b : Nat} (pos : 0 < m) (h : (a + s) % m = (b + s) % m) : a % m = b % m := by
  obtain ⟨k, rfl⟩ : ∃ k, m = k + 1 := ⟨m - 1, by omega⟩
  have undo c : c % (k + 1) = ((c + s) % (k + 1) + k * s) % (k + 1) := by
    rw [Nat.mod_add_mod, Nat.add_assoc, Nat.add_comm s, ← Nat.succ_mul, Nat.add_mul_mod_self_left]
  rw [undo a, undo b, h]

/-- The class `back m (s % m) i` holds the numbers that `s` takes to the class `i`. -/
theorem mod_eq_back (lt : i < m) : n % m = back m (s % m) i ↔ (n + s) % m = i := by
  have := Nat.mod_lt s (show 0 < m by omega)
  have small : back m (s % m) i < m := by unfold back; split <;> omega
  have sum : (back m (s % m) i + s) % m = i := by
    rw [← Nat.add_mod_mod, back]
    split
    · rw [Nat.sub_add_cancel ‹_›, Nat.mod_eq_of_lt lt]
    · rw [Nat.sub_add_cancel (by omega), Nat.add_mod_right, Nat.mod_eq_of_lt lt]
  refine ⟨fun e => by rw [← Nat.mod_add_mod, e, sum], fun e => ?_⟩
  rw [mod_cancel (by omega) (e.trans sum.symm), Nat.mod_eq_of_lt small]

@[simp] theorem size_round : (round w s).size = w.size := by simp [round_eq]

private theorem Shaped.round (h : Shaped w) : Shaped (round w s) := by
  refine ⟨by simpa using h.1, fun i x e => ?_⟩
  have lt : i < w.size := by simpa using lt_of_cell e
  rw [round_eq, cell_rebuild lt, lower] at e
  obtain old | ⟨y, new, rfl⟩ : cell w i = x + 1 ∨
      ∃ y, cell w (back w.size (s % w.size) i) = y + 1 ∧ x = y + s := by
    cases source : cell w (back w.size (s % w.size) i) <;> simp [source] at e ⊢ <;> grind
  · simpa using h.2 i x old
  · simpa using (mod_eq_back lt).1 (h.2 _ y new)

private theorem has_round (pos : 0 < w.size) :
    has (round w s) n ↔ has w n ∨ s ≤ n ∧ has w (n - s) := by
  have lt := Nat.mod_lt n pos
  have source (le : s ≤ n) : (n - s) % w.size = back w.size (s % w.size) (n % w.size) :=
    (mod_eq_back lt).2 (by rw [Nat.sub_add_cancel le])
  simp only [has, size_round, Bool.and_eq_true, bne_iff_ne, decide_eq_true_eq]
  simp only [round_eq, cell_rebuild lt, lower]
  by_cases le : s ≤ n
  · rw [source le]
    repeat' split
    all_goals omega
  · repeat' split
    all_goals omega

private theorem addFrom_sound (rounds : Nat) (w : Apery) (K : Nat) :
    Ensures (addFrom a rounds w (K * a)) fun out => out.size = w.size ∧ ∀ M, Shaped w →
      Generates M w.size → (∀ n, has w n ↔ ∃ s j, Generates M s ∧ j < K ∧ n = s + j * a) →
      Rep (insert a M) out := by
  induction rounds generalizing w K with
  | zero => exact .exhausted
  | succ rounds ih =>
    unfold addFrom
    split
    · refine .pure ⟨rfl, fun M shaped modulus inv =>
        ⟨shaped, modulus.tail, fun n => (inv n).trans ⟨?_, fun g => ?_⟩⟩⟩
      · exact fun ⟨s, j, g, _, e⟩ => generates_insert.2 ⟨s, j, g, e⟩
      · obtain ⟨t, j, gt, _, e⟩ := (inv _).1 ‹_›
        have cycle : Generates M ((K - j) * a) := gt.cast (by rw [Nat.sub_mul]; omega)
        obtain ⟨s, i, gs, rfl⟩ := generates_insert.1 g
        have := Nat.mod_lt i (show 0 < K - j by omega)
        refine ⟨_, i % (K - j), gs.add (cycle.mul (i / (K - j))), by omega, ?_⟩
        rw [Nat.add_assoc, ← Nat.mul_assoc, ← Nat.add_mul, Nat.div_add_mod']
    rw [← Nat.add_mul]
    refine .skip fun _ => .skip fun _ => (ih _ _).mono fun out ⟨size, rep⟩ =>
      ⟨by simpa using size, fun M shaped modulus inv =>
        rep M shaped.round (by simpa using modulus) fun n => ?_⟩
    rw [has_round shaped.1, inv, inv]
    constructor
    · rintro (⟨s, j, g, _, e⟩ | ⟨_, s, j, g, _, e⟩)
      · exact ⟨s, j, g, by omega, e⟩
      · exact ⟨s, j + K, g, by omega, by rw [Nat.add_mul]; omega⟩
    · rintro ⟨s, j, g, _, e⟩
      by_cases low : j < K
      · exact .inl ⟨s, j, g, low, e⟩
      · obtain ⟨d, rfl⟩ : ∃ d, j = d + K := ⟨j - K, by omega⟩
        rw [Nat.add_mul] at e
        exact .inr ⟨by omega, s, d, g, by omega, by omega⟩

theorem add_sound :
    Ensures (add w a) fun out => out.size = w.size ∧ ∀ M, Rep M w → Rep (insert a M) out := by
  have := addFrom_sound (a := a) 32 w 1
  rw [Nat.one_mul] at this
  exact this.mono fun _ ⟨size, rep⟩ => ⟨size, fun M h => rep M h.shaped h.modulus fun n =>
    (h.iff n).trans ⟨fun g => ⟨n, 0, g, by omega, by omega⟩,
      fun ⟨s, j, g, _, e⟩ => g.cast (by rw [e, show j = 0 by omega]; omega)⟩⟩

theorem Rep.congr (h : Rep M w) (same : Same M M') : Rep M' w :=
  ⟨h.shaped, (same _).1 h.modulus, fun n => (h.iff n).trans (same n)⟩

theorem addAll_sound (named : List Nat) : Ensures (addAll w named) fun out => out.size = w.size ∧
    ∀ M, Rep M w → Rep ⟨fun a => a ∈ named ∨ a ∈ M⟩ out := by
  induction named generalizing w with
  | nil => exact .pure ⟨rfl, fun M h => by simp only [List.not_mem_nil, false_or]; exact h⟩
  | cons a rest ih =>
    refine add_sound.bind fun _ first => ih.mono fun _ others =>
      ⟨others.1.trans first.1, fun M h => ?_⟩
    simpa [or_assoc, or_left_comm] using others.2 _ (first.2 M h)

/-- Naming numbers that generate what the position had already gives their own position. -/
theorem addAll_ofList (named : List Nat) : Ensures (addAll w named) fun out => out.size = w.size ∧
    ∀ M, Rep M w → Covers (.ofList named) M → Rep (.ofList named) out :=
  (addAll_sound named).mono fun _ ⟨size, rep⟩ => ⟨size, fun M h covers => (rep M h).congr <|
    .of_covers (fun _ mem => .of_mem (.inl mem))
      fun a mem => mem.elim (Generates.of_mem (M := .ofList named)) (covers a)⟩

theorem multiples_sound : Ensures (multiples m) fun w => 0 < m ∧ Rep {m} w := by
  refine .demand fun pos => .skip fun _ => .pure ⟨pos, ?_⟩
  have cells i : cell ((Array.replicate m 0).setIfInBounds 0 1) i = if i = 0 then 1 else 0 := by
    simp only [cell, Array.getD_eq_getD_getElem?, Array.getElem?_setIfInBounds,
      Array.getElem?_replicate]
    grind
  refine ⟨⟨by simpa using pos, fun i x e => ?_⟩, .of_mem (by simp), fun n => ?_⟩
  · rw [cells] at e
    split at e
    · rw [show x = 0 by omega, Nat.zero_mod, ‹i = 0›]
    · cases e
  · rw [generates_singleton, Nat.dvd_iff_mod_eq_zero, has_iff, cells]
    by_cases e : n % m = 0 <;> simp [e]

theorem generate_sound {named : List Nat} : Ensures (generate named) (Rep (.ofList named)) :=
  multiples_sound.bind fun _ ⟨pos, rep⟩ => (addAll_ofList named).mono fun _ h =>
    h.2 _ rep (covers_singleton.2 (.of_mem (by cases named <;> simp at pos ⊢)))

theorem Rep.legal (h : Rep M w) (no : ¬has w n) : Legal M n := mt (h.iff n).2 no

/-- A cell holds a member. -/
theorem Rep.least (h : Rep M w) (e : cell w i = x + 1) : Generates M x :=
  (h.iff x).1 (has_iff.2 ⟨x, h.shaped.2 i x e ▸ e, Nat.le_refl x⟩)

end Certamen.Sylver.Native
