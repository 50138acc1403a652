module

public import Certamen.Sylver.Native.Parity
public import Certamen.Sylver.Native.Sieve.Rows

/-!
# The outcomes that the rows show

A position is looked up by its even part, its shape and its level. Each hit is confirmed.
-/

@[expose] public section

namespace Certamen.Sylver.Native.Sieve

open Halved

structure Sieved where
  places : Std.HashMap Key Nat
  tables : Array Table

def Cells.isAt (c : Cells) (s : Nat) (low high : UInt64) : Bool :=
  s < c.count && c.shape s 0 == low && c.shape s 1 == high

/-- The table for the even part of a position. -/
def Sieved.row (rows : Sieved) (w : Apery) : Option Table :=
  let low := halfWords w 0 0
  let high := halfWords w 0 1
  (rows.places[(low, high)]?.bind (rows.tables[·]?)).filter fun t =>
    fits (evenPart w) && t.cells.isAt 0 low high

/-- A known level that has the same cells as this one. -/
def Table.knownLevel (t : Table) (i : Nat) : Option Nat :=
  if i < t.cells.depth ∨ t.cells.endsBy i then some i
  else t.fold.map fun own => own.1 + (i - own.1) % own.2

/-- The outcome of a position whose least odd member is `2i + 1`. -/
def Table.cell (t : Table) (w : Apery) (i : Nat) : Option Outcome :=
  let low := halfWords w (2 * i + 1) 0
  let high := halfWords w (2 * i + 1) 1
  let s := placeOf t.cells.shapes low high
  ((t.knownLevel i).filter fun _ => t.cells.isAt s low high).map fun known =>
    if holds (t.cells.levels s) known then .p else .n

def Sieved.outcome (rows : Sieved) (w : Apery) : Option Outcome :=
  if has w 1 then some .n else
    (rows.row w).bind fun t => if level w = 0 then t.outcome else t.cell w (level w / 2)

def Sieved.Valid (rows : Sieved) : Prop := ∀ t ∈ rows.tables, t.Valid

/-- An Apéry set with an even modulus. -/
structure Even (M : Position) (w : Apery) : Prop where
  rep : Rep M w
  parity : w.size % 2 = 0

/-- The table is the true one for the even part of the position. -/
structure Table.For (t : Table) (M : Position) : Prop where
  sound : t.Sound
  even : t.cells.even = half M 0

variable {rows : Sieved} {t : Table} {M : Position} {w : Apery} {o : Outcome} {i s first : Nat}

theorem Table.For.dense (h : t.For M) : Dense M (2 * t.cells.top) := fun n _ _ =>
  Generates.cast (h.even ▸ h.sound.cells.part.dense (n / 2) (by omega) : half M 0 _) (by omega)

private theorem isAt_sound (h : Rep M w) (large : ∀ d, 128 ≤ d → half M first d)
    (check : t.cells.isAt s (halfWords w first 0) (halfWords w first 1)) :
    s < t.cells.count ∧ t.cells.set s = half M first := by
  simp only [Cells.isAt, Bool.and_eq_true, decide_eq_true_eq, beq_iff_eq] at check
  refine ⟨check.1.1, (members_congr check.1.2 check.2).trans (set_ext fun n => ?_)⟩
  rw [Members, holds_iff, halfWords, bit_gather, Nat.div_add_mod, h.iff]
  exact ⟨fun mem => mem.elim (large n) And.right, fun sum => .inr ⟨by omega, sum⟩⟩

private theorem large_even (h : Even M w) (check : fits (evenPart w)) (d : Nat) (le : 128 ≤ d) :
    half M 0 d := by
  simp only [fits, Bool.and_eq_true, decide_eq_true_eq] at check
  have rep := h.rep.evenPart h.parity
  exact (generates_evens.1 (rep.beyond ((rep.present_iff check.1).2 (by omega)) (by omega))).2

private theorem row_facts (valid : rows.Valid) (h : Even M w) (e : rows.row w = some t) :
    t.For M ∧ ∀ d, 128 ≤ d → half M 0 d := by
  simp only [Sieved.row, Option.filter_eq_some_iff, Option.bind_eq_some_iff,
    Bool.and_eq_true] at e
  have ⟨⟨_, _, found⟩, fit, check⟩ := e
  have even : t.cells.even = half M 0 := (isAt_sound h.rep (large_even h fit) check).2
  exact ⟨⟨valid t (Array.mem_of_getElem? found) (even ▸ shape_half .zero), even⟩, large_even h fit⟩

theorem Sieved.row_sound (valid : rows.Valid) (h : Even M w) (e : rows.row w = some t) : t.For M :=
  (row_facts valid h e).1

private theorem knownLevel_sound {known : Nat} (sound : t.Sound) (lt : s < t.cells.count)
    (shape : Shape t.cells.even (t.cells.set s)) (pos : 1 ≤ i) (e : t.knownLevel i = some known) :
    holds (t.cells.levels s) known ↔ IsP (cellAt t.cells.even (t.cells.set s) i) := by
  unfold Table.knownLevel at e
  split at e
  · cases e
    exact sound.cells.right s lt shape i pos ‹_›
  rename_i late
  obtain ⟨⟨b, p⟩, folded, rfl⟩ := Option.map_eq_some_iff.1 e
  have ⟨_, period, _, repeats⟩ := sound.fold b p folded
  have := Nat.mod_lt (i - b) period
  have := Nat.mod_add_div (i - b) p
  have := (not_or.1 late).1
  have same := repeats.mono (Nat.le_refl b) (Nat.dvd_mul_right p ((i - b) / p)) _ shape
    (b + (i - b) % p) (by omega)
  rw [show b + (i - b) % p + p * ((i - b) / p) = i by omega] at same
  exact (sound.cells.right s lt shape (b + (i - b) % p) (by omega) (.inl (by omega))).trans
    same.symm

theorem Sieved.outcome_sound (valid : rows.Valid) (h : Even M w) (e : rows.outcome w = some o) :
    o.Holds M := by
  unfold Sieved.outcome at e
  split at e
  · cases e
    exact .one (generates_one.1 ((h.rep.iff 1).1 ‹_›))
  have one := h.rep.legal ‹_›
  have ⟨t, row, e⟩ := Option.bind_eq_some_iff.1 e
  have ⟨⟨sound, even⟩, large⟩ := row_facts valid h row
  obtain ⟨zero, only⟩ | ⟨odd, sum, above⟩ := h.rep.level h.parity
  · have shown := even ▸ sound.outcome o ((if_pos zero).symm.trans e)
    cases o
    · exact IsP.congr shown (same_doubled only)
    · exact IsN.congr shown (same_doubled only)
  rw [if_neg (by omega)] at e
  generalize hi : level w / 2 = i at e
  rw [show level w = 2 * i + 1 by omega] at sum above
  simp only [Table.cell, Option.map_eq_some_iff, Option.filter_eq_some_iff] at e
  obtain ⟨known, ⟨level, check⟩, rfl⟩ := e
  have shape := shape_half sum
  have ⟨lt, set⟩ := isAt_sound h.rep (fun d le => shape.of_even (large d le)) check
  have right := knownLevel_sound sound lt (by rwa [even, set])
    (Nat.pos_of_ne_zero fun _ => one (sum.cast (by omega))) level
  rw [even, set, (same_cell above).isP_iff] at right
  split
  · exact right.1 ‹_›
  · exact .of_not_isP (mt right.2 ‹_›)

end Certamen.Sylver.Native.Sieve
