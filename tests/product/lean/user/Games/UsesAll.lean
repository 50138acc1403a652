module

import Bridges.DomineeringIGame
import Bridges.ParityCslib
import Games.Paper
import Games.UsesSylver
import Games.Kernel.Attractor
import Games.Kernel.Audit
import Games.Kernel.Boards
import Games.Kernel.Cites
import Games.Kernel.Family
import Games.Kernel.Kinds
import Games.Kernel.Less
import Games.Kernel.Lost
import Games.Kernel.Measure
import Games.Kernel.Moves
import Games.Kernel.Outcome
import Games.Kernel.Regions
import Games.Kernel.Starter
import Games.Kernel.Value
import Games.Native.Attractor
import Games.Native.Audit
import Games.Native.Boards
import Games.Native.Circuit
import Games.Native.Cites
import Games.Native.Family
import Games.Native.Kinds
import Games.Native.Less
import Games.Native.Lost
import Games.Native.Measure
import Games.Native.Moves
import Games.Native.Outcome
import Games.Native.Regions
import Games.Native.Starter
import Games.Native.Value

/-! Exports and the library's theorems, in the terms of the other packages. -/

open Games Certamen

example : type_of% Kernel.Lost.result := Native.Lost.result
example : type_of% Kernel.Cites.result := Native.Cites.result
example : type_of% Kernel.Moves.result := Native.Moves.result
example : type_of% Kernel.Family.result := Native.Family.result
example : type_of% Kernel.Kinds.result := Native.Kinds.result
example : Sylver.IsP {4, 5, 11} := Paper.result.1
example : Native.Circuit.statement.claim.Holds Native.Circuit.statement.automaton :=
  Native.Circuit.result

example : (0 : Fin 5) ∈ Kernel.Regions.game.toCslib.WinningRegion .even :=
  (Kernel.Regions.game.same_toCslib.winningRegion (p := .even)).2 ((Kernel.Regions.regions ..).2 rfl)

open Domineering

example : AntisymmRel (· ≤ ·) (iGame Kernel.Value.board.cells.toFinset) Kernel.Value.value.toIGame :=
  iGame_value Kernel.Value.board_value

example : ¬0 ≤ iGame Native.Outcome.board.cells.toFinset := by
  simp [(iGame_outcome Native.Outcome.outcome.1).1]

example {a b : Finset (ℤ × ℤ)}
    (apart : ∀ c ∈ a, ∀ d ∈ b, 1 < (c.1 - d.1).natAbs + (c.2 - d.2).natAbs) :
    iGame (a ∪ b) ≤ iGame a + iGame b := (iGame_parts apart).1
