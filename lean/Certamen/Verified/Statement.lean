module

public import Certamen.Domineering.Wording
public import Certamen.Parity.Wording
public import Certamen.Sylver.Wording
public import Certamen.Synthesis.Wording

/-! # What a certificate states, what that means, and how it is printed -/

@[expose] public section

namespace Certamen.Verified

inductive Statement where
  | parity (s : Parity.Statement)
  | sylver (s : Sylver.Statement)
  | domineering (s : Domineering.Statement)
  | synthesis (s : Synthesis.Statement)
  deriving DecidableEq

def Statement.Holds : Statement → Prop
  | .parity s => s.Holds
  | .sylver s => s.Holds
  | .domineering s => s.Holds
  | .synthesis s => s.Holds

def Statement.words : Statement → String
  | .parity s => s.words
  | .sylver s => s.words
  | .domineering s => s.words
  | .synthesis s => s.words

end Certamen.Verified
