module

public import Certamen.Sylver.Pairing
public import Certamen.Sylver.QuietEnd
public import Certamen.Sylver.Native.Measures

/-!
# The fixed theorems

The hypotheses of `ender`, `quiet-end`, `hutchings` and `pairing`.
-/

@[expose] public section

namespace Certamen.Sylver.Native

open Position

def isEnder (w : Apery) : Bool := 2 ≤ largestGap w && finite w && mirrored w true

/-- No number from `d` to the root of `p` divides it. The root is less than `d + count`. -/
def noDivisor (p : Nat) : (count d : Nat) → Bool
  | 0, _ => false
  | count + 1, d => p < d * d || p % d != 0 && noDivisor p count (d + 1)

def isPrime (p : Nat) : Work Bool := do
  spend (2 ^ (p.log2 / 2))
  pure (2 ≤ p && noDivisor p p 2)

/-- The bound past which every move from a prime times a symmetric semigroup leaves an ender. -/
def quietEnd (w : Apery) : Work Nat := do
  let g := ((List.range' 1 (w.size - 1)).find? (cell w · != 0)).getD w.size
  demand "quiet-end" (hasGcd w g ∧ g ∣ largestGap w ∧ (largestGap w = 0 ∨ mirrored w false))
  demand "quiet-end" (← isPrime g)
  pure (max 3 (largestGap w))

def hutchings (p : Nat) : Work Unit := do demand "hutchings" ((← isPrime p) ∧ 5 ≤ p)

def pairing (generators : List Nat) : Work Unit := do
  let w ← generate generators
  demand "pairing" (¬has w 1 ∧ has w 8 ∧ has w 12 ∧ ∀ a ∈ generators, has w (mate a))

variable {M : Position} {w : Apery} {p : Nat}

theorem Rep.ender (h : Rep M w) (check : isEnder w) : ∃ F, 1 < F ∧ Mirrored M F := by
  simp only [isEnder, Bool.and_eq_true, decide_eq_true_eq] at check
  have ⟨legal, mirror⟩ := h.mirror check.2
  exact ⟨_, check.1.1, legal, fun n legal => by
    simpa using mirror n (h.present_of_finite check.1.2) legal⟩

private theorem noDivisor_sound {count d : Nat} (check : noDivisor p count d) :
    ∃ root, p < root * root ∧ ∀ e, d ≤ e → e < root → p % e ≠ 0 := by
  induction count generalizing d with
  | zero => cases check
  | succ count ih =>
    simp only [noDivisor, Bool.or_eq_true, decide_eq_true_eq, Bool.and_eq_true, bne_iff_ne] at check
    obtain square | ⟨here, rest⟩ := check
    · exact ⟨d, square, by omega⟩
    · have ⟨root, square, trial⟩ := ih rest
      exact ⟨root, square, fun e _ => if eq : e = d then fun _ => eq ▸ here else trial e (by omega)⟩

theorem isPrime_sound : Ensures (isPrime p) fun prime => prime → IsPrime p := by
  refine .skip fun _ => .pure fun check => ?_
  simp only [Bool.and_eq_true, decide_eq_true_eq] at check
  have ⟨root, square, trial⟩ := noDivisor_sound check.2
  refine .of_trial check.1 square fun d divides lt => ?_
  have := Nat.pos_of_dvd_of_pos divides (by omega)
  have := fun two => trial d two lt (Nat.mod_eq_zero_of_dvd divides)
  exact .inl (Classical.byContradiction fun _ => this (by omega))

theorem quietEnd_sound : Ensures (quietEnd w) fun bound =>
    ∀ M, Rep M w → ∀ a, bound < a → Legal M a → IsN (insert a M) := by
  unfold quietEnd
  generalize Option.getD _ _ = g
  refine .demand fun ⟨gcd, ⟨c, largest⟩, symmetric⟩ => isPrime_sound.bind fun _ prime =>
    .demand fun yes => .pure fun M h a lt => ?_
  have prime := prime yes
  have pos : 0 < g := by have := prime.1; omega
  have multiples a (mem : a ∈ M) := (h.present_iff gcd).1 (h.present (.of_mem mem))
  have present s := (h.present_iff gcd).2 (Nat.dvd_mul_right g s)
  obtain zero | check := symmetric
  · refine IsShort.loses_beyond (c := 0) ⟨multiples, nofun, fun s legal => ?_⟩ prime (by omega)
    exact absurd (h.beyond (present s) (zero ▸ legal.pos)) legal
  have ⟨last, mirror⟩ := h.mirror check
  rw [largest] at last mirror lt
  refine IsShort.loses_beyond (c := c + 1) ⟨multiples, ?_, fun s legal => ?_⟩ prime lt
  · exact fun s e => Nat.succ.inj e ▸ last
  · have ⟨le, member⟩ := mirror _ (present s) legal
    exact ⟨Nat.lt_succ_of_le (Nat.le_of_mul_le_mul_left le pos),
      by simpa [Nat.mul_sub] using member⟩

theorem hutchings_sound : Ensures (hutchings p) fun _ => IsP (ofList [p]) :=
  isPrime_sound.bind fun _ prime => Ensures.demanded.mono fun _ ⟨yes, _⟩ =>
    (Position.ext (by simp) : {p} = ofList [p]) ▸
      isSylverPPosition_prime_opening (prime yes) (by omega)

theorem pairing_sound {generators : List Nat} :
    Ensures (pairing generators) fun _ => IsP (ofList generators) :=
  generate_sound.bind fun _ h => Ensures.demanded.mono fun _ check => by
    simp only [h.iff] at check
    exact Paired.isP ⟨check.1, check.2.1, check.2.2.1, check.2.2.2⟩

end Certamen.Sylver.Native
