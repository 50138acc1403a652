module

public import Certamen.Domineering.Native.Check
public import Certamen.Parity.Native.Check
public import Certamen.Sylver.Native.Check
public import Certamen.Synthesis.Native.Check
public import Certamen.Verified.Sha256
public import Certamen.Verified.Statement

/-! # The container of a certificate, and the choice of the game's checker -/

@[expose] public section

namespace Certamen.Verified

inductive Proof where
  | parity (p : Parity.Native.Proof)
  | sylver (p : Sylver.Native.Proof)
  | domineering (p : Domineering.Native.Proof)
  | synthesis (p : Synthesis.Native.Proof)

def Proof.imports : Proof → List Digest
  | .parity p => p.imports
  | .sylver p => p.imports
  | .domineering p => p.imports
  | .synthesis p => p.imports

def Statement.citable : Statement → Bool
  | .parity _ | .synthesis _ => false
  | .sylver _ | .domineering _ => true

def readStatement : Reader Statement := do
  match ← Reader.tag with
  | 0 => .parity <$> Parity.Native.readStatement
  | 1 => .sylver <$> Sylver.Native.readStatement
  | 2 => .domineering <$> Domineering.Native.readStatement
  | 3 => .synthesis <$> Synthesis.Native.readStatement
  | _ => Reader.malformed

def readProof : Reader Proof := do
  match ← Reader.tag with
  | 0 => .parity <$> Parity.Native.readProof
  | 1 => .sylver <$> Sylver.Native.readProof
  | 2 => .domineering <$> Domineering.Native.readProof
  | 3 => .synthesis <$> Synthesis.Native.readProof
  | _ => Reader.malformed

/-- Runs the game's checker, with the lemmas that are about that game. -/
def check (lemmas : List Statement) : Statement → Proof → Except Refusal Unit
  | .parity s, .parity p => Parity.Native.check [] s p
  | .sylver s, .sylver p =>
    Sylver.Native.check (lemmas.filterMap fun | .sylver l => some l | _ => none) s p
  | .domineering s, .domineering p =>
    Domineering.Native.check (lemmas.filterMap fun | .domineering l => some l | _ => none) s p
  | .synthesis s, .synthesis p => Synthesis.Native.check s p
  | _, _ => throw (.rejected "same-game")

theorem check_sound {lemmas : List Statement} (known : ∀ l ∈ lemmas, l.Holds) {s : Statement}
    {p : Proof} (h : check lemmas s p = .ok ()) : s.Holds := by
  unfold check at h
  split at h
  · exact Parity.Native.check_sound (lemmas := []) (by simp) h
  · refine Sylver.Native.check_sound (fun l mem => ?_) h
    obtain ⟨imported, cited, e⟩ := List.mem_filterMap.1 mem
    cases imported <;> cases e
    exact known _ cited
  · refine Domineering.Native.check_sound (fun l mem => ?_) h
    obtain ⟨imported, cited, e⟩ := List.mem_filterMap.1 mem
    cases imported <;> cases e
    exact known _ cited
  · exact Synthesis.Native.check_sound h
  · cases h

structure Certificate where
  statement : Statement
  digest : Digest
  proof : Proof

def readBody : Reader Certificate := do
  let start ← get
  let statement ← readStatement
  let digest := Sha256.hash (← read) start (← get)
  return { statement, digest, proof := ← readProof }

/-- Reads a file. This judges the bytes only, not the proof. -/
def Certificate.ofBytes (file : ByteArray) : Except Refusal Certificate := do
  let sealed := file.size - 32
  require "magic" (file.extract 0 8 == "CERTAMEN".toUTF8)
  require "checksum" (12 ≤ sealed && Sha256.hash file 0 sealed == file.extract sealed file.size)
  require "version" (file.extract 8 12 == [1, 0, 0, 0].toByteArray)
  match readBody file 12 with
  | .error why _ => throw why
  | .ok certificate stop =>
    require "encoding" (stop ≤ sealed)
    require "trailing-bytes" (stop == sealed)
    return certificate

end Certamen.Verified
