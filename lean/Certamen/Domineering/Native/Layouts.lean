module

public import Certamen.Domineering.Native.Signature
public import Certamen.Domineering.Native.Steps

/-! # From boards of the plane to the lemmas, and back: layouts, imports and the rule `sum` -/

@[expose] public section

namespace Certamen.Domineering.Native

open Verified Value Bits

variable {β : Type} [Bits β] {T : Table} {F : Frame} {Lemmas : Prop}

section

variable {winner starter : Player} {cells : List Cell} {b : Board} {D V W : Value}

theorem value_board (h : Lists b cells) : (domineering b).value = cellsValue cells :=
  cellsValue_congr h

theorem wins_iff_won (h : Lists b cells) :
    Wins winner starter b ↔ Won winner starter (cellsValue cells) 0 := by
  rw [← value_board h, ← value_zero]
  obtain rfl | rfl := eq_or_opponent winner starter
  · rw [Wins, if_pos rfl, winsFirst_iff, won_first, value_le]
  · rw [Wins, if_neg (by cases winner <;> nofun), winsSecond_iff, won_second, value_le]

theorem won_difference (h : D + W = V) : Won winner starter V W ↔ Won winner starter D 0 := by
  rw [Won, Won, ← add_le_add_iff (V := D) (U := W), h, Value.zero_add]

theorem Won.negate (h : Won winner starter.opponent W V) : Won winner.opponent starter V W := by
  rw [Won, le_opponent] at h
  rw [Won, h]
  cases winner <;> cases starter <;> simp [Player.opponent]

/-- That one opening loses says nothing about the others. -/
theorem wins_of_start {start : Start} (h : start.Holds b)
    (general : start.opening = none ∨ start.winner = start.starter) :
    Wins start.winner start.starter b := by
  obtain ⟨starter, _ | m, winner⟩ := start
  · exact h
  · obtain rfl : winner = starter := by simpa using general
    have second := h.2
    rw [Wins, if_neg (by cases winner <;> nofun)] at second
    rw [Wins, if_pos rfl]
    exact ⟨m, h.1, second⟩

end

/-- For a signature, the keys of the layouts that have it. -/
abbrev Layouts (β : Type) [Bits β] (F : Frame) :=
  Std.DHashMap (List β) fun signature =>
    {keys : List β // ∀ key ∈ keys, F.value key = (signature.map F.value).sum}

def Layouts.keys (layouts : Layouts β F) (signature : List β) :
    {keys : List β // ∀ key ∈ keys, F.value key = (signature.map F.value).sum} :=
  layouts.getD signature ⟨[], nofun⟩

@[nospecialize] def Layouts.add (layouts : Layouts β F) (mask : Nat) :
    Except Refusal (Layouts β F) := do
  let cells := (members (ofNat mask : β)).map fun i =>
    (Int.ofNat (i % F.stride), Int.ofNat (i / F.stride))
  let ⟨board, placed⟩ ← F.place (β := β) (0, 0) cells
  let ⟨keys, same⟩ ← F.keys board
  let ⟨signature, h⟩ ← F.signature (β := β) cells []
  let ⟨earlier, listed⟩ := layouts.keys signature
  return layouts.insert signature ⟨keys ++ earlier, List.forall_mem_append.2
    ⟨fun key mem => by simpa [same key mem, placed, ← cellsValue.eq_1] using h.symm, listed⟩⟩

namespace Known

variable (known : Known β T F Lemmas) (layouts : Layouts β F)

/-- Records the winners that a lemma states, on the layouts that have the parts of its board. -/
@[nospecialize] def cite :
    (lemma : Statement) → (Lemmas → lemma.Holds) → Work T (Known β T F Lemmas)
  | ⟨board, .winners starts⟩, holds => do
    let ⟨signature, h⟩ ← F.signature (β := β) board []
    let ⟨keys, same⟩ := layouts.keys signature
    spend (32 * keys.length)
    return starts.attach.foldl (init := known) fun known ⟨start, stated⟩ =>
      if general : start.opening = none ∨ start.winner = start.starter then
        known.record keys start.starter start.winner fun key mem lemmas => by
          rw [cellsValue_nil, Value.add_zero] at h
          rw [same key mem, h, ← wins_iff_won .ofList]
          exact wins_of_start (holds lemmas start stated) general
      else known
  | _, _ => pure known

/-- The value of `a - b`: the sum of its parts, added in order of their forms' numbers. -/
def difference (a b : List Cell) : Work T {id // T.value id + cellsValue b = cellsValue a} := do
  let ⟨keys, parts⟩ ← F.signature (β := β) a b
  let ⟨ids, values⟩ ← mapEach keys fun key _ => known.value key
  let ⟨id, h⟩ ← foldWith
    (fun rest id => T.value id + (rest.map T.value).sum = (keys.map F.value).sum)
    (fun part _ id h => do
      let ⟨id, sum⟩ ← known.sums.total id part
      return ⟨id, by rw [sum, Value.add_assoc]; exact h⟩)
    ids.mergeSort 0 (by
      rw [sum_perm ((List.mergeSort_perm ..).map _), values.map_eq fun _ _ h => h]; simp)
  return ⟨id, by rw [← parts, ← h]; simp⟩

/-- The winner of `a - b`, if one is recorded for a layout. -/
def recorded (a b : List Cell) (starter : Player) :
    Option {winner // Lemmas → Won winner starter (cellsValue a) (cellsValue b)} := do
  let ⟨signature, h⟩ ← (F.signature (β := β) a b).toOption
  let ⟨keys, same⟩ := layouts.keys signature
  keys.attach.findSome? fun ⟨key, mem⟩ => do
    let ⟨winner, won⟩ ← known.winners.get? (key, starter)
    return ⟨winner, fun lemmas => (won_difference h).2 (same key mem ▸ won lemmas)⟩

/-- The winner of `a - b`: by a lemma on it or on its negative, or else by its value. -/
def winner (a b : List Cell) (starter : Player) :
    Work T {winner // Lemmas → Won winner starter (cellsValue a) (cellsValue b)} := do
  if let some winner := known.recorded layouts a b starter then return winner
  if let some ⟨loser, won⟩ := known.recorded layouts b a starter.opponent then
    return ⟨loser.opponent, fun lemmas => (won lemmas).negate⟩
  let ⟨id, h⟩ ← known.difference a b
  match ← known.forms.le starter id 0 with
  | isTrue le =>
    return ⟨_, fun _ => (won_difference h).2 (won_opponent.2 (T.value_zero ▸ le))⟩
  | isFalse wins => return ⟨_, fun _ => (won_difference h).2 (won_first.2 (T.value_zero ▸ wins))⟩

end Known

end Certamen.Domineering.Native
