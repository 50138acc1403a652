module

public import Certamen.Domineering.Native.Forms
public import Certamen.Domineering.Native.Pieces
public import Certamen.Domineering.Native.Winner

/-! # The lemmas about boards: the rules `piece`, `cut`, `win` and `loss` -/

@[expose] public section

namespace Certamen.Domineering.Native

open Verified Value Bits

/-- `winner` wins `V - W` when `starter` moves first. -/
def Won (winner starter : Player) (V W : Value) : Prop := ¬Le starter V W ↔ winner = starter

section

variable {p winner starter : Player} {U V W : Value}

theorem won_first : Won p p V W ↔ ¬Le p V W := by simp [Won]

theorem won_second : Won p p.opponent V W ↔ Le p W V := by
  rw [Won, le_opponent]; cases p <;> simp [Player.opponent]

theorem won_opponent : Won p.opponent p V W ↔ Le p V W := by
  cases p <;> simp [Won, Player.opponent]

theorem eq_or_opponent (p q : Player) : q = p ∨ q = p.opponent := by
  cases p <;> cases q <;> simp [Player.opponent]

theorem Won.mono (h : Won winner starter U W) (better : Le winner U V) :
    Won winner starter V W := by
  obtain rfl | rfl := eq_or_opponent winner starter
  · exact won_first.2 fun worse => won_first.1 h (better.trans worse)
  · exact won_second.2 ((won_second.1 h).trans better)

end

variable {β : Type} [Bits β] {T : Table} {F : Frame} {Lemmas : Prop}

/-- What the steps have shown. The winners are true if the imported statements are. -/
structure Known (β : Type) [Bits β] (T : Table) (F : Frame) (Lemmas : Prop) where
  forms : Accepted T
  sums : Sums T := ∅
  means : Means T := {}
  values : Std.DHashMap β fun key => {id // T.value id = F.value key} := ∅
  winners : Std.DHashMap (β × Player) fun start =>
    {winner // Lemmas → Won winner start.2 (F.value start.1) 0} := ∅

namespace Known

variable (known : Known β T F Lemmas)

/-- `earlier-piece`. -/
@[inline] def value (key : β) : Work T {id // T.value id = F.value key} := do
  let some id := known.values.get? key | throw (.rejected "earlier-piece")
  return id

/-- The value of a board: the sum of its parts, added in order of their lowest bits. -/
@[specialize] def total (board : β) : Work T {id // T.value id = F.value board} := do
  let ⟨keys, parts⟩ ← F.pieces none (F.moves .left board) (F.moves .right board) board
  let ⟨id, h⟩ ← foldWith (fun rest id => T.value id + (rest.map F.value).sum = F.value board)
    (fun key _ id h => do
      let ⟨part, value⟩ ← known.value key
      let ⟨id, sum⟩ ← known.sums.total id part
      return ⟨id, by rw [sum, value, Value.add_assoc]; exact h⟩)
    keys 0 (by simpa using eq_of_le fun p => parts p nofun)
  return ⟨id, by simpa using h⟩

/-- The values of the boards that a player can move to. -/
@[specialize] def options (board : β) (p : Player) : Work T {ids : List Nat //
    ids.map T.value = (members (F.moves p board)).map fun bit => F.value (F.play p board bit)} := do
  let ⟨ids, h⟩ ← mapEach (members (F.moves p board)) fun bit _ => known.total (F.play p board bit)
  return ⟨ids, h.map_eq fun _ _ h => h⟩

/-- `piece`. -/
@[specialize] def piece (board : β) (id : Nat) : Work T (Known β T F Lemmas) := do
  let ⟨keys, same⟩ ← F.keys board
  let ⟨left, first⟩ ← known.options board .left
  let ⟨right, second⟩ ← known.options board .right
  let ⟨h⟩ ← known.forms.demandEqual "piece" ⟨left, right⟩ id
  have value : T.value id = F.value board := by
    rw [h, F.value_eq board]
    exact congrArg of (funext fun | .left => first | .right => second)
  let ⟨forms, sums, means, values, winners⟩ := known
  let values := keys.attach.foldl (init := values) fun values ⟨key, mem⟩ =>
    values.insert key ⟨id, value.trans (same key mem).symm⟩
  return { forms, sums, means, values, winners }

/-- Some pieces, as a sum of shapes and a lead for `p`. -/
@[specialize] def shapes (known : Known β T F Lemmas) (p : Player) : (keys : List β) →
    Work T {sum : List Shape × Int // (∀ S ∈ sum.1, Shape.Valid T.places T.worth S) ∧
      Shape.total T.places T.worth sum.1 (p.favour sum.2) = (keys.map F.value).sum}
  | [] => pure ⟨([], 0), nofun, by simp [Shape.total]⟩
  | key :: rest => do
    let ⟨id, value⟩ ← known.value key
    let ⟨(S, amount), term⟩ ← known.means.term known.forms p id
    let ⟨(sum, lead), others⟩ ← known.shapes p rest
    return ⟨(S :: sum, amount + lead), List.forall_mem_cons.2 ⟨term.1, others.1⟩, by
      simp only [List.map_cons, List.sum_cons, ← value, ← term.2, ← others.2, Shape.total,
        Shape.plus, Player.favour_add, number_add]
      ac_rfl⟩

/-- `cut`: the winner gives up some moves, named by their upper bits. -/
@[specialize] def cut (given board : β) (starter winner : Player) :
    Work T (PLift (Won winner starter (F.value board) 0)) := do
  let own := F.moves winner board
  let own := Bits.xor own (Bits.and own (down given (F.span winner)))
  let ⟨keys, harms⟩ ← match winner with
    | .left => F.pieces (some winner) own (F.moves .right board) board
    | .right => F.pieces (some winner) (F.moves .left board) own board
  let ⟨(sum, lead), h⟩ ← known.shapes starter keys
  let _decided ← winsWithin deepest starter sum lead h.1
  let ⟨won⟩ ← demand "cut" (Shape.Wins T.places T.worth starter sum lead ↔ winner = starter)
  return ⟨Won.mono won (h.2 ▸ harms winner (by cases winner <;> nofun))⟩

/-- An answer without its reply: a cut, or an earlier lemma. -/
@[inline] def settled (cuts : Array β) (board : β) (starter winner : Player) (answer : Answer) :
    Work T (PLift (Lemmas → Won winner starter (F.value board) 0)) := do
  match answer.cut with
  | some index =>
    let some given := cuts[index]? | throw (.rejected "listed-cut")
    let ⟨won⟩ ← known.cut given board starter winner
    return ⟨fun _ => won⟩
  | none =>
    let some ⟨recorded, won⟩ := known.winners.get? (Frame.key board, starter)
      | throw (.rejected "earlier-win")
    let ⟨same⟩ ← demand "earlier-win" (recorded = winner)
    return ⟨by rwa [same, F.value_key] at won⟩

@[specialize] def answer (cuts : Array β) (board : β) (starter winner : Player) (answer : Answer) :
    Work T (PLift (Lemmas → Won winner starter (F.value board) 0)) := do
  let some upper := answer.reply | known.settled cuts board starter winner answer
  let ⟨turn⟩ ← demand "winners-turn" (starter = winner)
  let bit := upper - F.span winner
  let ⟨legal⟩ ← demand "legal-reply" (F.span winner ≤ upper ∧ test (F.moves winner board) bit)
  let ⟨won⟩ ← known.settled cuts (F.play winner board bit) winner.opponent winner answer
  return ⟨fun lemmas => by
    rw [turn, won_first]
    exact Frame.first_iff.2 ⟨bit, mem_members.2 (test_eq (β := β) .. ▸ legal.2),
      not_not_intro (le_opponent.2 (won_second.1 (won lemmas)))⟩⟩

@[specialize] def record (keys : List β) (starter winner : Player)
    (won : ∀ key ∈ keys, Lemmas → Won winner starter (F.value key) 0) : Known β T F Lemmas :=
  let ⟨forms, sums, means, values, winners⟩ := known
  let winners := keys.attach.foldl (init := winners) fun winners ⟨key, mem⟩ =>
    winners.insert (key, starter) ⟨winner, won key mem⟩
  { forms, sums, means, values, winners }

/-- `loss`. -/
@[specialize] def loss (cuts : Array β) (board : β) (starter : Player) (answers : Array Answer) :
    Work T (Known β T F Lemmas) := do
  let ⟨keys, same⟩ ← F.keys board
  let moves := members (F.moves starter board)
  let ⟨count⟩ ← demand "loss" (moves.length = answers.size)
  let ⟨answered⟩ ← checkEach (moves.zip answers.toList) fun pair _ =>
    known.answer cuts (F.play starter board pair.1) starter.opponent starter.opponent pair.2
  return known.record keys starter starter.opponent fun key mem lemmas => by
    rw [same key mem, won_opponent]
    refine Classical.byContradiction fun wins => ?_
    obtain ⟨bit, legal, loses⟩ := Frame.first_iff.1 wins
    have listed : bit ∈ (moves.zip answers.toList).map Prod.fst := by
      rwa [List.map_fst_zip (Nat.le_of_eq count)]
    obtain ⟨pair, paired, rfl⟩ := List.mem_map.1 listed
    exact loses (won_first.1 (answered pair paired lemmas))

@[specialize] def step (cuts : Array β) : Step → Work T (Known β T F Lemmas)
  | .form _ => do
    -- A table is changed in place only if nothing else still holds it.
    let ⟨forms, sums, means, values, winners⟩ := known
    return { forms := ← forms.next, sums, means, values, winners }
  | .add a b c => do
    let ⟨forms, sums, means, values, winners⟩ := known
    return { forms, sums := ← sums.add forms a b c, means, values, winners }
  | .mean id temperature => do
    let ⟨forms, sums, means, values, winners⟩ := known
    return { forms, sums, means := ← means.accept forms id temperature, values, winners }
  | .piece mask id => known.piece (ofNat mask) id
  | .loss mask starter answers => known.loss cuts (ofNat mask) starter answers
  | .win mask starter winner answer => do
    let board : β := ofNat mask
    let ⟨won⟩ ← known.answer cuts board starter winner answer
    let ⟨keys, same⟩ ← F.keys board
    return known.record keys starter winner fun key mem => same key mem ▸ won

end Known

end Certamen.Domineering.Native
