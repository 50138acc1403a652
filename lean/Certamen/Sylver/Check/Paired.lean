module

public import Certamen.Sylver.Check.Lists
public import Certamen.Sylver.Pairing

/-!
# The checker for the pairing rule
-/

@[expose] public section

namespace Certamen.Sylver

/-- The claim that a position is P because 8, 12 and whole pairs generate it. -/
theorem isP_of_paired (named : List Nat)
    (check : !isSum named 1 && (8 :: 12 :: named.map mate).all (isSum named)) :
    IsP (listed named) := by
  obtain ⟨one, eight, twelve, whole⟩ := by simpa using check
  exact listed_eq named ▸ Paired.isP ⟨one, eight, twelve, whole⟩

end Certamen.Sylver
