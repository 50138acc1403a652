module

public import Certamen.Sylver.Kinds
public import Certamen.Sylver.Native.Family
public import Certamen.Sylver.Native.Form
public import Certamen.Sylver.Native.Sieve.Outcomes

/-!
# The claims of a sieve section

Each claim needs finitely many outcomes, and the rows must show them.
-/

@[expose] public section

namespace Certamen.Sylver.Native.Sieve

open Position Halved

/-- Acts on so many numbers from `first` on. -/
@[specialize] def along (action : Nat → Work Unit) : (count first : Nat) → Work Unit
  | 0, _ => pure ()
  | count + 1, first => do action first; along action count (first + 1)

/-- The position of minimal generators, with an even modulus. -/
def position (generators : List Nat) : Work Apery := do
  let least := generators.headD 0
  addAll (← multiples (if least % 2 = 0 then least else 2 * least)) generators

/-- From where, and by what period, the cells repeat. -/
def Table.cycle (t : Table) : Option (Nat × Nat) :=
  (t.cells.winner.map fun k => (k + t.cells.top + 1, 1)).or t.fold

namespace Sieved

variable (rows : Sieved)

/-- `sieve`: the rows show the outcome of a position after some more numbers. -/
def shows (w : Apery) (named : List Nat) (outcome : Outcome) : Work Unit := do
  spend (8 * (w.size + named.length))
  demand "sieve" (rows.outcome (← addAll w named) = some outcome)

def wins (w : Apery) (a : Nat) : Work Unit := do
  demand "reply" (¬has w a)
  rows.shows w [a] .p

/-- The bound past which no odd move wins. -/
def lastOdd (w : Apery) : Work Nat :=
  if finite w then pure (largestGap w) else
    match (rows.row w).filter (·.exhaustive && level w = 0) with
    | some t => pure (2 * t.cells.depth)
    | none => .error (.rejected "sieve")

def othersLose (w : Apery) (winners : List Nat) : Work Unit := do
  let last ← rows.lastOdd w
  spend (16 * last)
  let listed := Std.HashSet.ofList winners
  along (count := max last (largestGap w)) (first := 1) fun a =>
    if has w a ∨ a ∈ listed ∨ a % 2 = 1 ∧ last < a then pure () else rows.shows w [a] .n

def checkFamily (fixed : List Nat) (offsets : List Int) (start step : Nat) (outcome : Outcome)
    (exceptions : List Nat) : Work Unit := do
  let w ← position fixed
  match (rows.row w).bind fun t => t.cycle.map (t.cells.top, ·) with
  | none => .error (.rejected "family")
  | some (top, b, p) =>
    demand "family" (0 < step)
    let settled := settled (2 * (b + top) + 1) offsets start exceptions
    let stop := settled + Nat.lcm step (2 * p)
    demand "number-range" (settled < 0x40000000 ∧ stop < 0x80000000)
    let excepted := Std.HashSet.ofList exceptions
    along (count := (stop - 1 - start) / step + 1) (first := 0) fun k =>
      rows.shows w (member [] offsets (start + k * step))
        (if outcome = .p ↔ start + k * step ∉ excepted then .p else .n)

def checkClaim : Claim → Work Unit
  | .p generators => do rows.shows (← position generators) [] .p
  | .n generators winners complete => do
    let w ← position generators
    (if winners = [] then rows.shows w [] .n else pure ()) >>= fun _ => do
      each (rows.wins w) winners
      if complete then rows.othersLose w winners else pure ()
  | .family fixed offsets start step outcome exceptions =>
    rows.checkFamily fixed offsets start step outcome exceptions
  | .every _ => pure ()

end Sieved

/-- Checks the claims of a section. -/
def check (rows : List Row) (claims : List Claim) : Work Unit := do
  let index ← rows.foldlM Index.add {}
  let tables ← index.rows.toList.foldlM addTable #[]
  each (Sieved.checkClaim ⟨index.places, tables⟩) claims

variable {rows : Sieved} {M : Position} {w : Apery} {t : Table} {o : Outcome} {a b p : Nat}
  {named fixed exceptions : List Nat} {offsets : List Int} {start step : Nat}

private theorem along_sound {action : Nat → Work Unit} {P : Nat → Prop}
    (h : ∀ k, Ensures (action k) fun _ => P k) : ∀ count first,
    Ensures (along action count first) fun _ => ∀ k, first ≤ k → k < first + count → P k
  | 0, _ => .pure (by omega)
  | count + 1, first => (h first).bind fun _ here => (along_sound h count _).mono
    fun _ later k _ _ => if e : first = k then e ▸ here else later k (by omega) (by omega)

private theorem position_sound : Ensures (position named) (Even (ofList named)) := by
  unfold position
  dsimp only
  generalize e : (if named.headD 0 % 2 = 0 then named.headD 0 else 2 * named.headD 0) = m
  refine Ensures.bind (P := fun w => w.size = m ∧ 0 < m ∧ Rep {m} w) (fun l w l' run =>
    ⟨?_, multiples_sound l w l' run⟩) fun w ⟨size, pos, rep⟩ => (addAll_ofList named).mono
    fun _ h => ⟨h.2 _ rep (covers_singleton.2 ?_), by rw [h.1, size]; split at e <;> omega⟩
  · exact (Ensures.skip fun _ => .skip fun _ => .pure (by simp) :
      Ensures (multiples m) (·.size = m)) l w l' run
  have least : Generates (ofList named) (named.headD 0) := by
    cases named
    · exact .zero
    · exact .of_mem (List.mem_cons_self ..)
  split at e
  · exact e ▸ least
  · exact e ▸ least.mul 2

private theorem shows_sound (valid : rows.Valid) (h : Even (ofList fixed) w) :
    Ensures (rows.shows w named o) fun _ => o.Holds (ofList (named ++ fixed)) :=
  .skip fun _ => (addAll_sound named).bind fun _ ⟨size, rep⟩ => Ensures.demanded.mono fun _ e =>
    rows.outcome_sound valid ⟨(Position.ext fun _ => List.mem_append.symm :
      ⟨fun a => a ∈ named ∨ a ∈ ofList fixed⟩ = ofList (named ++ fixed)) ▸ rep _ h.rep,
      size ▸ h.parity⟩ e

private theorem move_sound (valid : rows.Valid) (h : Even (ofList fixed) w) :
    Ensures (rows.shows w [a] o) fun _ => o.Holds (insert a (ofList fixed)) :=
  ofList_cons ▸ shows_sound valid h

private theorem lastOdd_sound (valid : rows.Valid) (h : Even M w) :
    Ensures (rows.lastOdd w) fun last => ∀ a, Wins M a →
      if a % 2 = 1 then a ≤ last else a ≤ largestGap w := by
  unfold Sieved.lastOdd
  split
  · exact .pure fun a wins => by
      simpa using mt (h.rep.beyond (h.rep.present_of_finite ‹_›)) wins.1
  split
  case h_2 => exact fun _ _ _ e => by cases e
  rename_i t e
  simp only [Option.filter_eq_some_iff, Bool.and_eq_true, decide_eq_true_eq] at e
  have row := rows.row_sound valid h e.1
  have only := ((h.rep.level h.parity).resolve_right (by omega)).2
  refine .pure fun a wins => ?_
  split <;> refine Nat.le_of_not_lt fun lt => ?_
  · obtain ⟨k, rfl⟩ : ∃ k, a = 2 * k + 1 := ⟨a / 2, by omega⟩
    have := wins.two_le
    refine row.sound.exhaustive e.2.1 k (by omega) (by omega) ?_
    rw [row.even]
    exact (wins.congr (same_doubled only).symm).2.congr (doubled_odd Generates.zero)
  · exact wins.1 (h.rep.beyond_of_parity (2 * t.cells.top + 1)
      (fun k _ le => row.dense k (by omega) le) lt)

private theorem othersLose_sound {winners : List Nat} (valid : rows.Valid)
    (h : Even (ofList fixed) w) : Ensures (rows.othersLose w winners) fun _ =>
      ∀ a, Wins (ofList fixed) a → a ∈ winners := by
  refine (lastOdd_sound valid h).bind fun last bound => .skip fun _ =>
    (along_sound (P := fun a => Wins (ofList fixed) a → a ∈ winners) (fun a => ?_) _ _).mono
      fun _ all a wins => all a wins.1.pos (by have := bound a wins; split at this <;> omega) wins
  split
  case isFalse => exact (move_sound valid h).mono fun _ n wins => absurd wins.2 (IsN.not_isP n)
  refine .pure fun wins => ?_
  obtain sum | mem | ⟨odd, _⟩ := ‹_ ∨ _›
  · exact absurd ((h.rep.iff a).1 sum) wins.1
  · simpa using mem
  · have := bound a wins
    rw [if_pos odd] at this
    omega

private theorem cycle_sound (sound : t.Sound) (e : t.cycle = some (b, p)) :
    0 < p ∧ Repeats t.cells.even b p := by
  simp only [Table.cycle, Option.or_eq_some_iff, Option.map_eq_some_iff] at e
  obtain ⟨k, won, ⟨⟩⟩ | ⟨_, e⟩ := e
  · exact ⟨Nat.one_pos, sound.cells.repeats (Cells.endsBy_iff.2 ⟨k, won, Nat.lt_succ_self _⟩)⟩
  · exact ⟨(sound.fold b p e).2.1, (sound.fold b p e).2.2.2⟩

/-- Terms past the last even gap add no even sum. -/
private theorem half_member {gap x : Nat} (dense : Dense (ofList fixed) gap)
    (large : ∀ offset ∈ offsets, (gap : Int) < x + offset) :
    half (ofList (member fixed offsets x)) 0 = half (ofList fixed) 0 := by
  refine set_ext fun n => ⟨fun sum => ?_,
    fun sum => Generates.restrict sum fun _ mem _ => .of_mem (List.mem_append_left _ mem)⟩
  refine if lt : gap < 0 + 2 * n then dense _ (by omega) lt else
    Generates.restrict sum fun a mem _ => .of_mem ((List.mem_append.1 mem).resolve_right ?_)
  intro term
  have ⟨offset, mem, _⟩ := List.mem_map.1 term
  have := large offset mem
  omega

private theorem checkFamily_sound (valid : rows.Valid) :
    Ensures (rows.checkFamily fixed offsets start step o exceptions) fun _ =>
      (∀ a ∈ fixed, a % 2 = 0) → (Claim.family fixed offsets start step o exceptions).Holds := by
  refine position_sound.bind fun w h => ?_
  split
  · exact fun _ _ _ e => by cases e
  rename_i top b p e
  simp only [Option.bind_eq_some_iff, Option.map_eq_some_iff] at e
  obtain ⟨t, row, _, cycle, ⟨⟩⟩ := e
  have row := rows.row_sound valid h row
  have ⟨period, repeats⟩ := cycle_sound row.sound cycle
  refine .demand fun pos => .demand fun _ =>
    (along_sound (fun _ => shows_sound valid h) _ _).mono fun _ checked even k => ?_
  generalize first : settled _ offsets start exceptions = x at checked
  have checked j (lt : start + j * step < x + Nat.lcm step (2 * p)) :
      IsP (ofList (member fixed offsets (start + j * step))) ↔
        (o = .p ↔ start + j * step ∉ exceptions) := by
    have shown := checked j (Nat.zero_le j) (by
      rw [Nat.zero_add, Nat.lt_succ_iff, Nat.le_div_iff_mul_le pos]; omega)
    rw [show ofList (member [] offsets (start + j * step) ++ fixed) =
      ofList (member fixed offsets (start + j * step)) from
      Position.ext fun _ => by simp [member, or_comm]] at shown
    simp only [Std.HashSet.mem_ofList, List.contains_iff_mem] at shown
    split at shown
    · exact iff_of_true shown ‹_›
    · exact iff_of_false (IsN.not_isP shown) ‹_›
  suffices IsP (ofList (member fixed offsets (start + k * step))) ↔
      (o = .p ↔ start + k * step ∉ exceptions) by
    cases o <;> simp [Outcome.Holds, isN_iff_not_isP, this]
  refine if late : x ≤ start + k * step then ?_ else checked k (by omega)
  subst first
  obtain ⟨j, s, dvd, e, le, lt⟩ := fold_back (Nat.lcm_pos pos (show 0 < 2 * p by omega))
    (Nat.dvd_lcm_left ..) (le_settled (Nat.le_refl _)).1 late
  obtain ⟨q, rfl⟩ := Nat.dvd_trans (Nat.dvd_lcm_right ..) dvd
  have ⟨_, regular, large⟩ := le_settled le
  have ⟨_, above, shift⟩ :=
    member_shift (s := 2 * (p * q)) (.of_named even) row.dense (by omega) (by omega) large
  rw [row.even, ← half_member (x := start + j * step) (offsets := offsets) row.dense
    fun offset mem => by have := large offset mem; omega] at repeats
  simp only [(le_settled late).2.1]
  rw [e, Nat.mul_assoc, (repeats.mono (Nat.le_refl b) (Nat.dvd_mul_right p q)).shift
    (above.mono (by omega)) shift, checked j lt]
  simp only [regular]

private theorem checkClaim_sound (valid : rows.Valid) :
    ∀ claim, Ensures (rows.checkClaim claim) fun _ => EvenFixed claim → claim.Holds
  | .family .. => checkFamily_sound valid
  | .every kind => .pure fun _ => kind.holds
  | .p _ => position_sound.bind fun _ h => (shows_sound valid h).mono fun _ p _ => p
  | .n generators winners complete => by
    refine position_sound.bind fun w h =>
      .bind (P := fun _ => winners = [] → IsN (ofList generators)) ?_ fun _ alone =>
      (Ensures.each (P := Wins (ofList generators)) (fun a => .demand fun no =>
        (move_sound valid h).mono fun _ p => ⟨h.rep.legal no, p⟩) _).bind fun _ wins => ?_
    · split
      · exact (shows_sound valid h).mono fun _ n _ => n
      · exact .pure fun e => absurd e ‹_›
    have n : IsN (ofList generators) := by
      cases winners with
      | nil => exact alone rfl
      | cons a _ => exact (wins a (.head _)).isN
    split
    · exact (othersLose_sound valid h).mono fun _ all _ => ⟨n, wins, fun _ => all⟩
    · exact .pure fun _ => ⟨n, wins, fun yes => absurd yes ‹_›⟩

theorem check_sound {rows : List Row} {claims : List Claim} :
    Ensures (check rows claims) fun _ => ∀ claim ∈ claims, EvenFixed claim → claim.Holds :=
  .skip fun index => (Ensures.foldlM (R := fun tables : Array Table => ∀ t ∈ tables, t.Valid)
    (fun _ mem => absurd mem (Array.not_mem_empty _)) fun _ valid _ _ => addTable_sound valid).bind
    fun tables valid => .each (checkClaim_sound (rows := ⟨index.places, tables⟩) valid) _

end Certamen.Sylver.Native.Sieve
