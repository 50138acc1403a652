module

public import Certamen.Kernel.Column
public import Certamen.Sylver.Check.Masks

/-!
# The checker for finite positions

A table lists positions by their legal moves, and gives for each a script that answers every
move: by a reply that leads to another entry, or by pointing to an ender. By the closure principle
the order of the entries does not matter.

The position after a move is never computed. It is the one solution of an equation between masks,
so the entry that the script points to is tested in a few operations, with no loop.
-/

@[expose] public section

namespace Certamen.Sylver

open Kernel

/-- The numbers `n` below `a`, and those for which `n - a` is in the mask. -/
def raised (mask a : Nat) : Nat := (mask.succ.shiftLeft a).sub (nat_lit 1)

theorem testBit_raised {mask a n : Nat} :
    (raised mask a).testBit n ↔ n < a ∨ mask.testBit (n - a) := by
  have pos := Nat.two_pow_pos a
  have : raised mask a = 2 ^ a * mask + (2 ^ a - 1) := by
    show (mask + 1) <<< a - 1 = _
    rw [Nat.shiftLeft_eq, Nat.succ_mul, Nat.mul_comm]
    omega
  rw [this, Nat.testBit_two_pow_mul_add _ (by omega)]
  split <;> simp [*]

/-- After the moves `a` and `b`, a number is legal if it was before, and is neither `a` nor `b`
more than a sum. This determines the legal moves from the smallest up. -/
theorem HasGaps.of_equation {M : Position} {gaps next a b : Nat} (h : HasGaps M gaps) (ha : 0 < a)
    (hb : 0 < b) (equation : gaps &&& raised next a &&& raised next b = next) :
    HasGaps (insert b (insert a M)) next := fun n => by
  induction n using Nat.strongRecOn with
  | _ n ih =>
    have below {c} (pos : 0 < c) : (raised next c).testBit n ↔
        ¬(c ≤ n ∧ Generates (insert b (insert a M)) (n - c)) := by
      rw [testBit_raised]
      by_cases le : c ≤ n
      · simp [ih (n - c) (by omega), le, Nat.not_lt.2 le]
      · simp [le, Nat.not_le.1 le]
    rw [← equation]
    simp only [Nat.testBit_and, Bool.and_eq_true, h n, below ha, below hb]
    refine ⟨fun ⟨⟨legal, noA⟩, noB⟩ g => ?_, fun legal => ⟨⟨fun g => legal g.tail.tail, ?_⟩, ?_⟩⟩
    · obtain ⟨m, _ | k, sum, rfl⟩ := generates_insert.1 g
      · obtain ⟨m, _ | k, gm, rfl⟩ := generates_insert.1 sum
        · exact legal (gm.cast (by omega))
        · rw [Nat.succ_mul] at noA
          exact noA ⟨by omega, (gm.tail.add (Generates.head.mul k)).tail.cast (by omega)⟩
      · rw [Nat.succ_mul] at noB
        exact noB ⟨by omega, (sum.tail.add (Generates.head.mul k)).cast (by omega)⟩
    · exact fun ⟨_, g⟩ => legal ((g.add Generates.head.tail).cast (by omega))
    · exact fun ⟨_, g⟩ => legal ((g.add .head).cast (by omega))

/-- The reply was legal if the equation for the move alone fails. -/
private theorem legal_of_ne {M : Position} {gaps next a b : Nat} (h : HasGaps M gaps)
    (h' : HasGaps (insert b (insert a M)) next)
    (equation : gaps &&& raised next a &&& raised next b = next)
    (ne : gaps &&& raised next a ≠ next) : Legal (insert a M) b := fun g => ne <| by
  refine Nat.eq_of_testBit_eq fun n => Bool.eq_iff_iff.2 ⟨fun bit => (h' n).2 fun sum => ?_, ?_⟩
  · simp only [Nat.testBit_and, Bool.and_eq_true, h n, testBit_raised, h' _] at bit
    obtain ⟨m, _ | k, gm, rfl⟩ := generates_insert.1 ((Same.absorb g n).1 sum)
    · exact bit.1 (gm.cast (by omega))
    · rw [Nat.succ_mul] at bit
      exact bit.2.resolve_left (by omega)
        ((gm.tail.add (Generates.head.mul k)).tail.cast (by omega))
  · intro bit
    rw [← equation, Nat.testBit_and, Bool.and_eq_true] at bit
    exact bit.1

/-- Masks of legal moves, each of at most `width` bits, and one number of evidence for each. -/
structure Listing where
  count : Nat
  width : Nat
  get : Nat → Nat
  evidence : Column Nat

/-- A mask, from rows that hold 128 each. Many answers lead to the same entry, and many entries
share a row, so both numbers are forced: the kernel's cache then finds them. -/
noncomputable def unpack (rows : Nat → Nat) (width index : Nat) : Nat :=
  force index fun index =>
    ((force (index.div (nat_lit 128)) rows).shiftRight ((index.mod (nat_lit 128)).mul width)).mod
      (Nat.shiftLeft 1 width)

/-- The evidence for an ender is its largest legal move. -/
noncomputable def Listing.checkEnders (enders : Listing) (page : Nat) : Bool :=
  enders.evidence.page enders.count page fun index F => force (enders.get index) (checkEnder · F)

theorem Listing.isN {enders : Listing} (checked : Pages enders.checkEnders (pageCount enders.count))
    {M : Position} {index : Nat} (inside : index < enders.count)
    (h : HasGaps M (enders.get index)) : IsN M :=
  checkEnder_sound (force_eq .. ▸ Column.page_sound (checked.at inside) inside :) h

/-- P-positions with their scripts, and the enders that the scripts use.

A script is a number read from its low end. A digit in base `radix` gives the number of answers.
Each answer is a move and a reply in base `radix`, then an index
in base `indices`: of the entry that the reply leaves or, for the reply 0, of an ender. -/
structure Table where
  entries : Listing
  enders : Listing
  radix : Nat
  indices : Nat

namespace Table

/-- Checks that the move `a` and the reply `b` lead from `gaps` to `next`. -/
noncomputable def leads (gaps a b next : Nat) : Bool :=
  let moved := gaps.land (raised next a)
  (moved.beq next).rec ((moved.land (raised next b)).beq next) false

/-- Checks that the move `a` leaves an ender. -/
noncomputable def ends (enders : Listing) (gaps a index : Nat) : Bool :=
  (enders.count.ble index).rec
    ((gaps.land (raised (enders.get index) a)).beq (enders.get index)) false

/-- Checks `count` answers, and that with the moves in `done` they cover exactly the legal moves.
A reply above the move is covered too, since the move answers it. -/
noncomputable def run (enders : Listing) (get : Nat → Nat) (size radix indices gaps count : Nat) :
    Nat → Nat → Bool :=
  count.rec (fun _ done => done.beq gaps) fun _ next script done =>
    let a := script.mod radix
    let b := (script.div radix).mod radix
    let rest := (script.div radix).div radix
    Bool.rec false
      (next (rest.div indices)
        (done.lor (((Nat.shiftLeft (nat_lit 1) (b.sub a)).lor (nat_lit 1)).shiftLeft a)))
      ((b.beq (nat_lit 0)).rec (leads gaps a b (get ((rest.mod indices).mod size)))
        (ends enders gaps a (rest.mod indices)))

/-- Checks the script of one entry. Naming 1 needs no answer. -/
noncomputable def checkEntry (table : Table) (gaps script : Nat) : Bool :=
  run table.enders table.entries.get table.entries.count table.radix table.indices gaps
    (script.mod table.radix) (script.div table.radix) 2

/-- Checks one page of entries. -/
noncomputable def check (table : Table) (page : Nat) : Bool :=
  table.entries.evidence.page table.entries.count page fun index script =>
    table.checkEntry (table.entries.get index) script

/-- Every page of enders and of entries has been checked. -/
structure Checked (table : Table) : Prop where
  enders : Pages table.enders.checkEnders (pageCount table.enders.count)
  entries : Pages table.check (pageCount table.entries.count)

/-- The position has the legal moves of some entry. -/
def Lists (table : Table) (M : Position) : Prop :=
  ∃ index, index < table.entries.count ∧ HasGaps M (table.entries.get index)

variable {table : Table} {M : Position} {gaps a b index : Nat}

private theorem answer_sound (checked : table.Checked) (filled : 0 < table.entries.count)
    (h : HasGaps M gaps) (pos : 0 < a)
    (check : branch (α := Bool) (b.beq 0) (ends table.enders gaps a index)
      (leads gaps a b (table.entries.get (index % table.entries.count)))) :
    b = 0 ∧ IsN (insert a M) ∨ Legal (insert a M) b ∧ table.Lists (insert b (insert a M)) := by
  change branch _ (branch _ _ _) (branch _ _ _) = true at check
  simp only [branch_eq, Nat.beq_eq, Nat.ble_eq, land_eq, Bool.if_false_left] at check
  split at check <;> simp at check
  · have child := h.of_equation pos pos (by rw [Nat.and_assoc, Nat.and_self]; exact check.2)
    exact .inl ⟨‹_›, (Listing.isN checked.enders check.1 child).congr (.absorb .head)⟩
  · have child := h.of_equation pos (by omega) check.2
    exact .inr ⟨legal_of_ne h child check.2 check.1, _, Nat.mod_lt _ filled, child⟩

private theorem run_sound (checked : table.Checked) (filled : 0 < table.entries.count)
    (h : HasGaps M gaps) (count script done : Nat)
    (check : run table.enders table.entries.get table.entries.count table.radix table.indices gaps
      count script done) (n : Nat) :
    (done.testBit n → Legal M n) ∧
      (Legal M n → done.testBit n ∨ Answered table.Lists (insert n M)) := by
  induction count generalizing script done n with
  | zero =>
    obtain rfl := Nat.eq_of_beq_eq_true check
    exact ⟨(h n).1, fun legal => .inl ((h n).2 legal)⟩
  | succ count ih =>
    obtain ⟨a, b, index, rest, answer, later⟩ : ∃ a b index rest,
        branch (α := Bool) (b.beq 0) (ends table.enders gaps a index)
          (leads gaps a b (table.entries.get (index % table.entries.count))) ∧
        run table.enders table.entries.get table.entries.count table.radix table.indices gaps
          count rest (done ||| (1 <<< (b - a) ||| 1) <<< a) :=
      ⟨_, _, (script / table.radix / table.radix) % table.indices, _, both_iff.1 check⟩
    have marked n : (done ||| (1 <<< (b - a) ||| 1) <<< a).testBit n ↔
        done.testBit n ∨ n = a ∨ a < b ∧ n = b := by
      rw [Nat.testBit_or, Nat.testBit_shiftLeft, Nat.testBit_or, testBit_single]
      simp only [Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq,
        Nat.testBit_one_eq_true_iff_self_eq_zero]
      exact or_congr_right (by omega)
    have ih := ih _ _ later
    simp only [marked] at ih
    have played := (ih a).1 (.inr (.inl rfl))
    have answer := answer_sound checked filled h played.pos answer
    refine ⟨fun old => (ih n).1 (.inl old), fun legal => ?_⟩
    obtain (old | rfl | ⟨lt, rfl⟩) | answered := (ih n).2 legal
    · exact .inl old
    · exact .inr (answer.imp And.right (⟨b, ·⟩))
    · have ⟨_, listed⟩ := answer.resolve_left (by omega)
      exact .inr (.inr ⟨a, fun g => played (g.of_lt lt), insert_comm ▸ listed⟩)
    · exact .inr answered

/-- Soundness: a position with the legal moves of an entry is a P-position. -/
theorem Checked.isP (checked : table.Checked) (inside : index < table.entries.count)
    (h : HasGaps M (table.entries.get index)) : IsP M := by
  refine isP_of_closed (Q := table.Lists) (fun M ⟨index, inside, h⟩ => ?_) ⟨index, inside, h⟩
  have check := Column.page_sound (checked.entries.at inside) inside
  have moves := run_sound checked (by omega) h _ _ _ check
  refine ⟨(moves 1).1 rfl, fun a two legal => ((moves a).2 legal).resolve_left ?_⟩
  simpa using show ¬(1 <<< 1).testBit a by rw [testBit_single]; simp; omega

end Table

end Certamen.Sylver
