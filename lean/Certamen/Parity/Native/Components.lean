module

public import Certamen.Parity.Statement

/-! # The components of a measure: distinct priorities in order, each with its number of vertices -/

@[expose] public section

namespace Certamen.Parity.Native

variable (c : Convention)

def insertPriority (k : Nat) : List Nat → List Nat
  | [] => [k]
  | j :: rest => if c.Outranks j k then j :: insertPriority k rest else k :: j :: rest

theorem insertPriority_perm (k : Nat) (list : List Nat) :
    (insertPriority c k list).Perm (k :: list) := by
  induction list with
  | nil => exact .rfl
  | cons j rest ih =>
    rw [insertPriority]
    split
    · exact (ih.cons j).trans (.swap ..)
    · exact .rfl

/-- The most significant first. The kernel can evaluate this sort, but not `List.mergeSort`. -/
def sorted (list : List Nat) : List Nat := list.foldr (insertPriority c) []

theorem sorted_perm (list : List Nat) : (sorted c list).Perm list := by
  induction list with
  | nil => exact .rfl
  | cons k rest ih => exact (insertPriority_perm c k _).trans (ih.cons k)

theorem sorted_pairwise (list : List Nat) :
    (sorted c list).Pairwise fun a b => ¬c.Outranks b a := by
  induction list with
  | nil => exact .nil
  | cons k rest ih =>
    show (insertPriority c k (sorted c rest)).Pairwise _
    generalize sorted c rest = list at ih
    induction list with
    | nil => simp [insertPriority]
    | cons j rest step =>
      have := fun a => (insertPriority_perm c k rest).mem_iff (a := a)
      rw [insertPriority]
      cases c <;> split <;> simp only [List.pairwise_cons, Convention.Outranks] at * <;> grind

def mergeSorted (list : List Nat) : List Nat := list.mergeSort fun a b => ¬c.Outranks b a

/-- Compiled code sorts in n log n steps. -/
@[csimp] theorem sorted_eq_mergeSorted : @sorted = @mergeSorted := by
  funext c list
  refine List.Perm.eq_of_pairwise (fun a b _ _ => ?_) (sorted_pairwise c list)
    ((List.pairwise_mergeSort (fun a b d => ?_) (fun a b => ?_) list).imp of_decide_eq_true)
    ((sorted_perm c list).trans (List.mergeSort_perm ..).symm)
  all_goals
    try simp only [Bool.or_eq_true, decide_eq_true_eq]
    cases c <;> simp only [Convention.Outranks] <;> omega

structure Component where
  priority : Nat
  count : Nat

def countIn (k : Nat) : List Component → List Component
  | [] => [⟨k, 1⟩]
  | head :: rest =>
    if head.priority = k then ⟨k, head.count + 1⟩ :: rest else ⟨k, 1⟩ :: head :: rest

/-- `found` has each priority of `list` once, in order and with its count. -/
structure Tallies (list : List Nat) (found : List Component) : Prop where
  ordered : (found.map (·.priority)).Pairwise c.Outranks
  listed : ∀ k, k ∈ found.map (·.priority) ↔ k ∈ list
  counted : ∀ entry ∈ found, entry.count = list.count entry.priority

theorem tallies_foldr {list : List Nat} (h : list.Pairwise fun a b => ¬c.Outranks b a) :
    Tallies c list (list.foldr countIn []) := by
  induction h with
  | nil => exact ⟨.nil, by simp, nofun⟩
  | @cons k rest first _ ih =>
    rw [List.foldr_cons]
    obtain ⟨ordered, listed, counted⟩ := ih
    generalize rest.foldr countIn [] = found at *
    cases found with
    | nil =>
      obtain rfl : rest = [] := List.eq_nil_iff_forall_not_mem.2 fun k => by simp [← listed]
      constructor <;> simp [countIn]
    | cons head tail =>
      have top := first _ ((listed head.priority).1 (by simp))
      have below (entry) (h : entry ∈ tail) : c.Outranks k entry.priority := by
        have := List.rel_of_pairwise_cons ordered (List.mem_map_of_mem h)
        cases c <;> simp only [Convention.Outranks] at this top ⊢ <;> omega
      have other (entry) (h : entry ∈ tail) : entry.count = (k :: rest).count entry.priority := by
        rw [counted entry (.tail _ h), List.count_cons_of_ne]
        have := below entry h
        cases c <;> simp only [Convention.Outranks] at this <;> omega
      have here := counted head (.head _)
      rw [countIn]
      split
      next same =>
        subst same
        exact ⟨ordered, fun j => by simp [← listed], List.forall_mem_cons.2 ⟨by simp [here], other⟩⟩
      next differs =>
        have above : ∀ j ∈ (head :: tail).map (·.priority), c.Outranks k j := by
          refine List.forall_mem_map.2 (List.forall_mem_cons.2 ⟨?_, below⟩)
          cases c <;> simp only [Convention.Outranks] at top ⊢ <;> omega
        have new : k ∉ rest := fun h => by
          cases c <;> exact Nat.lt_irrefl k (above k ((listed k).2 h))
        refine ⟨.cons above ordered, fun j => by simp [← listed], List.forall_mem_cons.2
          ⟨by simp [List.count_eq_zero.2 new], List.forall_mem_cons.2 ⟨?_, other⟩⟩⟩
        rw [here, List.count_cons_of_ne (Ne.symm differs)]

def tally (list : List Nat) : List Component := (sorted c list).foldr countIn []

theorem tallies (list : List Nat) : Tallies c list (tally c list) :=
  have h := tallies_foldr c (sorted_pairwise c list)
  ⟨h.ordered, fun k => (h.listed k).trans (sorted_perm c list).mem_iff,
    fun entry member => (h.counted entry member).trans ((sorted_perm c list).count_eq _)⟩

end Certamen.Parity.Native
