module

import Certamen.Verified.Accept

/-! # The program `certamen-verified`: it finds the files, and prints the verdicts -/

open Certamen.Verified System

def usage : String := "\
usage: certamen-verified CERT|FOLDER... [--input-limit BYTES]
Checks binary certificates, and the *.cert files below folders, by a checker that is proved sound.
Exit status: 0 all verified, 1 rejected, 2 bad input or usage, 3 undecided."

/-- Names the path in any failure. Lean's own message would not quote it. -/
def about {α : Type} (path : FilePath) (action : IO α) : IO α :=
  tryCatch action fun cause =>
    let reason := ((toString cause).splitOn "\n").headD ""
    throw (.userError s!"{quoted path.toString}: {reason}")

/-- The `*.cert` files below a folder, hidden names aside. Links can lead to a folder twice, so
the state lists those that were entered. -/
def filesBelow (folder : FilePath) : (depth : Nat) → StateT (List FilePath) IO (Array FilePath)
  | 0 => about folder (throw (.userError "the folders are nested too deeply"))
  | depth + 1 => do
    let real ← about folder (IO.FS.realPath folder)
    if (← get).contains real then return #[]
    modify (real :: ·)
    (← about folder folder.readDir).flatMapM fun entry => do
      if entry.fileName.startsWith "." then return #[]
      if ← entry.path.isDir then return ← filesBelow entry.path depth
      let name := entry.fileName.toLower
      if ["gz", "bz2", "xz", "zst", "json"].any fun ending => name.endsWith s!".cert.{ending}" then
        about entry.path (throw (.userError "is not the binary form; `certamen check` reads it"))
      return if name.endsWith ".cert" then #[entry.path] else #[]

def readFile (limit : Nat) (path : FilePath) : IO ByteArray := about path do
  let excess := IO.userError s!"larger than {limit} bytes; raise --input-limit"
  let data ← path.metadata
  let size := if data.type == .file then data.byteSize.toNat else limit
  if limit < size then throw excess
  let bytes ← (← IO.FS.Handle.mk path .read).read (size + 1).toUSize
  if limit < bytes.size then throw excess else return bytes

def hex (bytes : ByteArray) : String :=
  String.ofList (bytes.toList.flatMap fun b => [(b.toNat / 16).digitChar, (b.toNat % 16).digitChar])

/-- Prints a verdict. The state is the exit status, which the first refusal sets. -/
def report (path : FilePath) (verdict : Verdict) : StateT UInt32 IO Unit := do
  let (status, parts) : UInt32 × List String := match verdict with
    | .verified s digest _ => (0, ["verified  ", s.words, s!"\n  statement  sha256:{hex digest}"])
    | .refused (.rejected rule) => (1, ["rejected  ", rule])
    | .refused (.undecided limit) => (3, ["undecided  ", limit])
  modify fun earlier => if earlier == 0 then status else earlier
  let out ← IO.getStdout
  ((parts ++ [s!"\n  in {quoted path.toString}\n"]).forM out.putStr *> out.flush : IO Unit)

def run (paths : Array FilePath) (limit : Nat) : List String → IO UInt32
  | "--help" :: _ | "-h" :: _ => do IO.println usage; return 0
  | "--input-limit" :: bytes :: rest => do
    let some limit := bytes.toNat? | throw (.userError s!"{quoted bytes} is not a number")
    run paths limit rest
  | argument :: rest => do
    if argument.startsWith "-" then throw (.userError s!"{quoted argument}?\n{usage}")
    run (paths.push argument) limit rest
  | [] => do
    let found : Array FilePath ← paths.flatMapM fun path => do
      if ← path.isDir then (filesBelow path 1000).run' [] else pure #[path]
    let files := (found.toList.mergeSort (·.toString ≤ ·.toString)).toArray
    if files.isEmpty then throw (.userError s!"no certificate to check\n{usage}")
    let path (file : Nat) := files.getD file ""
    -- A pipe can be read only once.
    let piped ← files.mapM fun file => do
      if (← about file file.metadata).type == .file then pure none else some <$> readFile limit file
    let read (file : Nat) : StateT UInt32 IO ByteArray :=
      (piped.getD file none).elim (readFile limit (path file) : IO _) pure
    return (← (acceptAll read (fun file => report (path file)) files.size).run 0).2

public def main (arguments : List String) : IO UInt32 :=
  tryCatch (run #[] (2 ^ 31) arguments) fun cause => do
    discard (IO.eprintln s!"error: {cause}").toBaseIO
    return 2
