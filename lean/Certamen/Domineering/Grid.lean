module

public import Certamen.Domineering.Sum

/-!
# Domineering on any type of cells

Boards in the plane and the checker's bit masks are both instances, so the two theorems that need
a copying strategy are proved once: congruent regions have one value, and the cut rule.
-/

@[expose] public section

namespace Certamen.Domineering

/-- A domino of `p` covers a cell `c` and the cell `partner p c`. -/
structure Grid (C : Type) where
  partner : Player → C → C

namespace Grid

variable {C D : Type} [DecidableEq C] [DecidableEq D] (grid : Grid C)

/-- The cells that are left when `c` and `d` are covered. -/
def cover (cells : List C) (c d : C) : List C := cells.filter fun x => x ≠ c ∧ x ≠ d

@[simp] theorem mem_cover {cells : List C} {c d x : C} :
    x ∈ cover cells c d ↔ x ∈ cells ∧ x ≠ c ∧ x ≠ d := by
  simp [cover]

theorem length_cover {cells : List C} {c : C} (d : C) (h : c ∈ cells) :
    (cover cells c d).length < cells.length :=
  List.length_filter_lt_length_iff_exists.2 ⟨c, h, by simp⟩

/-- The game tree of a region. -/
def game (cells : List C) : Game :=
  .ofOptions fun p => (cells.attach.filter fun c => grid.partner p c.1 ∈ cells).map
    fun ⟨c, _⟩ => game (cover cells c (grid.partner p c))
termination_by cells.length
decreasing_by exact length_cover _ ‹_›

/-- One domino of `p` covers these two cells. -/
def Adjacent (p : Player) (c d : C) : Prop := d = grid.partner p c ∨ c = grid.partner p d

variable {grid} {p : Player} {A B U : List C}

theorem mem_options {G : Game} : G ∈ (grid.game A).options p ↔
    ∃ c ∈ A, grid.partner p c ∈ A ∧ grid.game (cover A c (grid.partner p c)) = G := by
  rw [game]; simp; grind

theorem option_of_adjacent {c d : C} (hc : c ∈ A) (hd : d ∈ A) (h : grid.Adjacent p c d) :
    grid.game (cover A c d) ∈ (grid.game A).options p := by
  obtain rfl | rfl := h
  · exact mem_options.2 ⟨c, hc, hd, rfl⟩
  · exact mem_options.2 ⟨d, hd, hc, by simp only [cover, and_comm]⟩

/-- `f` carries the region `A` onto `B`, and each player's dominoes onto that player's. -/
structure Congruence (grid : Grid C) (grid' : Grid D) (f : C → D) (A : List C) (B : List D) where
  onto : ∀ d, d ∈ B ↔ ∃ c ∈ A, f c = d
  injective : ∀ c ∈ A, ∀ d ∈ A, f c = f d → c = d
  adjacent : ∀ p, ∀ c ∈ A, ∀ d ∈ A, grid'.Adjacent p (f c) (f d) ↔ grid.Adjacent p c d

theorem Congruence.cover {grid' : Grid D} {f : C → D} {B : List D} {c d : C}
    (h : Congruence grid grid' f A B) (hc : c ∈ A) (hd : d ∈ A) :
    Congruence grid grid' f (cover A c d) (cover B (f c) (f d)) where
  onto x := by have := h.onto x; have := h.injective; simp only [mem_cover]; grind
  injective x hx y hy := h.injective x (mem_cover.1 hx).1 y (mem_cover.1 hy).1
  adjacent p x hx y hy := h.adjacent p x (mem_cover.1 hx).1 y (mem_cover.1 hy).1

/-- Congruent regions have the same value. -/
theorem Congruence.equiv {grid' : Grid D} {f : C → D} {B : List D}
    (h : Congruence grid grid' f A B) : grid.game A ≈ grid'.game B := by
  refine Game.equiv_iff.2 fun p => Game.le_of_copying
    (fun G H => ∃ A B, Congruence grid grid' f A B ∧ G = grid.game A ∧ H = grid'.game B)
    ?_ ?_ ⟨A, B, h, rfl, rfl⟩
  all_goals
    rintro _ _ ⟨A, B, h, rfl, rfl⟩ _ move
    obtain ⟨c, hc, hd, rfl⟩ := mem_options.1 move
  · have copy := option_of_adjacent ((h.onto _).2 ⟨_, hc, rfl⟩) ((h.onto _).2 ⟨_, hd, rfl⟩)
      ((h.adjacent p _ hc _ hd).2 (.inl rfl))
    exact ⟨_, copy, _, _, h.cover hc hd, rfl, rfl⟩
  · obtain ⟨x, hx, rfl⟩ := (h.onto _).1 hc
    obtain ⟨y, hy, partner⟩ := (h.onto _).1 hd
    have copy := option_of_adjacent hx hy ((h.adjacent _ _ hx _ hy).1 (.inl partner))
    exact ⟨_, copy, _, _, h.cover hx hy, rfl, by rw [partner]⟩

/-- The value of a region depends only on which cells it holds. -/
theorem equiv_of_mem_iff (h : ∀ c, c ∈ A ↔ c ∈ B) : grid.game A ≈ grid.game B :=
  Congruence.equiv (f := id) ⟨by simp [h], by simp, by simp⟩

/-- `A` and `B` are disjoint pieces of `U`, and each domino of `p`'s opponent lies in one. -/
structure Cut (grid : Grid C) (p : Player) (U A B : List C) : Prop where
  first : ∀ c ∈ A, c ∈ U
  second : ∀ c ∈ B, c ∈ U
  disjoint : ∀ c ∈ A, c ∉ B
  whole : ∀ c ∈ U, grid.partner p.opponent c ∈ U →
    c ∈ A ∧ grid.partner p.opponent c ∈ A ∨ c ∈ B ∧ grid.partner p.opponent c ∈ B

omit [DecidableEq C] in
theorem Cut.symm (h : Cut grid p U A B) : Cut grid p U B A :=
  ⟨h.second, h.first, fun c b a => h.disjoint c a b, fun c u v => (h.whole c u v).symm⟩

theorem Cut.cover {c d : C} (h : Cut grid p U A B) (hc : c ∈ A) (hd : d ∈ A) :
    Cut grid p (cover U c d) (cover A c d) B := by
  obtain ⟨_, _, _, _⟩ := h
  constructor <;> simp only [mem_cover] <;> grind

/-- A cut for `p` can only harm `p`, who copies moves between the pieces and the whole. -/
theorem Cut.le (h : Cut grid p U A B) : Game.Le p (grid.game A + grid.game B) (grid.game U) := by
  refine Game.le_of_copying
    (fun G H => ∃ U A B, Cut grid p U A B ∧ G = grid.game A + grid.game B ∧ H = grid.game U)
    ?_ ?_ ⟨U, A, B, h, rfl, rfl⟩
  all_goals rintro _ _ ⟨U, A, B, h, rfl, rfl⟩ _ option
  · obtain ⟨_, move, rfl⟩ | ⟨_, move, rfl⟩ := Game.mem_options_add.1 option
    all_goals obtain ⟨c, hc, hd, rfl⟩ := mem_options.1 move
    · exact ⟨_, mem_options.2 ⟨c, h.first _ hc, h.first _ hd, rfl⟩,
        _, _, _, h.cover hc hd, rfl, rfl⟩
    · exact ⟨_, mem_options.2 ⟨c, h.second _ hc, h.second _ hd, rfl⟩,
        _, _, _, (h.symm.cover hc hd).symm, rfl, rfl⟩
  · obtain ⟨c, uc, ud, rfl⟩ := mem_options.1 option
    obtain ⟨hc, hd⟩ | ⟨hc, hd⟩ := h.whole c uc ud
    · exact ⟨_, Game.option_add (mem_options.2 ⟨c, hc, hd, rfl⟩), _, _, _, h.cover hc hd, rfl, rfl⟩
    · exact ⟨_, Game.add_option (mem_options.2 ⟨c, hc, hd, rfl⟩),
        _, _, _, (h.symm.cover hc hd).symm, rfl, rfl⟩

end Grid

end Certamen.Domineering
