module

public import Certamen.Verified.Accept
public meta import Certamen.Verified.Accept

/-!
# The proved checker, compiled for `native_decide`

Lake loads machine code for the library into each file that imports this one, and into no other.
-/
