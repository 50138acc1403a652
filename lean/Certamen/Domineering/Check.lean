module

public import Certamen.Domineering.Coordinates
public import Certamen.Domineering.Forms
public import Certamen.Kernel.Column

/-!
# A checker for values and outcomes

A derivation is a numbered list of facts for one player `p`. A fact says that `p` wins `X - c`,
moving first or moving second, where `c` is a form and `X` is a mask or the sum of two forms. An
outcome is two such facts with `c = 0`, and a value is two with `c` that value.

| number | digits, from the lowest |
|---|---|
| fact | moving first (1 bit), `X` is a sum (1), `c` (24), the mask or the two forms (24 each) |
| step | the rule (8 bits), its citations |
| citation | an earlier fact (24 bits), how far its mask is shifted (16), a bit or a row (16) |
-/

@[expose] public section

namespace Certamen.Domineering

open Kernel

/-- The tables that the steps refer to. -/
structure Derivation where
  player : Player
  stride : Nat
  forms : Forms
  fact : Nat → Nat

namespace Derivation

variable (d : Derivation) (index : Nat)

/-- The lowest digits of the fact with these parts. -/
def head (kind c : Nat) : Nat := (c.mul 4).add kind

/-- Hands the head and the shifted subject of the cited fact to `next`, if that fact is earlier. -/
noncomputable def cited (citation : Nat) (next : (head subject : Nat) → Bool) : Bool :=
  let earlier := citation.mod 0x1000000
  let fact := d.fact earlier
  earlier.succ.ble index ⋏ next (fact.mod 0x4000000) ((fact.div 0x4000000).shiftLeft
    (branch ((fact.mod 4).ble 1) ((citation.div 0x1000000).mod 0x10000) 0))

/-- The citation gives this fact. -/
noncomputable def cites (citation head subject : Nat) : Bool :=
  d.cited index citation fun head' subject' => head'.beq head ⋏ subject'.beq subject

/-- The citations after the first. -/
def later (citations : Nat) : Nat := citations.div 0x100000000000000

/-- The bit or the row that the first citation names. -/
def place (citations : Nat) : Nat := (citations.div 0x10000000000).mod 0x10000

/-- Each option passes the test with a citation of its own. The rest go to `next`. -/
noncomputable def each (options : List Nat) (test : (option citation : Nat) → Bool)
    (next : Nat → Bool) : Nat → Bool :=
  options.rec next fun option _ rest citations => test option citations ⋏ rest (later citations)

/-- Each set bit passes the test with a citation of its own, which names it. -/
noncomputable def eachBit (test : (bit citation : Nat) → Bool) (fuel : Nat) :
    (waiting citations : Nat) → Bool :=
  fuel.rec (fun _ _ => false) fun _ rest waiting citations => branch (waiting.beq 0) true <|
    let bit := place citations
    test bit citations ⋏ rest (waiting.xor (Nat.shiftLeft 1 bit)) (later citations)

/-- The subject that is the sum of two forms. A form that does not fit would be misread. -/
def pair (a b : Nat) : Nat := (b.mul 0x1000000).add a

variable (c subject citations : Nat)

/-- Moving second on a mask: each move of the opponent leaves a win moving first. -/
noncomputable def secondOnMask : Bool :=
  let span := span d.stride d.player.opponent
  each (d.forms.options d.player c) (fun c' cite => d.cites index cite (head 1 c') subject)
    (eachBit (fun bit cite => d.cites index cite (head 1 c) (play span subject bit))
      subject.succ (links span subject)) citations

/-- Moving first on a mask: some move leaves a win moving second. -/
noncomputable def firstOnMask : Bool :=
  let span := span d.stride d.player
  branch ((((links span subject).shiftRight (place citations)).mod 2).beq 1 ⋏
    d.cites index citations (head 0 c) (play span subject (place citations))) true <|
    any (d.forms.options d.player.opponent c) fun c' => d.cites index citations (head 0 c') subject

/-- Moving second on a sum. -/
noncomputable def secondOnSum (a b : Nat) : Bool :=
  (each (d.forms.options d.player c) (fun c' cite => d.cites index cite (head 3 c') (pair a b)) <|
    each (d.forms.options d.player.opponent a)
      (fun a' cite => d.cites index cite (head 3 c) (pair a' b)) <|
    each (d.forms.options d.player.opponent b)
      (fun b' cite => d.cites index cite (head 3 c) (pair a b')) fun _ => true) citations

/-- Moving first on a sum. -/
noncomputable def firstOnSum (a b : Nat) : Bool :=
  d.cited index citations fun head' subject' =>
    branch (head'.beq (head 2 c))
      (branch (any (d.forms.options d.player a) fun a' => subject'.beq (pair a' b)) true
        (any (d.forms.options d.player b) fun b' => subject'.beq (pair a b')))
      (subject'.beq (pair a b) ⋏
        any (d.forms.options d.player.opponent c) fun c' => head'.beq (head 2 c'))

/-- The cut rule: two pieces are worth at least `a` and `b`, and `a + b` is enough. -/
noncomputable def byCut (kind : Nat) : Bool :=
  d.cited index citations fun headA maskA =>
    d.cited index (later citations) fun headB maskB =>
      (headA.mod 4).beq 0 ⋏ (headB.mod 4).beq 0 ⋏
        isCut (span d.stride d.player.opponent) subject maskA maskB ⋏
        d.cites index (later (later citations)) (head (kind.add 2) c)
          (pair (headA.div 4) (headB.div 4))

/-- A mirror image of the mask has the same fact. -/
noncomputable def byMirror (kind : Nat) (flipX flipY : Bool) : Bool :=
  d.cited index citations fun head' image =>
    head'.beq (head kind c) ⋏ isMirror d.stride (place citations) flipX flipY subject image

/-- Checks one fact. Rule 0 goes by the moves, 4 by a cut, and 1 to 3 by a mirror image. -/
noncomputable def checkStep (step : Nat) : Bool :=
  let kind := (d.fact index).mod 4
  let c := ((d.fact index).mod 0x4000000).div 4
  let subject := (d.fact index).div 0x4000000
  let rule := step.mod 256
  let citations := step.div 256
  branch (kind.ble 1)
    (branch (rule.beq 4) (d.byCut index c subject citations kind) <|
      branch (rule.beq 0)
        (branch (kind.beq 0) (d.secondOnMask index c subject citations)
          (d.firstOnMask index c subject citations))
        (d.byMirror index c subject citations kind ((rule.mod 2).beq 1) (Nat.ble 2 rule)))
    (branch (kind.beq 2)
      (d.secondOnSum index c citations (subject.mod 0x1000000) (subject.div 0x1000000))
      (d.firstOnSum index c citations (subject.mod 0x1000000) (subject.div 0x1000000)))

/-- Checks one page of a derivation that has `size` facts. -/
noncomputable def check (size : Nat) (steps : Column Nat) (page : Nat) : Bool :=
  steps.page size page d.checkStep

end Derivation

end Certamen.Domineering
