module

/-!
# Loops for Lean's kernel

The checkers are run by the kernel, which pays for each definition that it unfolds. So they are
written with recursors, and with `Nat.add` and its kin in place of notation. The `simp` lemmas here
give the usual forms back.
-/

@[expose] public section

namespace Certamen.Kernel

variable {α : Type}

/-- `next n`, with `n` evaluated first. The kernel remembers results by their terms, so it then
evaluates `next` once for each number. -/
noncomputable def force (n : Nat) (next : Nat → α) : α :=
  n.rec (next .zero) fun below _ => next below.succ

@[simp] theorem force_eq (n : Nat) (next : Nat → α) : force n next = next n := by
  cases n <;> rfl

/-- `if test then yes else no`. -/
noncomputable def branch (test : Bool) (yes no : α) : α := test.rec no yes

@[simp] theorem branch_eq (test : Bool) (yes no : α) :
    branch test yes no = if test then yes else no := by
  cases test <;> rfl

/-- `a && b`. -/
noncomputable def both (a b : Bool) : Bool := a.rec false b

@[inherit_doc] scoped infixr:35 " ⋏ " => both

@[simp] theorem both_eq (a b : Bool) : both a b = (a && b) := by
  cases a <;> rfl

theorem both_iff {a b : Bool} : both a b ↔ a ∧ b := by simp

/-- `List.all`. -/
noncomputable def all (list : List α) (test : α → Bool) : Bool :=
  list.rec true fun a _ rest => (test a).rec false rest

@[simp] theorem all_eq (list : List α) (test : α → Bool) : all list test = list.all test := by
  induction list with
  | nil => rfl
  | cons a rest ih => exact (both_eq (test a) (all rest test)).trans (by simp [ih])

/-- `List.any`. -/
noncomputable def any (list : List α) (test : α → Bool) : Bool :=
  list.rec false fun a _ rest => (test a).rec rest true

@[simp] theorem any_eq (list : List α) (test : α → Bool) : any list test = list.any test := by
  induction list with
  | nil => rfl
  | cons a rest ih => exact (branch_eq (test a) true (any rest test)).trans (by simp [ih])

@[simp] theorem land_eq (a b : Nat) : a.land b = a &&& b := rfl
@[simp] theorem lor_eq (a b : Nat) : a.lor b = a ||| b := rfl
@[simp] theorem xor_eq (a b : Nat) : a.xor b = a ^^^ b := rfl
@[simp] theorem div_eq (a b : Nat) : a.div b = a / b := rfl
@[simp] theorem mod_eq (a b : Nat) : a.mod b = a % b := rfl

end Certamen.Kernel
