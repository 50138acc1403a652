module

public import Certamen.Sylver.Native.Sieve.Equation

/-!
# Finding the shapes, moves and cells of a row

None of this is trusted: `confirm` tests all that it returns. A shape other than `E` is an earlier
one with its least member outside `E` added, so each move follows from a move of that shape.
-/

@[expose] public section

namespace Certamen.Sylver.Native.Sieve

@[specialize] def upwards {α : Type} (step : Nat → α → α) : (count first : Nat) → α → α
  | 0, _, state => state
  | count + 1, i, state => upwards step count (i + 1) (step i state)

@[specialize] def downwards {α : Type} (step : Nat → α → α) : Nat → α → α
  | 0, state => state
  | i + 1, state => downwards step i (step i state)

structure Listing where
  shapes : ByteArray
  /-- For each shape, 128 times the place of the shape that it came from, plus the new member. -/
  origins : Array Nat

/-- A row has fewer shapes than this. -/
abbrev shapeLimit : Nat := 0x1000000

/-- The shapes of `E`, given its gaps. It stops once there are too many. Of two shapes, the later
holds the least number at which they differ. -/
def listShapes (low high : UInt64) (gaps : List Nat) : Listing :=
  gaps.foldr (init := ⟨store (store .empty low) high, #[0]⟩) fun gap listing =>
    let addedLow := moved (pair low high) gap 0
    let addedHigh := moved (pair low high) gap 1
    let newLow := moved (pair 1 0) gap 0
    let newHigh := moved (pair 1 0) gap 1
    let count := listing.origins.size
    upwards (count := if count < shapeLimit then count else 0) (first := 0) (fun s listing =>
      let first := shapeAt listing.shapes s 0
      let second := shapeAt listing.shapes s 1
      if addedLow &&& ~~~first == newLow && addedHigh &&& ~~~second == newHigh then
        let ⟨shapes, origins⟩ := listing
        ⟨store (store shapes (first ||| newLow)) (second ||| newHigh), origins.push (s * 128 + gap)⟩
      else listing) listing

/-- The place of a shape, by bisection. -/
def placeOf (shapes : @& ByteArray) (low high : UInt64) : Nat :=
  downwards (fun power place =>
    let next := place + ((1 : UInt64) <<< power.toUInt64).toNat
    let w := if shapeAt shapes next 0 == low then 1 else 0
    let differing := shapeAt shapes next w ^^^ pair low high w
    let later := differing &&& (0 - differing) &&& shapeAt shapes next w != 0
    if next < shapes.size / 16 && !later then next else place) 24 0

/-- A place for each shape: `first` for `E`, and else by the place for its origin and its member. -/
@[inline] def Listing.derive (listing : Listing) (first : Nat) (next : Nat → Nat → Nat → Nat) :
    Array Nat :=
  let count := listing.origins.size
  upwards (count := count - 1) (first := 1) (fun s places =>
    let origin := listing.origins.getD s 0
    places.push (next s (places.getD (origin / 128) 0) (origin % 128)))
    ((Array.emptyWithCapacity count).push first)

/-- The place of `A ∪ (E + d)`, which is `A` unless `d` is a gap. -/
@[inline] def united (unions : Array (Array Nat)) (s d : Nat) : Nat :=
  if _ : d < unions.size then unions[d].getD s s else s

/-- The unions for each gap, from the largest down. Until its turn, a gap has only the unions that
the origins give, and no others are asked for. -/
def Listing.unions (listing : Listing) (gaps : List Nat) : Array (Array Nat) :=
  let count := listing.origins.size
  let empty := gaps.foldl (·.setIfInBounds · (.replicate count 0)) (.replicate 128 #[])
  let known := upwards (count := count - 1) (first := 1) (fun s (unions : Array (Array Nat)) =>
    let origin := listing.origins.getD s 0
    unions.modify (origin % 128) (·.setIfInBounds (origin / 128) s)) empty
  let even := shapeAt listing.shapes 0
  gaps.foldr (init := known) fun gap unions =>
    let first := placeOf listing.shapes (even 0 ||| moved even gap 0) (even 1 ||| moved even gap 1)
    unions.setIfInBounds gap <| listing.derive first fun s place member =>
      if member = gap then s else united unions place member

def Listing.fall (listing : Listing) (unions : Array (Array Nat)) (d : Nat) : Fall :=
  ⟨d, listing.derive (united unions 0 d) fun _ place member => united unions place (member + d)⟩

/-- The shapes of the child are those that the move leaves alone, in the same order. -/
def Listing.evens (listing : Listing) (unions : Array (Array Nat)) (top gap : Nat) : Array Nat :=
  let rec close (member place : Nat) : Nat → Nat
    | 0 => place
    | fuel + 1 => if top < member then place else
      close (member + gap) (united unions place member) fuel
  let closed := listing.derive (close gap 0 top) fun _ place member => close member place top
  let count := closed.size
  let ranks := upwards (count := count) (first := 0) (fun s (ranks : Array Nat) =>
    ranks.push (ranks.getD s 0 + if closed.getD s 0 = s then 1 else 0))
    ((Array.emptyWithCapacity (count + 1)).push 0)
  closed.map (ranks.getD · 0)

/-- The odd moves, sorted by counting. Those to the shape `s` lie between the places in the cells
`s` and `s + 1`. Each is 128 times the shape that it comes from, plus the levels that it falls. -/
def arrivals (count : Nat) (moves : List Fall) : Array Nat :=
  let counts := moves.foldl (init := Array.replicate (count + 1) 0) fun counts move =>
    downwards (fun s counts =>
      let to := move.targets.getD s 0
      counts.setIfInBounds to (counts.getD to 0 + (to != s || move.distance != 0).toNat))
      count counts
  let ends := upwards (count := count + 1) (first := 0) (fun s (ends : Array Nat) =>
    ends.setIfInBounds s (counts.getD s 0 + if s = 0 then count + 1 else ends.getD (s - 1) 0))
    (.replicate (counts.foldl (· + ·) (count + 1)) 0)
  moves.foldl (init := ends) fun sorted move => downwards (fun s sorted =>
    let to := move.targets.getD s 0
    if to = s ∧ move.distance = 0 then sorted else
      let place := sorted.getD to 0 - 1
      (sorted.setIfInBounds to place).setIfInBounds place (s * 128 + move.distance)) count sorted

/-- Clears the cells that have an odd move to this one. -/
def strike (sorted : @& Array Nat) (count s level : Nat) (alive : ByteArray) : ByteArray :=
  let first := sorted.getD s 0
  upwards (count := sorted.getD (s + 1) 0 - first) (first := first) (fun place alive =>
    let move := (sorted.getD place 0).toUSize
    let level : USize := level.toUSize + move % 128
    let byte : USize := (level / 64 * count.toUSize + move / 128) * 8 + level / 8 % 8
    alive.set! byte.toNat (alive.get! byte.toNat &&& ~~~((1 : UInt8) <<< level.toUInt8))) alive

/-- Settles the levels in ascending order, and in each the supersets first. `alive` has a word for
each 64 levels and each shape. Returns it, with the least level at which `E` is P. -/
def sweep (sorted : @& Array Nat) (copied : @& ByteArray) (count top : Nat) :
    (left level : Nat) → Option Nat → ByteArray → ByteArray × Option Nat
  | 0, _, winner, alive => (alive, winner)
  | left + 1, level, winner, alive =>
    let first := (level / 64 * count).toUSize
    let bit := (1 : UInt64) <<< level.toUInt64
    let losing (alive : ByteArray) (s : Nat) :=
      (load alive (first + s.toUSize) ||| load copied (first + s.toUSize)) &&& bit != 0
    let alive := downwards (fun s alive =>
      if losing alive s then strike sorted count s level alive else alive) count alive
    if winner.isNone && losing alive 0 then
      sweep sorted copied count top (min left top) (level + 1) (some level) alive
    else sweep sorted copied count top left (level + 1) winner alive
termination_by left => left
decreasing_by all_goals omega

/-- Fills in the cells of a row. -/
def search (c : Cells) (gaps : List Gap) (falls : List Fall) (copies : Array Copies) : Cells :=
  let count := c.count
  let words := (c.depth + 63) / 64
  let alive := upwards (count := words) (first := 0) (fun w alive =>
    upwards (count := count) (first := 0) (fun s alive =>
      store alive ((copies.getD s {}).settle c.depth (evenWins gaps s w) w)) alive)
    (.emptyWithCapacity (8 * words * count))
  let copied := copies.foldl (store · ·.copied) .empty
  let sorted := arrivals count (gaps.map (fun gap => ⟨0, gap.unions⟩) ++ falls)
  let (alive, winner) := sweep sorted copied count c.top (c.depth - 1) 1 none alive
  let stop := { c with winner }.stop
  let words := (stop + 63) / 64
  let losing := upwards (count := count) (first := 0) (fun s losing =>
    upwards (count := words) (first := 0) (fun w losing =>
      let place := (w * count + s).toUSize
      store losing ((load alive place ||| load copied place) &&& interval 1 stop w)) losing)
    (.emptyWithCapacity (8 * words * count))
  { c with winner, words, losing }

end Certamen.Sylver.Native.Sieve
