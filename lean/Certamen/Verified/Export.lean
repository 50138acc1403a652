module

public import Certamen.Sylver.Check.Lists
public import Certamen.Verified.Accept

/-! # From the bytes in a native export to the sentence that it states -/

@[expose] public section

namespace Certamen

/-- The bytes that are the codes of the characters. -/
def Verified.ofCodes (codes : String) : ByteArray :=
  codes.foldl (fun bytes code => bytes.push code.toUInt8) (.emptyWithCapacity codes.length)

/-- What a certificate about a parity game states. Any other file gives the game of no vertices. -/
def Parity.Statement.ofFile (file : ByteArray) : Parity.Statement :=
  match Verified.Certificate.ofBytes file with
  | .ok { statement := .parity stated, .. } => stated
  | _ => ⟨{ ids := #[], priorities := #[], owners := #[], ends := #[], successors := #[] },
    .regions #[]⟩

/-- The same for a specification. Any other file gives the automaton of no states. -/
def Synthesis.Statement.ofFile (file : ByteArray) : Synthesis.Statement :=
  match Verified.Certificate.ofBytes file with
  | .ok { statement := .synthesis stated, .. } => stated
  | _ => ⟨⟨#[], #[], #[], #[], 0⟩, .realizable⟩

namespace Sylver

theorem Claim.Holds.lost {named : List Nat} (holds : (p named).Holds) : IsP (listed named) :=
  listed_eq named ▸ holds

theorem Claim.Holds.won {named moves : List Nat} {complete : Bool}
    (holds : (n named moves complete).Holds) :
    IsN (listed named) ∧ (∀ a ∈ moves, Wins (listed named) a) ∧
      (complete → ∀ a, Wins (listed named) a → a ∈ moves) :=
  listed_eq named ▸ holds

/-- A term of a family, in the form in which it is written: `x`, `x + 2` or `x - 2`. -/
def term (x : Nat) : Int → Nat
  | .ofNat k => x + k
  | .negSucc k => x - (k + 1)

theorem Claim.Holds.member {fixed exceptions : List Nat} {offsets : List Int} {start step : Nat}
    {outcome : Outcome} (holds : (family fixed offsets start step outcome exceptions).Holds)
    (x : Nat) (large : start ≤ x) (congruent : x % step = start % step) :
    outcome.Holds (listed (fixed ++ offsets.map (term x))) ↔ x ∉ exceptions := by
  obtain ⟨k, steps⟩ := Nat.dvd_of_mod_eq_zero (Nat.sub_mod_eq_zero_of_mod_eq congruent)
  have same : term x = fun offset => (x + offset : Int).toNat := funext fun
    | .ofNat k => by simp only [term, Int.ofNat_eq_natCast]; omega
    | .negSucc k => by simp only [term]; omega
  have at' := holds k
  rw [listed_eq]
  rwa [Nat.mul_comm, ← steps, Nat.add_sub_cancel' large, Sylver.member, ← same] at at'

end Sylver

end Certamen
