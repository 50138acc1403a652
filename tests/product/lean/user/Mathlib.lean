module

/-! Stand-ins for the names of Mathlib that the bridges use. -/

@[expose] public section

notation "ℕ" => Nat
notation "ℤ" => Int

def Set (α : Type _) := α → Prop

instance {α} : Membership α (Set α) := ⟨fun s a => s a⟩
instance {α} : LE (Set α) := ⟨fun s t => ∀ ⦃a⦄, a ∈ s → a ∈ t⟩
instance {α} : Union (Set α) := ⟨fun s t a => a ∈ s ∨ a ∈ t⟩
instance {α} : EmptyCollection (Set α) := ⟨fun _ => False⟩
instance {α} : Singleton α (Set α) := ⟨fun a b => b = a⟩
instance {α} : Insert α (Set α) := ⟨fun a s b => b = a ∨ b ∈ s⟩

theorem Set.ext {α} {s t : Set α} (h : ∀ a, a ∈ s ↔ a ∈ t) : s = t := funext fun a => propext (h a)

def setOf {α} (p : α → Prop) : Set α := p

macro "{" x:ident " | " p:term "}" : term => `(setOf fun $x => $p)
macro "∃! " x:ident ", " p:term : term =>
  `(∃ a, (fun $x => $p) a ∧ ∀ b, (fun $x => $p) b → b = a)
notation:50 a " ≡ " b " [MOD " n "]" => a % n = b % n

def IsGreatest (s : Set ℕ) (a : ℕ) : Prop := a ∈ s ∧ ∀ ⦃b⦄, b ∈ s → b ≤ a

structure AddSubmonoid where
  carrier : Set ℕ
  zero : 0 ∈ carrier
  add : ∀ {a b}, a ∈ carrier → b ∈ carrier → a + b ∈ carrier

namespace AddSubmonoid

instance : Membership ℕ AddSubmonoid := ⟨fun S a => a ∈ S.carrier⟩

def closure (s : Set ℕ) : AddSubmonoid :=
  ⟨fun n => ∀ S : AddSubmonoid, (∀ a ∈ s, a ∈ S) → n ∈ S, fun S _ => S.zero,
    fun ha hb S h => S.add (ha S h) (hb S h)⟩

theorem zero_mem (S : AddSubmonoid) : 0 ∈ S := S.zero
theorem add_mem (S : AddSubmonoid) {a b : ℕ} : a ∈ S → b ∈ S → a + b ∈ S := S.add
theorem subset_closure {s : Set ℕ} : ∀ ⦃a⦄, a ∈ s → a ∈ closure s := fun a ha _ h => h a ha

@[elab_as_elim]
theorem closure_induction {s : Set ℕ} {motive : (x : ℕ) → x ∈ closure s → Prop}
    (mem : ∀ x (h : x ∈ s), motive x (subset_closure h)) (zero : motive 0 (zero_mem _))
    (add : ∀ x y hx hy, motive x hx → motive y hy → motive (x + y) (add_mem _ hx hy)) {x}
    (hx : x ∈ closure s) : motive x hx :=
  (hx ⟨fun x => ∃ h, motive x h, ⟨_, zero⟩, fun ⟨_, a⟩ ⟨_, b⟩ => ⟨_, add _ _ _ _ a b⟩⟩
    fun x h => ⟨_, mem x h⟩).2

end AddSubmonoid

def Even (n : ℕ) : Prop := ∃ r, n = r + r
def Odd (n : ℕ) : Prop := ∃ r, n = 2 * r + 1

theorem Nat.even_iff {n} : Even n ↔ n % 2 = 0 :=
  ⟨fun ⟨_, _⟩ => by omega, fun _ => ⟨n / 2, by omega⟩⟩
theorem Nat.odd_iff {n} : Odd n ↔ n % 2 = 1 :=
  ⟨fun ⟨_, _⟩ => by omega, fun _ => ⟨n / 2, by omega⟩⟩

structure Nat.Prime (p : ℕ) : Prop where
  two_le : 2 ≤ p
  eq_one_or_self_of_dvd : ∀ m, m ∣ p → m = 1 ∨ m = p

def Set.image {α β} (f : α → β) (s : Set α) : Set β := {b | ∃ a, a ∈ s ∧ f a = b}

def AntisymmRel {α} (r : α → α → Prop) (a b : α) : Prop := r a b ∧ r b a

class IsWellFounded (α) (r : α → α → Prop) : Prop where
  wf : WellFounded r

instance {α} (f : α → ℕ) : IsWellFounded α (InvImage (· < ·) f) := ⟨InvImage.wf f Nat.lt_wfRel.wf⟩

axiom Filter.Frequently : (ℕ → Prop) → Prop
axiom Filter.frequently_atTop {p} : Filter.Frequently p ↔ ∀ a, ∃ b ≥ a, p b

structure OrderHom (α : Type) where
  toFun : Set α → Set α

instance {α} : CoeFun (OrderHom α) fun _ => Set α → Set α := ⟨OrderHom.toFun⟩

axiom OrderHom.lfp {α} : OrderHom α → Set α
axiom OrderHom.lfp_le {α} (f : OrderHom α) {a} : f a ≤ a → f.lfp ≤ a
axiom OrderHom.map_lfp {α} (f : OrderHom α) : f f.lfp = f.lfp

structure Finset (α : Type) where
  toList : List α

def List.toFinset {α} (list : List α) : Finset α := ⟨list⟩

namespace Finset

variable {α : Type} {s t : Finset α} {a b : α}

instance : Membership α (Finset α) := ⟨fun s a => a ∈ s.toList⟩
instance : Union (Finset α) := ⟨fun s t => ⟨s.toList ++ t.toList⟩⟩
instance : Coe (Finset ℕ) (Set ℕ) := ⟨fun s => {a | a ∈ s}⟩

def erase [DecidableEq α] (s : Finset α) (a : α) : Finset α := ⟨s.toList.filter (· ≠ a)⟩

axiom card : Finset α → ℕ
axiom mem_erase [DecidableEq α] : a ∈ s.erase b ↔ a ≠ b ∧ a ∈ s
axiom mem_union : a ∈ s ∪ t ↔ a ∈ s ∨ a ∈ t
axiom mem_toList : a ∈ s.toList ↔ a ∈ s
axiom _root_.List.mem_toFinset {list : List α} : a ∈ list.toFinset ↔ a ∈ list

end Finset
