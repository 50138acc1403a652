module

public import Certamen.Domineering.Native.Frame
public import Certamen.Domineering.Transpose
public import Std.Data.HashSet.Basic

/-!
# The signature of a board in the plane

A flood fill finds the parts. They are then tested: each cell has the label of its part, and no
neighbour has another.
-/

@[expose] public section

namespace Certamen.Domineering.Native

open Verified Value Bits

/-- The value of some cells of the plane. -/
def cellsValue (cells : List Cell) : Value := (plane.game cells).value

theorem cellsValue_congr {a b : List Cell} (h : ∀ c, c ∈ a ↔ c ∈ b) : cellsValue a = cellsValue b :=
  Game.value_eq.2 (Grid.equiv_of_mem_iff h)

theorem cellsValue_translate {A B : List Cell} (a : Cell)
    (h : ∀ c, c ∈ A ↔ (c.1 + a.1, c.2 + a.2) ∈ B) : cellsValue A = cellsValue B :=
  Game.value_eq.2 <| Grid.Congruence.equiv (f := fun c => (c.1 + a.1, c.2 + a.2)) {
    onto := fun d => ⟨fun mem => ⟨(d.1 - a.1, d.2 - a.2), (h _).2 (by simpa using mem), by simp⟩,
      fun ⟨c, mem, same⟩ => same ▸ (h c).1 mem⟩
    injective := fun _ _ _ _ => by simp only [Prod.ext_iff]; omega
    adjacent := fun p _ _ _ _ => by
      cases p <;> simp only [Grid.Adjacent, plane, Prod.ext_iff] <;> omega }

@[simp] theorem cellsValue_nil : cellsValue [] = 0 := by
  rw [cellsValue, Grid.game]; rfl

def components (cells : List Cell) : List (List Cell) := Id.run do
  let count := cells.length
  let mut rest := Std.HashSet.ofList cells
  let mut parts := []
  for seed in cells do
    unless rest.contains seed do continue
    rest := rest.erase seed
    let mut part := []
    let mut waiting := [seed]
    for _ in [0:count] do
      let (x, y) :: others := waiting | break
      let around := [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].filter rest.contains
      rest := around.foldl .erase rest
      part := (x, y) :: part
      waiting := around ++ others
    parts := part :: parts
  return parts

abbrev Labelled (label : Cell → Option Nat) (index : Nat) (c : Cell) : Prop :=
  label c = some index ∧ ∀ p, (label (plane.partner p c)).getD index = index

theorem cellsValue_flatten {label : Cell → Option Nat} {parts : List (List Cell)} {first : Nat}
    (h : ∀ part ∈ parts.zipIdx first, ∀ c ∈ part.1, Labelled label part.2 c) :
    cellsValue parts.flatten = (parts.map cellsValue).sum := by
  induction parts generalizing first with
  | nil => exact cellsValue_nil
  | cons part others ih =>
    rw [List.zipIdx_cons, List.forall_mem_cons] at h
    have here : ∀ c ∈ part, Labelled label first c := h.1
    have later (c) (mem : c ∈ others.flatten) :
        ∃ index, first < index ∧ Labelled label index c := by
      obtain ⟨other, listed, mem⟩ := List.mem_flatten.1 mem
      rw [← List.zipIdx_map_fst (first + 1) others] at listed
      obtain ⟨entry, numbered, rfl⟩ := List.mem_map.1 listed
      exact ⟨_, List.le_snd_of_mem_zipIdx numbered, h.2 entry numbered c mem⟩
    have apart (c) (a : c ∈ part) (d) (b : d ∈ others.flatten) (p) :
        c ≠ d ∧ plane.partner p c ≠ d ∧ plane.partner p d ≠ c := by
      obtain ⟨index, _, own, near⟩ := later d b
      have ⟨own', near'⟩ := here c a
      have := near p
      have := near' p
      refine ⟨?_, ?_, ?_⟩ <;> rintro rfl <;> simp_all <;> omega
    rw [List.map_cons, List.sum_cons, ← ih h.2, List.flatten_cons]
    refine (Eq.trans value_add.symm (Game.value_eq.2 (Game.equiv_iff.2 fun p => Grid.Cut.le
      ⟨fun _ => List.mem_append_left _, fun _ => List.mem_append_right _,
        fun c a b => (apart c a c b p).1 rfl, fun c => ?_⟩))).symm
    simp only [List.mem_append]
    rintro (a | a) (b | b)
    · exact .inl ⟨a, b⟩
    · exact ((apart _ a _ b _).2.1 rfl).elim
    · exact ((apart _ b _ a _).2.2 rfl).elim
    · exact .inr ⟨a, b⟩

/-- By `x`, and then by `y`. -/
def before (c d : Cell) : Bool := c.1 < d.1 || c.1 == d.1 && c.2 < d.2

def parts (cells : List Cell) :
    Except Refusal {parts : List (List Cell) // (parts.map cellsValue).sum = cellsValue cells} := do
  let parts := components cells
  let labels := Std.HashMap.ofList (parts.zipIdx.flatMap fun part => part.1.map (·, part.2))
  let ⟨apart⟩ ← confirm (∀ part ∈ parts.zipIdx, ∀ c ∈ part.1, Labelled labels.get? part.2 c)
  let ⟨whole⟩ ← confirm (parts.flatten.mergeSort before == cells.mergeSort before)
  return ⟨parts, (cellsValue_flatten apart).symm.trans <| cellsValue_congr fun c => by
    rw [← List.mem_mergeSort (le := before), eq_of_beq whole, List.mem_mergeSort]⟩

namespace Frame

variable {β : Type} [Bits β] (F : Frame)

def leastKey (part : List Cell) : Except Refusal {key : β // F.value key = cellsValue part} := do
  let corner := ((part.map (·.1)).min?.getD 0, (part.map (·.2)).min?.getD 0)
  let ⟨board, placed⟩ ← F.place (β := β) corner part
  let ⟨keys, same⟩ ← F.keys board
  let least :: _ := keys.attach.mergeSort (toNat ·.1 ≤ toNat ·.1) | fault
  return ⟨least, (same _ least.2).trans placed⟩

def idle (board : β) : Bool := ∀ p, toNat (F.moves p board) = 0

theorem sum_filter_idle (keys : List β) :
    ((keys.filter (!F.idle ·)).map F.value).sum = (keys.map F.value).sum := by
  induction keys with
  | nil => rfl
  | cons key rest ih =>
    by_cases idle : F.idle key
    · simp [idle, ih, value_idle (of_decide_eq_true idle)]
    · simp [idle, ih]

/-- The least key of each part of `a - b`, sorted. -/
def signature (a b : List Cell) :
    Except Refusal {keys : List β // (keys.map F.value).sum + cellsValue b = cellsValue a} := do
  let ⟨own, first⟩ ← parts a
  let ⟨negated, second⟩ ← parts (transpose b)
  let ⟨keys, h⟩ ← mapEach (own ++ negated) fun part _ => F.leastKey (β := β) part
  return ⟨(keys.filter (!F.idle ·)).mergeSort (toNat · ≤ toNat ·), by
    have append (A B : List Value) : (A ++ B).sum = A.sum + B.sum := by
      induction A <;> simp [Value.add_assoc, *]
    rw [sum_perm ((List.mergeSort_perm ..).map _), sum_filter_idle, h.map_eq fun _ _ => id,
      List.map_append, append, first, second, Value.add_assoc]
    exact (congrArg _ (value_transpose_add b)).trans (Value.add_zero _)⟩

end Frame

end Certamen.Domineering.Native
