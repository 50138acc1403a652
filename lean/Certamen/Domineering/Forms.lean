module

public import Certamen.Domineering.Game
public import Certamen.Kernel.Loops

/-!
# Games by number

Any table gives games: an option that is not an earlier form ends its list. The rules here compare
forms by the definition alone, so they need not be canonical.
-/

@[expose] public section

namespace Certamen.Domineering

open Kernel

/-- Entries `2 * f` and `2 * f + 1` hold Left's and Right's options of form `f`: each option plus 1
is a digit in base `2 ^ 24`. -/
structure Forms where
  entry : Nat → Nat

namespace Forms

/-- Reads options while they are below `bound`. -/
noncomputable def read (bound fuel : Nat) : Nat → List Nat :=
  fuel.rec (fun _ => []) fun _ rest digits =>
    let digit := digits.mod 0x1000000
    branch (Nat.ble 1 digit ⋏ digit.ble bound) (digit.sub 1 :: rest (digits.div 0x1000000)) []

private theorem lt_of_mem_read {bound fuel digits option : Nat}
    (h : option ∈ read bound fuel digits) : option < bound := by
  induction fuel generalizing digits with
  | zero => cases h
  | succ fuel ih =>
    have step : read bound (fuel + 1) digits =
        if 1 ≤ digits % 0x1000000 ∧ digits % 0x1000000 ≤ bound
        then (digits % 0x1000000 - 1) :: read bound fuel (digits / 0x1000000) else [] := by
      simp [read]
    grind

variable (forms : Forms)

/-- The forms that `p` can move to. -/
noncomputable def options (p : Player) (f : Nat) : List Nat :=
  force f fun f => read f f (forms.entry (p.rec (f.add f) (f.add f).succ))

theorem option_lt {forms : Forms} {p : Player} {f option : Nat} (h : option ∈ forms.options p f) :
    option < f :=
  lt_of_mem_read (by rwa [options, force_eq] at h)

/-- The game with a given number. -/
noncomputable def game (f : Nat) : Game :=
  .ofOptions fun p => (forms.options p f).attach.map fun ⟨option, _⟩ => game option
decreasing_by exact option_lt ‹_›

theorem options_game (p : Player) (f : Nat) :
    (forms.game f).options p = (forms.options p f).map forms.game := by
  rw [game]; simp

/-- `game`, in a form that the kernel can evaluate. -/
noncomputable def unfold (fuel : Nat) : Nat → Game :=
  fuel.rec (fun _ => 0) fun _ rest f => .ofOptions fun p => (forms.options p f).map rest

theorem unfold_eq {fuel f : Nat} (enough : f < fuel) : forms.unfold fuel f = forms.game f := by
  induction fuel generalizing f with
  | zero => omega
  | succ fuel ih =>
    rw [game]
    show Game.ofOptions (fun p => (forms.options p f).map (forms.unfold fuel)) = _
    refine congrArg Game.ofOptions (funext fun p => ?_)
    rw [List.attach_map_val (f := forms.game)]
    exact List.map_congr_left fun option h => ih (by have := option_lt h; omega)

end Forms

mutual

/-- Whether two games are the same tree. -/
def Game.same : Game → Game → Bool
  | .mk left right, .mk left' right' => sameLists left left' && sameLists right right'

/-- `Game.same`, entry by entry. -/
def Game.sameLists : List Game → List Game → Bool
  | [], others => others.isEmpty
  | _ :: _, [] => false
  | G :: rest, H :: others => G.same H && sameLists rest others

end

mutual

theorem Game.eq_of_same : ∀ {G H : Game}, G.same H → G = H
  | .mk _ _, .mk _ _, h => by
    rw [same, Bool.and_eq_true] at h
    rw [eq_of_sameLists h.1, eq_of_sameLists h.2]

theorem Game.eq_of_sameLists : ∀ {games others : List Game}, sameLists games others → games = others
  | [], _, h => (List.isEmpty_iff.1 h).symm
  | _ :: _, _ :: _, h => by
    rw [sameLists, Bool.and_eq_true] at h
    rw [eq_of_same h.1, eq_of_sameLists h.2]

end

end Certamen.Domineering
