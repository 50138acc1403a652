module

/-! # Users' text, so that it stays text on a terminal -/

@[expose] public section

namespace Certamen.Verified

/-- Control characters, and those that hide text, break lines or change their direction. -/
def isHidden (c : Char) : Bool :=
  [(0, 0x1f), (0x7f, 0x9f), (0xad, 0xad), (0x61c, 0x61c), (0x200b, 0x200f), (0x2028, 0x202e),
    (0x2060, 0x206f), (0xfeff, 0xfeff)].any fun (low, high) => low ≤ c.toNat && c.toNat ≤ high

/-- The text in quotes, on one line. -/
def quoted (text : String) : String :=
  let add (shown : String) (c : Char) :=
    if isHidden c then shown ++ "\\u{" ++ String.ofList (Nat.toDigits 16 c.toNat) ++ "}"
    else if c == '"' || c == '\\' then (shown.push '\\').push c
    else shown.push c
  (text.foldl add "\"").push '"'

end Certamen.Verified
