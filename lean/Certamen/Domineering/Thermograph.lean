module

public import Certamen.Domineering.Stops

/-!
# Shapes and their thermographs

A shape is a game less its mean. Amounts are counted in favour of the player whom they come with.
-/

@[expose] public section

namespace Certamen.Domineering

open Value

/-- The form with the number `form`, less `mean`. Each option is a shape, plus an amount for its
player. Form 0 is the shape of all numbers. -/
structure Shape where
  form : Nat
  mean : Int
  temperature : Int
  left : List (Shape × Int)
  right : List (Shape × Int)

namespace Shape

@[inline] def options (S : Shape) : Player → List (Shape × Int)
  | .left => S.left
  | .right => S.right

variable {p : Player} {S : Shape} {option : Shape × Int} {tax tax' bound : Int}

theorem sizeOf_option (h : option ∈ S.options p) : sizeOf option.1 < sizeOf S := by
  cases S <;> cases option <;> cases p <;> have := List.sizeOf_lt_of_mem h <;>
    simp [options] at this ⊢ <;> omega

/-- What `p` gets beyond the mean by starting, when each move costs `tax`. -/
def wall (tax : Int) (p : Player) (S : Shape) : Int :=
  ((S.options p).attach.map fun ⟨option, _⟩ => option.2 - wall tax p.opponent option.1 - tax).foldr
    max 0
termination_by sizeOf S
decreasing_by exact sizeOf_option ‹_›

/-- What `p` gets by starting with one option. -/
def gain (tax : Int) (p : Player) (option : Shape × Int) : Int :=
  option.2 - wall tax p.opponent option.1 - tax

theorem wall_eq : wall tax p S = ((S.options p).map (gain tax p)).foldr max 0 := by
  rw [wall]
  exact congrArg _ (List.attach_map_val (f := gain tax p))

theorem wall_le :
    wall tax p S ≤ bound ↔ 0 ≤ bound ∧ ∀ option ∈ S.options p, gain tax p option ≤ bound := by
  rw [wall_eq]
  induction S.options p with
  | nil => simp
  | cons _ _ ih =>
    simp only [List.map_cons, List.foldr_cons, Int.max_le, ih, List.forall_mem_cons, and_left_comm]

theorem wall_nonneg (tax : Int) (p : Player) (S : Shape) : 0 ≤ wall tax p S :=
  (wall_le.1 (Int.le_refl _)).1

theorem gain_le_wall (tax : Int) (h : option ∈ S.options p) : gain tax p option ≤ wall tax p S :=
  (wall_le.1 (Int.le_refl _)).2 option h

/-- A wall falls as the tax grows, but no faster. -/
theorem wall_slope (higher : tax ≤ tax') (p : Player) (S : Shape) :
    wall tax' p S ≤ wall tax p S ∧ wall tax p S ≤ wall tax' p S + (tax' - tax) := by
  have := wall_nonneg tax p S
  have := wall_nonneg tax' p S
  constructor
  all_goals
    refine wall_le.2 ⟨by omega, fun option move => ?_⟩
    have := wall_slope higher p.opponent option.1
    have lower := gain_le_wall tax move
    have upper := gain_le_wall tax' move
    unfold gain at *
    omega
termination_by sizeOf S
decreasing_by all_goals exact sizeOf_option move

variable (places : Nat) (worth : Shape → Value)

/-- The value of a shape plus an amount for `p`. -/
noncomputable def plus (p : Player) (term : Shape × Int) : Value :=
  worth term.1 + number places (p.favour term.2)

/-- The options are those of the shape's value, and its scaffolds meet at its temperature. -/
structure Meets (S : Shape) : Prop where
  value : worth S = of fun p => (S.options p).map (plus places worth p)
  nonneg : 0 ≤ S.temperature
  cold : ∀ p, ∀ option ∈ S.options p, gain S.temperature p option ≤ 0
  number : S.form = 0 → ∀ p, S.options p = []
  translates : S.form ≠ 0 → Translates places fun p => (S.options p).map (plus places worth p)
  even : S.form ≠ 0 → ∀ p, ∃ option ∈ S.options p, 0 ≤ gain S.temperature p option

/-- `Meets` holds of the shape and of all its followers. -/
inductive Valid : Shape → Prop where
  | intro {S : Shape} : Meets places worth S → (∀ p, ∀ option ∈ S.options p, Valid option.1) →
    Valid S

variable {places worth}

theorem Valid.meets : Valid places worth S → Meets places worth S := fun ⟨h, _⟩ => h

theorem Valid.after : Valid places worth S → option ∈ S.options p → Valid places worth option.1 :=
  fun ⟨_, h⟩ => h p option

theorem Meets.worth_number (h : Meets places worth S) (number : S.form = 0) : worth S = 0 := by
  simp only [h.value, h.number number, List.map_nil, of_nil]

theorem Meets.wall_cold (h : Meets places worth S) (cold : S.form = 0 ∨ S.temperature ≤ tax) :
    wall tax p S = 0 := by
  obtain number | cold := cold
  · rw [wall_eq, h.number number]; rfl
  · have := wall_le.2 ⟨Int.le_refl 0, h.cold p⟩
    have := wall_slope cold p S
    have := wall_nonneg tax p S
    omega

/-- Up to the temperature, some move earns the wall. -/
theorem Meets.wall_hot (h : Meets places worth S) (hot : S.form ≠ 0 ∧ tax ≤ S.temperature)
    (p : Player) : ∃ option ∈ S.options p, wall tax p S ≤ gain tax p option := by
  refine Classical.byContradiction fun none => ?_
  have less (option) (move : option ∈ S.options p) : gain tax p option ≤ wall tax p S - 1 :=
    Int.le_sub_one_of_lt (Int.not_le.1 fun le => none ⟨option, move, le⟩)
  obtain ⟨option, move, even⟩ := h.even hot.1 p
  have := wall_slope hot.2 p.opponent option.1
  have this := less option move
  have := wall_le.2 ⟨by unfold gain at even this; omega, less⟩
  omega

end Shape

end Certamen.Domineering
