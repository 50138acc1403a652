module

public import Certamen.Verified.Export
public meta import Certamen.Verified.Export
public meta import Lean.Elab.Term.TermElabM

/-!
# The proved checker, compiled for `native_decide`

Lake loads machine code for the library into each file that imports this one, and into no other.
-/

open Lean in
/-- `bytes% "name"` is the content of the file of that name, from the folder of this source. -/
elab "bytes% " name:str : term => do
  let folder := (System.FilePath.mk (← getFileName)).parent.getD "."
  let bytes ← IO.FS.readBinFile (folder / name.getString)
  let codes := bytes.foldl (fun codes byte => codes.push (.ofUInt8 byte)) ""
  return .app (.const ``Certamen.Verified.ofCodes []) (mkStrLit codes)
