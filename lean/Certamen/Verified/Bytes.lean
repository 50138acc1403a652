module

/-!
# Reading a certificate

The encodings of SPEC.md, section Bytes. A reader needs no proof: the statement that it returns is
the one that is checked and printed.
-/

@[expose] public section

namespace Certamen.Verified

/-- Why a certificate is not accepted. -/
inductive Refusal
  /-- It breaks the rule of SPEC.md that has this name. -/
  | rejected (rule : String)
  /-- It passes the limit of the checker that has this name. Nothing is claimed. -/
  | undecided (limit : String)

/-- Rejects by `rule` unless `condition` holds. -/
@[inline] def require (rule : String) (condition : Bool) : Except Refusal Unit :=
  if condition then .ok () else .error (.rejected rule)

@[simp] theorem require_ok {rule : String} {condition : Bool} {u : Unit} :
    require rule condition = .ok u ↔ condition = true := by
  cases condition <;> simp [require]

@[simp] theorem bind_ok {α β : Type} {first : Except Refusal α} {rest : α → Except Refusal β}
    {b : β} : first >>= rest = .ok b ↔ ∃ a, first = .ok a ∧ rest a = .ok b := by
  cases first <;> simp [bind, Except.bind]

/-- The SHA-256 of a statement's encoding. It only serves to find a lemma. -/
abbrev Digest := ByteArray

/-- Reads from a certificate. The state is the place of the next byte. -/
abbrev Reader := ReaderT ByteArray (EStateM Refusal Nat)

namespace Reader

@[inline] def malformed {α : Type} : Reader α := throw (.rejected "encoding")

@[inline] def byte : Reader UInt8 := fun body place =>
  if h : place < body.size then .ok body[place] (place + 1) else malformed body place

def littleEndian (body : ByteArray) (place : Nat) : Nat → UInt64 → UInt64
  | 0, n => n
  | count + 1, n => littleEndian body place count (n <<< 8 ||| (body.get! (place + count)).toUInt64)

/-- An integer of `count` bytes, the lowest first, that is too large for any shorter encoding. -/
@[inline] def wide (count : Nat) (least : UInt64) : Reader Nat := fun body place =>
  let n := littleEndian body place count 0
  if body.size < place + count then malformed body place
  else if n < least then .error (.rejected "shortest-integers") place
  else .ok n.toNat (place + count)

/-- An unsigned integer of at most `width` bytes. -/
@[inline] def unsigned (width : Nat) : Reader Nat := do
  let first ← byte
  if first < 251 then pure first.toNat
  else if first == 251 then wide 2 251
  else if first == 252 && 4 ≤ width then wide 4 0x10000
  else if first == 253 && 8 ≤ width then wide 8 0x100000000
  else malformed

@[inline] def u16 : Reader Nat := unsigned 2
@[inline] def u32 : Reader Nat := unsigned 4
@[inline] def u64 : Reader Nat := unsigned 8

def signed (width : Nat) : Reader Int := do
  let n ← unsigned width
  return if n % 2 == 0 then .ofNat (n / 2) else .negSucc (n / 2)

def i32 : Reader Int := signed 4
def i64 : Reader Int := signed 8

/-- The index of a variant. -/
@[inline] def tag : Reader Nat := u32

@[inline] def bool : Reader Bool := do
  let b ← byte
  if b < 2 then pure (b == 1) else malformed

@[inline] def option {α : Type} (item : Reader α) : Reader (Option α) := do
  if ← bool then some <$> item else pure none

/-- The length of a list. Each item takes a byte at least, so a false length reserves nothing. -/
def length : Reader Nat := do
  let n ← u64
  if (← get) + n ≤ (← read).size then pure n else malformed

@[specialize] def items {α : Type} (item : Reader α) : Nat → Array α → Reader (Array α)
  | 0, found => pure found
  | count + 1, found => do items item count (found.push (← item))

@[inline] def array {α : Type} (item : Reader α) : Reader (Array α) := do
  let n ← length
  items item n (.emptyWithCapacity n)

@[inline] def list {α : Type} (item : Reader α) : Reader (List α) := Array.toList <$> array item

def take (count : Nat) : Reader ByteArray := fun body place =>
  if place + count ≤ body.size then .ok (body.extract place (place + count)) (place + count)
  else malformed body place

/-- A list of `u8`. -/
def bytes : Reader ByteArray := length >>= take

def digest : Reader Digest := take 32

def text : Reader String := do
  match String.fromUTF8? (← bytes) with
  | some text => pure text
  | none => malformed

end Reader

end Certamen.Verified
