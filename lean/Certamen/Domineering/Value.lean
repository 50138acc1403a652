module

public import Certamen.Domineering.Sum

/-!
# Values: games up to equivalence

Equivalent games have one value, so a proof about sums can rewrite. `Value.of` builds a value from
the values of its options, and the order and the sum keep their recursive definitions.
-/

@[expose] public section

namespace Certamen.Domineering

namespace Game

variable {p : Player} {G H : Game}

/-- Games are equivalent if each option of either is matched by one at least as good. -/
theorem equiv_of_dominated (forth : ∀ p, ∀ G' ∈ G.options p, ∃ H' ∈ H.options p, Le p G' H')
    (back : ∀ p, ∀ H' ∈ H.options p, ∃ G' ∈ G.options p, Le p H' G') : G ≈ H := by
  refine equiv_iff.2 fun p => .intro (fun G' move h => ?_) fun H' move h => ?_
  · obtain ⟨H', reply, le⟩ := forth p G' move
    exact (h.trans le).not_le_own reply (.refl ..)
  · obtain ⟨G', reply, le⟩ := back _ H' move
    exact (((le_opponent ..).1 le).trans h).not_le_other reply (.refl ..)

theorem add_comm (G H : Game) : G + H ≈ H + G := by
  refine equiv_iff.2 fun p => le_of_copying (fun X Y => ∃ G H : Game, X = G + H ∧ Y = H + G)
    ?_ ?_ ⟨G, H, rfl, rfl⟩
  all_goals
    rintro _ _ ⟨G, H, rfl, rfl⟩ _ option
    obtain ⟨_, move, rfl⟩ | ⟨_, move, rfl⟩ := mem_options_add.1 option
    · exact ⟨_, add_option move, _, _, rfl, rfl⟩
    · exact ⟨_, option_add move, _, _, rfl, rfl⟩

theorem add_zero (G : Game) : G + 0 ≈ G := by
  refine equiv_iff.2 fun p => le_of_copying (fun X Y => X = Y + 0) ?_ ?_ rfl
  · rintro _ G rfl _ option
    obtain ⟨_, move, rfl⟩ | ⟨_, move, rfl⟩ := mem_options_add.1 option
    · exact ⟨_, move, rfl⟩
    · simp at move
  · rintro _ G rfl _ move
    exact ⟨_, option_add move, rfl⟩

theorem add_assoc (G H K : Game) : G + H + K ≈ G + (H + K) := by
  refine equiv_iff.2 fun p =>
    le_of_copying (fun X Y => ∃ G H K : Game, X = G + H + K ∧ Y = G + (H + K))
      ?_ ?_ ⟨G, H, K, rfl, rfl⟩
  all_goals
    rintro _ _ ⟨G, H, K, rfl, rfl⟩ _ option
    obtain ⟨_, outer, rfl⟩ | ⟨_, outer, rfl⟩ := mem_options_add.1 option
  · obtain ⟨_, move, rfl⟩ | ⟨_, move, rfl⟩ := mem_options_add.1 outer
    · exact ⟨_, option_add move, _, _, _, rfl, rfl⟩
    · exact ⟨_, add_option (option_add move), _, _, _, rfl, rfl⟩
  · exact ⟨_, add_option (add_option outer), _, _, _, rfl, rfl⟩
  · exact ⟨_, option_add (option_add outer), _, _, _, rfl, rfl⟩
  · obtain ⟨_, move, rfl⟩ | ⟨_, move, rfl⟩ := mem_options_add.1 outer
    · exact ⟨_, option_add (add_option move), _, _, _, rfl, rfl⟩
    · exact ⟨_, add_option move, _, _, _, rfl, rfl⟩

def sameValue : Setoid Game :=
  ⟨(· ≈ ·), fun G => ⟨Le.refl _ G, Le.refl _ G⟩, equiv_symm, equiv_trans⟩

end Game

/-- A class of equivalent games. -/
def Value : Type := Quotient Game.sameValue

def Game.value (G : Game) : Value := Quotient.mk _ G

theorem Game.value_eq {G H : Game} : G.value = H.value ↔ G ≈ H :=
  ⟨Quotient.exact (s := sameValue), Quotient.sound (s := sameValue)⟩

namespace Value

open Game

theorem exists_game (V : Value) : ∃ G : Game, G.value = V := Quotient.exists_rep V

/-- Some game that has the value. -/
noncomputable def game (V : Value) : Game := V.exists_game.choose

@[simp] theorem value_game (V : Value) : V.game.value = V := V.exists_game.choose_spec

instance : Zero Value := ⟨Game.value 0⟩

noncomputable instance : Add Value := ⟨fun V W => (V.game + W.game).value⟩

/-- `W` is at least as good for `p` as `V` is. -/
def Le (p : Player) (V W : Value) : Prop := Game.Le p V.game W.game

/-- `p` wins moving first. -/
def First (p : Player) (V : Value) : Prop := ¬Le p V 0

/-- The value of a game whose options have these values. -/
noncomputable def of (options : Player → List Value) : Value :=
  (ofOptions fun p => (options p).map game).value

variable {p : Player} {G H : Game} {U V W X : Value} {A B : Player → List Value}

theorem value_zero : Game.value 0 = 0 := rfl

theorem value_add : (G + H).value = G.value + H.value :=
  value_eq.2 (add_congr (value_eq.1 (value_game _).symm) (value_eq.1 (value_game _).symm))

theorem value_le : Le p G.value H.value ↔ Game.Le p G H := by
  have to (G : Game) := equiv_iff.1 (value_eq.1 G.value.value_game) p
  have back (G : Game) := equiv_iff.1 (value_eq.1 G.value.value_game.symm) p
  exact ⟨fun h => ((back G).trans h).trans (to H), fun h => ((to G).trans h).trans (back H)⟩

protected theorem add_comm (V W : Value) : V + W = W + V := value_eq.2 (Game.add_comm ..)

@[simp] protected theorem add_zero (V : Value) : V + 0 = V := by
  obtain ⟨G, rfl⟩ := V.exists_game
  rw [← value_zero, ← value_add, value_eq.2 G.add_zero]

@[simp] protected theorem zero_add (V : Value) : 0 + V = V := by
  rw [Value.add_comm, Value.add_zero]

protected theorem add_assoc (U V W : Value) : U + V + W = U + (V + W) := by
  rw [← U.value_game, ← V.value_game, ← W.value_game]
  simp only [← value_add]
  exact value_eq.2 (Game.add_assoc ..)

instance : Std.Commutative (α := Value) (· + ·) := ⟨Value.add_comm⟩

instance : Std.Associative (α := Value) (· + ·) := ⟨Value.add_assoc⟩

theorem sum_perm {terms others : List Value} (h : terms.Perm others) : terms.sum = others.sum :=
  h.foldr_eq' (fun _ _ _ _ _ => by ac_rfl) 0

theorem Le.refl (p : Player) (V : Value) : Le p V V := Game.Le.refl ..

theorem Le.trans (first : Le p U V) (second : Le p V W) : Le p U W := Game.Le.trans first second

theorem le_opponent : Le p.opponent V W ↔ Le p W V := Game.le_opponent ..

theorem Le.add (first : Le p U V) (second : Le p W X) : Le p (U + W) (V + X) :=
  value_le.2 (Game.Le.add first second)

theorem add_le_add_iff : Le p (V + U) (W + U) ↔ Le p V W :=
  ⟨fun h => Game.Le.of_add (value_le.1 h), fun h => h.add (.refl ..)⟩

theorem eq_of_le (h : ∀ p, Le p V W) : V = W := by
  simpa using value_eq.2 (equiv_iff.2 h)

theorem of_le_of : Le p (of A) (of B) ↔
    (∀ V ∈ A p, ¬Le p (of B) V) ∧ ∀ W ∈ B p.opponent, ¬Le p W (of A) := by
  rw [of, of, value_le, Game.Le]
  simp only [options_ofOptions, List.forall_mem_map, ← value_le, value_game]

theorem of_eq_of (forth : ∀ p, ∀ V ∈ A p, ∃ W ∈ B p, Le p V W)
    (back : ∀ p, ∀ W ∈ B p, ∃ V ∈ A p, Le p W V) : of A = of B := by
  refine value_eq.2 (equiv_of_dominated ?_ ?_) <;>
    simp only [options_ofOptions, List.forall_mem_map]
  · exact fun p V h => (forth p V h).elim fun _ h => ⟨_, List.mem_map_of_mem h.1, h.2⟩
  · exact fun p W h => (back p W h).elim fun _ h => ⟨_, List.mem_map_of_mem h.1, h.2⟩

theorem of_congr (h : ∀ p V, V ∈ A p ↔ V ∈ B p) : of A = of B :=
  of_eq_of (fun p V mem => ⟨V, (h p V).1 mem, .refl ..⟩) fun p V mem => ⟨V, (h p V).2 mem, .refl ..⟩

theorem value_eq_of (G : Game) : G.value = of fun p => (G.options p).map value := by
  refine value_eq.2 (equiv_of_dominated ?_ ?_) <;>
    simp only [options_ofOptions, List.forall_mem_map, ← value_le, value_game]
  · exact fun p G' h => ⟨_, List.mem_map_of_mem (List.mem_map_of_mem h), by simp [Le.refl]⟩
  · exact fun p G' h => ⟨G', h, .refl ..⟩

theorem of_nil : of (fun _ => []) = 0 := rfl

theorem of_add_of : of A + of B = of fun p => (A p).map (· + of B) ++ (B p).map (of A + ·) := by
  rw [of, of, ← value_add, value_eq_of]
  refine of_congr fun p V => ?_
  simp only [List.mem_map, List.mem_append, mem_options_add, options_ofOptions]
  constructor
  · rintro ⟨_, ⟨_, ⟨W, mem, rfl⟩, rfl⟩ | ⟨_, ⟨W, mem, rfl⟩, rfl⟩, rfl⟩
    · exact .inl ⟨W, mem, by rw [value_add, value_game]⟩
    · exact .inr ⟨W, mem, by rw [value_add, value_game]⟩
  · rintro (⟨W, mem, rfl⟩ | ⟨W, mem, rfl⟩)
    · exact ⟨_, .inl ⟨_, ⟨W, mem, rfl⟩, rfl⟩, by rw [value_add, value_game]⟩
    · exact ⟨_, .inr ⟨_, ⟨W, mem, rfl⟩, rfl⟩, by rw [value_add, value_game]⟩

theorem not_of_le (option : V ∈ A p) : ¬Le p (of A) V := (of_le_of.1 (.refl p (of A))).1 V option

theorem first_of : First p (of A) ↔ ∃ V ∈ A p, ¬First p.opponent V := by
  simp only [First, le_opponent]
  rw [← of_nil, of_le_of]
  simp

end Value

end Certamen.Domineering
