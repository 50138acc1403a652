module

public import Certamen.Sylver.Shift
public import Certamen.Sylver.Native.Apery

/-!
# What an Apéry set shows

The largest gap, the gcd, the level, and whether the gaps mirror the members.
-/

@[expose] public section

namespace Certamen.Sylver.Native

/-- The largest multiple of the gcd that is a legal move, or 0. -/
def largestGap (w : Apery) : Nat := w.foldl max 0 - 1 - w.size

def finite (w : Apery) : Bool := w.all (· != 0)

/-- The classes that have members are those of the multiples of `g`. -/
def hasGcd (w : Apery) (g : Nat) : Bool :=
  w.size % g == 0 && (List.range w.size).all fun i => (cell w i != 0) == (i % g == 0)

/-- The least odd member, or 0, if the modulus is even. -/
def level (w : Apery) : Nat :=
  w.foldr (fun x least => if x % 2 = 0 ∧ x ≠ 0 ∧ (least = 0 ∨ x ≤ least) then x - 1 else least) 0

/-- The largest gap F less any other is a member; F / 2 is excused if `half`. It is enough to try
the last gap of each class. -/
def mirrored (w : Apery) (half : Bool) : Bool :=
  let F := largestGap w
  !has w F && w.all fun x =>
    x ≤ w.size || has w (F + w.size + 1 - x) || (half && 2 * (x - 1 - w.size) == F)

/-- The class of `n` has a member. -/
def Present (w : Apery) (n : Nat) : Prop := ∃ x, cell w (n % w.size) = x + 1

variable {M : Position} {w : Apery} {g i n x gap : Nat}

theorem mem_of_cell (h : cell w i = x + 1) : x + 1 ∈ w := by
  have lt := lt_of_cell h
  rw [← h]
  simp [cell, lt]

private theorem le_largestGap (h : cell w i = x + 1) : x ≤ largestGap w + w.size := by
  have all (cells : List Nat) :
      ∀ t, t ≤ cells.foldl max t ∧ ∀ x ∈ cells, x ≤ cells.foldl max t := by
    induction cells with
    | nil => simp
    | cons y _ ih => intro t; have := ih (max t y); grind
  have := (all w.toList 0).2 _ (Array.mem_toList_iff.2 (mem_of_cell h))
  rw [Array.foldl_toList] at this
  unfold largestGap
  omega

theorem Rep.present (h : Rep M w) (g : Generates M n) : Present w n :=
  (has_iff.1 ((h.iff n).2 g)).imp fun _ => And.left

/-- A gap lies a multiple of the modulus below the least member of its class. -/
private theorem Rep.gap_below (h : Rep M w) (e : cell w (n % w.size) = x + 1) (legal : Legal M n) :
    ∃ k, x = n + w.size + k * w.size := by
  have : ¬x ≤ n := fun le => legal ((h.iff n).1 (has_iff.2 ⟨x, e, le⟩))
  obtain ⟨_ | k, hk⟩ := Nat.dvd_of_mod_eq_zero (Nat.sub_mod_eq_zero_of_mod_eq (h.shaped.2 _ _ e))
  · omega
  · exact ⟨k, by rw [Nat.mul_succ, Nat.mul_comm] at hk; omega⟩

theorem Rep.beyond (h : Rep M w) (present : Present w n) (lt : largestGap w < n) : Generates M n :=
  Classical.byContradiction fun legal => by
    have ⟨x, e⟩ := present
    have ⟨k, _⟩ := h.gap_below e legal
    have := le_largestGap e
    omega

/-- If the large numbers of one parity are members, so are all past the largest gap. -/
theorem Rep.beyond_of_parity (h : Rep M w) (bound : Nat)
    (large : ∀ k, k % 2 = n % 2 → bound ≤ k → Generates M k) (lt : largestGap w < n) :
    Generates M n := by
  have := Nat.le_mul_of_pos_right bound h.shaped.1
  have := h.present (large (n + 2 * (bound * w.size)) (by omega) (by omega))
  rw [Present, ← Nat.mul_assoc, Nat.add_mul_mod_self_right] at this
  exact h.beyond this lt

theorem Rep.present_of_finite (h : Rep M w) (check : finite w) : Present w n := by
  have lt := Nat.mod_lt n h.shaped.1
  have := Array.all_eq_true.1 check _ lt
  exact Nat.exists_eq_add_one_of_ne_zero (by simpa [cell, lt] using this)

theorem Rep.present_iff (h : Rep M w) (check : hasGcd w g) : Present w n ↔ g ∣ n := by
  simp only [hasGcd, Bool.and_eq_true, beq_iff_eq, List.all_eq_true, List.mem_range] at check
  have := check.2 _ (Nat.mod_lt n h.shaped.1)
  rw [Nat.mod_mod_of_dvd _ (Nat.dvd_of_mod_eq_zero check.1)] at this
  rw [Present, Nat.dvd_iff_mod_eq_zero]
  cases e : cell w (n % w.size) <;> simpa [e] using this.symm

theorem Rep.mirror {half : Bool} (h : Rep M w) (check : mirrored w half) :
    Legal M (largestGap w) ∧ ∀ n, Present w n → Legal M n →
      n ≤ largestGap w ∧ (Generates M (largestGap w - n) ∨ half ∧ n + n = largestGap w) := by
  simp only [mirrored, Bool.and_eq_true, Bool.not_eq_true', Array.all_eq_true', Bool.or_eq_true,
    decide_eq_true_eq, beq_iff_eq] at check
  refine ⟨h.legal (by simp [check.1]), fun n ⟨x, e⟩ legal => ?_⟩
  obtain ⟨k, hk⟩ := h.gap_below e legal
  have := le_largestGap e
  refine ⟨by omega, ?_⟩
  obtain (_ | member) | ⟨half, _⟩ := check.2 _ (mem_of_cell e)
  · omega
  · exact .inl ((((h.iff _).1 member).add (h.modulus.mul k)).cast (by omega))
  obtain _ | k := k
  · exact .inr ⟨half, by omega⟩
  · rw [Nat.succ_mul] at hk
    exact .inl (((h.least e).add (h.modulus.mul k)).cast (by omega))

theorem mod_parity {m : Nat} (even : m % 2 = 0) (n : Nat) : n % m % 2 = n % 2 :=
  Nat.mod_mod_of_dvd n (Nat.dvd_of_mod_eq_zero even)

theorem Rep.level (h : Rep M w) (even : w.size % 2 = 0) : level w = 0 ∧ OnlyEven M ∨
    level w % 2 = 1 ∧ Generates M (level w) ∧ Above M (level w) := by
  have ⟨found, least⟩ : (Native.level w = 0 ∨
      Native.level w % 2 = 1 ∧ Native.level w + 1 ∈ w.toList) ∧
      ∀ x ∈ w.toList, x % 2 = 0 → x ≠ 0 → Native.level w ≠ 0 ∧ Native.level w < x := by
    rw [Native.level, ← Array.foldr_toList]
    induction w.toList with
    | nil => simp
    | cons y _ ih => rw [List.foldr_cons]; generalize List.foldr _ 0 _ = r at ih ⊢; grind
  have above n (odd : n % 2 = 1) (g : Generates M n) : Native.level w ≠ 0 ∧ Native.level w ≤ n := by
    have ⟨x, e, _⟩ := has_iff.1 ((h.iff n).2 g)
    have := mod_parity even x
    rw [h.shaped.2 _ _ e, mod_parity even] at this
    have := least _ (Array.mem_toList_iff.2 (mem_of_cell e)) (by omega) (by omega)
    omega
  refine found.imp (fun zero => ⟨zero, fun n odd g => (above n odd g).1 zero⟩) fun ⟨odd, mem⟩ => ?_
  obtain ⟨i, lt, e⟩ := Array.getElem_of_mem (Array.mem_toList_iff.1 mem)
  exact ⟨odd, h.least (i := i) (by simp [cell, lt, e]), fun n odd g => (above n odd g).2⟩

end Certamen.Sylver.Native
