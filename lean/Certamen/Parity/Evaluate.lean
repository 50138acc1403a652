module

public import Certamen.Parity.CheckRegions
public import Certamen.Parity.Native.Check

/-!
# The checker of `certamen-verified`, for the kernel

The kernel walks along an array to read an entry. Here the same checker reads its columns through
their tails, which the kernel remembers, so that it walks along each column once. It is slow to write
to an array too, so the tables of each order are given, and checked.
-/

@[expose] public section

namespace Certamen.Parity

open Native Verified

noncomputable def entry.{u} {α : Type u} (column : Array α) (index : Nat) (default : α) : α :=
  (index.rec column.toList fun _ rest => rest.rec [] fun _ tail _ => tail : List α).rec default
    fun head _ _ => head

theorem getD_eq_entry : @Array.getD.{0} = @entry := by
  funext α ⟨list⟩ index default
  have tails (n : Nat) :
      (n.rec list fun _ rest => rest.rec [] fun _ tail _ => tail : List α) = list.drop n := by
    induction n with
    | zero => rfl
    | succ n ih => simp only [ih, ← List.tail_drop]; cases list.drop n <;> rfl
  simp only [entry, tails, Array.getD_eq_getD_getElem?, List.getElem?_toArray, ← List.head?_drop]
  cases list.drop index <;> rfl

noncomputable def checkGiven (g : Game) (held : Array (Option Nat)) :
    Strategies × Tables → Except Refusal Unit := fun given => do
  let evidence : Evidence := ⟨id, (given.2.priorities.getD · 0), (given.2.fences.getD · 0)⟩
  require "order-progress" (allVertices g (evidence.checkFence g.convention g.size))
  given.1.checkWith g held given.2

theorem checkGiven_sound {g : Game} {held : Array (Option Nat)} (formed : g.WellFormed) {u : Unit}
    {given : Option (Strategies × Tables)} (h : whenPresent given (checkGiven g held) = .ok u) :
    ∀ s ∈ given.map (·.1), s.Win g held := by
  intro s member
  obtain ⟨pair, present, rfl⟩ := Option.map_eq_some_iff.1 member
  obtain ⟨_, fences, rules⟩ := bind_ok.1 (whenPresent_ok h present)
  exact Strategies.checkWith_sound formed (fenced (allVertices_iff.1 (require_ok.1 fences))) rules

noncomputable def checkWithTables (g : Game) (claim : Claim)
    (solution counter : Option (Strategies × Tables)) : Except Refusal Unit := do
  checkGame g
  whenPresent solution (checkGiven g #[])
  whenPresent counter (checkGiven g (heldMoves claim))
  checkClaim g ⟨solution.map (·.1), counter.map (·.1)⟩ claim

/-- The same, with `entry` in the place of `Array.getD`. -/
noncomputable def kernelChecker : { run // checkWithTables = run } := by
  apply Subtype.mk
  delta checkWithTables checkGiven checkGame checkClaim checkWinners checkMeasure checkAudit
    Strategies.checkWith checkMeasureOf shows agrees Strategies.allKept forced anyNext allNext
    Game.badPriorities Game.successor Game.degree Game.first Game.id Game.priority Game.owner
    Strategies.winner Strategies.move Solution.winner Solution.move
  rw [getD_eq_entry]

/-- An export gives the hypothesis by `decide +kernel`. -/
theorem Claim.holds_of_check {g : Game} (claim : Claim)
    (solution counter : Option (Strategies × Tables))
    (h : (kernelChecker.val g claim solution counter).isOk) : claim.Holds g := by
  rw [← kernelChecker.property] at h
  cases accepted : checkWithTables g claim solution counter with
  | error => rw [accepted] at h; cases h
  | ok =>
    simp only [checkWithTables, bind_ok] at accepted
    obtain ⟨_, game, _, first, _, second, rules⟩ := accepted
    have formed := checkGame_sound game
    exact checkClaim_sound formed (checkGiven_sound formed first) (checkGiven_sound formed second)
      rules

end Certamen.Parity
