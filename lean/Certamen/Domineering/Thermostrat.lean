module

public import Certamen.Domineering.Thermograph

/-!
# The winner of a sum of shapes

With a lead of `x` and at any tax, the starter wins if `x` exceeds the sum of the opponent's walls,
and loses if `x`, her own walls and the tax add up to less than 0. The winner answers each move in
the same term while that term is hot, and otherwise moves in another, at a lower tax if need be.
-/

@[expose] public section

namespace Certamen.Domineering

open Value

/-- Each item of a list, with the others. -/
def picks {α : Type} : List α → List (α × List α)
  | [] => []
  | a :: rest => (a, rest) :: (picks rest).map fun pick => (pick.1, a :: pick.2)

theorem perm_of_mem_picks {α : Type} {list : List α} {pick : α × List α} (h : pick ∈ picks list) :
    list.Perm (pick.1 :: pick.2) := by
  induction list generalizing pick with
  | nil => cases h
  | cons a rest ih =>
    obtain rfl | h := List.mem_cons.1 h
    · exact .refl _
    · obtain ⟨_, mem, rfl⟩ := List.mem_map.1 h
      exact ((ih mem).cons a).trans (.swap ..)

theorem exists_pick {α : Type} {list : List α} {a : α} (h : a ∈ list) :
    ∃ rest, (a, rest) ∈ picks list := by
  induction h with
  | head rest => exact ⟨rest, .head _⟩
  | tail b _ ih => exact ih.elim fun rest h => ⟨b :: rest, .tail _ (List.mem_map.2 ⟨_, h, rfl⟩)⟩

namespace Shape

variable (places : Nat) (worth : Shape → Value)

/-- The value of a sum of shapes and of a number. -/
noncomputable def total (sum : List Shape) (x : Int) : Value :=
  (sum.map worth).sum + number places x

/-- `p` wins by starting a sum of shapes and of a number that is worth `lead` to her. -/
def Wins (p : Player) (sum : List Shape) (lead : Int) : Prop :=
  First p (total places worth sum (p.favour lead))

/-- The sum of `p`'s walls. -/
def walls (tax : Int) (p : Player) (sum : List Shape) : Int := (sum.map (wall tax p)).sum

variable {places worth} {p : Player} {S : Shape} {sum others : List Shape} {x lead tax : Int}

theorem total_cons : total places worth (S :: sum) x = worth S + total places worth sum x :=
  Value.add_assoc ..

theorem walls_cons : walls tax p (S :: sum) = wall tax p S + walls tax p sum := rfl

theorem walls_perm (h : sum.Perm others) : walls tax p sum = walls tax p others :=
  (h.map (wall tax p)).foldr_eq' (f := (· + ·)) (by omega) (0 : Int)

theorem walls_nonneg (tax : Int) (p : Player) (sum : List Shape) : 0 ≤ walls tax p sum := by
  induction sum with
  | nil => exact Int.le_refl 0
  | cons S _ ih => exact Int.add_nonneg (wall_nonneg ..) ih

theorem valid_after (valid : ∀ S ∈ sum, Valid places worth S) {pick : Shape × List Shape}
    {option : Shape × Int} (picked : pick ∈ picks sum) (move : option ∈ pick.1.options p) :
    ∀ S ∈ option.1 :: pick.2, Valid places worth S := by
  simp only [(perm_of_mem_picks picked).mem_iff, List.forall_mem_cons] at valid ⊢
  exact ⟨valid.1.after move, valid.2⟩

private theorem size_after {pick : Shape × List Shape} {option : Shape × Int}
    (picked : pick ∈ picks sum) (move : option ∈ pick.1.options p) :
    ((option.1 :: pick.2).map sizeOf).sum < (sum.map sizeOf).sum := by
  rw [((perm_of_mem_picks picked).map sizeOf).sum_nat]
  exact Nat.add_lt_add_right (sizeOf_option move) _

section

variable (valid : ∀ S ∈ sum, Valid places worth S)

include valid

theorem walls_cold (cold : ∀ S ∈ sum, S.form = 0 ∨ S.temperature ≤ tax) : walls tax p sum = 0 := by
  induction sum with
  | nil => rfl
  | cons S _ ih =>
    rw [List.forall_mem_cons] at valid cold
    rw [walls_cons, valid.1.meets.wall_cold cold.1, ih valid.2 cold.2]; rfl

theorem total_filter :
    total places worth (sum.filter (·.form != 0)) x = total places worth sum x := by
  induction sum with
  | nil => rfl
  | cons S _ ih =>
    rw [List.forall_mem_cons] at valid
    by_cases number : S.form = 0
    · simp [number, total_cons, ih valid.2, valid.1.meets.worth_number number]
    · simp [number, total_cons, ih valid.2]

theorem total_numbers (numbers : ∀ S ∈ sum, S.form = 0) :
    total places worth sum x = number places x := by
  rw [← total_filter valid, List.filter_eq_nil_iff.2 (by simpa using numbers)]
  exact Value.zero_add _

theorem wins_numbers (numbers : ∀ S ∈ sum, S.form = 0) :
    Wins places worth p sum lead ↔ 0 < lead := by
  rw [Wins, total_numbers valid numbers, First, ← number_zero (places := places), number_le]
  simp

/-- Unless all terms are numbers, the options of a sum are the moves in its shapes. -/
private theorem total_eq_of (hot : ¬∀ S ∈ sum, S.form = 0) :
    total places worth sum x = of fun p => (picks sum).flatMap fun pick =>
      (pick.1.options p).map (plus places worth p · + total places worth pick.2 x) := by
  induction sum with
  | nil => exact (hot nofun).elim
  | cons S rest ih =>
    rw [List.forall_mem_cons] at valid hot
    have meets := valid.1.meets
    simp only [picks, List.flatMap_cons, List.flatMap_map, total_cons]
    by_cases numbers : ∀ S ∈ rest, S.form = 0
    · rw [total_numbers valid.2 numbers, meets.value, meets.translates fun h => hot ⟨h, numbers⟩]
      refine congrArg of (funext fun p => ?_)
      rw [List.flatMap_eq_nil_iff.2 fun pick picked => ?_, List.append_nil, List.map_map]; rfl
      have mem := (perm_of_mem_picks picked).mem_iff.2 (.head _)
      rw [(valid.2 _ mem).meets.number (numbers _ mem)]; rfl
    · have others := ih valid.2 numbers
      conv => lhs; rw [meets.value, others, of_add_of, ← meets.value, ← others]
      simp only [List.map_map, List.map_flatMap, Function.comp_def]
      refine congrArg of (funext fun p => ?_)
      congr; funext pick; congr; funext option
      ac_rfl

theorem wins_iff (hot : ¬∀ S ∈ sum, S.form = 0) : Wins places worth p sum lead ↔
    ∃ pick ∈ picks sum, ∃ option ∈ pick.1.options p,
      ¬Wins places worth p.opponent (option.1 :: pick.2) (-(lead + option.2)) := by
  have after (option : Shape × Int) (rest) :
      total places worth (option.1 :: rest) (p.opponent.favour (-(lead + option.2))) =
        plus places worth p option + total places worth rest (p.favour lead) := by
    simp only [total, plus, Player.favour_opponent, Player.favour_neg, Int.neg_neg]
    rw [Player.favour_add, number_add, List.map_cons, List.sum_cons]
    ac_rfl
  rw [Wins, total_eq_of valid hot, first_of]
  simp only [Wins, after, List.mem_flatMap, List.mem_map]
  exact ⟨fun ⟨_, ⟨pick, picked, option, move, same⟩, h⟩ => ⟨pick, picked, option, move, same ▸ h⟩,
    fun ⟨pick, picked, option, move, h⟩ => ⟨_, ⟨pick, picked, option, move, rfl⟩, h⟩⟩

end

/-- The bound for the loser holds after each of `p`'s moves. -/
private def LosesAfter (places : Nat) (worth : Shape → Value) (p : Player) (sum : List Shape) :=
  ∀ pick ∈ picks sum, ∀ option ∈ pick.1.options p, ∀ tax lead, 0 ≤ tax →
    lead + walls tax p.opponent (option.1 :: pick.2) + tax < 0 →
      ¬Wins places worth p.opponent (option.1 :: pick.2) lead

private theorem wins_by_move (valid : ∀ S ∈ sum, Valid places worth S)
    (after : LosesAfter places worth p sum) (picked : (S, others) ∈ picks sum) (nonneg : 0 ≤ tax)
    (hot : S.form ≠ 0 ∧ tax ≤ S.temperature)
    (ahead : walls tax p.opponent others < lead + wall tax p S) : Wins places worth p sum lead := by
  have mem : S ∈ sum := (perm_of_mem_picks picked).mem_iff.2 (.head _)
  obtain ⟨option, move, earns⟩ := (valid S mem).meets.wall_hot hot p
  refine (wins_iff valid fun h => hot.1 (h S mem)).2
    ⟨_, picked, option, move, after _ picked option move tax _ nonneg ?_⟩
  simp only [walls_cons, gain] at earns ⊢
  omega

private theorem wins_of_after (valid : ∀ S ∈ sum, Valid places worth S)
    (after : LosesAfter places worth p sum) (tax : Int) (nonneg : 0 ≤ tax)
    (ahead : walls tax p.opponent sum < lead) : Wins places worth p sum lead := by
  have := walls_nonneg tax p.opponent sum
  by_cases hot : ∃ S ∈ sum, S.form ≠ 0 ∧ tax ≤ S.temperature
  · obtain ⟨S, mem, hot⟩ := hot
    obtain ⟨others, picked⟩ := exists_pick mem
    simp only [walls_perm (perm_of_mem_picks picked), walls_cons] at ahead
    have := wall_nonneg tax p S
    have := wall_nonneg tax p.opponent S
    exact wins_by_move valid after picked nonneg hot (by omega)
  have cold (S) (mem : S ∈ sum) : S.form = 0 ∨ S.temperature ≤ tax - 1 := by
    have := not_and.1 (not_exists.1 hot S) mem
    omega
  by_cases lowest : tax = 0
  · refine (wins_numbers valid fun S mem => ?_).2 (by omega)
    have := cold S mem
    have := (valid S mem).meets.nonneg
    omega
  · exact wins_of_after valid after (tax - 1) (by omega) (by rw [walls_cold valid cold]; omega)
termination_by tax.toNat

theorem loses_of_walls {p : Player} {sum : List Shape} {tax lead : Int}
    (valid : ∀ S ∈ sum, Valid places worth S) (nonneg : 0 ≤ tax)
    (behind : lead + walls tax p sum + tax < 0) : ¬Wins places worth p sum lead := by
  by_cases numbers : ∀ S ∈ sum, S.form = 0
  · have := walls_nonneg tax p sum
    rw [wins_numbers valid numbers]
    omega
  rw [wins_iff valid numbers]
  rintro ⟨pick, picked, option, move, loses⟩
  have next := valid_after valid picked move
  have after : LosesAfter places worth p.opponent (option.1 :: pick.2) :=
    fun _ picked' _ reply _ _ nonneg behind =>
      have := Nat.lt_trans (size_after picked' reply) (size_after picked move)
      loses_of_walls (valid_after next picked' reply) nonneg behind
  have earned := gain_le_wall tax move
  rw [walls_perm (perm_of_mem_picks picked), walls_cons] at behind
  unfold gain at earned
  by_cases hot : option.1.form ≠ 0 ∧ tax ≤ option.1.temperature
  · exact loses (wins_by_move next after (.head _) nonneg hot
      (by rw [Player.opponent_opponent]; omega))
  · have cold (q) := (next _ (.head _)).meets.wall_cold (p := q) (tax := tax) (by omega)
    rw [cold] at earned
    exact loses (wins_of_after next after tax nonneg
      (by rw [Player.opponent_opponent, walls_cons, cold]; omega))
termination_by (sum.map sizeOf).sum
decreasing_by exact this

/-- **The starter wins a sum whose mean is in her favour.** -/
theorem wins_of_pos (valid : ∀ S ∈ sum, Valid places worth S) (nonneg : 0 ≤ tax)
    (cold : ∀ S ∈ sum, S.temperature ≤ tax) (ahead : 0 < lead) : Wins places worth p sum lead :=
  wins_of_after valid (fun _ picked _ move _ _ => loses_of_walls (valid_after valid picked move))
    tax nonneg (by rwa [walls_cold valid fun S mem => .inr (cold S mem)])

/-- **The starter loses a sum whose mean is against her by more than each temperature.** -/
theorem loses_of_neg (valid : ∀ S ∈ sum, Valid places worth S) (nonneg : 0 ≤ tax)
    (cold : ∀ S ∈ sum, S.temperature ≤ tax) (behind : lead + tax < 0) :
    ¬Wins places worth p sum lead :=
  loses_of_walls valid nonneg (by rw [walls_cold valid fun S mem => .inr (cold S mem)]; omega)

end Shape

end Certamen.Domineering
