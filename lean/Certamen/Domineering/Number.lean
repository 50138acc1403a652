module

public import Certamen.Domineering.Value

/-!
# Numbers

A number is an integer, in units of `2 ^ -places`. It is known by what its options must be, which
passes to sums and can be tested on a form.
-/

@[expose] public section

namespace Certamen.Domineering

/-- An amount, counted in favour of a player. -/
@[inline] def Player.favour (p : Player) (x : Int) : Int :=
  match p with
  | .left => x
  | .right => -x

section

variable {p : Player} {x y : Int}

@[simp] theorem Player.favour_favour : p.favour (p.favour x) = x := by cases p <;> simp [favour]

@[simp] theorem Player.favour_zero : p.favour 0 = 0 := by cases p <;> rfl

@[simp] theorem Player.favour_opponent : p.opponent.favour x = -p.favour x := by
  cases p <;> simp [favour, opponent]

@[simp] theorem Player.favour_neg : p.favour (-x) = -p.favour x := by cases p <;> rfl

@[simp] theorem Player.favour_add : p.favour (x + y) = p.favour x + p.favour y := by
  cases p <;> simp [favour, Int.neg_add]

end

/-- A player for whom a number is worth `x` has a move in it that costs at most `2 ^ k`. -/
def Needs (places k : Nat) (x : Int) : Prop := if k < places then ¬2 ^ (k + 1) ∣ x else 0 < x
  deriving Decidable

variable {places k : Nat} {p : Player} {x y : Int}

theorem Needs.of_add (h : Needs places k (x + y)) : Needs places k x ∨ Needs places k y := by
  unfold Needs at *
  split at h <;> simp only [*, if_true, if_false]
  · exact Decidable.not_and_iff_not_or_not.1 fun both => h (Int.dvd_add both.1 both.2)
  · omega

theorem Needs.of_pos (h : 0 < x) : ∃ k ≤ places, 2 ^ k ≤ x ∧ Needs places k x := by
  obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le (Int.le_of_lt h)
  have low : 2 ^ n.log2 ≤ n := Nat.log2_self_le (by omega)
  by_cases fine : n.log2 < places
  · refine ⟨n.log2, by omega, by exact_mod_cast low, ?_⟩
    rw [Needs, if_pos fine]
    exact fun divides => Nat.not_le.2 n.lt_log2_self (by exact_mod_cast Int.le_of_dvd h divides)
  · have : 2 ^ places ≤ n := Nat.le_trans (Nat.pow_le_pow_right (by decide) (by omega)) low
    exact ⟨places, Nat.le_refl _, by exact_mod_cast this, by rwa [Needs, if_neg (by omega)]⟩

theorem Needs.power_le {i : Nat} (small : i ≤ places) (h : Needs places k (p.favour (2 ^ i))) :
    (2 : Int) ^ i ≤ 2 ^ k := by
  have : i ≤ k := Nat.le_of_not_lt fun coarse => by
    have divides : (2 : Int) ^ (k + 1) ∣ 2 ^ i := by exact_mod_cast Nat.pow_dvd_pow 2 coarse
    rw [Needs, if_pos (by omega)] at h
    cases p <;> exact h (by simpa [Player.favour] using divides)
  exact_mod_cast Nat.pow_le_pow_right (n := 2) (by decide) this

namespace Game

/-- The game is the number `x`: each move costs its player something, and some cost little. -/
def Number (places : Nat) (G : Game) (x : Int) : Prop := ∀ p,
  (∀ G' ∈ G.options p, ∃ y, Number places G' y ∧ p.favour y < p.favour x) ∧
    ∀ k ≤ places, Needs places k (p.favour x) →
      ∃ G', ∃ _ : G' ∈ G.options p, ∃ y, Number places G' y ∧ p.favour x ≤ p.favour y + 2 ^ k
termination_by sizeOf G
decreasing_by all_goals exact sizeOf_option ‹_›

variable {G H : Game}

theorem Number.zero : Number places 0 0 := by
  rw [Number]; simp [Needs]

theorem Number.add {G H : Game} {x y : Int} (first : Number places G x)
    (second : Number places H y) : Number places (G + H) (x + y) := by
  have inG {p G' x'} (_ : G' ∈ G.options p) (h : Number places G' x') := h.add second
  have inH {p H' y'} (_ : H' ∈ H.options p) (h : Number places H' y') := first.add h
  rw [Number] at first second ⊢
  simp only [Player.favour_add]
  refine fun p => ⟨fun _ option => ?_, fun k small needs => ?_⟩
  · obtain ⟨_, move, rfl⟩ | ⟨_, move, rfl⟩ := mem_options_add.1 option
    · obtain ⟨_, number, _⟩ := (first p).1 _ move
      exact ⟨_, inG move number, by simpa⟩
    · obtain ⟨_, number, _⟩ := (second p).1 _ move
      exact ⟨_, inH move number, by simpa⟩
  · obtain needs | needs := needs.of_add
    · obtain ⟨_, move, _, number, _⟩ := (first p).2 k small needs
      exact ⟨_, option_add move, _, inG move number, by rw [Player.favour_add]; omega⟩
    · obtain ⟨_, move, _, number, _⟩ := (second p).2 k small needs
      exact ⟨_, add_option move, _, inH move number, by rw [Player.favour_add]; omega⟩
termination_by sizeOf G + sizeOf H
decreasing_by all_goals have := sizeOf_option ‹_›; omega

theorem Number.compare (p : Player) {G H : Game} {x y : Int} (first : Number places G x)
    (second : Number places H y) :
    (p.favour x ≤ p.favour y → Le p G H) ∧ (p.favour x < p.favour y → ¬Le p H G) := by
  have inG {q G' x'} (_ : G' ∈ G.options q) (h : Number places G' x') := h.compare p second
  have inH {q H' y'} (_ : H' ∈ H.options q) (h : Number places H' y') := first.compare p h
  rw [Number] at first second
  refine ⟨fun _ => .intro (fun _ move => ?_) fun _ move => ?_, fun _ h => ?_⟩
  · obtain ⟨_, number, _⟩ := (first _).1 _ move
    exact (inG move number).2 (by omega)
  · obtain ⟨_, number, costs⟩ := (second _).1 _ move
    exact (inH move number).2 (by simp only [Player.favour_opponent] at costs; omega)
  · obtain ⟨k, small, _, needs⟩ := @Needs.of_pos places (p.favour y + -p.favour x) (by omega)
    obtain needs | needs := needs.of_add
    · obtain ⟨_, move, _, number, _⟩ := (second p).2 k small needs
      exact h.not_le_own move ((inH move number).1 (by omega))
    · obtain ⟨_, move, _, number, cheap⟩ := (first p.opponent).2 k small (by simpa using needs)
      simp only [Player.favour_opponent] at cheap
      exact h.not_le_other move ((inG move number).1 (by omega))
termination_by sizeOf G + sizeOf H
decreasing_by all_goals have := sizeOf_option ‹_›; omega

/-- `1` is `{0|}`, and half of `H` is `{0|H}`. -/
private theorem exists_power (p : Player) (i : Nat) (small : i ≤ places) :
    ∃ G, Number places G (p.favour (2 ^ i)) := by
  have positive : (0 : Int) < 2 ^ i := Int.pow_pos (by decide)
  have ⟨others, twice, needed⟩ : ∃ others : List Game,
      (∀ H ∈ others, Number places H (p.favour (2 ^ i * 2))) ∧ (i < places → ∃ H, H ∈ others) :=
    if h : i < places then (exists_power p (i + 1) h).elim fun H h => ⟨[H], by simpa, by simp⟩
    else ⟨[], nofun, h.elim⟩
  refine ⟨ofOptions fun q => if q = p then [0] else others, ?_⟩
  rw [Number]
  intro q
  obtain rfl | ⟨rfl, other⟩ : q = p ∨ q = p.opponent ∧ p.opponent ≠ p := by
    cases p <;> cases q <;> simp [Player.opponent]
  · simp only [options_ofOptions, if_true, Player.favour_favour, List.mem_singleton, forall_eq]
    exact ⟨⟨0, .zero, by simpa⟩, fun k _ needs =>
      ⟨0, rfl, 0, .zero, by simpa using Needs.power_le (p := .left) small needs⟩⟩
  · simp only [options_ofOptions, other, if_false, Player.favour_opponent, Player.favour_favour]
    refine ⟨fun H mem => ⟨_, twice H mem, by rw [Player.favour_favour]; omega⟩, fun k _ needs => ?_⟩
    have cheap := Needs.power_le (p := .right) small needs
    obtain ⟨H, mem⟩ := needed <| Nat.lt_of_le_of_ne small fun whole => by
      rw [Needs] at needs
      split at needs
      · exact Nat.not_le.2 (Nat.pow_lt_pow_right (a := 2) (m := k) (n := i) (by decide) (by omega))
          (by exact_mod_cast cheap)
      · omega
    exact ⟨H, mem, _, twice H mem, by rw [Player.favour_favour]; omega⟩
termination_by places - i

theorem exists_number (places : Nat) (x : Int) : ∃ G, Number places G x := by
  have multiple (p : Player) (n : Nat) : ∃ G, Number places G (p.favour n) := by
    induction n with
    | zero => exact ⟨0, by simpa using .zero⟩
    | succ n ih =>
      obtain ⟨_, unit⟩ := exists_power p 0 (Nat.zero_le places)
      exact ih.elim fun _ h => ⟨_, by simpa using h.add unit⟩
  obtain ⟨n, rfl | rfl⟩ := x.eq_nat_or_neg
  · exact multiple .left n
  · exact multiple .right n

end Game

namespace Value

/-- The value `x * 2 ^ -places`. -/
noncomputable def number (places : Nat) (x : Int) : Value :=
  (Game.exists_number places x).choose.value

theorem _root_.Certamen.Domineering.Game.Number.value {G : Game} (h : G.Number places x) :
    G.value = number places x :=
  Game.value_eq.2 <| Game.equiv_iff.2 fun p =>
    (h.compare p (Game.exists_number places x).choose_spec).1 (Int.le_refl _)

@[simp] theorem number_zero : number places 0 = 0 := Game.Number.zero.value.symm

theorem number_add : number places (x + y) = number places x + number places y := by
  obtain ⟨_, first⟩ := Game.exists_number places x
  obtain ⟨_, second⟩ := Game.exists_number places y
  rw [← first.value, ← second.value, ← (first.add second).value, value_add]

theorem number_le : Le p (number places x) (number places y) ↔ p.favour x ≤ p.favour y := by
  obtain ⟨_, first⟩ := Game.exists_number places x
  obtain ⟨_, second⟩ := Game.exists_number places y
  rw [← first.value, ← second.value, value_le]
  exact ⟨fun h => Int.not_lt.1 fun less => (second.compare p first).2 less h,
    (first.compare p second).1⟩

theorem number_eq_of (places : Nat) (x : Int) : ∃ N, number places x = of N ∧
    ∀ p, ∀ V ∈ N p, ∃ y, V = number places y ∧ p.favour y < p.favour x := by
  obtain ⟨G, h⟩ := Game.exists_number places x
  refine ⟨_, h.value ▸ value_eq_of G, fun p => List.forall_mem_map.2 fun G' move => ?_⟩
  rw [Game.Number] at h
  exact ((h p).1 G' move).imp fun _ h => ⟨h.1.value, h.2⟩

end Value

end Certamen.Domineering
