module

public import Certamen.Sylver.Cells
public import Certamen.Sylver.QuietEnd

/-!
# From cells to positions

A repeat of the cells lasts. The cells of `E` itself are the odd moves from `2E`, and every position
with an odd member is a cell.
-/

@[expose] public section

namespace Certamen.Sylver.Halved

/-- From level `b` on, the cells of `E` have the period `p`. -/
def Repeats (E : Nat → Prop) (b p : Nat) : Prop :=
  ∀ A, Shape E A → ∀ i, b ≤ i → (IsP (cellAt E A (i + p)) ↔ IsP (cellAt E A i))

variable {E A : Nat → Prop} {M M' : Position} {b c g i k p q t : Nat}

theorem Repeats.mono (h : Repeats E b p) (le : b ≤ c) (dvd : p ∣ q) : Repeats E c q := by
  obtain ⟨k, rfl⟩ := dvd
  intro A shape i _
  induction k with
  | zero => rfl
  | succ k ih => rw [Nat.mul_succ, ← Nat.add_assoc, h A shape _ (by omega), ih]

theorem Part.repeats (h : Part E t) (won : IsP (cellAt E E k)) (lt : k + t < b) : Repeats E b p :=
  fun _ _ _ _ => iff_of_false (h.ended won (by omega)) (h.ended won (by omega))

/-- A fold lasts, and no odd move ever wins from `2E`. -/
theorem Part.fold (h : Part E t) (pos : 0 < p) (high : t < 2 * b)
    (children : ∀ g, ¬E g → Repeats (close E g) b p)
    (endless : ∀ k, 1 ≤ k → k ≤ b + t + p → ¬IsP (cellAt E E k))
    (seen : ∀ A, Shape E A → ∀ i, b ≤ i → i ≤ b + t →
      (IsP (cellAt E A (i + p)) ↔ IsP (cellAt E A i))) :
    Repeats E b p ∧ ∀ k, 1 ≤ k → ¬IsP (cellAt E E k) := by
  have never i (same : ∀ j, j < i → b ≤ j → (IsP (cellAt E E (j + p)) ↔ IsP (cellAt E E j))) k :
      1 ≤ k → k < i + p → ¬IsP (cellAt E E k) := by
    induction k using Nat.strongRecOn with
    | _ k ih =>
      refine fun one _ => if le : k ≤ b + t + p then endless k one le else ?_
      rw [show k = k - p + p by omega, same _ (by omega) (by omega)]
      exact ih _ (by omega) (by omega) (by omega)
  have all i : b ≤ i → ∀ A, Shape E A → (IsP (cellAt E A (i + p)) ↔ IsP (cellAt E A i)) := by
    induction i using Nat.strongRecOn with
    | _ i ih =>
      refine fun le A shape => if low : i ≤ b + t then seen A shape i le low else ?_
      have never := never i fun j lt le => ih j lt le E h.shape
      refine h.induction (motive := fun A => IsP (cellAt E A (i + p)) ↔ IsP (cellAt E A i))
        (fun A shape larger => ?_) shape
      have step j (_ : i ≤ j) (_ : j ≤ i + p) := h.isP_iff (i := j) shape (by omega)
        (fun g ⟨_, _, _, _, _⟩ => h.dense g (by omega)) fun k one _ => never k one (by omega)
      rw [step (i + p) (by omega) (by omega), step i (by omega) (by omega)]
      refine and_congr (forall_congr' fun g => imp_congr_right fun gap => ?_) <| and_congr
        (forall_congr' fun d => imp_congr_right fun gap => not_congr (larger d gap))
        (forall_congr' fun d => imp_congr_right fun _ => imp_congr_right fun _ => ?_)
      · exact not_congr (children g gap _ shape.close i le)
      · rw [show i + p - d = i - d + p by omega,
          ih (i - d) (by omega) (by omega) _ (h.shape.join shape)]
        exact imp_congr_left (by omega)
  exact ⟨fun A shape i le => all i le A shape,
    fun k one => never k (fun j _ le => all j le E h.shape) k one (by omega)⟩

theorem doubled_even (zero : E 0) : Same (insert (2 * g) (doubled E)) (doubled (close E g)) := by
  have := same_even (A := fun _ => False) (g := g) (i := 0) zero
  rwa [show close (fun _ => False) g = fun _ => False from set_ext (by simp [close])] at this

theorem doubled_odd (zero : E 0) : Same (insert (2 * k + 1) (doubled E)) (cellAt E E k) := by
  have := same_fall (A := fun _ => False) (i := 0) (k := k) (d := 0) zero nofun
  rwa [show join E (fun _ => False) 0 = E from set_ext (by simp [join])] at this

theorem doubled_sum {n : Nat} (h : Shape E E) (sum : Generates (doubled E) n) :
    ∃ e, E e ∧ n = 2 * e :=
  (mem_of_sum h (fun no => no.elim) (fun _ ⟨_, _, no, _⟩ => no.elim) sum).resolve_right
    fun ⟨_, no, _⟩ => no

theorem doubled_gap (h : Shape E E) (gap : ¬E g) : Legal (doubled E) (2 * g) := fun sum =>
  have ⟨e, mem, _⟩ := doubled_sum h sum
  gap ((show e = g by omega) ▸ mem)

theorem isP_doubled (h : Shape E E) :
    IsP (doubled E) ↔ (∀ g, ¬E g → IsN (doubled (close E g))) ∧
      ∀ k, 1 ≤ k → ¬IsP (cellAt E E k) := by
  have odd k : Legal (doubled E) (2 * k + 1) := fun sum => by
    have ⟨_, _, _⟩ := doubled_sum h sum
    omega
  refine ⟨fun p => ⟨fun g gap => (p.next (doubled_gap h gap)).congr (doubled_even h.zero),
    fun k _ => ((p.next (odd k)).congr (doubled_odd h.zero)).not_isP⟩,
    fun ⟨evens, odds⟩ => .of_moves (odd 0) fun a _ legal => ?_⟩
  obtain ⟨k, rfl | rfl⟩ : ∃ k, a = 2 * k ∨ a = 2 * k + 1 := ⟨a / 2, by omega⟩
  · exact (evens k fun mem => legal (even_sum mem)).congr (doubled_even h.zero).symm
  · exact (IsN.of_not_isP (odds k (by omega))).congr (doubled_odd h.zero).symm

/-- If `E` is symmetric, an odd move from 5 and from `t` on leaves an ender. -/
theorem Part.quiet (h : Part E t) (mirror : ∀ s, s ≤ t → (E s ↔ ¬E (t - s))) (two : 2 ≤ k)
    (high : t < 2 * k) : ¬IsP (cellAt E E k) := by
  have short : IsShort (doubled E) 2 (t + 1) := by
    refine ⟨?_, fun s e => doubled_gap h.shape ?_, fun s legal => ?_⟩
    · rintro _ (⟨e, _, eq⟩ | ⟨_, ⟨⟩, _⟩)
      exact ⟨e, eq⟩
    · exact Nat.succ.inj e ▸ (mirror 0 (by omega)).1 h.shape.zero
    · have gap : ¬E s := fun mem => legal (even_sum mem)
      have le := h.le h.shape gap
      exact ⟨by omega, even_sum (Classical.not_not.1 (mt (mirror s le).2 gap))⟩
  exact ((short.isN (a := 2 * k + 1) (by omega) (by simp [Nat.Coprime]) (by omega) (by omega)
    (even_sum (h.dense (2 * k + 1) (by omega)))).congr (doubled_odd h.shape.zero)).not_isP

/-- The `d` for which `first + 2d` is a sum. -/
def half (M : Position) (first d : Nat) : Prop := Generates M (first + 2 * d)

theorem shape_half {first : Nat} (sum : Generates M first) : Shape (half M 0) (half M first) :=
  ⟨sum, fun ha he _ => (Generates.add ha he).cast (by omega)⟩

theorem same_doubled (even : OnlyEven M) : Same (doubled (half M 0)) M :=
  .of_covers (fun a mem => by
      have : ¬a % 2 = 1 := fun odd => even a odd (.of_mem mem)
      exact even_sum (e := a / 2) ((Generates.of_mem mem).cast (by omega)))
    (covers_cell (fun _ sum => Generates.cast sum (by omega)) nofun)

theorem same_cell (above : Above M (2 * i + 1)) :
    Same (cellAt (half M 0) (half M (2 * i + 1)) i) M := by
  refine .of_covers (fun a mem => ?_) (covers_cell (fun _ sum => Generates.cast sum (by omega))
    fun _ sum => Generates.cast sum (by omega))
  have sum := Generates.of_mem mem
  obtain even | odd := Nat.mod_two_eq_zero_or_one a
  · exact even_sum (e := a / 2) (sum.cast (by omega))
  · have := above a odd sum
    exact odd_sum (a := a / 2 - i) (sum.cast (by omega))

/-- Where the cells repeat, a shift by the period keeps the outcome. -/
theorem Repeats.shift (h : Repeats (half M 0) b p) (above : Above M (2 * b + 1))
    (shift : Shift (2 * p) M M') : IsP M' ↔ IsP M := by
  have evens : half M' 0 = half M 0 := set_ext fun n => shift.even _ (by omega)
  by_cases some : ∃ n, n % 2 = 1 ∧ Generates M n
  case neg =>
    have even : OnlyEven M := fun n odd sum => some ⟨n, odd, sum⟩
    exact (Shift.cancel (t := 0) (even.shift shift.parity) shift).same.isP_iff.symm
  obtain ⟨n, ⟨odd, sum⟩, least⟩ := some.elim fun _ h =>
    exists_least (p := fun n => n % 2 = 1 ∧ Generates M n) h
  obtain ⟨i, rfl⟩ : ∃ i, n = 2 * i + 1 := ⟨n / 2, by omega⟩
  have low : Above M (2 * i + 1) := fun n odd sum => least n ⟨odd, sum⟩
  have odds : half M' (2 * (i + p) + 1) = half M (2 * i + 1) := set_ext fun d => by
    rw [half, half, ← shift.raise (n := 2 * i + 1 + 2 * d) (by omega)]
    exact Eq.to_iff (congrArg _ (by omega))
  rw [← (same_cell low).isP_iff,
    ← (same_cell (i := i + p) ((shift.above low).mono (by omega))).isP_iff, evens, odds]
  exact h _ (shape_half sum) i (by have := above _ odd sum; omega)

end Certamen.Sylver.Halved
