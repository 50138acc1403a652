/-! The test puts `import Lean` and the program's main module before this text. -/

open Lean

/-- Fails if a declaration of the library's imported modules, or of this file, may run other code
than the kernel sees. A `partial` definition is opaque, and `native_decide` declares an axiom. -/
def search : MetaM Unit := do
  let env ← getEnv
  let mut declared := env.constants.map₂.toList.map (·.1)
  for module in env.header.moduleNames, data in env.header.moduleData do
    if module.getRoot == `Certamen then
      declared := data.constNames.toList ++ declared
  let found := declared.filter fun name => (env.find? name).any fun info =>
    info.isUnsafe || info matches .opaqueInfo _ | .axiomInfo _ || isExtern env name ||
      (Compiler.getImplementedBy? env name).isSome
  unless found.isEmpty do
    throwError "forbidden: {(found.map toString).mergeSort}"
  IO.println s!"searched {declared.length} declarations"
