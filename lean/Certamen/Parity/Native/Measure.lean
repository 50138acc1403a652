module

public import Certamen.Parity.Native.Components
public import Certamen.Parity.Native.Strategies

/-! # Small progress measures: the rules `measure-bounds` and `measure-progress` -/

@[expose] public section

namespace Certamen.Parity.Native

open Verified

/-- A sequence of numbers that never rises is constant in the end. -/
theorem settles {f : Nat → Nat} {time : Nat} (h : ∀ t, time ≤ t → f (t + 1) ≤ f t) :
    ∃ later, ∀ t, later ≤ t → f (t + 1) = f t := by
  generalize value : f time = n
  induction n using Nat.strongRecOn generalizing time with | _ n ih
  by_cases falls : ∃ t, time ≤ t ∧ f (t + 1) ≠ f t
  · obtain ⟨t, late, differs⟩ := falls
    have : f t ≤ f time := by
      clear differs
      induction late with
      | refl => exact Nat.le_refl _
      | step late ih => exact Nat.le_trans (h _ late) ih
    have := h t late
    exact ih (f (t + 1)) (by omega) (fun u _ => h u (by omega)) rfl
  · exact ⟨time, fun t late => Decidable.byContradiction fun differs => falls ⟨t, late, differs⟩⟩

/-- So is a sequence of tuples, in the lexicographic order. -/
theorem tuples_settle {f : Nat → Nat → Nat} {time : Nat} (length : Nat)
    (h : ∀ t, time ≤ t → ∀ i < length, (∀ j < i, f (t + 1) j = f t j) → f (t + 1) i ≤ f t i) :
    ∃ later, ∀ t, later ≤ t → ∀ i < length, f (t + 1) i = f t i := by
  induction length with
  | zero => exact ⟨0, fun _ _ => nofun⟩
  | succ d ih =>
    obtain ⟨first, front⟩ := ih fun t late i _ => h t late i (by omega)
    obtain ⟨second, last⟩ := settles (f := (f · d)) (time := time + first)
      fun t _ => h t (by omega) d (by omega) (front t (by omega))
    exact ⟨first + second, fun t _ =>
      Nat.forall_lt_succ_right.2 ⟨front t (by omega), last t (by omega)⟩⟩

variable {g : Game} {p : Player}

/-- If the deciding priority favoured the loser, the components down to it would fall for ever. -/
theorem wins_of_measure (formed : g.WellFormed) {region : Nat → Prop} {tuple : Nat → Array Nat}
    {components : List Nat} (h : g.IsMeasure p region tuple components) {start : Fin g.size}
    (inside : region start) : g.arena.Wins g.convention p start := by
  let compared (top : Nat) := components.countP fun k => ¬g.convention.Outranks top k
  refine Arena.wins_of_steps (region := fun v : Fin g.size => region v)
    (Good := fun v w : Fin g.size =>
      Descends (compared (g.priority v)) (g.priority v % 2 ≠ p.parity) (tuple w) (tuple v))
    (fun π steps => ?_) (fun v inside (owned : g.owner v = p) => ?_)
    (fun v inside (other : g.owner v ≠ p) w => (if_neg other).mp (h.progress v v.isLt inside) w)
    inside
  · obtain ⟨bound, bounded⟩ := exists_bound g.priority g.size
    obtain ⟨k, time, decides, top⟩ := exists_decides g.convention fun i => bounded _ (π i).isLt
    refine ⟨k, Decidable.byContradiction fun bad => ?_, decides⟩
    have longer (t) (late : time ≤ t) : compared k ≤ compared (g.priority (π t)) := by
      refine List.countP_mono_left fun j _ => ?_
      have := top t late
      simp only [decide_eq_true_eq]
      revert this
      cases g.convention <;> simp only [Convention.Outranks] <;> omega
    obtain ⟨later, constant⟩ := tuples_settle (f := fun t i => (tuple (π t)).getD i 0) (compared k)
      fun t late i below => (steps t).1 i (Nat.lt_of_lt_of_le below (longer t late))
    obtain ⟨t, late, rfl⟩ := decides.1 later
    obtain ⟨i, below, differs⟩ := (steps t).2 bad
    exact differs (constant t late i below)
  · obtain ⟨w, edge, good⟩ := (if_pos owned).mp (h.progress v v.isLt inside)
    exact ⟨⟨w, formed.closed v w edge⟩, edge, good⟩

/-- Compares so many components of two tuples, from a given one on. -/
def descends (strictly : Bool) (a b : Array Nat) : Nat → Nat → Bool
  | 0, _ => !strictly
  | count + 1, i =>
    if a.getD i 0 = b.getD i 0 then descends strictly a b count (i + 1) else a.getD i 0 < b.getD i 0

theorem descends_sound {strictly : Prop} [Decidable strictly] {a b : Array Nat} {count i : Nat}
    (same : ∀ j < i, a.getD j 0 = b.getD j 0) (h : descends strictly a b count i) :
    Descends (i + count) strictly a b := by
  induction count generalizing i with
  | zero =>
    exact ⟨fun j below _ => Nat.le_of_eq (same j below), fun yes => by simp [descends, yes] at h⟩
  | succ count ih =>
    rw [descends] at h
    split at h
    next equal =>
      rw [Nat.add_comm count, ← Nat.add_assoc]
      exact ih (Nat.forall_lt_succ_right.2 ⟨same, equal⟩) h
    next differs =>
      refine ⟨fun j _ earlier => ?_, fun _ => ⟨i, by omega, differs⟩⟩
      obtain before | rfl | after := Nat.lt_trichotomy j i
      · exact Nat.le_of_eq (same j before)
      · exact Nat.le_of_lt (of_decide_eq_true h)
      · exact (differs (earlier i after)).elim

/-- The measure on the region of one player. -/
def checkMeasureOf (g : Game) (winners : Array Player) (tuples : Array (Array Nat)) (p : Player) :
    Except Refusal Unit := do
  let components := tally g.convention (g.badPriorities p)
  require "measure-bounds" <| allVertices g fun v => winners.getD v .even != p ||
    (tuples.getD v #[]).size == components.length &&
      ((tuples.getD v #[]).toList.zip components).all fun entry => entry.1 ≤ entry.2.count
  let priorities := components.map (·.priority)
  require "measure-progress" <| allVertices g fun v => winners.getD v .even != p ||
    let compared := priorities.countP fun k => ¬g.convention.Outranks (g.priority v) k
    let good w := winners.getD w .even == p &&
      descends (g.priority v % 2 ≠ p.parity) (tuples.getD w #[]) (tuples.getD v #[]) compared 0
    if g.owner v = p then anyNext g v good else allNext g v good

variable {winners : Array Player} {tuples : Array (Array Nat)} {u : Unit}

theorem checkMeasureOf_sound (h : checkMeasureOf g winners tuples p = .ok u) :
    ∃ components, g.IsMeasure p (winners.getD · .even = p) (tuples.getD · #[]) components := by
  simp only [checkMeasureOf, bind_ok, require_ok, exists_const, allVertices_iff, Bool.or_eq_true,
    bne_iff_ne] at h
  have found := tallies g.convention (g.badPriorities p)
  refine ⟨_, found.ordered, found.listed, fun v inside given => ?_, fun v inside given => ?_⟩
  · have fits := (h.1 v inside).resolve_left (· given)
    simp only [Bool.and_eq_true, beq_iff_eq, List.all_eq_true, decide_eq_true_eq] at fits
    refine ⟨by rw [fits.1, List.length_map], ?_⟩
    rw [List.zip_map_right, List.forall_mem_map]
    exact fun entry member =>
      Nat.le_trans (fits.2 entry member) (Nat.le_of_eq (found.counted _ (List.of_mem_zip member).2))
  · have row := (h.2 v inside).resolve_left (· given)
    have sound {strictly} [Decidable strictly] {a b count}
        (h : descends (decide strictly) a b count 0) : Descends count strictly a b :=
      Nat.zero_add count ▸ descends_sound nofun h
    split at row
    next owned =>
      simp only [anyNext_iff, Bool.and_eq_true, beq_iff_eq] at row
      exact (if_pos owned).mpr (row.imp fun w ⟨edge, stays, less⟩ => ⟨edge, stays, sound less⟩)
    next other =>
      simp only [allNext_iff, Bool.and_eq_true, beq_iff_eq] at row
      exact (if_neg other).mpr fun w edge => ⟨(row w edge).1, sound (row w edge).2⟩

def checkMeasure (g : Game) (winners : Array Player) (tuples : Array (Array Nat)) :
    Except Refusal Unit := do
  columns g [winners.size, tuples.size]
  checkMeasureOf g winners tuples .even
  checkMeasureOf g winners tuples .odd

theorem checkMeasure_sound (formed : g.WellFormed) (h : checkMeasure g winners tuples = .ok u) :
    (Claim.measure winners tuples).Holds g := by
  simp only [checkMeasure, bind_ok] at h
  obtain ⟨_, _, _, even, odd⟩ := h
  have measure (p) : ∃ components,
      g.IsMeasure p (winners.getD · .even = p) (tuples.getD · #[]) components :=
    p.casesOn (checkMeasureOf_sound even) (checkMeasureOf_sound odd)
  exact ⟨hasRegions_of_wins fun v => (measure _).elim fun _ h => wins_of_measure formed h rfl,
    measure⟩

end Certamen.Parity.Native
