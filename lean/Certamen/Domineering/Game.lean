module

/-!
# Short partizan games and their order

Each fact is stated for a player `p`, so that one proof serves Left and Right.
-/

@[expose] public section

namespace Certamen.Domineering

/-- Left places vertical dominoes, and Right horizontal ones. -/
inductive Player where
  | left
  | right
  deriving DecidableEq, Repr

/-- The other player. -/
def Player.opponent : Player → Player
  | left => right
  | right => left

@[simp] theorem Player.opponent_opponent (p : Player) : p.opponent.opponent = p := by
  cases p <;> rfl

/-- A finite game tree: the games that Left can move to, and those that Right can move to. -/
inductive Game where
  | mk (left right : List Game)

namespace Game

/-- The games that `p` can move to. -/
def options : Game → Player → List Game
  | mk left _, .left => left
  | mk _ right, .right => right

/-- The game in which each player has the given options. -/
def ofOptions (options : Player → List Game) : Game := mk (options .left) (options .right)

@[simp] theorem options_ofOptions (f : Player → List Game) (p : Player) :
    (ofOptions f).options p = f p := by
  cases p <;> rfl

/-- In the game `0`, nobody can move. -/
instance : OfNat Game 0 := ⟨mk [] []⟩

@[simp] theorem options_zero (p : Player) : (0 : Game).options p = [] := by
  cases p <;> rfl

variable {p : Player} {G G' H H' K : Game}

theorem sizeOf_option (h : G' ∈ G.options p) : sizeOf G' < sizeOf G := by
  cases G <;> cases p <;> have := List.sizeOf_lt_of_mem h <;> simp [options] at this ⊢ <;> omega

/-- `Le p G H` says that `H` is at least as good for `p` as `G` is. -/
def Le (p : Player) (G H : Game) : Prop :=
  (∀ G' ∈ G.options p, ¬Le p H G') ∧ ∀ H' ∈ H.options p.opponent, ¬Le p H' G
termination_by sizeOf G + sizeOf H
decreasing_by all_goals have := sizeOf_option ‹_›; omega

/-- Conway's order: larger is better for Left. -/
instance : LE Game := ⟨Le .left⟩

/-- Two games have the same value when each is at most the other. -/
instance : HasEquiv Game := ⟨fun G H => G ≤ H ∧ H ≤ G⟩

theorem Le.intro (own : ∀ G' ∈ G.options p, ¬Le p H G')
    (other : ∀ H' ∈ H.options p.opponent, ¬Le p H' G) : Le p G H := by
  rw [Le]; exact ⟨own, other⟩

theorem Le.not_le_own (h : Le p G H) (move : G' ∈ G.options p) : ¬Le p H G' := by
  rw [Le] at h; exact h.1 G' move

theorem Le.not_le_other (h : Le p G H) (move : H' ∈ H.options p.opponent) : ¬Le p H' G := by
  rw [Le] at h; exact h.2 H' move

theorem not_le : ¬Le p G H ↔
    (∃ G' ∈ G.options p, Le p H G') ∨ ∃ H' ∈ H.options p.opponent, Le p H' G := by
  rw [Le]; grind

theorem le_opponent (p : Player) (G H : Game) : Le p.opponent G H ↔ Le p H G := by
  have own (G') (_ : G' ∈ G.options p.opponent) := le_opponent p H G'
  have other (H') (_ : H' ∈ H.options p) := le_opponent p H' G
  rw [Le, Le.eq_1 p, Player.opponent_opponent]
  grind
termination_by sizeOf G + sizeOf H
decreasing_by all_goals have := sizeOf_option ‹_›; omega

theorem Le.refl (p : Player) (G : Game) : Le p G G :=
  .intro (fun G' move h => h.not_le_own move (refl p G'))
    fun G' move h => h.not_le_other move (refl p G')
termination_by sizeOf G
decreasing_by all_goals exact sizeOf_option move

theorem Le.trans {G H K : Game} (first : Le p G H) (second : Le p H K) : Le p G K :=
  .intro (fun _ move h => first.not_le_own move (second.trans h))
    fun _ move h => second.not_le_other move (h.trans first)
termination_by sizeOf G + sizeOf H + sizeOf K
decreasing_by all_goals have := sizeOf_option move; omega

theorem equiv_iff : G ≈ H ↔ ∀ p, Le p G H :=
  ⟨fun h p => match p with | .left => h.1 | .right => (le_opponent .left G H).2 h.2,
    fun h => ⟨h .left, (le_opponent .left G H).1 (h .right)⟩⟩

theorem equiv_symm (h : G ≈ H) : H ≈ G := ⟨h.2, h.1⟩

theorem equiv_trans (first : G ≈ H) (second : H ≈ K) : G ≈ K :=
  ⟨Le.trans first.1 second.1, Le.trans second.2 first.2⟩

/-- A copying strategy: `p` answers each move of the opponent so that `R` holds again. -/
theorem le_of_copying (R : Game → Game → Prop)
    (own : ∀ G H, R G H → ∀ G' ∈ G.options p, ∃ H' ∈ H.options p, R G' H')
    (other : ∀ G H, R G H → ∀ H' ∈ H.options p.opponent, ∃ G' ∈ G.options p.opponent, R G' H')
    {G H : Game} (start : R G H) : Le p G H := by
  refine .intro (fun G' move h => ?_) fun H' reply h => ?_
  · obtain ⟨H', reply, next⟩ := own G H start G' move
    exact h.not_le_own reply (le_of_copying R own other next)
  · obtain ⟨G', move, next⟩ := other G H start H' reply
    exact h.not_le_other move (le_of_copying R own other next)
termination_by sizeOf G
decreasing_by all_goals exact sizeOf_option move

end Game

end Certamen.Domineering
