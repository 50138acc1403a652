module

public import Std.Data.HashSet
public import Certamen.Sylver.Native.Absorbed
public import Certamen.Sylver.Native.Closure
public import Certamen.Sylver.Native.Sieve.Claims

/-!
# The proved checker for Sylver Coinage

Imports and sections add claims to what is known, in order, and all that is known is true. Each
claim of the statement must then be known, or follow from known P-positions by one move.
-/

@[expose] public section

namespace Certamen.Sylver.Native

open Position Verified

abbrev Known := Std.HashSet Claim

/-- Records a claim, and the P-positions to which its winning moves lead. -/
def learn (known : Known) (claim : Claim) : Work Known :=
  match claim with
  | .n position winners _ => winners.foldlM (init := known.insert claim) fun known winner => do
    pure (known.insert (.p (← minimal (winner :: position))))
  | _ => pure (known.insert claim)

/-- Checks a section, and returns the claims that it proves. -/
def Section.check (known : Known) : Section → Work (List Claim)
  | .closure steps => do
    demand "lemma" (∀ generators ∈ steps.lemmas, Claim.p generators ∈ known)
    each canonical steps.claims
    steps.check
    pure steps.claims
  | .prime p => do hutchings p; pure [.p [p]]
  | .pairing generators => do Native.pairing generators; pure [.p generators]
  | .sieve rows claims => do
    each canonical claims
    Sieve.check rows claims
    pure claims
  | .absorbed position winners replies => do
    canonical (.n position winners true)
    Absorbed.check (Claim.p · ∈ known) position winners replies
    pure [.n position winners true]

/-- A move is legal if it becomes a new minimal generator. -/
def winsAtRoot (known : Known) (position : List Nat) (winner : Nat) : Work Unit := do
  let child ← minimal (winner :: position)
  demand "claim-proved" (winner ∈ child ∧ winner ∉ position ∧ Claim.p child ∈ known)

def claimProved (known : Known) (claim : Claim) : Work Unit :=
  if claim ∈ known then pure () else
    match claim with
    | .n position [] _ => demand "claim-proved" (position = [1])
    | .n position winners false => each (winsAtRoot known position) winners
    | .every _ => pure ()
    | _ => .error (.rejected "claim-proved")

def checkWithin (lemmas : List Statement) (s : Statement) (p : Proof) : Work Unit := do
  demand "claims-ascending" (s.claims ≠ [] ∧ ascending (s.claims.map sortKey))
  each canonical s.claims
  let known ← lemmas.foldlM (init := ∅) fun known imported => do
    spend (32 * imported.claims.length)
    imported.claims.foldlM learn known
  let known ← p.sections.foldlM (init := known) fun known part => do
    (← part.check known).foldlM learn known
  each (claimProved known) s.claims

/-- Checks a proof, given the statements that it imports, within the default budget of SPEC.md. -/
def check (lemmas : List Statement) (s : Statement) (p : Proof) : Except Refusal Unit :=
  match checkWithin lemmas s p (100000000 + 50000 * p.size) with
  | .ok _ _ => .ok ()
  | .error refusal _ => .error refusal

private def Sure (known : Known) : Prop := ∀ claim ∈ known, claim.Holds

variable {known : Known} {claim : Claim}

private theorem Sure.insert (sure : Sure known) (h : claim.Holds) : Sure (known.insert claim) :=
  fun other mem => (Std.HashSet.mem_insert.1 mem).elim (eq_of_beq · ▸ h) (sure other)

private theorem learn_sound (sure : Sure known) (h : claim.Holds) :
    Ensures (learn known claim) Sure := by
  unfold learn
  split
  · exact .foldlM (sure.insert h) fun _ sure winner mem => (minimal_sound _).bind fun _ ⟨same, _⟩ =>
      .pure (sure.insert ((h.2.1 winner mem).2.congr (ofList_cons ▸ same.symm)))
  · exact .pure (sure.insert h)

private theorem Section.check_sound (sure : Sure known) :
    ∀ part : Section, Ensures (part.check known) fun claims => ∀ claim ∈ claims, claim.Holds
  | .closure _ => .demand fun lemmas => (Ensures.each canonical_sound _).bind fun _ even =>
    (Closure.check_sound fun l mem => sure _ (lemmas l mem)).bind fun _ shown =>
      .pure fun claim mem => shown claim mem (even claim mem)
  | .prime _ => hutchings_sound.bind fun _ p => .pure (List.forall_mem_singleton.2 p)
  | .pairing _ => pairing_sound.bind fun _ p => .pure (List.forall_mem_singleton.2 p)
  | .sieve .. => (Ensures.each canonical_sound _).bind fun _ even =>
    Sieve.check_sound.bind fun _ shown => .pure fun claim mem => shown claim mem (even claim mem)
  | .absorbed .. => .skip fun _ =>
    (Absorbed.check_sound fun lost p => sure (.p lost) (of_decide_eq_true p)).bind
      fun _ listed => .pure (List.forall_mem_singleton.2 listed)

private theorem winsAtRoot_sound {position : List Nat} (sure : Sure known) (winner : Nat) :
    Ensures (winsAtRoot known position winner) fun _ => Wins (ofList position) winner :=
  (minimal_sound _).bind fun _ ⟨same, needed⟩ => Ensures.demanded.mono fun _ ⟨kept, new, p⟩ =>
    ⟨legal_of_needed (needed winner kept) new, IsP.congr (sure _ p) (ofList_cons ▸ same)⟩

private theorem claimProved_sound (sure : Sure known) (claim : Claim) :
    Ensures (claimProved known claim) fun _ => claim.Holds := by
  unfold claimProved
  split
  · exact .pure (sure _ ‹_›)
  match claim with
  | .n position [] _ =>
    refine Ensures.demanded.mono fun _ e => ?_
    have one : 1 ∈ ofList position := e ▸ List.mem_cons_self ..
    exact ⟨.one one, nofun, fun _ _ wins => absurd (.inr one) (isP_iff.1 wins.2).1⟩
  | .n _ (first :: _) false =>
    exact (Ensures.each (winsAtRoot_sound sure) _).mono fun _ wins =>
      ⟨(wins first (.head _)).isN, wins, nofun⟩
  | .every kind => exact .pure kind.holds
  | .n _ (_ :: _) true | .p _ | .family .. => exact fun _ _ _ e => by cases e

/-- Soundness: given true lemmas, an accepted statement is true. -/
theorem check_sound {lemmas : List Statement} {s : Statement} {p : Proof}
    (holds : ∀ l ∈ lemmas, l.Holds) (accepted : check lemmas s p = .ok ()) : s.Holds := by
  have sound : Ensures (checkWithin lemmas s p) fun _ => s.Holds := by
    refine .skip fun _ => .skip fun _ => .bind (P := Sure) ?_ fun _ sure =>
      .bind (P := Sure) ?_ fun _ sure => .each (claimProved_sound sure) _
    · exact .foldlM (fun _ mem => absurd mem Std.HashSet.not_mem_empty) fun _ sure l imported =>
        .skip fun _ => .foldlM sure fun _ sure claim mem =>
          learn_sound sure (holds l imported _ mem)
    · exact .foldlM sure fun _ sure part _ => (part.check_sound sure).bind fun _ shown =>
        .foldlM sure fun _ sure claim mem => learn_sound sure (shown claim mem)
  unfold check at accepted
  split at accepted
  · exact sound _ _ _ ‹_›
  · cases accepted

end Certamen.Sylver.Native
