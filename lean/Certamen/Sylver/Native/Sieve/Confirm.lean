module

public import Certamen.Sylver.Native.Sieve.Equation

/-!
# Confirming the cells of a row

The shapes, the places to which their moves lead, and the cells may come from anywhere. If each
place holds the right set and each cell meets the recurrence, then all are right, by induction.
-/

@[expose] public section

namespace Certamen.Sylver.Native.Sieve

open Halved

/-- The moves of one shape lead to the places that are given. -/
def leads (c : @& Cells) (gaps : @& List Gap) (falls : @& List Fall) (s : Nat) : Bool :=
  let evenLow := c.shape 0 0
  let evenHigh := c.shape 0 1
  let low := c.shape s 0
  let high := c.shape s 1
  gaps.all (fun gap =>
    let union := gap.unions.getD s 0
    let even := gap.evens.getD s 0
    let child := gap.child.cells
    union < c.count && even < child.count &&
      isJoin (c.shape union) (pair low high) (pair evenLow evenHigh) gap.value &&
      isJoin (child.shape even) (pair low high) (child.shape even) gap.value) &&
  falls.all fun fall =>
    let target := fall.targets.getD s 0
    target < c.count &&
      isJoin (c.shape target) (pair evenLow evenHigh) (pair low high) fall.distance

def gapsIn (set : Words) : List Nat := (List.range 128).filter (!holds set ·)

/-- No move is left out. -/
def covers (c : Cells) (gaps : List Gap) (falls : List Fall) : Bool :=
  0 < c.count && gaps.map (·.value) = gapsIn (c.shape 0) &&
    falls.map (·.distance) = List.range' 1 c.top &&
    gaps.all fun gap => gap.value ≤ c.top && gap.evens.getD 0 0 = 0

def firstWinner (c : Cells) : Bool :=
  c.winner.all (holds (c.levels 0)) && every (!holds (c.levels 0) ·) (c.winner.getD c.depth)

def confirm (c : Cells) (gaps : List Gap) (falls : List Fall) (copies : Array Copies) : Bool :=
  covers c gaps falls && every (leads c gaps falls) c.count && firstWinner c &&
    solves c gaps falls copies

/-- `sieve-child`: a child is as deep as its parent, or has ended. -/
def Gap.deep (gap : Gap) (depth : Nat) : Bool :=
  depth ≤ gap.child.cells.depth || gap.child.cells.endsBy gap.child.cells.depth

/-- What `covers` and `leads` show. -/
structure Linked (c : Cells) (gaps : List Gap) (falls : List Fall) : Prop where
  part : Part c.even c.top
  pos : 0 < c.count
  all : GapsOf c.even gaps
  distances : ∀ d, 1 ≤ d ∧ d ≤ c.top ↔ ∃ fall ∈ falls, fall.distance = d
  child : ∀ gap ∈ gaps, gap.child.cells.even = close c.even gap.value
  evens : ∀ s, s < c.count → ∀ gap ∈ gaps, gap.evens.getD s 0 < gap.child.cells.count ∧
    gap.child.cells.set (gap.evens.getD s 0) = close (c.set s) gap.value
  unions : ∀ s, s < c.count → ∀ gap ∈ gaps, gap.unions.getD s 0 < c.count ∧
    c.set (gap.unions.getD s 0) = join (c.set s) c.even gap.value
  falls : ∀ s, s < c.count → ∀ fall ∈ falls, fall.targets.getD s 0 < c.count ∧
    c.set (fall.targets.getD s 0) = join c.even (c.set s) fall.distance

variable {c : Cells} {gaps : List Gap} {gap : Gap} {falls : List Fall} {A : Nat → Prop} {i s : Nat}

private theorem linked (even : Shape c.even c.even) (cover : covers c gaps falls)
    (lead : every (leads c gaps falls) c.count) : Linked c gaps falls := by
  simp only [covers, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true] at cover
  simp only [every_iff, leads, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true] at lead
  have ⟨⟨⟨pos, values⟩, distances⟩, bounds⟩ := cover
  have all : GapsOf c.even gaps := fun g => by
    rw [← List.mem_map, values]
    simp [gapsIn, Members]
  have evens s (lt : s < c.count) gap (mem : gap ∈ gaps) :
      gap.child.cells.set (gap.evens.getD s 0) = close (c.set s) gap.value :=
    eq_close (Nat.pos_of_ne_zero fun e => all.absent mem (e ▸ even.zero))
      (by simpa only [members_pair] using isJoin_sound ((lead s lt).1 gap mem).2)
  refine ⟨⟨even, fun n lt => Classical.byContradiction fun gap => ?_⟩, pos, all, fun d => ?_,
    fun gap mem => ?_, fun s lt gap mem => ⟨((lead s lt).1 gap mem).1.1.2, evens s lt gap mem⟩,
    fun s lt gap mem => ⟨((lead s lt).1 gap mem).1.1.1, ?_⟩,
    fun s lt fall mem => ⟨((lead s lt).2 fall mem).1, ?_⟩⟩
  · have ⟨gap, mem, _⟩ := (all n).1 gap
    have := (bounds gap mem).1
    omega
  · rw [← List.mem_map, distances, List.mem_range'_1]
    omega
  · simpa only [(bounds gap mem).2] using evens 0 pos gap mem
  · simpa only [members_pair] using isJoin_sound ((lead s lt).1 gap mem).1.2
  · simpa only [members_pair] using isJoin_sound ((lead s lt).2 fall mem).2

namespace Linked

theorem sound (h : Linked c gaps falls) (mem : gap ∈ gaps) (valid : gap.child.Valid) :
    gap.child.Sound := valid (h.child gap mem ▸ h.part.shape.close)

/-- A list that has `E` and is closed under unions has every shape. -/
private theorem listed (h : Linked c gaps falls) (shape : Shape c.even A) :
    ∃ s, s < c.count ∧ c.set s = A := by
  refine h.part.induction (motive := fun B => (∀ n, B n → A n) →
    (∃ s, s < c.count ∧ c.set s = B) → ∃ s, s < c.count ∧ c.set s = A) ?_ h.part.shape
    (fun _ => shape.of_even) ⟨0, h.pos, rfl⟩
  rintro _ smaller ih sub ⟨s, lt, rfl⟩
  by_cases more : ∃ d, A d ∧ ¬c.set s d
  case neg => exact ⟨s, lt, set_ext fun n => ⟨sub n, fun mem =>
    Classical.byContradiction fun no => more ⟨n, mem, no⟩⟩⟩
  obtain ⟨d, member, no⟩ := more
  obtain ⟨gap, mem, rfl⟩ := (h.all d).1 (mt smaller.of_even no)
  exact ih _ no (fun n new => new.elim (sub n) fun ⟨_, he, _⟩ => shape.add member he (by omega))
    ⟨_, h.unions s lt gap mem⟩

private theorem child_right (h : Linked c gaps falls) (mem : gap ∈ gaps) (valid : gap.child.Valid)
    (deep : gap.deep c.depth) (lt : s < c.count) (shape : Shape c.even (c.set s)) (pos : 1 ≤ i)
    (low : i < c.depth) : holds (gap.levels s) i ↔
      IsP (cellAt (close c.even gap.value) (close (c.set s) gap.value) i) := by
  have ⟨inside, set⟩ := h.evens s lt gap mem
  rw [← set, ← h.child gap mem]
  refine (h.sound mem valid).cells.right _ inside (by rw [set, h.child gap mem]; exact shape.close)
    i pos (Classical.or_iff_not_imp_left.2 fun _ => ?_)
  simp only [Gap.deep, Bool.or_eq_true, decide_eq_true_eq, Cells.endsBy_iff] at deep ⊢
  have ⟨k, e, _⟩ := deep.resolve_left (by omega)
  exact ⟨k, e, by omega⟩

/-- One cell is right if those that its moves lead to are. -/
private theorem step (h : Linked c gaps falls) (lt : s < c.count) (shape : Shape c.even (c.set s))
    (equation : Equation c gaps falls s i) (range : 1 ≤ i ∧ i < c.stop)
    (early : ∀ k, 1 ≤ k → k + c.top < i → ¬IsP (cellAt c.even c.even k))
    (evens : ∀ gap ∈ gaps, holds (gap.levels s) i ↔
      IsP (cellAt (close c.even gap.value) (close (c.set s) gap.value) i))
    (unions : ∀ gap ∈ gaps, ¬c.set s gap.value → c.Right (gap.unions.getD s 0) i)
    (lower : ∀ fall ∈ falls, holds (c.levels (fall.targets.getD s 0)) (i - fall.distance) ↔
      fall.distance < i ∧ IsP (cellAt c.even (join c.even (c.set s) fall.distance)
        (i - fall.distance))) : c.Right s i := by
  refine (equation.trans (and_iff_right range)).trans ?_
  by_cases copies : ∃ gap ∈ gaps, Reaches (c.set s) i gap.value
  · have copy {gap} (mem : gap ∈ gaps) (reaches : Reaches (c.set s) i gap.value) :=
      (evens gap mem).trans (reaches.copy h.part.shape.zero)
    rw [or_iff_left (not_not_intro (.inl copies))]
    exact ⟨fun ⟨_, mem, reaches, bit⟩ => (copy mem reaches).1 bit,
      fun p => copies.imp fun _ ⟨mem, reaches⟩ => ⟨mem, reaches, (copy mem reaches).2 p⟩⟩
  have closed g (reaches : Reaches (c.set s) i g) : c.even g :=
    Classical.byContradiction fun no => copies (((h.all g).1 no).imp fun _ ⟨mem, e⟩ =>
      ⟨mem, e ▸ reaches⟩)
  rw [or_iff_right fun ⟨gap, mem, reaches, _⟩ => copies ⟨gap, mem, reaches⟩, or_iff_right copies,
    h.part.isP_iff shape range.1 closed early, not_or, not_or]
  refine and_congr ⟨fun no g absent p => ?_, fun no ⟨gap, mem, bit⟩ => ?_⟩ <| and_congr
    ⟨fun no d new p => ?_, fun no ⟨gap, mem, new, bit⟩ => ?_⟩
    ⟨fun no d one le below p => ?_, fun no ⟨fall, mem, _, bit⟩ => ?_⟩
  · obtain ⟨gap, mem, rfl⟩ := (h.all g).1 absent
    exact no ⟨gap, mem, (evens gap mem).2 p⟩
  · exact no _ (h.all.absent mem) ((evens gap mem).1 bit)
  · obtain ⟨gap, mem, rfl⟩ := (h.all d).1 (mt shape.of_even new)
    exact no ⟨gap, mem, new, (unions gap mem new).2 ((h.unions s lt gap mem).2 ▸ p)⟩
  · exact no _ new ((h.unions s lt gap mem).2 ▸ (unions gap mem new).1 bit)
  · obtain ⟨fall, mem, rfl⟩ := (h.distances d).1 ⟨one, le⟩
    exact no ⟨fall, mem, by omega, (lower fall mem).2 ⟨below, p⟩⟩
  · have ⟨one, le⟩ := (h.distances _).2 ⟨fall, mem, rfl⟩
    have ⟨below, p⟩ := (lower fall mem).1 bit
    exact no _ one le below p

private theorem right (h : Linked c gaps falls)
    (children : ∀ gap ∈ gaps, gap.child.Valid ∧ gap.deep c.depth)
    (equation : ∀ s, s < c.count → Shape c.even (c.set s) → ∀ i, Equation c gaps falls s i)
    (first : ∀ k, k < c.winner.getD c.depth → ¬holds (c.levels 0) k) (i : Nat) :
    1 ≤ i → i < c.stop → ∀ s, s < c.count → Shape c.even (c.set s) → c.Right s i := by
  induction i using Nat.strongRecOn with
  | _ i ih =>
    intro pos low s lt shape
    have : c.stop = min c.depth (c.winner.getD c.depth + c.top + 1) := rfl
    refine h.part.induction (motive := fun A => ∀ s, s < c.count → c.set s = A → c.Right s i)
      ?_ shape s lt rfl
    rintro _ shape larger s lt rfl
    refine h.step lt shape (equation s lt shape i) ⟨pos, low⟩
      (fun k one _ => mt (ih k (by omega) one (by omega) 0 h.pos h.part.shape).2
        (first k (by omega)))
      (fun gap mem => h.child_right mem (children gap mem).1 (children gap mem).2 lt shape pos
        (by omega))
      (fun gap mem new => larger _ new _ (h.unions s lt gap mem).1 (h.unions s lt gap mem).2)
      fun fall mem => ?_
    have ⟨inside, set⟩ := h.falls s lt fall mem
    have ⟨_, _⟩ := (h.distances _).2 ⟨fall, mem, rfl⟩
    have target : Shape c.even (c.set (fall.targets.getD s 0)) := set ▸ h.part.shape.join shape
    by_cases below : fall.distance < i
    · rw [and_iff_right below, ← set]
      exact ih _ (by omega) (by omega) (by omega) _ inside target
    · refine iff_of_false (fun bit => ?_) (below ·.1)
      have := ((equation _ inside target _).1 bit).1
      omega

end Linked

theorem confirm_sound (check : confirm c gaps falls (c.copies gaps)) (even : Shape c.even c.even)
    (children : ∀ gap ∈ gaps, gap.child.Valid ∧ gap.deep c.depth) :
    Linked c gaps falls ∧ c.Sound := by
  simp only [confirm, firstWinner, Bool.and_eq_true] at check
  have ⟨⟨⟨cover, lead⟩, winner, first⟩, solved⟩ := check
  have h := linked even cover lead
  have equation s := solves_sound (s := s) solved h.all even.zero
  have first k (lt : k < c.winner.getD c.depth) : ¬holds (c.levels 0) k := by
    simpa using every_iff.1 first k lt
  have right := h.right children equation first
  have won k (e : c.winner = some k) : 1 ≤ k ∧ IsP (cellAt c.even c.even k) := by
    rw [e] at winner
    have ⟨pos, low⟩ := ((equation 0 h.pos even k).1 winner).1
    exact ⟨pos, (right k pos low 0 h.pos even).1 winner⟩
  refine ⟨h, h.part, fun _ => h.listed, fun s lt shape i pos known => ?_, won,
    fun e k pos low => ?_⟩
  · refine if low : i < c.stop then right i pos low s lt shape else ?_
    have ⟨k, e, past⟩ : ∃ k, c.winner = some k ∧ k + c.top < i := by
      refine known.elim (fun _ => ?_) Cells.endsBy_iff.1
      cases e : c.winner <;> simp [Cells.stop, e] at low ⊢ <;> omega
    exact iff_of_false (fun bit => low ((equation s lt shape i).1 bit).1.2)
      (h.part.ended (won k e).2 past)
  · exact mt (right k pos (by simp only [Cells.stop, e, Option.getD_none]; omega) 0 h.pos even).2
      (first k (by simpa [e] using low))

end Certamen.Sylver.Native.Sieve
