module

public import Certamen.Sylver.Position

/-!
# Who wins

The P-positions and N-positions, and the facts that every other proof rests on: each game ends,
each position is exactly one of the two, and the outcome depends only on the sums.
-/

@[expose] public section

namespace Certamen.Sylver

mutual
/-- The player to move loses: 1 has not been named, and every legal move lets the other win. -/
inductive IsP : Position → Prop
  | intro {M : Position} : 1 ∉ M → (∀ a, Legal M a → IsN (insert a M)) → IsP M

/-- The player to move wins: the other has just named 1, or some legal move leaves a P-position. -/
inductive IsN : Position → Prop
  | one {M : Position} : 1 ∈ M → IsN M
  | move {M : Position} (a : Nat) : Legal M a → IsP (insert a M) → IsN M
end

/-- Naming `a` is legal and wins. -/
def Wins (M : Position) (a : Nat) : Prop := Legal M a ∧ IsP (insert a M)

variable {M M' : Position} {a b : Nat}

theorem isP_iff : IsP M ↔ 1 ∉ M ∧ ∀ a, Legal M a → IsN (insert a M) :=
  ⟨fun | .intro h all => ⟨h, all⟩, fun h => .intro h.1 h.2⟩

theorem isN_iff : IsN M ↔ 1 ∈ M ∨ ∃ a, Wins M a :=
  ⟨fun | .one h => .inl h | .move a legal h => .inr ⟨a, legal, h⟩,
    fun | .inl h => .one h | .inr ⟨a, legal, h⟩ => .move a legal h⟩

theorem Wins.isN (h : Wins M a) : IsN M := .move a h.1 h.2

theorem IsP.next (h : IsP M) (legal : Legal M a) : IsN (insert a M) := (isP_iff.1 h).2 a legal

theorem Legal.pos (h : Legal M a) : 0 < a := Nat.pos_of_ne_zero fun e => h (e ▸ .zero)

/-- Among some positions, one cannot be extended to another in the classes below `k` modulo `m`:
take the least number that can still be added to each class in turn. -/
private theorem exists_saturated {S : Position → Prop} {m : Nat} (h : S M) (hm : Generates M m) :
    ∀ k, ∃ X, S X ∧ Generates X m ∧
      ∀ Y, S Y → Covers Y X → ∀ n, n % m < k → Generates Y n → Generates X n
  | 0 => ⟨M, h, hm, fun _ _ _ _ lt => absurd lt (Nat.not_lt_zero _)⟩
  | k + 1 => by
    obtain ⟨X, hX, hm, full⟩ := exists_saturated h hm k
    by_cases more : ∃ n, n % m = k ∧ ∃ Y, S Y ∧ Covers Y X ∧ Generates Y n
    · obtain ⟨n, ⟨hn, Y, hY, YX, Yn⟩, least⟩ := more.elim fun _ h =>
        exists_least (p := fun n => n % m = k ∧ ∃ Y, S Y ∧ Covers Y X ∧ Generates Y n) h
      refine ⟨Y, hY, YX.generates hm, fun Z hZ ZY j lt Zj => ?_⟩
      by_cases e : j % m = k
      · exact (YX.generates hm).of_mod_eq Yn (least j ⟨e, Z, hZ, ZY.trans YX, Zj⟩) (by omega)
      · exact YX.generates (full Z hZ (ZY.trans YX) j (by omega) Zj)
    · refine ⟨X, hX, hm, fun Y hY YX n lt Yn => full Y hY YX n ?_ Yn⟩
      have : n % m ≠ k := fun e => more ⟨n, e, Y, hY, YX, Yn⟩
      omega

/-- Every game ends: to prove something of a position, assume it of all later positions. -/
theorem later_induction {motive : Position → Prop}
    (step : ∀ M, (∀ M' a, Covers M' M → Legal M a → Generates M' a → motive M') → motive M)
    (M : Position) : motive M := by
  refine step M fun M' m _ legal hm => Classical.byContradiction fun bad => ?_
  obtain ⟨X, hX, -, full⟩ := exists_saturated (S := (¬motive ·)) bad hm m
  exact hX <| step X fun Y a YX ha Ya => Classical.byContradiction fun hY =>
    ha (full Y hY YX a (Nat.mod_lt a legal.pos) Ya)

/-- To prove something of a position, assume it after each legal move. -/
theorem move_induction {motive : Position → Prop}
    (step : ∀ M, (∀ a, Legal M a → motive (insert a M)) → motive M) : ∀ M, motive M :=
  later_induction fun M ih => step M fun a legal => ih _ a Covers.refl.tail legal .head

/-- The game is determined, and never both ways. -/
theorem isN_iff_not_isP : IsN M ↔ ¬IsP M := by
  induction M using move_induction with
  | step M ih =>
    rw [isN_iff, isP_iff]
    refine ⟨?_, fun no => Classical.byContradiction fun none => no ?_⟩
    · rintro (one | ⟨a, legal, h⟩) ⟨no, all⟩
      · exact no one
      · exact (ih a legal).1 (all a legal) h
    · exact ⟨fun h => none (.inl h),
        fun a legal => (ih a legal).2 fun h => none (.inr ⟨a, legal, h⟩)⟩

theorem IsN.not_isP (h : IsN M) : ¬IsP M := isN_iff_not_isP.1 h

theorem IsN.of_not_isP (h : ¬IsP M) : IsN M := isN_iff_not_isP.2 h

theorem Same.isP_iff (same : Same M M') : IsP M ↔ IsP M' := by
  induction M using move_induction generalizing M' with
  | step M ih =>
    rw [Sylver.isP_iff, Sylver.isP_iff (M := M'), ← generates_one, ← generates_one, same 1]
    refine and_congr_right fun _ => forall_congr' fun a => ?_
    rw [isN_iff_not_isP, isN_iff_not_isP, Legal, Legal, ← same a]
    exact imp_congr_right fun legal => not_congr (ih a legal (same.insert a))

theorem IsP.congr (h : IsP M) (same : Same M M') : IsP M' := same.isP_iff.1 h

theorem IsN.congr (h : IsN M) (same : Same M M') : IsN M' :=
  .of_not_isP fun p => h.not_isP (p.congr same.symm)

theorem Wins.congr (h : Wins M a) (same : Same M M') : Wins M' a :=
  ⟨fun g => h.1 ((same a).2 g), h.2.congr (same.insert a)⟩

/-- One P-position is never one move from another. -/
theorem IsP.generates (h : IsP M) (h' : IsP M') (same : Same (insert a M) M') : Generates M a :=
  Classical.byContradiction fun legal => ((h.next legal).congr same).not_isP h'

/-- Naming 1 loses at once, so only the moves from 2 on need an answer. -/
theorem IsP.of_moves (one : Legal M 1) (all : ∀ a, 2 ≤ a → Legal M a → IsN (insert a M)) :
    IsP M :=
  .intro (fun h => one (.of_mem h)) fun a legal =>
    if e : a = 1 then .one (.inl e.symm) else all a (by have := legal.pos; omega) legal

theorem Wins.two_le (h : Wins M a) : 2 ≤ a := by
  have := h.1.pos
  have : 1 ≠ a := fun e => (isP_iff.1 h.2).1 (.inl e)
  omega

/-- The player to move wins, or can move into `Q`. -/
def Answered (Q : Position → Prop) (M : Position) : Prop :=
  IsN M ∨ ∃ b, Legal M b ∧ Q (insert b M)

theorem Answered.congr {Q : Position → Prop} (h : Answered Q M)
    (closed : ∀ {X Y}, Q X → Same X Y → Q Y) (same : Same M M') : Answered Q M' :=
  h.imp (·.congr same) fun ⟨b, legal, q⟩ => ⟨b, mt (same b).2 legal, closed q (same.insert b)⟩

theorem Answered.isN {Q : Position → Prop} (h : Answered Q M) (lost : ∀ M, Q M → IsP M) : IsN M :=
  h.elim id fun ⟨b, legal, q⟩ => .move b legal (lost _ q)

/-- The closure principle: positions from which every move can be answered among them are all P. -/
theorem isP_of_closed {Q : Position → Prop}
    (closed : ∀ M, Q M → Legal M 1 ∧ ∀ a, 2 ≤ a → Legal M a → Answered Q (insert a M)) :
    Q M → IsP M := by
  induction M using later_induction with
  | step M ih =>
    refine fun h => .of_moves (closed M h).1 fun a two legal => ?_
    rcases (closed M h).2 a two legal with won | ⟨b, hb, q⟩
    · exact won
    · exact .move b hb (ih _ a Covers.refl.tail.tail legal Generates.head.tail q)

/-- Zero is the empty sum. -/
theorem zero_notMem_sylverLegalMoves (M : Position) : ¬Legal M 0 := fun h => h .zero

/-- After 2 and 3 only 1 is left. -/
theorem isSylverPPosition_two_three : IsP {2, 3} := by
  have two : Generates {2, 3} 2 := .head
  have three : Generates {2, 3} 3 := .of_mem (.inr rfl)
  refine .of_moves (by simp [Legal, generates_one]) fun a _ legal => absurd ?_ legal
  rcases Nat.mod_two_eq_zero_or_one a with h | h
  · exact two.of_mod_eq two (by omega) h
  · exact two.of_mod_eq three (by omega) h

/-- Whoever completes the pair 2, 3 leaves a P-position. -/
theorem isP_of_two_three (one : 1 ∉ M) (two : Generates M 2) (three : Generates M 3) : IsP M := by
  refine isSylverPPosition_two_three.congr (.of_covers (fun a ha => ?_)
    (covers_insert.2 ⟨two, covers_singleton.2 three⟩))
  refine Classical.byContradiction fun legal => ?_
  have : a ≠ 1 := fun e => one (e ▸ ha)
  rcases Nat.mod_two_eq_zero_or_one a with h | h
  · exact legal (Generates.head.of_mod_eq .zero (Nat.zero_le a) h)
  · exact legal (Generates.head.of_mod_eq (.of_mem (.inr rfl)) (by omega) h)

/-- The opening 2 loses to 3. -/
theorem isSylverNPosition_two : IsN {2} :=
  .move 3 (by simp [Legal, generates_singleton])
    (isP_of_two_three (by simp) (.of_mem (.inr rfl)) .head)

end Certamen.Sylver
