module

public import Certamen.Parity.Forcing

/-! # Priorities can be made small without changing their order or their parity -/

@[expose] public section

namespace Certamen.Parity.Arena

variable {n : Nat} (G : Arena (Fin n))

/-- The priorities that occur, each once. -/
def priorities : List Nat := ((List.finRange n).map G.priority).eraseDups

/-- How many different priorities below `k` occur. -/
def priorityRank (k : Nat) : Nat := G.priorities.countP (· < k)

/-- Twice the rank, with the parity put back. -/
def priorityCompressed (k : Nat) : Nat := 2 * G.priorityRank k + k % 2

private theorem length_eraseDups_le (items : List Nat) : items.eraseDups.length ≤ items.length := by
  match items with
  | [] => simp
  | first :: rest =>
    have := List.length_filter_le (fun b => !b == first) rest
    have := length_eraseDups_le (rest.filter fun b => !b == first)
    simp only [List.eraseDups_cons, List.length_cons]
    omega
termination_by items.length
decreasing_by simp only [List.length_cons]; omega

variable {G} {v w : Fin n}

theorem priority_mem_priorities (v : Fin n) : G.priority v ∈ G.priorities :=
  List.mem_eraseDups.2 (List.mem_map_of_mem (List.mem_finRange v))

theorem priorityRank_lt_card : G.priorityRank (G.priority v) < G.priorities.length :=
  Nat.lt_of_lt_of_le
    (countP_lt (weak := fun _ => true) (by simp) (priority_mem_priorities v) rfl (by simp))
    List.countP_le_length

theorem priorityRank_lt_of_lt (lt : G.priority w < G.priority v) :
    G.priorityRank (G.priority w) < G.priorityRank (G.priority v) :=
  countP_lt (by simp; omega) (priority_mem_priorities w) (by simpa) (by simp)

theorem priorityRank_le_of_le (le : G.priority w ≤ G.priority v) :
    G.priorityRank (G.priority w) ≤ G.priorityRank (G.priority v) :=
  List.countP_mono_left (by simp; omega)

theorem priorityCompressed_lt : G.priorityCompressed (G.priority v) < 2 * n := by
  have := priorityRank_lt_card (G := G) (v := v)
  have : G.priorities.length ≤ n := Nat.le_trans (length_eraseDups_le _) (by simp)
  unfold priorityCompressed
  omega

theorem priorityCompressed_lt_iff :
    G.priorityCompressed (G.priority v) < G.priorityCompressed (G.priority w) ↔
      G.priority v < G.priority w := by
  unfold priorityCompressed
  obtain lt | equal | gt := Nat.lt_trichotomy (G.priority v) (G.priority w)
  · have := priorityRank_lt_of_lt lt; omega
  · simp [equal]
  · have := priorityRank_lt_of_lt gt; omega

theorem priorityCompressed_mod_two :
    G.priorityCompressed (G.priority v) % 2 = G.priority v % 2 := by
  unfold priorityCompressed
  omega

end Certamen.Parity.Arena
