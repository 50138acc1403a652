module

public import Certamen.Sylver.Ender

/-!
# Quiet ends

If a position is `g` times a symmetric semigroup, most moves coprime to `g` leave a symmetric
semigroup, which is an ender. With all of ℕ as the semigroup, this gives Hutchings' theorem and
the symmetry of semigroups on two generators.
-/

@[expose] public section

namespace Certamen.Sylver

/-- `p` is at least 2 and has no divisor but 1 and itself. -/
def IsPrime (p : Nat) : Prop := 2 ≤ p ∧ ∀ d, d ∣ p → d = 1 ∨ d = p

variable {M : Position} {g c a F : Nat}

theorem IsPrime.coprime (prime : IsPrime g) (h : ¬g ∣ a) : Nat.Coprime g a :=
  (prime.2 _ (Nat.gcd_dvd_left g a)).resolve_right fun e => h (e ▸ Nat.gcd_dvd_right g a)

/-- Trial division by the numbers below `root`, whose square exceeds `p`, shows `p` prime. -/
theorem IsPrime.of_trial {p root : Nat} (two : 2 ≤ p) (square : p < root * root)
    (small : ∀ d, d ∣ p → d < root → d = 1 ∨ d = p) : IsPrime p := by
  refine ⟨two, fun d ⟨e, product⟩ => ?_⟩
  by_cases lt : d < root
  · exact small d ⟨e, product⟩ lt
  have : e < root := Nat.lt_of_not_le fun le => by
    have := Nat.mul_le_mul (Nat.le_of_not_lt lt) le
    omega
  obtain rfl | rfl := small e ⟨d, Nat.mul_comm .. ▸ product⟩ this
  · omega
  · exact .inl (Nat.eq_of_mul_eq_mul_right (m := e) (by omega) (by omega))

private theorem bezout (m n : Nat) : ∃ x y : Int, (Nat.gcd m n : Int) = m * x + n * y := by
  induction m, n using Nat.gcd.induction with
  | H0 n => exact ⟨0, 1, by simp⟩
  | H1 m n _ ih =>
    obtain ⟨x, y, e⟩ := ih
    refine ⟨y - (n / m : Int) * x, x, ?_⟩
    rw [Nat.gcd_rec, e, Int.natCast_emod, Int.emod_def]
    grind

/-- Every number is a multiple of `g` plus fewer than `g` times a number coprime to `g`. -/
private theorem exists_coordinates (pos : 0 < g) (coprime : Nat.Coprime g a) (n : Nat) :
    ∃ (s : Int) (k : Nat), k < g ∧ (n : Int) = g * s + k * a := by
  obtain ⟨x, y, e⟩ := bezout g a
  rw [coprime.gcd_eq_one] at e
  have low := Int.emod_nonneg (n * y) (b := g) (by omega)
  have high := Int.emod_lt_of_pos (n * y) (b := g) (by omega)
  refine ⟨n * x + n * y / g * a, (n * y % g).toNat, by omega, ?_⟩
  rw [Int.toNat_of_nonneg low, Int.emod_def]
  generalize (n * y / g : Int) = t
  grind

/-- The sums of `M` are `g` times a symmetric semigroup that holds every number from `c` on and
lacks `c - 1`. For all of ℕ, `c` is 0. -/
structure IsShort (M : Position) (g c : Nat) : Prop where
  multiples : ∀ a ∈ M, g ∣ a
  last : ∀ s, s + 1 = c → Legal M (g * s)
  mirror : ∀ s, Legal M (g * s) → s < c ∧ Generates M (g * (c - 1 - s))

theorem isShort_singleton (g : Nat) : IsShort {g} g 0 :=
  ⟨fun _ e => e ▸ Nat.dvd_refl _, nofun,
    fun s legal => absurd (generates_singleton.2 (Nat.dvd_mul_right g s)) legal⟩

/-- The quiet-end theorem: a move coprime to `g` that lies in the quotient leaves a symmetric
semigroup, whose largest gap is `g * (c - 1) + (g - 1) * a`. -/
theorem IsShort.symmetric (short : IsShort M g c) (pos : 0 < g) (coprime : Nat.Coprime g a)
    (member : Generates M (g * a)) (hF : F + g + a = g * c + g * a) :
    Legal (insert a M) F ∧
      ∀ n, Legal (insert a M) n → n ≤ F ∧ Generates (insert a M) (F - n) := by
  refine ⟨fun h => ?_, fun n legal => ?_⟩
  · obtain ⟨m, k, hm, rfl⟩ := generates_insert.1 h
    obtain ⟨s, rfl⟩ := hm.dvd short.multiples
    have : g ∣ g * (s + 1) + (k + 1) * a := ⟨c + a, by grind⟩
    obtain ⟨t, ht⟩ :=
      coprime.dvd_of_dvd_mul_right ((Nat.dvd_add_right (Nat.dvd_mul_right ..)).1 this)
    obtain _ | t := t
    · omega
    have : g * (s + t * a + 1) = g * c := by grind
    exact short.last _ (Nat.eq_of_mul_eq_mul_left pos this)
      ((hm.add (member.mul t)).cast (by grind))
  · obtain ⟨s, k, lt, e⟩ := exists_coordinates pos coprime n
    have ⟨t, ht, sum⟩ : ∃ t : Nat, Generates M (g * t) ∧ s + t + 1 = c := by
      by_cases negative : s < 0
      · refine ⟨c + (-s - 1).toNat, Classical.byContradiction fun h => ?_, by omega⟩
        have := (short.mirror _ h).1
        omega
      · obtain ⟨s, rfl⟩ := Int.eq_ofNat_of_zero_le (Int.not_lt.1 negative)
        have ⟨_, h⟩ := short.mirror s fun h => legal (generates_insert.2 ⟨_, k, h, by omega⟩)
        exact ⟨_, h, by omega⟩
    obtain ⟨j, hj⟩ : ∃ j, g = k + j + 1 := ⟨g - k - 1, by omega⟩
    have : (g * s + g * t + g : Int) = g * c := by rw [← sum, Int.mul_add, Int.mul_add, Int.mul_one]
    have : g * a = k * a + j * a + a := by rw [hj, Nat.succ_mul, Nat.add_mul]
    have : F = n + (g * t + j * a) := by omega
    exact ⟨by omega, generates_insert.2 ⟨_, j, ht, by omega⟩⟩

/-- The quiet-end rule: a move that is coprime to `g` and lies in the quotient loses. -/
theorem IsShort.isN (short : IsShort M g c) (infinite : 2 ≤ g) (coprime : Nat.Coprime g a)
    (large : 5 ≤ g ∨ 4 ≤ a) (two : 2 ≤ a) (member : Generates M (g * a)) : IsN (insert a M) := by
  have ⟨F, hF, _⟩ : ∃ F, F + g + a = g * c + g * a ∧ 1 < F := by
    refine ⟨g * c + g * a - g - a, ?_⟩
    have := Nat.mul_le_mul_right a infinite
    have := Nat.mul_le_mul_left g two
    rcases large with large | large
    · have := Nat.mul_le_mul_right a large
      omega
    · have := Nat.mul_le_mul_left g large
      omega
  have ⟨legal, mirror⟩ := short.symmetric (by omega) coprime member hF
  exact Mirrored.isN ⟨legal, fun n hn => (mirror n hn).imp_right .inl⟩ ‹_›

/-- The same for a legal move from 4 on, at any gcd. -/
theorem IsShort.loses_coprime (short : IsShort M g c) (pos : 0 < g) (coprime : Nat.Coprime g a)
    (large : 4 ≤ a) (member : Generates M (g * a)) (legal : Legal M a) : IsN (insert a M) := by
  have : g ≠ 1 := fun e => legal (member.cast (by rw [e, Nat.one_mul]))
  exact short.isN (by omega) coprime (.inr large) (by omega) member

theorem IsShort.beyond (short : IsShort M g c) (le : c ≤ a) : Generates M (g * a) :=
  Classical.byContradiction fun legal => by have := (short.mirror a legal).1; omega

/-- The quiet-end rule leaves only the moves up to 3, or up to the last multiple of `g`. -/
theorem IsShort.loses_beyond (short : IsShort M g c) (prime : IsPrime g)
    (lt : max 3 (g * (c - 1)) < a) (legal : Legal M a) : IsN (insert a M) := by
  have beyond s (lt : c - 1 < s) : Generates M (g * s) := short.beyond (by omega)
  have : c - 1 ≤ g * (c - 1) := Nat.le_mul_of_pos_left _ (by have := prime.1; omega)
  refine short.isN prime.1 (prime.coprime ?_) (by omega) (by omega) (beyond a (by omega))
  rintro ⟨s, rfl⟩
  exact legal (beyond s (Nat.lt_of_mul_lt_mul_left (a := g) (by omega)))

/-- Hutchings' theorem: a prime above 3 is a winning opening. -/
theorem isSylverPPosition_prime_opening {p : Nat} (prime : IsPrime p) (large : 3 < p) :
    IsP {p} := by
  have : p ≠ 4 := fun e => by have := prime.2 2 (by omega); omega
  refine .of_moves (by simp [Legal, generates_one]; omega) fun a two legal => ?_
  exact (isShort_singleton p).isN prime.1 (prime.coprime (mt generates_singleton.2 legal))
    (by omega) two (generates_singleton.2 (Nat.dvd_mul_right p a))

/-- Proposition 3, part 1: a numerical semigroup on two generators is symmetric. -/
theorem numericalSemigroup_two_generated_symmetric {a b F : Nat} (hF : ¬Generates {a, b} F)
    (beyond : ∀ n, F < n → Generates {a, b} n) :
    ∀ x, x ≤ F → (Generates {a, b} x ↔ ¬Generates {a, b} (F - x)) := by
  have divides n (h : F < n) : Nat.gcd b a ∣ n :=
    (beyond n h).dvd (by simp [Nat.gcd_dvd_left, Nat.gcd_dvd_right])
  have coprime : Nat.Coprime b a := Nat.dvd_one.1 <|
    (Nat.dvd_add_right (divides (F + 1) (by omega))).1 (divides (F + 1 + 1) (by omega))
  have one : ¬(1 = a ∨ 1 = b) := fun h =>
    hF (((Generates.of_mem (M := {a, b}) h).mul F).cast (by omega))
  have : a ≠ 0 := fun e => by simp [e] at coprime; omega
  have : b ≠ 0 := fun e => by simp [e] at coprime; omega
  have := Nat.mul_le_mul_right a (show 2 ≤ b by omega)
  have := Nat.mul_le_mul_left b (show 2 ≤ a by omega)
  have ⟨legal, mirror⟩ := (isShort_singleton b).symmetric (F := b * a - b - a) (by omega) coprime
    (generates_singleton.2 (Nat.dvd_mul_right b a)) (by omega)
  have : b * a - b - a = F :=
    Nat.le_antisymm (Nat.le_of_not_lt fun lt => legal (beyond _ lt)) (mirror F hF).1
  rw [this] at mirror
  exact fun x le => ⟨fun h h' => hF ((h.add h').cast (by omega)),
    fun h => (mirror _ h).2.cast (by omega)⟩

end Certamen.Sylver
