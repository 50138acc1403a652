module

public meta import Lean.Elab.SyntheticMVars

/-!
# Long literals

`literal% t` means `t`, for a term of lists, numerals and constructors whose type is known. It
builds the term directly, where Lean's elaborator would search for an instance at each numeral.
-/

public meta section

namespace Certamen.Kernel

open Lean Elab Term

/-- The term of the given type that the syntax spells. Any other syntax is left to Lean. -/
partial def literal (stx : Syntax) (type : Expr) : TermElabM Expr := do
  let kind := stx.getKind
  if let (some n, true) := (stx.isNatLit?, type.isConstOf ``Nat) then
    return mkRawNatLit n
  if kind == ``«term[_]» && type.isAppOfArity ``List 1 then
    let (levels, entry) := (type.getAppFn.constLevels!, type.appArg!)
    let cons := mkApp (.const ``List.cons levels) entry
    return ← stx[1].getSepArgs.foldrM (init := mkApp (.const ``List.nil levels) entry)
      fun stx rest => return mkApp2 cons (← literal stx entry) rest
  if let .const name [] := type then
    if kind == ``Parser.Term.dotIdent then
      return .const (name ++ stx[1].getId) []
    if kind == ``Parser.Term.anonymousCtor then
      let constructor ← getConstInfo (name ++ `mk)
      let mut (term, rest) := (Expr.const constructor.name [], constructor.type)
      for field in stx[1].getSepArgs do
        term := mkApp term (← literal field rest.bindingDomain!)
        rest := rest.bindingBody!
      return term
  withSynthesize (elabTermEnsuringType stx type)

@[inherit_doc literal]
syntax (name := longLiteral) "literal% " term:max : term

@[term_elab longLiteral] def elabLiteral : TermElab := fun stx type? => do
  let some type := type? | throwError "the type of a literal must be known"
  literal stx[1] (← instantiateMVars type)

end Certamen.Kernel
