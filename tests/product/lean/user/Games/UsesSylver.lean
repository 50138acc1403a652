module

import Bridges.SylverMathlib

/-! A user's own game, and theorems about it that the bridge closes in one line each. -/

def moves (M : Set ℕ) : Set ℕ := {n | n ∉ AddSubmonoid.closure M}

mutual
inductive Lost : Set ℕ → Prop
  | all {M} : 1 ∉ M → (∀ n ∈ moves M, Won (insert n M)) → Lost M
inductive Won : Set ℕ → Prop
  | over {M} : 1 ∈ M → Won M
  | play {M n} : n ∈ moves M → Lost (insert n M) → Won M
end

theorem game : Certamen.Sylver.SetGame Lost Won where
  P_iff _ := ⟨fun | .all one all => ⟨one, all⟩, fun ⟨one, all⟩ => .all one all⟩
  N_iff _ := ⟨fun | .over one => .inl one | .play legal p => .inr ⟨_, legal, p⟩,
    fun | .inl one => .over one | .inr ⟨_, legal, p⟩ => .play legal p⟩

example : Lost {2, 3} := game.isP Certamen.Sylver.isSylverPPosition_two_three

example {p : ℕ} (prime : p.Prime) (large : 3 < p) : Lost {p} :=
  game.isSylverPPosition_prime_opening prime large

example {q x : ℕ} (oddq : Odd q) (oddx : Odd x) (large : 7 < q) (lt : q < x) (n : Won {4, x})
    (p : Lost {4, x, q}) : 2 * q < x ∧ x < 3 * q :=
  game.sylver_four_pair_bounds oddq oddx large lt n p

example {x b : ℕ} (large : 5 ≤ x) (odd : Odd x) (even : Even b) (legal : b ∈ moves {4, x}) :
    Won {4, x, b} :=
  game.isSylverNPosition_four_odd_even large odd even legal
