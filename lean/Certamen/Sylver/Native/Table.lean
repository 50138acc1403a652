module

public import Certamen.Sylver.Native.Apery

/-!
# The entries of a section

Each position is listed once, in the order of its first appearance. Soundness needs one thing of the
hash index: a position is dropped only if it has been compared with an equal entry.
-/

@[expose] public section

namespace Certamen.Sylver.Native

structure Table where
  entries : Array Apery := #[]
  /-- Open addressing. A slot holds 0, or `hashes` times one more than an entry's index, plus its
  hash. The length is a power of 2, with at most half in use. -/
  slots : Array Nat := #[0, 0]

namespace Table

/-- The number of hash values. -/
abbrev hashes : Nat := 0x80000000

def hashOf (w : Apery) : Nat :=
  let sum := w.foldl (fun sum x => (sum + x.toUInt64) * 0x9e3779b97f4a7c15) (0 : UInt64)
  (((sum ^^^ sum >>> 29) * 0xbf58476d1ce4e5b9) >>> 33).toNat

@[inline] def isAt (table : Table) (w : Apery) (index : Nat) : Bool :=
  if _ : index < table.entries.size then table.entries[index].isEqv w (· == ·) else false

/-- The empty slot where `w` belongs, unless it is listed. -/
def vacancy (table : Table) (w : Apery) (hash : Nat) : (probes place : Nat) → Option Nat
  | 0, place => some place
  | probes + 1, place =>
    let place := place &&& (table.slots.size - 1)
    let slot := table.slots.getD place 0
    if slot = 0 then some place
    else if slot % hashes = hash ∧ table.isAt w (slot / hashes - 1) then none
    else vacancy table w hash probes (place + 1)

/-- Puts a slot's contents in the first empty slot from `place` on. -/
def settle (slots : Array Nat) (slot : Nat) : (probes place : Nat) → Array Nat
  | 0, _ => slots
  | probes + 1, place =>
    let place := place &&& (slots.size - 1)
    if slots.getD place 0 = 0 then slots.setIfInBounds place slot
    else settle slots slot probes (place + 1)

def doubled (slots : Array Nat) : Array Nat :=
  slots.foldl (init := .replicate (2 * slots.size) 0) fun larger slot =>
    if slot = 0 then larger else settle larger slot larger.size (slot % hashes)

def push (table : Table) (w : Apery) (hash place : Nat) : Table :=
  let ⟨entries, slots⟩ := table
  let entries := entries.push w
  let slots := slots.setIfInBounds place (entries.size * hashes + hash)
  ⟨entries, if slots.size < 2 * entries.size then doubled slots else slots⟩

theorem vacancy_sound {table : Table} {w : Apery} {hash probes place : Nat}
    (h : vacancy table w hash probes place = none) : w ∈ table.entries := by
  induction probes generalizing place with
  | zero => cases h
  | succ probes ih =>
    simp only [vacancy] at h
    split at h
    · cases h
    split at h
    · have found := (‹_ ∧ _›).2
      unfold isAt at found
      split at found
      · exact eq_of_beq (b := w) found ▸ Array.getElem_mem _
      · cases found
    · exact ih h

@[simp] theorem entries_push {table : Table} {w : Apery} {hash place : Nat} :
    (table.push w hash place).entries = table.entries.push w := rfl

end Table

end Certamen.Sylver.Native
