module

public import Certamen.Domineering.Native.Layouts

/-! # The rule `strip` -/

@[expose] public section

namespace Certamen.Domineering.Native

open Verified Value

def rectangleCells (rows columns : Nat) : List Cell :=
  (List.range rows).flatMap fun (y : Nat) => (List.range columns).map fun (x : Nat) => (x, y)

theorem mem_rectangleCells {rows columns : Nat} {c : Cell} :
    c ∈ rectangleCells rows columns ↔ 0 ≤ c.1 ∧ c.1 < columns ∧ 0 ≤ c.2 ∧ c.2 < rows := by
  simp only [rectangleCells, List.mem_flatMap, List.mem_map, List.mem_range, Prod.ext_iff]
  exact ⟨fun ⟨_, _, _, _⟩ => by omega, fun _ => ⟨c.2.toNat, by omega, c.1.toNat, by omega⟩⟩

/-- The rectangle of a length along `p`'s dominoes. -/
def band (p : Player) (breadth length : Nat) : List Cell :=
  match p with
  | .left => rectangleCells length breadth
  | .right => rectangleCells breadth length

/-- A cut across the length severs only `p`'s dominoes. -/
theorem band_add (p : Player) (breadth a b : Nat) :
    Le p (cellsValue (band p breadth a) + cellsValue (band p breadth b))
      (cellsValue (band p breadth (a + b))) := by
  have rest := cellsValue_translate (A := band p breadth b)
    (B := (band p breadth (a + b)).filter (· ∉ band p breadth a))
    (if p = .left then (0, a) else (a, 0)) fun c => by
      cases p <;> simp only [band, List.mem_filter, mem_rectangleCells, decide_eq_true_eq,
        reduceCtorEq, if_true, if_false] <;> omega
  rw [rest, cellsValue, cellsValue, cellsValue, ← value_add, value_le]
  refine Grid.Cut.le ⟨fun c => ?_, fun c => ?_, fun c => ?_, fun c => ?_⟩ <;> cases p <;>
    simp only [band, List.mem_filter, mem_rectangleCells, decide_eq_true_eq, plane,
      Player.opponent] <;> omega

def stripCells (s : Strip) (n : Nat) : List Cell := band s.winner s.breadth (s.step * n)

theorem lists_stripCells (s : Strip) (n : Nat) : Lists (s.board n) (stripCells s n) := by
  obtain ⟨_ | _, _⟩ := s <;> exact .ofList

/-- `winner` wins the `n`th rectangle. -/
abbrev WonAt (s : Strip) (winner starter : Player) (n : Nat) : Prop :=
  Won winner starter (cellsValue (stripCells s n)) 0

theorem WonAt.join {s : Strip} {starter : Player} {base n : Nat} (fits : base ≤ n)
    (second : WonAt s s.winner s.winner.opponent base) (rest : WonAt s s.winner starter (n - base)) :
    WonAt s s.winner starter n := by
  have cut := band_add s.winner s.breadth (s.step * base) (s.step * (n - base))
  rw [← Nat.mul_add, Nat.add_sub_cancel' fits] at cut
  exact rest.mono (Le.trans (by simpa [stripCells] using (won_second.1 second).add (.refl ..)) cut)

def winnerOf : Outcome → Player → Player
  | .L, _ => .left
  | .R, _ => .right
  | .N, starter => starter
  | .P, starter => starter.opponent

theorem hasOutcome_of_wonAt {s : Strip} {n : Nat} {outcome : Outcome}
    (h : ∀ starter, WonAt s (winnerOf outcome starter) starter n) : HasOutcome (s.board n) outcome := by
  have wins (starter) := (wins_iff_won (lists_stripCells s n)).2 (h starter)
  cases outcome <;> exact ⟨wins .left, wins .right⟩

/-- The winners that are known, and the recorded rectangles that are won moving second. -/
structure Row (s : Strip) (Lemmas : Prop) where
  winners : Std.DHashMap (Nat × Player) fun start =>
    {winner // Lemmas → WonAt s winner start.2 start.1} := ∅
  bases : Array {n // 0 < n ∧ (Lemmas → WonAt s s.winner s.winner.opponent n)} := #[]

variable {β : Type} [Bits β] {T : Table} {F : Frame} {Lemmas : Prop} {s : Strip}

def Row.joined (row : Row s Lemmas) (n : Nat) (starter : Player) :
    Option {winner // Lemmas → WonAt s winner starter n} :=
  row.bases.findSome? fun ⟨base, _, second⟩ => do
    let ⟨winner, won⟩ ← row.winners.get? (n - base, starter)
    if h : base ≤ n ∧ winner = s.winner then
      return ⟨s.winner, fun lemmas => .join h.1 (second lemmas) (h.2 ▸ won lemmas)⟩
    else none

def Row.shows (row : Row s Lemmas) (n : Nat) (winner : Player → Player) :
    Work T (PLift (Lemmas → ∀ starter, WonAt s (winner starter) starter n)) := do
  let ⟨h⟩ ← checkEach (P := fun starter => Lemmas → WonAt s (winner starter) starter n)
    [.left, .right] fun starter _ => do
      let some ⟨found, won⟩ := row.winners.get? (n, starter) | throw (.rejected "strip")
      let ⟨same⟩ ← demand "strip" (found = winner starter)
      return ⟨same ▸ won⟩
  return ⟨fun lemmas starter => h starter (by cases starter <;> simp) lemmas⟩

namespace Known

variable (known : Known β T F Lemmas) (layouts : Layouts β F)

/-- Adds what is recorded for one rectangle, or follows from shorter ones. -/
@[nospecialize] def lengthen (row : Row s Lemmas) (n : Nat) (starter : Player) :
    Work T (Row s Lemmas) := do
  let length := s.step * n
  let (columns, rows) := if s.winner = .left then (s.breadth, length) else (length, s.breadth)
  let fits := columns < F.stride && rows ≤ F.rows
  spend (4 * row.bases.size + if fits then 50 * (columns + 1) * (rows + 1) else 0)
  let recorded : Option {winner // Lemmas → WonAt s winner starter n} := do
    guard fits
    let ⟨winner, won⟩ ← known.recorded layouts (stripCells s n) [] starter
    return ⟨winner, by simpa using won⟩
  let some found := row.joined n starter <|> recorded | return row
  let ⟨winners, bases⟩ := row
  let winners := winners.insert (n, starter) found
  if h : recorded.isSome ∧ 0 < n ∧ found.1 = s.winner ∧ starter = s.winner.opponent then
    return ⟨winners, bases.push ⟨n, h.2.1, by simpa only [h.2.2.1, ← h.2.2.2] using found.2⟩⟩
  else return ⟨winners, bases⟩

/-- `strip`. The least base is at most the threshold, so its window ends before twice that. -/
@[nospecialize] def strip (s : Strip) : Work T (PLift (Lemmas → s.Holds)) := do
  let count := s.shorter.length
  let row : Row s Lemmas ← (List.range' 1 (2 * count + 1)).foldlM (init := {}) fun row n => do
    known.lengthen layouts (← known.lengthen layouts row n .left) n .right
  let ⟨base, positive, second⟩ :: _ := row.bases.toList | throw (.rejected "strip")
  let ⟨window⟩ ← checkEach (List.range' (count + 1) base) fun n _ => row.shows n fun _ => s.winner
  let ⟨shorter⟩ ← checkEach s.shorter.zipIdx
    (P := fun stated => Lemmas → ∀ outcome ∈ stated.1, HasOutcome (s.board (stated.2 + 1)) outcome)
    fun
    | (none, _), _ => pure ⟨fun _ => nofun⟩
    | (some outcome, index), _ => do
      let ⟨h⟩ ← row.shows (index + 1) (winnerOf outcome)
      return ⟨fun lemmas _ same => Option.some.inj same ▸ hasOutcome_of_wonAt (h lemmas)⟩
  return ⟨fun lemmas => by
    have onward (n) : count < n → ∀ starter, WonAt s s.winner starter n := by
      induction n using Nat.strongRecOn with
      | ind n ih =>
        intro large starter
        by_cases near : n ≤ count + base
        · exact window n (List.mem_range'_1.2 (by omega)) lemmas starter
        · exact .join (by omega) (second lemmas) (ih _ (by omega) (by omega) starter)
    refine ⟨fun n large => hasOutcome_of_wonAt fun starter => ?_, fun index outcome stated =>
      shorter (some outcome, index) (List.mem_zipIdx_iff_getElem?.2 stated) lemmas outcome rfl⟩
    rw [show ∀ p : Player, winnerOf (if p = .left then .L else .R) starter = p by
      intro p; cases p <;> rfl]
    exact onward n large starter⟩

end Known

end Certamen.Domineering.Native
