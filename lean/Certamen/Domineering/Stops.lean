module

public import Certamen.Domineering.Number

/-!
# Stops, and number translation

A player's *floor* of a value is the best number for her that it is at least. That is the opponent's
stop, or one unit less, so floors compare games with numbers exactly.
-/

@[expose] public section

namespace Certamen.Domineering.Value

variable (places : Nat)

/-- The numbers that `V` is at least, for `p`, are those worth at most `floor` to `p`. -/
def Floor (p : Player) (V : Value) (floor : Int) : Prop :=
  ∀ x, Le p (number places x) V ↔ p.favour x ≤ floor

/-- `best` is the greatest floor for `p` among these values. -/
def Best (p : Player) (options : List Value) (best : Int) : Prop :=
  ∀ x, (∃ V ∈ options, Le p (number places x) V) ↔ p.favour x ≤ best

/-- Beside a game with these options, nobody needs to move in a number. -/
def Translates (A : Player → List Value) : Prop :=
  ∀ x, of A + number places x = of fun p => (A p).map (· + number places x)

variable {places} {p : Player} {V W : Value} {A : Player → List Value} {a b x : Int}

theorem Floor.number : Floor places p (number places x) (p.favour x) := fun _ => number_le

theorem Floor.mono (first : Floor places p V a) (second : Floor places p W b) (h : Le p V W) :
    a ≤ b := by
  simpa using (second _).1 (((first (p.favour a)).2 (by simp)).trans h)

/-- A number lies between two values whose floors are apart. -/
theorem Floor.le (first : Floor places p.opponent V a) (second : Floor places p W b)
    (apart : 0 ≤ a + b) : Le p V W :=
  (le_opponent.1 ((first (p.favour b)).2 (by simp; omega))).trans ((second _).2 (by simp))

variable {best : Player → Int} (options : ∀ p, Best places p (A p) (best p))
  (noNumberFits : -1 ≤ best .left + best .right)

include options noNumberFits

theorem floor_of (p : Player) : Floor places p (of A) (-best p.opponent - 1) := fun x => by
  obtain ⟨N, same, costs⟩ := number_eq_of places x
  have : -1 ≤ best p + best p.opponent := by cases p <;> simp only [Player.opponent] <;> omega
  have threat := options p.opponent x
  simp only [le_opponent, Player.favour_opponent] at threat
  rw [same, of_le_of, ← same]
  refine ⟨fun h => Int.not_lt.1 fun _ => ?_, fun _ => ⟨fun _ move h => ?_, fun V move h => ?_⟩⟩
  · exact (threat.2 (by omega)).elim fun V move => h.2 V move.1 move.2
  · obtain ⟨y, rfl, _⟩ := costs p _ move
    obtain ⟨V, move, le⟩ := (options p y).2 (by omega)
    exact not_of_le move (h.trans le)
  · have := threat.1 ⟨V, move, h⟩
    omega

/-- **Number translation.** The best move costs at most one unit, and a move in a number at least
one. -/
theorem translates : Translates places A := fun x => by
  obtain ⟨N, same, costs⟩ := number_eq_of places x
  rw [same, of_add_of, ← same]
  refine of_eq_of (fun p V move => ?_) fun p V move => ⟨V, List.mem_append_left _ move, .refl ..⟩
  obtain move | move := List.mem_append.1 move
  · exact ⟨V, move, .refl ..⟩
  obtain ⟨_, inNumber, rfl⟩ := List.mem_map.1 move
  obtain ⟨y, rfl, _⟩ := costs p _ inNumber
  obtain ⟨W, option, above⟩ := (options p (p.favour (best p))).2 (by simp)
  have below := le_opponent.1 <|
    (floor_of options noNumberFits p.opponent (p.favour (best p + 1))).2 (by simp; omega)
  refine ⟨_, List.mem_map_of_mem option,
    ((below.add (.refl ..)).trans ?_).trans (above.add (.refl ..))⟩
  rw [← number_add, ← number_add, number_le]
  simp only [Player.favour_add, Player.favour_favour]
  omega

omit options noNumberFits in
theorem Translates.add (h : Translates places A) (x : Int) :
    Translates places fun p => (A p).map (· + number places x) := fun y => by
  rw [← h x, Value.add_assoc, ← number_add, h]
  simp only [List.map_map, Function.comp_def, number_add, Value.add_assoc]

end Certamen.Domineering.Value
