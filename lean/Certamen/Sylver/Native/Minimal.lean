module

public import Certamen.Sylver.Native.Apery

/-!
# Finding minimal generators

Dividing by the gcd, and adding a generator only when a larger number needs it, keeps openings such
as {1000000007} cheap.
-/

@[expose] public section

namespace Certamen.Sylver.Native

open Position

/-- Keeps those of some ascending numbers that are no sums. `w` does not have `last` yet. -/
def reduce (w : Apery) (last : Nat) (kept : List Nat) : List Nat → Work (List Nat)
  | [] => pure (last :: kept)
  | n :: rest => do
    let w ← add w last
    if has w n then reduce w last kept rest else reduce w n (last :: kept) rest

/-- The minimal generators, ascending. -/
def minimal (named : List Nat) : Work (List Nat) := do
  spend (32 * named.length)
  let g := named.foldl Nat.gcd 0
  match ((named.filter (0 < ·)).map (· / g)).mergeSort with
  | [] => pure []
  | m :: rest => do
    let kept ← reduce (← multiples m) m [] rest
    pure (kept.reverse.map (g * ·))

/-- `a` is named, and is no sum of the other numbers. -/
def Needed (M : Position) (a : Nat) : Prop := a ∈ M ∧ Legal (M.erase a) a

variable {M M' : Position} {w : Apery} {g n : Nat}

private theorem reduce_sound {All : Position} {last : Nat} {kept : List Nat} (rest : List Nat)
    (rep : Rep M w) (same : Same (insert last M) (ofList (last :: kept)))
    (needed : ∀ a ∈ last :: kept, Needed All a) (named : ∀ a ∈ rest, a ∈ All)
    (covered : ∀ a ∈ All, Generates (ofList (last :: kept)) a ∨ a ∈ rest)
    (sorted : rest.Pairwise (· ≤ ·)) : Ensures (reduce w last kept rest) fun out =>
      (∀ a ∈ out, Needed All a) ∧ Covers (ofList out) All := by
  induction rest generalizing M w last kept with
  | nil => exact .pure ⟨needed, fun a mem => (covered a mem).resolve_right nofun⟩
  | cons n rest ih =>
    refine add_sound.bind fun w' added => ?_
    have rep := (added.2 M rep).congr same
    have ⟨least, sorted⟩ := List.pairwise_cons.1 sorted
    have ⟨first, named⟩ := List.forall_mem_cons.1 named
    split
    · refine ih rep (.absorb (.of_mem (List.mem_cons_self ..))) needed named
        (fun a mem => ?_) sorted
      obtain g | _ | ⟨_, mem⟩ := covered a mem
      · exact .inl g
      · exact .inl ((rep.iff _).1 ‹_›)
      · exact .inr mem
    refine ih rep (ofList_cons (a := n) ▸ .refl) (List.forall_mem_cons.2 ⟨⟨first, ?_⟩, needed⟩)
      named (fun a mem => ?_) sorted
    · refine fun g => rep.legal ‹_› (g.restrict fun a ⟨_, mem⟩ _ => ?_)
      refine (covered a mem).resolve_right fun mem => ?_
      have := least a ((List.mem_cons.1 mem).resolve_left ‹_›)
      omega
    · obtain g | _ | ⟨_, mem⟩ := covered a mem
      · exact .inl (ofList_cons (a := n) ▸ g.tail)
      · exact .inl (.of_mem (List.mem_cons_self ..))
      · exact .inr mem

theorem generates_mul (h : Generates M n) (each : ∀ a ∈ M, g * a ∈ M') :
    Generates M' (g * n) := by
  induction h with
  | zero => exact .zero
  | step _ mem ih => exact Nat.mul_add .. ▸ ih.step (each _ mem)

theorem generates_div (h : Generates M n)
    (each : ∀ a ∈ M, ∃ b, a = g * b ∧ Generates M' b) : ∃ k, n = g * k ∧ Generates M' k := by
  induction h with
  | zero => exact ⟨0, rfl, .zero⟩
  | step _ mem ih =>
    obtain ⟨k, rfl, gk⟩ := ih
    obtain ⟨b, rfl, gb⟩ := each _ mem
    exact ⟨k + b, (Nat.mul_add ..).symm, gk.add gb⟩

theorem foldl_gcd_dvd (named : List Nat) :
    ∀ g, named.foldl Nat.gcd g ∣ g ∧ ∀ a ∈ named, named.foldl Nat.gcd g ∣ a := by
  induction named with
  | nil => simp
  | cons a _ ih =>
    exact fun g => ⟨Nat.dvd_trans (ih _).1 (Nat.gcd_dvd_left g a),
      List.forall_mem_cons.2 ⟨Nat.dvd_trans (ih _).1 (Nat.gcd_dvd_right g a), (ih _).2⟩⟩

theorem minimal_sound (named : List Nat) : Ensures (minimal named) fun out =>
    Same (ofList out) (ofList named) ∧ ∀ a ∈ out, Legal ((ofList named).erase a) a := by
  refine .skip fun _ => ?_
  have divides := (foldl_gcd_dvd named 0).2
  dsimp only
  generalize named.foldl Nat.gcd 0 = g at divides
  have sorted := List.pairwise_mergeSort (le := fun a b : Nat => a ≤ b) (by simp; omega)
    (by simp; omega) ((named.filter (0 < ·)).map (· / g))
  have mem b : b ∈ ((named.filter (0 < ·)).map (· / g)).mergeSort ↔ g * b ∈ named ∧ 0 < g * b := by
    simp only [List.mem_mergeSort, List.mem_map, List.mem_filter, decide_eq_true_eq]
    refine ⟨fun ⟨a, h, e⟩ => by rwa [← e, Nat.mul_div_cancel' (divides a h.1)], fun h => ?_⟩
    exact ⟨_, h, Nat.mul_div_cancel_left b (Nat.pos_of_mul_pos_right h.2)⟩
  generalize List.mergeSort _ _ = quotients at sorted mem
  have cases a (h : a ∈ named) : a = 0 ∨ ∃ b ∈ quotients, a = g * b := by
    obtain ⟨b, rfl⟩ := divides a h
    exact (Nat.eq_zero_or_pos _).imp_right fun pos => ⟨b, (mem b).2 ⟨h, pos⟩, rfl⟩
  obtain _ | ⟨m, rest⟩ := quotients
  · exact .pure ⟨.of_covers (fun a h => Generates.zero.cast (by simpa [eq_comm] using cases a h))
      nofun, nofun⟩
  simp only [decide_eq_true_eq, List.pairwise_cons] at sorted
  refine multiples_sound.bind fun w ⟨pos, rep⟩ => ?_
  have first : Needed (ofList (m :: rest)) m := ⟨List.mem_cons_self .., fun h => by
    have : Generates ∅ m := h.restrict fun a ⟨ne, h⟩ _ => by
      have := sorted.1 a ((List.mem_cons.1 h).resolve_left ne)
      omega
    have := Nat.zero_dvd.1 (this.dvd nofun)
    omega⟩
  refine (reduce_sound (All := ofList (m :: rest)) (last := m) (kept := []) rest rep
    (.of_covers (by simp [Covers, Generates.head])
    (by simpa [Covers] using .of_mem (List.mem_cons_self ..))) (by simpa using first)
    (fun _ => List.mem_cons_of_mem _)
    (fun a h => (List.mem_cons.1 h).imp_left fun e => .of_mem (by simpa using e)) sorted.2).bind
    fun kept ⟨needed, covers⟩ => .pure ⟨.of_covers (fun a h => ?_) fun a h => ?_, fun a h sum => ?_⟩
  · obtain rfl | ⟨b, hb, rfl⟩ := cases a h
    · exact .zero
    · exact generates_mul (covers b hb) fun c h => List.mem_map_of_mem (List.mem_reverse.2 h)
  · obtain ⟨b, hb, rfl⟩ := List.mem_map.1 h
    exact .of_mem ((mem b).1 (needed b (List.mem_reverse.1 hb)).1).1
  obtain ⟨b, hb, rfl⟩ := List.mem_map.1 h
  have ⟨named, legal⟩ := needed b (List.mem_reverse.1 hb)
  obtain ⟨k, e, gk⟩ := generates_div (g := g) (M' := (ofList (m :: rest)).erase b) sum
    fun a ⟨ne, h⟩ => (cases a h).elim (fun e => ⟨0, e, .zero⟩) fun ⟨c, h, e⟩ =>
      ⟨c, e, .of_mem ⟨fun same => ne (same ▸ e), h⟩⟩
  exact legal (gk.cast
    (Nat.eq_of_mul_eq_mul_left (Nat.pos_of_mul_pos_right ((mem b).1 named).2) e.symm))

/-- A move is legal if it becomes a new minimal generator. -/
theorem legal_of_needed {named : List Nat} (needed : Legal ((ofList (n :: named)).erase n) n)
    (new : n ∉ named) : Legal (ofList named) n := fun g =>
  needed <| g.restrict fun _ mem _ => .of_mem ⟨fun e => new (e ▸ mem), List.mem_cons_of_mem _ mem⟩

end Certamen.Sylver.Native
