module

public import Certamen.Sylver.Kinds
public import Certamen.Sylver.Native.Expand
public import Certamen.Sylver.Native.Family
public import Certamen.Sylver.Native.Form

/-!
# Closure sections

The lemmas are listed, the claims are taken in order, and every other entry is expanded. Then the
closure principle makes the whole set P, and the claims follow.
-/

@[expose] public section

namespace Certamen.Sylver.Native

open Position

namespace Setting

variable (c : Setting)

def listLemma (table : Table) (generators : List Nat) : Work Table := do
  let w ← c.position generators []
  demand "lemma-unfolded" (c.level w = 0 ∨ c.level w < c.fold.start)
  let hash := Table.hashOf w
  match table.vacancy w hash table.slots.size hash with
  | none => pure table
  | some slot => pure (table.push w hash slot)

/-- If a claim is complete, answers all moves but its winners. -/
def checkOthers (w : Apery) (winners : List Nat) (complete : Bool) : Run Unit :=
  if complete then do c.answerBatch w (.upTo (← lift (c.lastMove w))) winners else pure ()

def checkClaim : Claim → Run Unit
  | .p generators => do c.enter (← lift (c.position generators []))
  | .n generators winners complete => do
    let w ← lift (c.position generators [])
    each (c.reply w) winners
    c.checkOthers w winners complete
    if winners = [] then do let _ ← c.answer w; pure () else pure ()
  | .family fixed offsets start step outcome exceptions =>
    c.checkFamily fixed offsets start step outcome exceptions
  | .every _ => pure ()

/-- Takes the claims, then expands the entries after the lemmas. -/
def walk (claims : List Claim) (table : Table) : Work Unit := fun budget =>
  let lemmas := table.entries.size
  let run : Run Nat := do each c.checkClaim claims; c.expandFrom budget lemmas ∅
  match run ⟨table, 0, budget⟩ with
  | .error refusal _ => .error refusal 0
  | .ok expanded state =>
    if expanded < state.table.entries.size then exhausted 0
    else demand "replies-used" (state.place = c.replies.size) state.budget

end Setting

/-- Checks the claims of a section, given that its lemmas are P. -/
def Closure.check (closure : Closure) : Work Unit := do
  let c ← closure.setting
  c.walk closure.claims (← closure.lemmas.foldlM c.listLemma {})

namespace Setting

variable {c : Setting} {final : List Apery} {w : Apery} {table : Table}

/-- The entries are lemmas: each is P, and stands for no other position. -/
private def Lemmas (c : Setting) (table : Table) : Prop := ∀ w ∈ table.entries, ∀ M, c.Over M w →
  IsP M ∧ (Above M c.fold.start → Shift c.fold.period M M)

private theorem listLemma_sound {generators : List Nat} (sane : c.Sane) (old : c.Lemmas table)
    (p : IsP (ofList generators)) : Ensures (c.listLemma table generators) c.Lemmas := by
  refine position_sound.bind fun w over => .demand fun low => ?_
  have rep := List.append_nil generators ▸ (over sane).1.rep
  dsimp only
  split
  · exact .pure old
  refine .pure fun v mem => ?_
  obtain mem | rfl := Array.mem_push.1 mem
  · exact old v mem
  · exact fun M h => ⟨p.congr fun n => (rep.iff n).symm.trans (h.rep.iff n), h.alone low⟩

private theorem checkOthers_sound {winners : List Nat} {complete : Bool} :
    Sound final (c.checkOthers w winners complete) fun _ => ∀ M, c.Over M w →
      (∀ M, c.Set final M → IsP M) → (∀ a ∈ winners, c.Set final (insert a M)) → complete →
      ∀ a, Wins M a → a ∈ winners := by
  unfold checkOthers
  split
  case isFalse => exact .pure fun _ _ _ _ yes => absurd yes ‹_›
  refine (Sound.lift lastMove_sound).bind fun last => answerBatch_sound.mono
    fun _ answered bound M h lost won _ a wins => Classical.byContradiction fun other =>
      IsN.not_isP ?_ wins.2
  have answered a (two : 2 ≤ a) (le : a ≤ last) :=
    answered M h a (.inr (by dsimp only [Batch.upTo]; omega))
  by_cases le : a ≤ last
  · exact (answered a wins.two_le le other wins.1).answered.isN lost
  obtain beyond | ⟨folded, even, rfl⟩ := bound M h
  · exact beyond a (by omega) wins.1
  have ⟨valid, _, dense⟩ := h.folded folded
  refine valid.loses_beyond lost dense even (fun b odd two _ => ?_)
    (Classical.byContradiction fun _ => wins.1 (dense a (by omega) ?_)) (by omega)
  · exact if mem : b ∈ winners then .inl (won b mem)
      else .inr (answered b two (by omega) mem (even b odd))
  · unfold Folding.horizon at le
    omega

private theorem checkClaim_sound (claim : Claim) : Sound final (c.checkClaim claim) fun _ =>
    c.Sane → (∀ M, c.Set final M → IsP M) → EvenFixed claim → claim.Holds := by
  cases claim with
  | family => exact checkFamily_sound
  | every kind => exact .pure fun _ _ _ => kind.holds
  | p generators =>
    exact (Sound.lift position_sound).bind fun _ => enter_sound.mono
      fun _ entered over sane lost _ => lost _ (entered _ (by simpa using (over sane).1))
  | n generators winners complete =>
    have last w : Sound final (if winners = [] then do let _ ← c.answer w; pure () else pure ())
        fun _ => winners = [] → ∀ M, c.Over M w → Replied (c.Set final) M := by
      split
      · exact answer_sound.bind fun _ => .pure fun answered _ M h => (answered M h).1
      · exact .pure fun empty => absurd empty ‹_›
    refine (Sound.lift position_sound).bind fun w => (Sound.each (fun _ => reply_sound) _).bind
      fun _ => checkOthers_sound.bind fun _ => (last w).mono
        fun _ answered others won over sane lost _ => ?_
    have h : c.Over (ofList generators) w := by simpa using (over sane).1
    have wins a mem : Wins (ofList generators) a := (won a mem _ h).imp_right (lost _)
    refine ⟨?_, wins, others _ h lost fun a mem => (won a mem _ h).2⟩
    cases winners with
    | nil => exact (answered rfl _ h).answered.isN lost
    | cons a _ => exact (wins a (.head _)).isN

private theorem walk_sound {claims : List Claim} (sane : c.Sane) (lemmas : c.Lemmas table) :
    Ensures (c.walk claims table) fun _ => ∀ claim ∈ claims, EvenFixed claim → claim.Holds := by
  intro budget _ _ e claim mem
  simp only [walk] at e
  split at e
  · cases e
  rename_i expanded state run
  split at e
  · cases e
  obtain ⟨_, middle, first, rest⟩ := bind_eq_ok run
  have ⟨kept, closed⟩ := expandFrom_sound _ _ _ _ _ _ rest (List.prefix_refl _)
  have ⟨kept, shown⟩ := Sound.each checkClaim_sound claims _ _ _ first kept
  refine shown claim mem sane (Folding.isP_of_closed fun M entry => ?_)
  have ⟨w, mem, h, _⟩ := entry
  obtain ⟨i, lt, rfl⟩ := List.getElem_of_mem mem
  by_cases low : i < table.entries.size
  · have ⟨p, alone⟩ := lemmas _ (Array.getElem_mem low) M (kept.getElem (i := i) low ▸ h)
    exact .of_isP p entry alone
  · exact closed truthful_empty i _ (by omega) (by rw [Array.length_toList] at lt; omega)
      (List.getElem?_eq_getElem lt) M h entry

end Setting

theorem Closure.check_sound {closure : Closure} (lemmas : ∀ l ∈ closure.lemmas, IsP (ofList l)) :
    Ensures closure.check fun _ => ∀ claim ∈ closure.claims, EvenFixed claim → claim.Holds :=
  setting_sound.bind fun c sane =>
    (Ensures.foldlM (R := c.Lemmas) (fun _ mem => absurd mem (Array.not_mem_empty _))
      fun _ old l mem => Setting.listLemma_sound sane old (lemmas l mem)).bind
      fun _ => Setting.walk_sound sane

end Certamen.Sylver.Native
