module

public import Certamen.Verified.Certificate
public import Std.Data.HashMap.Basic

/-!
# Whatever is accepted is true

`accept` judges one file, and `accept_sound` is the theorem. `acceptAll` only chooses the order.
-/

@[expose] public section

namespace Certamen.Verified

/-- Statements to cite, by digest. Each comes with the proof that it holds, so it does not matter
to the theorem which one a digest finds. -/
abbrev Lemmas := Std.HashMap Digest { s : Statement // s.Holds }

inductive Outcome where
  | accepted (statement : Statement) (digest : Digest)
  | refused (why : Refusal)
  /-- The proof cites these, which are not among the lemmas. -/
  | lacks (digests : List Digest)

def accept (lemmas : Lemmas) (file : ByteArray) : Outcome :=
  match Certificate.ofBytes file with
  | .error why => .refused why
  | .ok { statement, digest, proof } =>
    match proof.imports.filter (!lemmas.contains ·) with
    | [] =>
      match check ((proof.imports.filterMap (lemmas[·]?)).map (·.val)) statement proof with
      | .ok () => .accepted statement digest
      | .error why => .refused why
    | missing => .lacks missing

/-- **The theorem.** Whatever the bytes are, a statement that is accepted is true. -/
theorem accept_sound {lemmas : Lemmas} {file : ByteArray} {statement : Statement} {digest : Digest}
    (h : accept lemmas file = .accepted statement digest) : statement.Holds := by
  unfold accept at h
  repeat' split at h
  all_goals cases h
  refine check_sound ?_ ‹_›
  exact List.forall_mem_map.2 fun lemma _ => lemma.property

/-- What is reported of a file. Only a true statement can be reported as verified. -/
inductive Verdict where
  | verified (statement : Statement) (digest : Digest) (holds : statement.Holds)
  | refused (why : Refusal)

/-- The files that are still to be judged, by their numbers, and what they may cite. -/
structure Agenda where
  ready : List Nat
  /-- Under a digest, the files that wait for it, each with the other digests that it lacked. -/
  waiting : Std.HashMap Digest (List (Nat × List Digest)) := {}
  lemmas : Lemmas := {}

/-- Lets a file wait for the first lemma that it still lacks. So no digest is looked at twice. -/
def Agenda.defer (agenda : Agenda) (file : Nat) (lacked : List Digest) : Agenda :=
  match lacked.dropWhile agenda.lemmas.contains with
  | [] => { agenda with ready := file :: agenda.ready }
  | digest :: rest =>
    { agenda with
      waiting := agenda.waiting.alter digest fun files => (file, rest) :: files.getD [] }

/-- Adds a lemma, and wakes the files that waited for it. -/
def Agenda.learn (agenda : Agenda) (digest : Digest) (s : Statement) (holds : s.Holds) : Agenda :=
  if !s.citable then agenda else
  let woken := agenda.waiting.getD digest []
  let agenda := { agenda with
    waiting := agenda.waiting.erase digest, lemmas := agenda.lemmas.insert digest ⟨s, holds⟩ }
  woken.foldl (fun agenda (file, lacked) => agenda.defer file lacked) agenda

variable {m : Type → Type} [Monad m] (read : Nat → m ByteArray) (report : Nat → Verdict → m Unit)

/-- Judges ready files, at most so many times, and returns what is left. -/
def Agenda.work : Nat → Agenda → m Agenda
  | turns + 1, agenda@{ ready := file :: ready, .. } => do
    let agenda := { agenda with ready }
    let bytes ← read file
    match h : accept agenda.lemmas bytes with
    | .accepted statement digest =>
      report file (.verified statement digest (accept_sound h))
      work turns (agenda.learn digest statement (accept_sound h))
    | .refused why =>
      report file (.refused why)
      work turns agenda
    | .lacks digests => work turns (agenda.defer file digests)
  | _, agenda => pure agenda

/-- Reports one verdict on each of `count` files, in any order of lemmas and proofs. One proof is in
memory at a time, and a file that comes before its lemmas is read once more. -/
def acceptAll (count : Nat) : m Unit := do
  let left ← Agenda.work read report (2 * count) { ready := List.range count }
  for file in (left.ready ++ left.waiting.values.flatten.map (·.1)).mergeSort do
    report file (.refused (.rejected "lemma-verified"))

/-- Whether one of the certificates, with the others as its lemmas, proves the statement. -/
def proves (certificates : List ByteArray) (s : Statement) : Bool :=
  let files := certificates.toArray
  let note (_ : Nat) : Verdict → StateM (Option (PLift s.Holds)) Unit
    | .verified other _ holds =>
      if same : other = s then set (some (PLift.up (same ▸ holds))) else pure ()
    | .refused _ => pure ()
  ((acceptAll (fun file => pure (files.getD file .empty)) note files.size).run none).2.isSome

theorem proves_sound {certificates : List ByteArray} {s : Statement}
    (h : proves certificates s = true) : s.Holds :=
  (Option.get _ h).down

end Certamen.Verified
