module

public import Certamen.Sylver.Absorbed
public import Certamen.Sylver.Native.Form
public import Certamen.Sylver.Native.Theorems

/-!
# Absorbed sections

Each winning move leads to a known P-position. Every other move is a member of one of those, or has
a reply, or is so large that it leaves an ender.
-/

@[expose] public section

namespace Certamen.Sylver.Native

open Position

/-- A position as its gcd times a finite one. -/
structure Scaled where
  gcd : Nat
  quotient : Apery

def scaled (named : List Nat) : Work Scaled := do
  let g := named.foldl Nat.gcd 0
  let w ← generate (named.map (· / g))
  demand "checker-fault" (0 < g ∧ finite w)
  pure ⟨g, w⟩

def Scaled.contains (s : Scaled) (a : Nat) : Bool := a % s.gcd == 0 && has s.quotient (a / s.gcd)

namespace Absorbed

variable (lost : List Nat → Bool)

/-- The generators after a legal move to a known P-position. -/
def reply (position : List Nat) (b : Nat) : Work (List Nat) := do
  let child ← minimal (b :: position)
  demand "reply" (b ∈ child ∧ b ∉ position)
  demand "lemma" (lost child)
  pure child

def children (position : List Nat) : List Nat → Work (List Scaled)
  | [] => pure []
  | w :: rest => do
    let child ← scaled (← reply lost position w)
    pure (child :: (← children position rest))

/-- What is left of a number without the primes that are the gcd of some child. -/
def strip (rest : Nat) : List Scaled → Work Nat
  | [] => pure rest
  | child :: others => do
    let prime ← isPrime child.gcd
    strip (if prime then rest / rest.gcd (child.gcd ^ 32) else rest) others

def answer (position : List Nat) (b : Nat) : Work Unit :=
  if b = 0 then do demand "ender" (isEnder (← generate position))
  else do let _ ← reply lost position b

/-- Answers those of `count` numbers from `a` on that no child contains. -/
def answerFrom (position : List Nat) (won : List Scaled) : (count a : Nat) → List Nat → Work Unit
  | 0, _, replies => demand "replies-used" (replies = [])
  | count + 1, a, replies =>
    if won.any (·.contains a) then answerFrom position won count (a + 1) replies else
      match replies with
      | [] => .error (.rejected "move-answered")
      | b :: replies => do
        answer lost (← minimal (a :: position)) b
        answerFrom position won count (a + 1) replies

def bound (root : Scaled) (won : List Scaled) : Nat :=
  won.foldr (fun child => max (child.gcd * largestGap child.quotient))
    (max 3 (largestGap root.quotient))

def check (position winners replies : List Nat) : Work Unit := do
  let root ← scaled position
  let won ← children lost position winners
  let rest ← strip root.gcd won
  let quiet := rest = 1 ∧ (largestGap root.quotient = 0 ∨ mirrored root.quotient false)
  demand "absorbed" (∃ child ∈ won, child.gcd = 1 ∨ quiet)
  spend (8 * bound root won * won.length)
  answerFrom lost position won (bound root won - 1) 2 replies

end Absorbed

variable {M M' : Position} {s : Scaled} {a : Nat}

/-- `s` stands for the position. -/
private structure Scales (M : Position) (s : Scaled) : Prop where
  pos : 0 < s.gcd
  finite : finite s.quotient
  multiples : ∀ n, Generates M n → s.gcd ∣ n
  rep : ∃ Q, Rep Q s.quotient ∧ ∀ n, Generates M (s.gcd * n) ↔ Generates Q n

private theorem scaled_sound {named : List Nat} :
    Ensures (scaled named) (Scales (ofList named)) := by
  unfold scaled
  have divides := (foldl_gcd_dvd named 0).2
  generalize named.foldl Nat.gcd 0 = g at divides
  refine generate_sound.bind fun w rep => .demand fun ⟨pos, finite⟩ =>
    .pure ⟨pos, finite, fun _ sum => sum.dvd divides, _, rep,
      fun n => ⟨fun sum => ?_, fun sum => ?_⟩⟩
  · obtain ⟨k, e, sum⟩ := generates_div (M' := ofList (named.map (· / g))) sum fun a mem =>
      ⟨a / g, (Nat.mul_div_cancel' (divides a mem)).symm,
        .of_mem (List.mem_map_of_mem (f := (· / g)) mem)⟩
    exact sum.cast (Nat.eq_of_mul_eq_mul_left pos e.symm)
  · refine generates_mul sum fun _ quotient => ?_
    obtain ⟨a, mem, rfl⟩ := List.mem_map.1 quotient
    exact (Nat.mul_div_cancel' (divides a mem)).symm ▸ mem

private theorem Scales.congr (h : Scales M s) (same : Same M M') : Scales M' s :=
  ⟨h.pos, h.finite, fun n g => h.multiples n ((same n).2 g),
    h.rep.imp fun _ ⟨rep, iff⟩ => ⟨rep, fun n => (same _).symm.trans (iff n)⟩⟩

private theorem Scales.member (h : Scales M s) (check : s.contains a) : Generates M a := by
  have ⟨_, rep, iff⟩ := h.rep
  simp only [Scaled.contains, Bool.and_eq_true, beq_iff_eq] at check
  exact ((iff _).2 ((rep.iff _).1 check.2)).cast
    (Nat.mul_div_cancel' (Nat.dvd_of_mod_eq_zero check.1))

private theorem Scales.beyond (h : Scales M s) (lt : largestGap s.quotient < a) :
    Generates M (s.gcd * a) :=
  have ⟨_, rep, iff⟩ := h.rep
  (iff a).2 (rep.beyond (rep.present_of_finite h.finite) lt)

private theorem Scales.short (h : Scales M s)
    (symmetric : largestGap s.quotient = 0 ∨ mirrored s.quotient false) :
    ∃ c, IsShort M s.gcd c := by
  have ⟨Q, rep, iff⟩ := h.rep
  have multiples a (mem : a ∈ M) := h.multiples a (.of_mem mem)
  obtain zero | check := symmetric
  · refine ⟨0, multiples, nofun, fun n legal => absurd (h.beyond ?_) legal⟩
    exact zero ▸ Nat.pos_of_mul_pos_left legal.pos
  have ⟨last, mirror⟩ := rep.mirror check
  refine ⟨largestGap s.quotient + 1, multiples, fun n e => ?_, fun n legal => ?_⟩
  · exact Nat.succ.inj e ▸ mt (iff _).1 last
  · have ⟨le, member⟩ := mirror n (rep.present_of_finite h.finite) (mt (iff n).2 legal)
    exact ⟨by omega, (iff _).2 (by simpa using member)⟩

namespace Absorbed

variable {lost : List Nat → Bool} {position : List Nat} {won : List Scaled}

private theorem strip_sound {rest : Nat} : Ensures (strip rest won) fun left =>
    ∀ a, (∀ child ∈ won, ¬child.gcd ∣ a) → Nat.Coprime left a → Nat.Coprime rest a := by
  induction won generalizing rest with
  | nil => exact .pure fun _ _ coprime => coprime
  | cons child others ih =>
    refine isPrime_sound.bind fun _ prime => ih.mono fun _ h a none coprime => ?_
    have ⟨first, none⟩ := List.forall_mem_cons.1 none
    have coprime := h a none coprime
    split at coprime
    · have power : Nat.Coprime (rest.gcd (child.gcd ^ 32)) a :=
        (((prime ‹_›).coprime first).pow_left 32).coprime_dvd_left (Nat.gcd_dvd_right ..)
      exact Nat.div_mul_cancel (Nat.gcd_dvd_left rest _) ▸ coprime.mul_left power
    · exact coprime

private theorem le_bound (root : Scaled) (won : List Scaled) :
    max 3 (largestGap root.quotient) ≤ bound root won ∧
      ∀ child ∈ won, child.gcd * largestGap child.quotient ≤ bound root won := by
  induction won with
  | nil => exact ⟨Nat.le_refl _, nofun⟩
  | cons _ _ ih =>
    exact ⟨Nat.le_trans ih.1 (Nat.le_max_right ..), List.forall_mem_cons.2
      ⟨Nat.le_max_left .., fun child mem => Nat.le_trans (ih.2 child mem) (Nat.le_max_right ..)⟩⟩

variable (sure : ∀ generators, lost generators → IsP (ofList generators))
include sure

private theorem reply_sound {b : Nat} : Ensures (reply lost position b) fun child =>
    Wins (ofList position) b ∧ Same (ofList child) (insert b (ofList position)) :=
  (minimal_sound _).bind fun _ ⟨same, needed⟩ => .demand fun ⟨kept, new⟩ => .demand fun p =>
    .pure ⟨⟨legal_of_needed (needed b kept) new, (sure _ p).congr (ofList_cons ▸ same)⟩,
      ofList_cons ▸ same⟩

private theorem children_sound {winners : List Nat} :
    Ensures (children lost position winners) fun won => (∀ w ∈ winners, Wins (ofList position) w) ∧
      ∀ child ∈ won, ∃ w ∈ winners, Scales (insert w (ofList position)) child := by
  induction winners with
  | nil => exact .pure ⟨nofun, nofun⟩
  | cons w _ ih =>
    exact (reply_sound sure).bind fun _ ⟨wins, same⟩ => scaled_sound.bind fun _ h =>
      ih.bind fun _ ⟨others, each⟩ => .pure ⟨List.forall_mem_cons.2 ⟨wins, others⟩,
        List.forall_mem_cons.2 ⟨⟨w, .head _, h.congr same⟩,
          fun child mem => (each child mem).imp fun _ ⟨mem, h⟩ => ⟨.tail _ mem, h⟩⟩⟩

private theorem answer_sound {b : Nat} :
    Ensures (answer lost position b) fun _ => IsN (ofList position) := by
  unfold answer
  split
  · exact generate_sound.bind fun _ rep => Ensures.demanded.mono fun _ check =>
      have ⟨_, two, mirrored⟩ := rep.ender check
      mirrored.isN two
  · exact (reply_sound sure).bind fun _ h => .pure h.1.isN

private theorem answerFrom_sound {count first : Nat} {replies : List Nat} :
    Ensures (answerFrom lost position won count first replies) fun _ =>
      ∀ a, first ≤ a → a < first + count →
        won.any (·.contains a) ∨ IsN (insert a (ofList position)) := by
  induction count generalizing first replies with
  | zero => exact fun _ _ _ _ _ _ _ => by omega
  | succ count ih =>
    have step {replies}
        (here : won.any (·.contains first) ∨ IsN (insert first (ofList position))) :=
      (ih (first := first + 1) (replies := replies)).mono (P' := fun _ => ∀ a, first ≤ a →
        a < first + (count + 1) → won.any (·.contains a) ∨ IsN (insert a (ofList position)))
        fun _ later a _ _ => if e : a = first then e ▸ here else later a (by omega) (by omega)
    unfold answerFrom
    split
    · exact step (.inl ‹_›)
    split
    · exact fun _ _ _ e => by cases e
    · exact (minimal_sound _).bind fun _ ⟨same, _⟩ => (answer_sound sure).bind fun _ n =>
        step (.inr (n.congr (ofList_cons ▸ same)))

theorem check_sound {winners replies : List Nat} :
    Ensures (check lost position winners replies) fun _ =>
      (Claim.n position winners true).Holds := by
  refine scaled_sound.bind fun root h => (children_sound sure).bind fun won ⟨wins, each⟩ =>
    strip_sound.bind fun rest stripped => .demand fun ⟨first, mem, covers⟩ => .skip fun _ =>
    (answerFrom_sound sure).mono fun _ answered => ?_
  refine ⟨(each first mem).elim fun w h => (wins w h.1).isN, wins, fun _ a winner =>
    Classical.byContradiction fun other => IsN.not_isP ?_ winner.2⟩
  have absorbed {w} (mem : w ∈ winners) member :=
    ((wins w mem).absorbs winner.1 (fun e => other (e ▸ mem)) member).isN
  have ⟨low, gaps⟩ := le_bound root won
  by_cases le : a ≤ bound root won
  · refine (answered a winner.two_le (by omega)).elim (fun any => ?_) id
    have ⟨child, mem, member⟩ := List.any_eq_true.1 any
    have ⟨_, mem, h⟩ := each child mem
    exact absorbed mem (h.member member)
  by_cases shares : ∃ child ∈ won, child.gcd ∣ a
  · obtain ⟨child, mem, k, rfl⟩ := shares
    have := gaps child mem
    have ⟨_, mem, h⟩ := each child mem
    exact absorbed mem (h.beyond (Nat.lt_of_mul_lt_mul_left (a := child.gcd) (by omega)))
  obtain one | ⟨rfl, symmetric⟩ := covers
  · exact absurd ⟨first, mem, one ▸ Nat.one_dvd a⟩ shares
  have ⟨_, short⟩ := h.short symmetric
  exact short.loses_coprime h.pos
    (stripped a (fun child mem divides => shares ⟨child, mem, divides⟩) (Nat.gcd_one_left a))
    (by omega) (h.beyond (by omega)) winner.1

end Absorbed

end Certamen.Sylver.Native
