module

public import Certamen.Sylver.Check.Finite
public import Certamen.Sylver.Check.Lists

/-!
# From checked tables to claims

Evidence for one listed position carries the proof of what it points to: an entry of a checked
table, or an earlier theorem. So lemmas compose, and no argument can be circular.
-/

@[expose] public section

namespace Certamen.Sylver

open Kernel Position

/-- A position that is known to be P. -/
inductive Target where
  | finite (width gaps : Nat) (isP : ∀ M, HasGaps M gaps → IsP M)
  | lemma (named : List Nat) (isP : IsP (listed named))

/-- Why a position is N. -/
inductive Answer where
  | one
  | ender (width gaps : Nat) (isN : ∀ M, HasGaps M gaps → IsN M)
  | reply (b : Nat) (target : Target)

instance : Inhabited Target := ⟨.lemma [2, 3] isSylverPPosition_two_three⟩

variable {table : Table} {named : List Nat} {a bound : Nat}

/-- An entry of a checked table. -/
noncomputable def Table.Checked.entry (checked : table.Checked) (index : Nat) : Target :=
  if inside : index < table.entries.count then
    .finite table.entries.width _ fun _ => checked.isP inside
  else default

/-- An ender of a checked table. -/
noncomputable def Table.Checked.ender (checked : table.Checked) (index : Nat) : Answer :=
  if inside : index < table.enders.count then
    .ender table.enders.width _ fun _ => Listing.isN checked.enders inside
  else .one

/-- Whether a list gives the known position. -/
noncomputable def Target.check (target : Target) (named : List Nat) : Bool :=
  target.rec (fun width gaps _ => sameGaps named width gaps) fun other _ => sameSums other named

theorem Target.sound : ∀ {target : Target}, target.check named → IsP (ofList named)
  | .finite _ _ isP, h => isP _ (sameGaps_sound h).1
  | .lemma other isP, h => (listed_eq other ▸ isP).congr (sameSums_sound h)

/-- Whether `a` is legal and leads to the known position. -/
noncomputable def Target.checkWin (target : Target) (named : List Nat) (a : Nat) : Bool :=
  (!isSum named a) ⋏ target.check (a :: named)

theorem Target.checkWin_sound {target : Target} (h : target.checkWin named a) :
    Wins (ofList named) a :=
  have ⟨legal, p⟩ := both_iff.1 h
  ⟨by simpa using legal, ofList_cons ▸ Target.sound p⟩

/-- Whether the answer applies to a list. -/
noncomputable def Answer.check (answer : Answer) (named : List Nat) : Bool :=
  answer.rec (isSum named 1) (fun width gaps _ => sameGaps named width gaps)
    fun b target => target.checkWin named b

theorem Answer.sound : ∀ {answer : Answer}, answer.check named → IsN (ofList named)
  | .one, h => .one (generates_one.1 (isSum_iff.1 h))
  | .ender _ _ isN, h => isN _ (sameGaps_sound h).1
  | .reply _ _, h => (Target.checkWin_sound h).isN

/-- Checks each answer after its move. -/
noncomputable def checkAnswers (named : List Nat) (answers : List (Nat × Answer)) : Bool :=
  all answers fun answer => answer.2.check (answer.1 :: named)

theorem checkAnswers_sound {answers : List (Nat × Answer)} (h : checkAnswers named answers)
    (marked : (covered answers).testBit a) : IsN (insert a (ofList named)) := by
  obtain ⟨answer, mem⟩ := covered_sound marked
  rw [checkAnswers, all_eq, List.all_eq_true] at h
  exact ofList_cons ▸ Answer.sound (h _ mem)

/-- Every legal move above `bound` loses. -/
def LosesBeyond (named : List Nat) (bound : Nat) : Prop :=
  ∀ a, bound < a → Legal (ofList named) a → IsN (insert a (ofList named))

/-- A finite position has no move above its largest. -/
theorem losesBeyond_of_finite (named : List Nat) (bound : Nat)
    (check : sameGaps named (bound + 1)
      (sumsOf (bound + 1) named &&& ones (bound + 1) ^^^ ones (bound + 1))) :
    LosesBeyond named bound :=
  fun a lt legal => absurd ((sameGaps_sound check).2 a lt) legal

/-- Checks that each move up to `bound` is answered or is one of the winners. -/
noncomputable def checkMoves (named : List Nat) (bound : Nat) (winners : List (Nat × Target))
    (answers : List (Nat × Answer)) : Bool :=
  all winners (fun winner => winner.2.checkWin named winner.1) ⋏ checkAnswers named answers ⋏
    force (sumsOf (bound + 1) named ||| covered winners ||| covered answers) fun done =>
      allBelow (bound + 1) fun a => a.ble 1 || bit done a

/-- The claim that these are all the winning moves. -/
theorem wins_exactly (beyond : LosesBeyond named bound) (winners : List (Nat × Target))
    (answers : List (Nat × Answer)) (check : checkMoves named bound winners answers) (a : Nat) :
    Wins (listed named) a ↔ a ∈ winners.map (·.1) := by
  simp only [checkMoves, both_iff, force_eq, all_eq, List.all_eq_true] at check
  obtain ⟨won, answered, rest⟩ := check
  rw [listed_eq, List.mem_map]
  refine ⟨fun wins => ?_, fun ⟨winner, mem, e⟩ => e ▸ Target.checkWin_sound (won winner mem)⟩
  have lt : a < bound + 1 := Nat.lt_of_not_le fun le => (beyond a le wins.1).not_isP wins.2
  have done := allBelow_sound rest lt
  simp only [Bool.or_eq_true, Nat.ble_eq, bit_eq, Nat.testBit_or] at done
  obtain small | (sum | winner) | answer := done
  · exact absurd wins.two_le (by omega)
  · exact absurd ((hasSums_ofList _ named a lt).1 sum) wins.1
  · exact (covered_sound winner).elim fun _ mem => ⟨_, mem, rfl⟩
  · exact absurd wins.2 (checkAnswers_sound answered answer).not_isP

/-- The claim that a position is P, by answering every move up to a bound. -/
theorem isP_of_answers (beyond : LosesBeyond named bound) (answers : List (Nat × Answer))
    (check : !isSum named 1 && checkMoves named bound [] answers) : IsP (listed named) := by
  simp only [Bool.and_eq_true, Bool.not_eq_true', isSum_eq_false] at check
  refine .of_moves (listed_eq named ▸ check.1) fun a _ legal => .of_not_isP fun p => ?_
  exact nomatch (wins_exactly beyond [] answers check.2 a).1 ⟨legal, p⟩

/-- The claim that a position is P, because it has the same sums as a known one. -/
theorem Target.isP (target : Target) (named : List Nat) (check : target.check named) :
    IsP (listed named) :=
  listed_eq named ▸ Target.sound check

/-- The claim that a move wins. -/
theorem Target.wins (target : Target) (named : List Nat) (a : Nat)
    (check : target.checkWin named a) : Wins (listed named) a :=
  listed_eq named ▸ Target.checkWin_sound check

/-- The claim that a position is N. -/
theorem Answer.isN (answer : Answer) (named : List Nat) (check : answer.check named) :
    IsN (listed named) :=
  listed_eq named ▸ Answer.sound check

end Certamen.Sylver
