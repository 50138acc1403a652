module

public import Std.Data.HashMap
public import Certamen.Sylver.Native.Measures
public import Certamen.Sylver.Native.Proof
public import Certamen.Sylver.Native.Sieve.Confirm
public import Certamen.Sylver.Native.Sieve.Search

/-!
# The rows of a sieve

The rules `sieve-row`, `sieve-child` and `sieve-fold`, and what a row shows of its even position.
Soundness rests on nothing in the first pass, which only finds the even parts and their children.
-/

@[expose] public section

namespace Certamen.Sylver.Native.Sieve

open Halved

/-- The `d` for which `first + 2d` is a member. -/
def halfWords (w : Apery) (first : Nat) : Words :=
  fun k => gather fun j => has w (first + 2 * (64 * k + j))

/-- Whether a position has gcd 2, and its half holds every number from 128 up. -/
def fits (w : Apery) : Bool := hasGcd w 2 && largestGap w < 256

/-- The two words of an even part. -/
abbrev Key := UInt64 × UInt64

/-- `E⟨g⟩`. Each round doubles the number of multiples of `g`. -/
def Key.child (even : Key) (gap : Nat) : Key :=
  upwards (count := 7) (first := 0) (fun round (low, high) =>
    let step := gap * 2 ^ round
    (low ||| moved (pair low high) step 0, high ||| moved (pair low high) step 1)) even

structure Listed where
  row : Row
  even : Key
  /-- For each gap, ascending, the place of its child. -/
  children : Array Nat

structure Index where
  rows : Array Listed := #[]
  /-- The place of the latest row for each even part. -/
  places : Std.HashMap Key Nat := ∅

def Index.add (index : Index) (row : Row) : Work Index := do
  let w ← generate row.even
  demand "sieve-row" (fits w ∧ row.depth < 0x4000000)
  spend (16 * largestGap w + 512)
  let even : Key := (halfWords w 0 0, halfWords w 0 1)
  let children := (gapsIn (pair even.1 even.2)).map fun gap => index.places[even.child gap]?
  demand "sieve-child" (children.all (·.isSome))
  let ⟨rows, places⟩ := index
  let places := places.insert even rows.size
  pure ⟨rows.push ⟨row, even, (children.filterMap id).toArray⟩, places⟩

/-- `sieve-fold`: the row has no end, its children repeat, and so do `t + 1` levels. -/
def folds (c : Cells) (gaps : List Gap) (start period : Nat) : Bool :=
  0 < period && c.top < 2 * start && start + period + c.top < c.depth && c.winner.isNone &&
    gaps.all (fun gap => gap.child.cells.endsBy start ||
      gap.child.fold.any fun own => own.1 ≤ start && own.2 ∣ period) &&
    every (fun s => every (fun j =>
      holds (c.levels s) (start + j + period) == holds (c.levels s) (start + j)) (c.top + 1))
      c.count

def quiet (c : Cells) : Bool :=
  2 ≤ c.depth && c.top < 2 * c.depth && c.top < 128 &&
    every (fun s => holds (c.shape 0) s != holds (c.shape 0) (c.top - s)) (c.top + 1)

def outcomeOf (c : Cells) (gaps : List Gap) (exhaustive : Bool) : Option Outcome :=
  if c.winner.isSome || gaps.any (·.child.outcome = some .p) then some .n
  else if exhaustive && gaps.all (·.child.outcome = some .n) then some .p
  else none

def conclude (c : Cells) (gaps : List Gap) (fold : Option (Nat × Nat)) : Table :=
  let exhaustive := c.endsBy c.depth || fold.isSome || quiet c
  ⟨c, fold, exhaustive, outcomeOf c gaps exhaustive⟩

/-- A test that fails only if the search is wrong. -/
def expect : Bool → Work Unit
  | true => pure ()
  | false => .error (.undecided "checker-fault")

def checkRow (blank : Cells) (gaps : List Gap) (falls : List Fall) (fold : Option (Nat × Nat)) :
    Work Table := do
  demand "sieve-child" (∀ gap ∈ gaps, gap.deep blank.depth)
  let copies := blank.copies gaps
  let found := search blank gaps falls copies
  let c := { blank with winner := found.winner, words := found.words, losing := found.losing }
  expect (confirm c gaps falls copies)
  demand "sieve-fold" (fold.all fun own => folds c gaps own.1 own.2)
  pure (conclude c gaps fold)

/-- A row keeps 16 bytes for each shape, and 8 for each word. It pays a step for every 2 to 4. -/
def pay (count depth : Nat) : Work Unit :=
  if count < shapeLimit then spend (4 * count * (1 + (depth + 63) / 64))
  else .error (.undecided "memory")

def addTable (tables : Array Table) (listed : Listed) : Work (Array Table) := do
  let values := gapsIn (pair listed.even.1 listed.even.2)
  let top := values.getLastD 0
  let listing := listShapes listed.even.1 listed.even.2 values
  pay listing.origins.size listed.row.depth
  let unions := listing.unions values
  let gaps := (values.zip listed.children.toList).filterMap fun (value, place) =>
    tables[place]?.map (Gap.mk value · (listing.evens unions top value) (unions.getD value #[]))
  let falls := (List.range' 1 top).map (listing.fall unions)
  -- The copy has no spare room.
  let shapes := listing.shapes.extract 0 listing.shapes.size
  let table ← checkRow { shapes, top, depth := listed.row.depth } gaps falls listed.row.fold
  pure (tables.push table)

variable {c : Cells} {gaps : List Gap} {falls : List Fall} {fold : Option (Nat × Nat)} {b p : Nat}

private theorem folds_sound (h : Linked c gaps falls) (sound : c.Sound)
    (children : ∀ gap ∈ gaps, gap.child.Sound) (check : folds c gaps b p) :
    (0 < b ∧ 0 < p ∧ b + p < c.depth ∧ Repeats c.even b p) ∧
      ∀ k, 1 ≤ k → ¬IsP (cellAt c.even c.even k) := by
  simp only [folds, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq, every_iff,
    List.all_eq_true, Option.any_eq_true, Option.isNone_iff_eq_none, beq_iff_eq] at check
  have ⟨⟨⟨⟨⟨pos, high⟩, deep⟩, endless⟩, follow⟩, seen⟩ := check
  refine (h.part.fold pos high (fun g absent => ?_)
    (fun k one _ => sound.endless endless k one (by omega)) fun A shape i le _ => ?_).imp_left
    fun repeats => ⟨by omega, pos, by omega, repeats⟩
  · obtain ⟨gap, mem, rfl⟩ := (h.all g).1 absent
    rw [← h.child gap mem]
    obtain ends | ⟨_, e, le, dvd⟩ := follow gap mem
    · exact (children gap mem).cells.repeats ends
    · exact ((children gap mem).fold _ _ e).2.2.2.mono le dvd
  obtain ⟨s, lt, rfl⟩ := sound.listed A shape
  obtain ⟨j, rfl⟩ := Nat.exists_eq_add_of_le le
  have right := sound.right s lt shape
  unfold Cells.Right at right
  rw [← right (b + j + p) (by omega) (.inl (by omega)),
    ← right (b + j) (by omega) (.inl (by omega)), seen s lt j (by omega)]

private theorem outcomeOf_sound {exhaustive : Bool} {o : Outcome} (h : Linked c gaps falls)
    (sound : c.Sound) (children : ∀ gap ∈ gaps, gap.child.Sound)
    (beyond : exhaustive → ∀ k, 1 ≤ k → c.depth ≤ k → ¬IsP (cellAt c.even c.even k))
    (e : outcomeOf c gaps exhaustive = some o) : o.Holds (doubled c.even) := by
  have child {o : Outcome} gap (mem : gap ∈ gaps) (e : gap.child.outcome = some o) :
      o.Holds (doubled (close c.even gap.value)) :=
    h.child gap mem ▸ (children gap mem).outcome o e
  unfold outcomeOf at e
  split at e <;> rename_i won <;>
    simp only [Bool.or_eq_true, List.any_eq_true, decide_eq_true_eq,
      Option.isSome_iff_exists] at won
  · cases e
    refine .of_not_isP fun p => ?_
    have ⟨evens, odds⟩ := (isP_doubled h.part.shape).1 p
    obtain ⟨k, e⟩ | ⟨gap, mem, e⟩ := won
    · exact odds k (sound.won k e).1 (sound.won k e).2
    · exact (evens _ (h.all.absent mem)).not_isP (child gap mem e)
  split at e <;> cases e
  rename_i all
  simp only [Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq] at all
  refine (isP_doubled h.part.shape).2 ⟨fun g absent => ?_, fun k one => ?_⟩
  · obtain ⟨gap, mem, rfl⟩ := (h.all g).1 absent
    exact child gap mem (all.2 gap mem)
  · exact (Nat.lt_or_ge k c.depth).elim
      (sound.endless (Option.eq_none_iff_forall_ne_some.2 fun k e => won (.inl ⟨k, e⟩)) k one)
      (beyond all.1 k one)

private theorem conclude_sound (h : Linked c gaps falls) (sound : c.Sound)
    (children : ∀ gap ∈ gaps, gap.child.Sound)
    (check : fold.all fun own => folds c gaps own.1 own.2) : (conclude c gaps fold).Sound := by
  have folded b p (e : fold = some (b, p)) :=
    folds_sound (b := b) (p := p) h sound children (by subst e; exact check)
  have beyond (yes : c.endsBy c.depth || fold.isSome || quiet c) k (one : 1 ≤ k)
      (le : c.depth ≤ k) : ¬IsP (cellAt c.even c.even k) := by
    simp only [Bool.or_eq_true, Option.isSome_iff_exists, Cells.endsBy_iff, quiet, every_iff,
      Bool.and_eq_true, decide_eq_true_eq] at yes
    obtain (⟨_, e, _⟩ | ⟨_, e⟩) | ⟨⟨⟨_, _⟩, _⟩, mirror⟩ := yes
    · exact h.part.ended (sound.won _ e).2 (by omega)
    · exact (folded _ _ e).2 k one
    refine h.part.quiet (fun s _ => ?_) (by omega) (by omega)
    rw [Cells.even, Cells.set, members_iff (by omega), members_iff (by omega)]
    have := mirror s (by omega)
    revert this
    cases holds (c.shape 0) s <;> simp
  exact ⟨sound, fun b p e => (folded b p e).1, beyond,
    fun _ => outcomeOf_sound h sound children beyond⟩

private theorem expect_sound : ∀ {test : Bool}, Ensures (expect test) fun _ => test
  | true => .pure rfl
  | false => fun _ _ _ e => by cases e

private theorem checkRow_sound (valid : ∀ gap ∈ gaps, gap.child.Valid) :
    Ensures (checkRow c gaps falls fold) Table.Valid :=
  .demand fun deep => expect_sound.bind fun _ confirmed => .demand fun folded => .pure fun even =>
    have ⟨h, sound⟩ := confirm_sound confirmed even fun gap mem => ⟨valid gap mem, deep gap mem⟩
    conclude_sound h sound (fun gap mem => h.sound mem (valid gap mem)) folded

theorem addTable_sound {tables : Array Table} {listed : Listed} (valid : ∀ t ∈ tables, t.Valid) :
    Ensures (addTable tables listed) fun more => ∀ t ∈ more, t.Valid := by
  refine .skip fun _ => (checkRow_sound fun gap mem => ?_).bind fun _ new =>
    .pure fun t mem => (Array.mem_push.1 mem).elim (valid t) (· ▸ new)
  have ⟨_, _, e⟩ := List.mem_filterMap.1 mem
  obtain ⟨t, found, rfl⟩ := Option.map_eq_some_iff.1 e
  exact valid t (Array.mem_of_getElem? found)

end Certamen.Sylver.Native.Sieve
