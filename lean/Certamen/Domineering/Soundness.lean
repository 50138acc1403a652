module

public import Certamen.Domineering.Check
public import Certamen.Domineering.Outcome

/-! # Each fact of a checked derivation is true -/

@[expose] public section

namespace Certamen.Domineering

open Kernel

/-- `p` wins `X - C`, moving first or moving second. -/
def Game.Beats (p : Player) (first : Bool) (C X : Game) : Prop :=
  if first then ¬Le p X C else Le p C X

theorem Game.Beats.mono {p : Player} {first : Bool} {C X Y : Game} (h : Beats p first C X)
    (better : Le p X Y) : Beats p first C Y := by
  cases first
  · exact Le.trans h better
  · exact fun worse => h (better.trans worse)

theorem Game.Beats.congr {p : Player} {first : Bool} {C X Y : Game} (h : Beats p first C X)
    (same : X ≈ Y) : Beats p first C Y :=
  h.mono (equiv_iff.1 same p)

namespace Derivation

open Game

/-- What a fact says. -/
def Holds (d : Derivation) (head subject : Nat) : Prop :=
  Beats d.player (head % 2 = 1) (d.forms.game (head / 4)) <|
    if head % 4 ≤ 1 then maskGame d.stride subject
    else d.forms.game (subject % 0x1000000) + d.forms.game (subject / 0x1000000)

variable {d : Derivation} {index kind c a b subject citations : Nat}

theorem holds_mask (small : kind ≤ 1) : d.Holds (head kind c) subject ↔
    Beats d.player (kind = 1) (d.forms.game c) (maskGame d.stride subject) := by
  have parts : (c * 4 + kind) / 4 = c ∧ (c * 4 + kind) % 4 = kind ∧ (c * 4 + kind) % 2 = kind := by
    omega
  simp only [Holds, head, Nat.add_eq, Nat.mul_eq, parts, small, if_true]

private theorem holds_sum (small : kind ≤ 1) (fits : a < 0x1000000) :
    d.Holds (head (kind + 2) c) (pair a b) ↔
      Beats d.player (kind = 1) (d.forms.game c) (d.forms.game a + d.forms.game b) := by
  have parts : (c * 4 + (kind + 2)) / 4 = c ∧ ¬(c * 4 + (kind + 2)) % 4 ≤ 1 ∧
      (c * 4 + (kind + 2)) % 2 = kind ∧ (b * 0x1000000 + a) % 0x1000000 = a ∧
      (b * 0x1000000 + a) / 0x1000000 = b := by omega
  simp only [Holds, head, pair, Nat.add_eq, Nat.mul_eq, parts, if_false]

private theorem each_sound {options : List Nat} {test : Nat → Nat → Bool} {next : Nat → Bool}
    (h : each options test next citations) :
    (∀ option ∈ options, ∃ cite, test option cite) ∧ ∃ rest, next rest := by
  induction options generalizing citations with
  | nil => exact ⟨nofun, _, h⟩
  | cons option rest ih =>
    have ⟨here, others⟩ : test option citations ∧ each rest test next (later citations) := by
      simpa [each] using h
    exact ⟨List.forall_mem_cons.2 ⟨⟨_, here⟩, (ih others).1⟩, (ih others).2⟩

private theorem eachBit_sound {test : Nat → Nat → Bool} {fuel waiting bit : Nat}
    (h : eachBit test fuel waiting citations) (set : waiting.testBit bit) :
    ∃ cite, test bit cite := by
  induction fuel generalizing waiting citations with
  | zero => cases h
  | succ fuel ih =>
    have nonzero : waiting ≠ 0 := by rintro rfl; simp at set
    have ⟨here, others⟩ : test (place citations) citations ∧
        eachBit test fuel (waiting ^^^ 1 <<< place citations) (later citations) := by
      simpa [eachBit, nonzero] using h
    by_cases named : place citations = bit
    · exact ⟨_, named ▸ here⟩
    · exact ih others (by rw [Nat.testBit_xor, testBit_single]; simp [set, named])

section

variable (earlier : ∀ i < index, d.Holds (d.fact i % 0x4000000) (d.fact i / 0x4000000))

include earlier

private theorem cited_sound {next : Nat → Nat → Bool} (h : d.cited index citations next) :
    ∃ head subject, head < 0x4000000 ∧ d.Holds head subject ∧ next head subject := by
  simp only [cited, both_iff, Nat.ble_eq, mod_eq, div_eq, branch_eq] at h
  refine ⟨_, _, Nat.mod_lt _ (by decide), ?_, h.2⟩
  have holds := earlier _ h.1
  split
  · rw [Holds, if_pos (by omega)] at holds ⊢
    exact holds.congr (equiv_shift ..)
  · exact holds

private theorem cites_sound {head : Nat} (h : d.cites index citations head subject) :
    d.Holds head subject := by
  obtain ⟨_, _, _, holds, same⟩ := cited_sound earlier h
  simp only [both_iff, Nat.beq_eq] at same
  exact same.1 ▸ same.2 ▸ holds

private theorem secondOnMask_sound (h : d.secondOnMask index c subject citations) :
    Le d.player (d.forms.game c) (maskGame d.stride subject) := by
  obtain ⟨own, _, other⟩ := each_sound h
  refine .intro ?_ fun G option => ?_
  · simp only [Forms.options_game, List.forall_mem_map]
    exact fun c' option => (own c' option).elim fun _ h =>
      (holds_mask (Nat.le_refl 1)).1 (cites_sound earlier h)
  · obtain ⟨bit, legal, same⟩ := exists_link option
    obtain ⟨_, h⟩ := eachBit_sound other legal
    exact ((holds_mask (Nat.le_refl 1)).1 (cites_sound earlier h)).congr (equiv_symm same)

private theorem firstOnMask_sound (h : d.firstOnMask index c subject citations) :
    ¬Le d.player (maskGame d.stride subject) (d.forms.game c) := by
  simp only [firstOnMask, branch_eq, both_iff, any_eq] at h
  intro worse
  split at h
  next move =>
    obtain ⟨G, option, same⟩ := exists_option (stride := d.stride) (p := d.player) (mask := subject)
      (i := place citations)
      (by simpa [Nat.testBit_eq_decide_div_mod_eq, Nat.shiftRight_eq_div_pow] using move.1)
    exact worse.not_le_own option
      (((holds_mask (Nat.zero_le 1)).1 (cites_sound earlier move.2)).congr (equiv_symm same))
  next =>
    obtain ⟨c', option, h⟩ := List.any_eq_true.1 h
    exact worse.not_le_other (Forms.options_game .. ▸ List.mem_map_of_mem option)
      ((holds_mask (Nat.zero_le 1)).1 (cites_sound earlier h))

private theorem secondOnSum_sound (fits : a < 0x1000000) (h : d.secondOnSum index c citations a b) :
    Le d.player (d.forms.game c) (d.forms.game a + d.forms.game b) := by
  obtain ⟨inC, _, h⟩ := each_sound h
  obtain ⟨inA, _, h⟩ := each_sound h
  obtain ⟨inB, _⟩ := each_sound h
  have use {a b c} (fits : a < 0x1000000) (h : ∃ cite, d.cites index cite (head 3 c) (pair a b)) :=
    h.elim fun _ h => (holds_sum (Nat.le_refl 1) fits).1 (cites_sound earlier h)
  refine .intro ?_ ?_ <;> simp only [mem_options_add, Forms.options_game, List.mem_map]
  · rintro _ ⟨c', option, rfl⟩
    exact use fits (inC c' option)
  · rintro _ (⟨_, ⟨a', option, rfl⟩, rfl⟩ | ⟨_, ⟨b', option, rfl⟩, rfl⟩)
    · exact use (Nat.lt_trans (Forms.option_lt option) fits) (inA a' option)
    · exact use fits (inB b' option)

private theorem firstOnSum_sound (fits : a < 0x1000000) (h : d.firstOnSum index c citations a b) :
    ¬Le d.player (d.forms.game a + d.forms.game b) (d.forms.game c) := by
  obtain ⟨head', subject', _, holds, next⟩ := cited_sound earlier h
  have move {p f g} (h : g ∈ d.forms.options p f) : d.forms.game g ∈ (d.forms.game f).options p :=
    Forms.options_game .. ▸ List.mem_map_of_mem h
  have use {a b c} (fits) := (@holds_sum d 0 c a b (Nat.zero_le 1) fits).1
  simp only [branch_eq, Nat.beq_eq] at next
  intro worse
  split at next
  next same =>
    subst same
    obtain ⟨a', option, rfl⟩ | ⟨b', option, rfl⟩ :
        (∃ a' ∈ d.forms.options d.player a, subject' = pair a' b) ∨
          ∃ b' ∈ d.forms.options d.player b, subject' = pair a b' := by simpa using next
    · exact worse.not_le_own (option_add (move option))
        (use (Nat.lt_trans (Forms.option_lt option) fits) holds)
    · exact worse.not_le_own (add_option (move option)) (use fits holds)
  next =>
    simp only [both_iff, Nat.beq_eq, any_eq, List.any_eq_true] at next
    obtain ⟨rfl, c', option, rfl⟩ := next
    exact worse.not_le_other (move option) (use fits holds)

private theorem byCut_sound (small : kind ≤ 1) (h : d.byCut index c subject citations kind) :
    Beats d.player (kind = 1) (d.forms.game c) (maskGame d.stride subject) := by
  obtain ⟨headA, maskA, fits, first, inner⟩ := cited_sound earlier h
  obtain ⟨headB, maskB, _, second, rest⟩ := cited_sound earlier inner
  simp only [both_iff, Nat.beq_eq, mod_eq, div_eq] at rest
  obtain ⟨kindA, kindB, cut, sum⟩ := rest
  rw [Holds, if_pos (by omega), Beats, if_neg (by simp; omega)] at first second
  exact ((holds_sum small (by omega)).1 (cites_sound earlier sum)).mono
    ((first.add second).trans (le_of_isCut cut))

private theorem byMirror_sound {flipX flipY : Bool} (small : kind ≤ 1)
    (h : d.byMirror index c subject citations kind flipX flipY) :
    Beats d.player (kind = 1) (d.forms.game c) (maskGame d.stride subject) := by
  obtain ⟨_, _, _, holds, next⟩ := cited_sound earlier h
  simp only [both_iff, Nat.beq_eq] at next
  exact ((holds_mask small).1 (next.1 ▸ holds)).congr (equiv_symm (equiv_of_isMirror next.2))

private theorem checkStep_sound {step : Nat} (h : d.checkStep index step) :
    d.Holds (d.fact index % 0x4000000) (d.fact index / 0x4000000) := by
  simp only [checkStep, branch_eq, Nat.ble_eq, Nat.beq_eq, mod_eq, div_eq] at h
  generalize d.fact index = fact at h
  have fits := @Nat.mod_lt (fact / 0x4000000) 0x1000000 (by decide)
  rw [Holds, show fact % 0x4000000 % 4 = fact % 4 by omega,
    show fact % 0x4000000 % 2 = fact % 4 % 2 by omega]
  obtain kind | kind | kind | kind : fact % 4 = 0 ∨ fact % 4 = 1 ∨ fact % 4 = 2 ∨ fact % 4 = 3 := by
    omega
  all_goals simp +decide only [kind, if_true, if_false] at h ⊢
  · split at h
    · exact byCut_sound earlier (Nat.zero_le 1) h
    split at h
    · exact secondOnMask_sound earlier h
    · exact byMirror_sound earlier (Nat.zero_le 1) h
  · split at h
    · exact byCut_sound earlier (Nat.le_refl 1) h
    split at h
    · exact firstOnMask_sound earlier h
    · exact byMirror_sound earlier (Nat.le_refl 1) h
  · exact secondOnSum_sound earlier fits h
  · exact firstOnSum_sound earlier fits h

end

variable {size : Nat} {steps : Column Nat}

/-- **Soundness.** If each page passes, each fact is true. -/
theorem check_sound (checked : Pages (d.check size steps) (pageCount size)) (index : Nat)
    (inside : index < size) : d.Holds (d.fact index % 0x4000000) (d.fact index / 0x4000000) :=
  checkStep_sound (fun i _ => check_sound checked i (by omega))
    (Column.page_sound (checked.at inside) inside)

/-- The fact with this index is about the listed cells and the game `C`. -/
noncomputable def states (d : Derivation) (size index : Nat) (corner : Cell) (cells : List Cell)
    (first : Bool) (C : Game) : Bool :=
  let fact := d.fact index
  let c := (fact.mod 0x4000000).div 4
  index.succ.ble size ⋏ (fact.mod 4).beq first.toNat ⋏ (d.forms.unfold c.succ c).same C ⋏
    isMaskOf d.stride corner cells (fact.div 0x4000000)

/-- A fact of a checked derivation, read as a theorem about a board. -/
theorem beats (checked : Pages (d.check size steps) (pageCount size)) {board : Board}
    {cells : List Cell} (lists : Lists board cells) (index : Nat) (corner : Cell) (first : Bool)
    (C : Game) (h : d.states size index corner cells first C) :
    Beats d.player first C (domineering board) := by
  simp only [states, both_iff, Nat.ble_eq, Nat.beq_eq, mod_eq, div_eq,
    Forms.unfold_eq _ (Nat.lt_succ_self _)] at h
  obtain ⟨inside, kind, form, mask⟩ := h
  have holds := check_sound checked index inside
  have order : decide (d.fact index % 0x4000000 % 2 = 1) = first := by
    cases first <;> simp at kind ⊢ <;> omega
  rw [Holds, if_pos (by have := first.toNat_le; omega), order, eq_of_same form] at holds
  exact holds.congr (equiv_symm (lists.equiv mask))

end Derivation

namespace Game.Beats

variable {p : Player} {board : Board} {C X : Game}

theorem winsFirst (h : Beats p true 0 (domineering board)) : WinsFirst p board := winsFirst_iff.2 h

theorem winsSecond (h : Beats p false 0 (domineering board)) : WinsSecond p board :=
  winsSecond_iff.2 h

theorem ge (h : Beats .left false C X) : C ≤ X := h

theorem le (h : Beats .right false C X) : X ≤ C := (le_opponent .left C X).1 h

theorem not_le (h : Beats .left true C X) : ¬X ≤ C := h

theorem not_ge (h : Beats .right true C X) : ¬C ≤ X := mt (le_opponent .left X C).2 h

end Game.Beats

end Certamen.Domineering
