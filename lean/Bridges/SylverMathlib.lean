module

public import Mathlib
public import Certamen.Sylver.Bridge
public import Certamen.Sylver.Four.Bounds
public import Certamen.Sylver.Four.Families
public import Certamen.Sylver.Four.PseudoSymmetric
public import Certamen.Sylver.Generators
public import Certamen.Sylver.QuietEnd

/-!
# Sylver Coinage on Mathlib's `Set ℕ` and `AddSubmonoid.closure`

Show that your P-positions and N-positions form a `SetGame`. Each theorem of Boyers et al. is then
in the namespace `SetGame`, and `SetGame.isP` and `SetGame.isN` carry over the theorem of an export.
-/

@[expose] public section

namespace Certamen.Sylver

/-- The numbers outside the additive submonoid that a set generates. -/
abbrev setMoves (M : Set ℕ) : Set ℕ := {n | n ∉ AddSubmonoid.closure M}

/-- A legal move that removes no other. -/
abbrev IsSetEnd (M : Set ℕ) (x : ℕ) : Prop :=
  x ∈ setMoves M ∧ ∀ y ∈ setMoves M, y ≠ x → y ∈ setMoves (insert x M)

/-- The same position in this library's terms. -/
abbrev ofSet (M : Set ℕ) : Position := ⟨fun n => n ∈ M⟩

/-- `P` and `N` hold exactly by the rules of the game, as mutual inductive predicates do. -/
structure SetGame (P N : Set ℕ → Prop) : Prop where
  P_iff : ∀ M, P M ↔ 1 ∉ M ∧ ∀ a ∈ setMoves M, N (insert a M)
  N_iff : ∀ M, N M ↔ 1 ∈ M ∨ ∃ a, a ∈ setMoves M ∧ P (insert a M)

variable {P N : Set ℕ → Prop} {M : Set ℕ} {a b n p q x F : ℕ}

theorem mem_closure_iff : n ∈ AddSubmonoid.closure M ↔ Generates (ofSet M) n :=
  generates_iff_of_least (M := ofSet M) (sum := fun n => n ∈ AddSubmonoid.closure M)
    (AddSubmonoid.zero_mem _) (fun _ h => AddSubmonoid.subset_closure h)
    (fun _ _ ha hb => AddSubmonoid.add_mem _ ha hb)
    (fun _ zero named add _ h =>
      AddSubmonoid.closure_induction named zero (fun a b _ _ => add a b) h) n

theorem mem_setMoves : n ∈ setMoves M ↔ Legal (ofSet M) n := not_congr mem_closure_iff

private theorem largest (h : IsGreatest (setMoves M) F) : IsLargestMove (ofSet M) F :=
  ⟨mem_setMoves.1 h.1, fun _ legal => h.2 (mem_setMoves.2 legal)⟩

private theorem setEnd (h : IsEnd (ofSet M) x) : IsSetEnd M x :=
  ⟨mem_setMoves.2 h.1, fun y legal ne => mem_setMoves.2 (h.2 y (mem_setMoves.1 legal) ne)⟩

namespace SetGame

/-- Proposition 1. -/
theorem sylverEnder_eliminates_largest_move (hF : IsGreatest (setMoves M) F)
    (ender : ∀ x, IsSetEnd M x → x = F) (two : 1 < F) :
    ∀ x ∈ setMoves M, x < F → F ∉ setMoves (insert x M) := fun x legal lt stays =>
  Sylver.sylverEnder_eliminates_largest_move (largest hF) (fun x h => ender x (setEnd h)) two x
    (mem_setMoves.1 legal) lt (mem_setMoves.1 stays)

/-- Proposition 3, part 1. -/
theorem numericalSemigroup_two_generated_symmetric (hF : F ∉ AddSubmonoid.closure ({a, b} : Set ℕ))
    (beyond : ∀ n, F < n → n ∈ AddSubmonoid.closure ({a, b} : Set ℕ)) :
    ∀ x ≤ F, x ∈ AddSubmonoid.closure ({a, b} : Set ℕ) ↔
      F - x ∉ AddSubmonoid.closure ({a, b} : Set ℕ) := by
  simp only [mem_closure_iff] at hF beyond ⊢
  exact Sylver.numericalSemigroup_two_generated_symmetric hF beyond

/-- Proposition 3, part 2. -/
theorem numericalSemigroup_four_pseudoSymmetric_iff (large : 4 < a) (lt : a < b)
    (ha : a ∉ AddSubmonoid.closure ({4} : Set ℕ)) (hb : b ∉ AddSubmonoid.closure ({4, a} : Set ℕ))
    (hF : F ∉ AddSubmonoid.closure ({4, a, b} : Set ℕ))
    (beyond : ∀ n, F < n → n ∈ AddSubmonoid.closure ({4, a, b} : Set ℕ)) :
    (Even F ∧ ∀ x ≤ F, x ≠ F / 2 → (x ∈ AddSubmonoid.closure ({4, a, b} : Set ℕ) ↔
      F - x ∉ AddSubmonoid.closure ({4, a, b} : Set ℕ))) ↔ Odd a ∧ b = a + 2 := by
  simp only [mem_closure_iff, Nat.even_iff, Nat.odd_iff] at ha hb hF beyond ⊢
  exact Sylver.numericalSemigroup_four_pseudoSymmetric_iff large lt ha hb hF beyond

/-- Proposition 4, part 1, which does not need the legal moves to be finite. -/
theorem sylverPosition_canonical_eq_minimalGenerators (S : Finset ℕ)
    (canonical : ∀ a ∈ S, setMoves ((S.erase a : Finset ℕ) : Set ℕ) ≠ setMoves (S : Set ℕ)) :
    (S : Set ℕ) = {s | s ∈ AddSubmonoid.closure (S : Set ℕ) ∧ s ≠ 0 ∧
      ∀ a ∈ AddSubmonoid.closure (S : Set ℕ), ∀ b ∈ AddSubmonoid.closure (S : Set ℕ),
        a + b = s → a = 0 ∨ b = 0} := by
  simp only [mem_closure_iff]
  refine Set.ext (Sylver.sylverPosition_canonical_eq_minimalGenerators (ofSet S) ?_)
  refine fun a mem same => canonical a mem (Set.ext fun n => ?_)
  have erased : ofSet (S.erase a : Finset ℕ) = (ofSet S).erase a :=
    Position.ext fun _ => Finset.mem_erase
  rw [mem_setMoves, mem_setMoves, erased]
  exact same n

variable (game : SetGame P N)
include game

/-- The game as an instance of the general bridge. -/
def rules : Rules (Set ℕ) where
  named M n := n ∈ M
  play a M := insert a M
  legal M n := n ∈ setMoves M
  P := P
  N := N
  named_play _ _ _ := Iff.rfl
  legal_iff _ _ := mem_setMoves
  P_intro M one all := (game.P_iff M).2 ⟨one, all⟩
  N_one M one := (game.N_iff M).2 (.inl one)
  N_move M a legal p := (game.N_iff M).2 (.inr ⟨a, legal, p⟩)

private theorem isExact : game.rules.Exact :=
  ⟨fun M => (game.P_iff M).1, fun M => (game.N_iff M).1⟩

theorem isP_iff : P M ↔ IsP (ofSet M) := game.isExact.isP_iff

theorem isN_iff : N M ↔ IsN (ofSet M) := game.isExact.isN_iff

theorem isP (h : IsP (ofSet M)) : P M := game.isP_iff.2 h

theorem isN (h : IsN (ofSet M)) : N M := game.isN_iff.2 h

/-- Hutchings' theorem. -/
theorem isSylverPPosition_prime_opening (prime : p.Prime) (large : 3 < p) : P {p} :=
  game.isP (Sylver.isSylverPPosition_prime_opening
    ⟨prime.two_le, prime.eq_one_or_self_of_dvd⟩ large)

/-- Proposition 2. -/
theorem isSylverNPosition_of_ender (hF : IsGreatest (setMoves M) F)
    (ender : ∀ x, IsSetEnd M x → x = F) (two : 1 < F) : N M :=
  game.isN (Sylver.isSylverNPosition_of_ender (largest hF) (fun x h => ender x (setEnd h)) two)

/-- Proposition 5. -/
theorem isSylverNPosition_four_odd_even (large : 5 ≤ x) (odd : Odd x) (even : Even b)
    (legal : b ∈ setMoves {4, x}) : N {4, x, b} :=
  game.isN (Sylver.isSylverNPosition_four_odd_even large (Nat.odd_iff.1 odd) (Nat.even_iff.1 even)
    (mem_setMoves.1 legal))

/-- Proposition 6. -/
theorem existsUnique_sylver_response_four_odd (large : 5 ≤ x) (odd : Odd x) :
    (∃! q, q ∈ setMoves {4, x} ∧ P {4, x, q}) ∧
      ∀ q ∈ setMoves {4, x}, P {4, x, q} → q ≡ x - 2 [MOD 4] := by
  simp only [mem_setMoves, game.isP_iff]
  exact Sylver.existsUnique_sylver_response_four_odd large (Nat.odd_iff.1 odd)

/-- Proposition 7. -/
theorem existsUnique_sylver_four_odd_partner (large : 3 < q) (odd : Odd q) :
    ∃! x, Odd x ∧ N {4, x} ∧ P {4, x, q} := by
  simp only [Nat.odd_iff, game.isP_iff, game.isN_iff]
  exact Sylver.existsUnique_sylver_four_odd_partner large (Nat.odd_iff.1 odd)

/-- Corollary 1. -/
theorem sylver_four_pair_existsUnique (large : 3 < q) (odd : Odd q) :
    N {4, q} ∧ ∃! x, Odd x ∧ N {4, x} ∧ P {4, q, x} := by
  simp only [Nat.odd_iff, game.isP_iff, game.isN_iff]
  exact Sylver.sylver_four_pair_existsUnique large (Nat.odd_iff.1 odd)

/-- Theorem 4, Conway's bounds. -/
theorem sylver_four_pair_bounds (oddq : Odd q) (oddx : Odd x) (large : 7 < q) (lt : q < x)
    (won : N {4, x}) (lost : P {4, x, q}) : 2 * q < x ∧ x < 3 * q :=
  Sylver.sylver_four_pair_bounds (Nat.odd_iff.1 oddq) (Nat.odd_iff.1 oddx) large lt
    (game.isN_iff.1 won) (game.isP_iff.1 lost)

/-- Proposition 8. -/
theorem isSylverPPosition_four_odd_pair_even (large : 1 < x) :
    (x % 4 = 1 → P {4, x, x + 2, 6}) ∧ (x % 8 = 7 → P {4, x, x + 2, 10}) ∧
      (x % 8 = 5 → P {4, x, x + 6, 10}) ∧ (x % 8 = 1 → P {4, x, x + 6, 14}) := by
  simp only [game.isP_iff]
  exact Sylver.isSylverPPosition_four_odd_pair_even large

end SetGame

end Certamen.Sylver
