/-! The test puts `import Lean` and an import of each module under audit before this text. -/

open Lean

/-- Fails unless each declaration of the modules below the `roots` rests on the standard axioms
alone, and each name in `theorems` is a theorem there. -/
def audit (roots theorems : List Name) : MetaM Unit := do
  let env ← getEnv
  let mut declared := #[]
  for module in env.header.moduleNames, data in env.header.moduleData do
    if roots.contains module.getRoot then
      declared := declared ++ data.constNames
  for name in theorems do
    unless declared.contains name && env.find? name matches some (.thmInfo _) do
      throwError "{name} is not a theorem"
  for name in declared do
    for used in ← collectAxioms name do
      unless [``propext, ``Classical.choice, ``Quot.sound].contains used do
        throwError "{name} rests on {used}"
