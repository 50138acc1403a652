module

public import Certamen.Domineering.Native.Census
public import Certamen.Domineering.Native.Strip

/-! # The checker of Domineering certificates: the steps, and then the statement -/

@[expose] public section

namespace Certamen.Domineering.Native

open Verified Value

variable {β : Type} [Bits β] {T : Table} {F : Frame} {Lemmas : Prop}

/-- `relation`, given whether `G` is at least `H`, and whether at most. -/
def fitsRelation (relation : Relation) (atLeast atMost : Bool) : Bool :=
  atLeast == (relation = .equal || relation = .greater) &&
    atMost == (relation = .equal || relation = .less)

theorem holds_of_fitsRelation {relation : Relation} {atLeast atMost : Bool} {G H : Game}
    (h : fitsRelation relation atLeast atMost) (above : Le .left H.value G.value ↔ atLeast)
    (below : Le .left G.value H.value ↔ atMost) : relation.Holds G H := by
  have above : H ≤ G ↔ atLeast := value_le.symm.trans above
  have below : G ≤ H ↔ atMost := value_le.symm.trans below
  cases relation <;> simpa [fitsRelation, Relation.Holds, above, below] using h

namespace Known

variable (known : Known β T F Lemmas) (layouts : Layouts β F) (board : List Cell)

def concludeValue (relation : Relation) (stated : List Form) :
    Work T (PLift ((Claim.value relation stated).Holds (.ofList board))) := do
  let ⟨forms, last, same, canonical⟩ ← known.forms.stated stated
  let ⟨total, h⟩ ← known.difference board []
  let above ← forms.le .left last total
  let below ← forms.le .left total last
  let ⟨fits⟩ ← demand "relation" (fitsRelation relation above.decide below.decide)
  have value : (domineering (.ofList board)).value = T.value total := by
    simpa [value_board .ofList] using h.symm
  return ⟨by
    simp only [Claim.Holds, ← same]
    refine ⟨holds_of_fitsRelation fits ?_ ?_, canonical⟩
    all_goals rw [value, decide_eq_true_iff]; rfl⟩

def concludeBoard (relation : Relation) (other : List Cell) :
    Work T (PLift (Lemmas → (Claim.board relation other).Holds (.ofList board))) := do
  let ⟨ifRight, above⟩ ← known.winner layouts board other .right
  let ⟨ifLeft, below⟩ ← known.winner layouts board other .left
  let ⟨fits⟩ ← demand "relation" (fitsRelation relation (ifRight != .right) (ifLeft != .left))
  return ⟨fun lemmas => by
    refine holds_of_fitsRelation fits ?_ ?_ <;>
      rw [value_board .ofList, value_board .ofList, bne_iff_ne, ne_eq]
    · rw [← show _ ↔ _ from above lemmas, Classical.not_not]; exact le_opponent.symm
    · rw [← show _ ↔ _ from below lemmas, Classical.not_not]⟩

def concludeStart : (start : Start) → Work T (PLift (Lemmas → start.Holds (.ofList board)))
  | ⟨starter, none, stated⟩ => do
    let ⟨winner, won⟩ ← known.winner layouts board [] starter
    let ⟨same⟩ ← demand "winner" (winner = stated)
    return ⟨fun lemmas => (wins_iff_won .ofList).2 (by simpa [same] using won lemmas)⟩
  | ⟨starter, some m, stated⟩ => do
    let ⟨free⟩ ← demand "legal-opening" (m ∈ board ∧ plane.partner starter m ∈ board)
    let rest := Grid.cover board m (plane.partner starter m)
    let ⟨winner, won⟩ ← known.winner layouts rest [] starter.opponent
    let ⟨same⟩ ← demand "winner" (winner = stated)
    return ⟨fun lemmas => ⟨Lists.ofList.legal free,
      (wins_iff_won Lists.ofList.move).2 (by simpa [same] using won lemmas)⟩⟩

@[nospecialize] def conclude (steps : Array Step) :
    (claim : Claim) → Work T (PLift (Lemmas → claim.Holds (.ofList board)))
  | .value relation forms => do
    let ⟨holds⟩ ← known.concludeValue board relation forms
    return ⟨fun _ => holds⟩
  | .board relation other => do
    require "cell-order" (chained before other)
    known.concludeBoard layouts board relation other
  | .winners starts => do
    require "starter-order" (starts.map (·.starter) ∈ [[.left], [.right], [.left, .right]])
    let ⟨holds⟩ ← checkEach starts fun start _ => known.concludeStart layouts board start
    return ⟨fun lemmas start mem => holds start mem lemmas⟩
  | .strip claim => do
    require "cell-order" board.isEmpty
    known.strip layouts claim
  | .census claim => do
    require "cell-order" board.isEmpty
    let ⟨holds⟩ ← known.census steps claim
    return ⟨fun _ => holds⟩

end Known

/-- Checks a proof whose frame fits the masks of type `β`. -/
@[specialize] def within (β : Type) [Bits β] (T : Table) (F : Frame) (lemmas : List Statement)
    (s : Statement) (p : Proof) : Work T (PLift ((∀ l ∈ lemmas, l.Holds) → s.Holds)) := do
  let layouts ← p.layouts.foldlM (m := Except Refusal) Layouts.add (∅ : Layouts β F)
  let known : Known β T F (∀ l ∈ lemmas, l.Holds) := { forms := ← Accepted.next ⟨#[], nofun⟩ }
  let known ← lemmas.attach.foldlM (init := known) fun known ⟨lemma, mem⟩ =>
    known.cite layouts lemma fun all => all lemma mem
  let cuts : Array β := p.cuts.map Bits.ofNat
  let known ← p.steps.foldlM (fun known step => known.step cuts step) known
  require "cell-order" (chained before s.board)
  known.conclude layouts s.board p.steps s.claim

def prove (lemmas : List Statement) (s : Statement) (p : Proof) :
    Except Refusal (PLift ((∀ l ∈ lemmas, l.Holds) → s.Holds)) := do
  let frame : Frame := ⟨p.columns + 1, p.rows⟩
  let bits := frame.stride * frame.rows
  require "frame" (bits ≤ 16384)
  let table := Table.of p.steps s.claim
  let memory : Memory table := { budget := 10 ^ 8 + 50000 * p.bytes }
  match if bits ≤ 128 then within Narrow table frame lemmas s p memory
    else within Wide table frame lemmas s p memory with
  | .ok holds _ => return holds
  | .error refusal _ => throw refusal

/-- Checks a statement, given the Domineering statements that its proof imports. -/
def check (lemmas : List Statement) (s : Statement) (p : Proof) : Except Refusal Unit :=
  prove lemmas s p >>= fun _ => pure ()

/-- **Soundness.** -/
theorem check_sound {lemmas : List Statement} {s : Statement} {p : Proof}
    (imported : ∀ l ∈ lemmas, l.Holds) (accepted : check lemmas s p = .ok ()) : s.Holds :=
  (bind_ok.1 accepted).elim fun holds _ => holds.down imported

end Certamen.Domineering.Native
