module

public import Certamen.Domineering.Native.Heat
public import Certamen.Domineering.Native.Layouts
public import Certamen.Domineering.Native.Stated
public import Certamen.Domineering.Native.Walk
public import Std.Data.HashSet.Lemmas

/-! # The rule `census` -/

@[expose] public section

namespace Certamen.Domineering.Native

open Verified Value

def corner (cells : List Cell) : Cell :=
  ((cells.map (·.1)).min?.getD 0, (cells.map (·.2)).min?.getD 0)

/-- A mirror image, sorted and shifted to touch both axes. -/
def image (cells : List Cell) (flipX flipY : Bool) :
    {image // (Board.ofList image).Congruent (.ofList cells)} :=
  let flip (c : Cell) : Cell := (if flipX then -c.1 else c.1, if flipY then -c.2 else c.2)
  let low := corner (cells.map flip)
  ⟨(cells.map fun c => ((flip c).1 + -low.1, (flip c).2 + -low.2)).mergeSort before,
    flipX, flipY, -low.1, -low.2, fun c => by
      rw [Board.mem_ofList, Board.mem_ofList, List.mem_mergeSort, List.mem_map]
      refine ⟨fun mem => ⟨c, mem, rfl⟩, fun ⟨d, mem, same⟩ => (show d = c from ?_) ▸ mem⟩
      generalize low = low at same
      simp only [flip, Prod.ext_iff] at same ⊢
      split at same <;> split at same <;> omega⟩

/-- Lists of cells are ordered as these lists are. -/
def coordinates (cells : List Cell) : List Int := cells.flatMap fun c => [c.1, c.2]

def leastImage (cells : List Cell) : {image // (Board.ofList image).Congruent (.ofList cells)} :=
  [image cells false true, image cells true false, image cells true true].foldl
    (fun a b => if coordinates b.1 < coordinates a.1 then b else a) (image cells false false)

theorem congruent_translate {listed b : Board} {cells : List Cell} {a : Cell}
    (h : listed.Congruent (.ofList cells)) (moved : ∀ c, c ∈ cells ↔ (c.1 + a.1, c.2 + a.2) ∈ b) :
    listed.Congruent b := by
  obtain ⟨flipX, flipY, dx, dy, h⟩ := h
  refine ⟨flipX, flipY, dx + if flipX then a.1 else -a.1, dy + if flipY then a.2 else -a.2,
    fun c => ?_⟩
  have same := ((moved (c.1 - a.1, c.2 - a.2)).symm.trans Board.mem_ofList.symm).trans (h _)
  simp only [Int.sub_add_cancel] at same
  refine same.trans (iff_of_eq (congrArg (· ∈ listed) (Prod.ext ?_ ?_))) <;> dsimp only <;>
    split <;> omega

/-- The cells that are within so many steps of one. -/
def nearby (cells : List Cell) (first : Cell) : Nat → List Cell
  | 0 => [first]
  | steps + 1 =>
    let near := nearby cells first steps
    cells.filter fun d => d ∈ near ∨ ∃ c ∈ near, Touches c d

theorem connected_of_nearby {cells : List Cell} {first : Cell} {steps : Nat} (mem : first ∈ cells)
    (all : ∀ c ∈ cells, c ∈ nearby cells first steps) : (Board.ofList cells).Connected := by
  simp only [Board.Connected, Board.mem_ofList]
  refine ⟨⟨first, mem⟩, fun reached step c hc d hd => ?_⟩
  have same (steps) : ∀ c ∈ nearby cells first steps, c ∈ cells ∧ (reached c ↔ reached first) := by
    induction steps with
    | zero => simpa [nearby]
    | succ steps ih =>
      intro d near
      obtain ⟨inside, near⟩ := List.mem_filter.1 near
      obtain near | ⟨c, near, touches⟩ := of_decide_eq_true near
      · exact ih d near
      obtain ⟨other, same⟩ := ih c near
      exact ⟨inside, Iff.trans ⟨step d inside c other (by simp only [Touches] at touches ⊢; omega),
        step c other d inside touches⟩ same⟩
  exact fun h => (same _ d (all d hd)).2.2 ((same _ c (all c hc)).2.1 h)

variable {β : Type} [Bits β] {T : Table} {F : Frame} {Lemmas : Prop}

/-- Whether the games that equal a form have the feature. -/
abbrev Judge (T : Table) (feature : Feature) := (id : Nat) → Work T
  {present : Bool // ∀ G : Game, G ≈ T.game id →
    if present then feature.Present G else feature.Absent G}

def judgeHeat (heats : Heats T) (t : Rat) : Judge T (.hottest t) := fun id => do
  let some heat := heats.get? id | throw (.rejected "earlier-mean")
  have has (G : Game) (same : G ≈ T.game id) : G.HasTemperature heat.graph.temperature :=
    ⟨_, same, heat.canonical, congrArg _ heat.same⟩
  if same : heat.graph.temperature = t then return ⟨true, same ▸ has⟩
  else
    let ⟨cooler⟩ ← demand "census" (heat.graph.temperature < t)
    return ⟨false, fun G same => ⟨_, cooler, has G same⟩⟩

def judgeValue {forms : List Form} (stated : Stated T forms) : Judge T (.value forms) := fun id => do
  let _above ← stated.forms.le .left stated.last id
  let _below ← stated.forms.le .left id stated.last
  return ⟨Le .left (T.value id) (T.value stated.last) ∧ Le .left (T.value stated.last) (T.value id),
    fun G same => by
      have : G ≈ T.game stated.last ↔
          Le .left (T.value id) (T.value stated.last) ∧ Le .left (T.value stated.last) (T.value id) := by
        rw [Table.value, ← Game.value_eq.2 same, Table.value, value_le, value_le]; rfl
      simp only [Feature.Present, Feature.Absent, ← stated.same, this, decide_eq_true_eq]
      split <;> assumption⟩

namespace Known

variable (known : Known β T F Lemmas)

/-- The value of a connected board. A single cell needs no step. -/
@[nospecialize] def valueOf (cells : List Cell) : Work T {id // T.value id = cellsValue cells} := do
  let ⟨board, placed⟩ ← F.place (β := β) (corner cells) cells
  if let some ⟨id, h⟩ := known.values.get? (Frame.key board) then
    return ⟨id, by rw [h, F.value_key, placed]; rfl⟩
  let ⟨idle⟩ ← demand "earlier-piece" (F.idle board)
  return ⟨0, T.value_zero.trans ((Frame.value_idle (of_decide_eq_true idle)).symm.trans placed)⟩

section

variable (census : Census) (judge : Judge T census.feature)

/-- A listed board belongs in the list, and is written as it must be. -/
@[nospecialize] def listed (cells : List Cell) : Work T (PLift ((Board.ofList cells).Connected ∧
    (Board.ofList cells).card ≤ census.cells ∧
    census.feature.Present (domineering (.ofList cells)))) := do
  require "census" (cells.length ≤ census.cells && chained before cells && leastImage cells == cells)
  let ⟨small⟩ ← confirm ((Board.ofList cells).card ≤ census.cells)
  let near := nearby cells (cells.headD (0, 0)) cells.length
  let ⟨whole⟩ ← demand "census" (cells.headD (0, 0) ∈ cells ∧ ∀ c ∈ cells, c ∈ near)
  let ⟨id, value⟩ ← known.valueOf cells
  let ⟨true, has⟩ ← judge id | throw (.rejected "census")
  return ⟨connected_of_nearby whole.1 whole.2, small,
    has _ (Game.value_eq.1 ((value_board .ofList).trans value.symm))⟩

/-- Each board with the feature is listed. -/
@[nospecialize] def complete : Work T (PLift (∀ b : Board, b.Connected → b.card ≤ census.cells →
    (∃ cells ∈ census.boards, (Board.ofList cells).Congruent b) ∨
      census.feature.Absent (domineering b))) := do
  let listing := Std.HashSet.ofList census.boards
  let ⟨covers⟩ ← walk (room := census.cells) (board := []) (frontier := [(0, 0)]) (seen := [])
    (Visited := fun cells => (∃ l ∈ census.boards, (Board.ofList l).Congruent (.ofList cells)) ∨
      ∀ G : Game, G.value = cellsValue cells → census.feature.Absent G)
    fun cells => do
      let ⟨id, value⟩ ← known.valueOf cells
      match ← judge id with
      | ⟨false, h⟩ => return ⟨.inr fun G same => h G (Game.value_eq.1 (same.trans value.symm))⟩
      | ⟨true, _⟩ =>
        let ⟨least, congruent⟩ := leastImage cells
        let ⟨mem⟩ ← demand "census" (listing.contains least)
        return ⟨.inl ⟨least, List.contains_iff_mem.1 (Eq.trans (Eq.symm Std.HashSet.contains_ofList) mem),
          congruent⟩⟩
  return ⟨fun b connected small => by
    obtain ⟨cells, a, visited, moved⟩ := covers.translate connected small
    exact visited.imp (fun ⟨l, mem, h⟩ => ⟨l, mem, congruent_translate h moved⟩)
      fun h => h _ (cellsValue_translate (B := b.cells) a moved).symm⟩

def judged (reached : ∀ t, census.feature = .hottest t → census.boards ≠ [])
    (canonical : ∀ forms, census.feature = .value forms →
      ∀ index < forms.length, (Form.game forms index).Canonical) : Work T (PLift census.Holds) := do
  require "census" (0 < census.cells && chained (· < ·) (census.boards.map coordinates))
  let ⟨complete⟩ ← known.complete census judge
  let ⟨listed⟩ ← checkEach census.boards fun cells _ => known.listed census judge cells
  return ⟨listed, complete, reached, canonical⟩

end

/-- `census`. -/
@[nospecialize] def census (known : Known β T F Lemmas) (steps : Array Step) :
    (census : Census) → Work T (PLift census.Holds)
  | ⟨cells, .hottest t, boards⟩ => do
    let heats ← Heats.of known.forms steps
    let ⟨reached⟩ ← demand "census" (boards ≠ [])
    known.judged ⟨cells, .hottest t, boards⟩ (judgeHeat heats t) (fun _ _ => reached) nofun
  | ⟨cells, .value forms, boards⟩ => do
    let _ ← Heats.of known.forms steps
    let stated ← known.forms.stated forms
    known.judged ⟨cells, .value forms, boards⟩ (judgeValue stated) nofun
      fun _ same => Feature.value.inj same ▸ stated.canonical

end Known

end Certamen.Domineering.Native
