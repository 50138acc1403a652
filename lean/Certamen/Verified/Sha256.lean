module

/-!
# SHA-256, as in FIPS 180-4

Nothing is proved about it, and the theorem needs nothing: a checksum only detects damage, and a
digest only finds a statement among those that are known to be true.
-/

public section

namespace Certamen.Verified.Sha256

def constants : Array UInt32 := #[
  0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
  0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
  0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
  0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
  0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
  0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
  0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
  0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2]

structure State where
  (a b c d e f g h : UInt32)

def initial : State :=
  ⟨0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19⟩

@[inline] def rotate (x n : UInt32) : UInt32 := x >>> n ||| x <<< (32 - n)

/-- The working variables, and the next sixteen words of the schedule. -/
structure Work where
  (a b c d e f g h w0 w1 w2 w3 w4 w5 w6 w7 w8 w9 w10 w11 w12 w13 w14 w15 : UInt32)

@[inline] def round (constant : UInt32) : Work → Work
  | ⟨a, b, c, d, e, f, g, h,
      w0, w1, w2, w3, w4, w5, w6, w7, w8, w9, w10, w11, w12, w13, w14, w15⟩ =>
    let t1 := h + constant + w0 + (g ^^^ (e &&& (f ^^^ g))) +
      (rotate e 6 ^^^ rotate e 11 ^^^ rotate e 25)
    let t2 := (rotate a 2 ^^^ rotate a 13 ^^^ rotate a 22) + ((a &&& b) ||| (c &&& (a ||| b)))
    let w16 := w0 + (rotate w1 7 ^^^ rotate w1 18 ^^^ w1 >>> 3) + w9 +
      (rotate w14 17 ^^^ rotate w14 19 ^^^ w14 >>> 10)
    ⟨t1 + t2, a, b, c, d + t1, e, f, g,
      w1, w2, w3, w4, w5, w6, w7, w8, w9, w10, w11, w12, w13, w14, w15, w16⟩

@[inline] def fourRounds (k : Array UInt32) (i : Nat) (work : Work) : Work :=
  work |> round k[i]! |> round k[i + 1]! |> round k[i + 2]! |> round k[i + 3]!

/-- Unrolled, so that the compiled code renames the words of the schedule and moves none. -/
def sixteenRounds (k : @& Array UInt32) (i : UInt8) (work : Work) : Work :=
  let i := i.toNat
  work |> fourRounds k i |> fourRounds k (i + 4) |> fourRounds k (i + 8) |> fourRounds k (i + 12)

@[inline] def word (bytes : ByteArray) (place : Nat) : UInt32 :=
  (bytes.get! place).toUInt32 <<< 24 ||| (bytes.get! (place + 1)).toUInt32 <<< 16 |||
    (bytes.get! (place + 2)).toUInt32 <<< 8 ||| (bytes.get! (place + 3)).toUInt32

/-- Takes in so many blocks of 64 bytes, from a place on. -/
def blocks (bytes : @& ByteArray) : Nat → Nat → State → State
  | 0, _, s => s
  | count + 1, p, s =>
    let w (i : Nat) := word bytes (p + 4 * i)
    let t := Work.mk s.a s.b s.c s.d s.e s.f s.g s.h (w 0) (w 1) (w 2) (w 3) (w 4) (w 5) (w 6) (w 7)
        (w 8) (w 9) (w 10) (w 11) (w 12) (w 13) (w 14) (w 15)
      |> sixteenRounds constants 0 |> sixteenRounds constants 16
      |> sixteenRounds constants 32 |> sixteenRounds constants 48
    blocks bytes count (p + 64)
      ⟨s.a + t.a, s.b + t.b, s.c + t.c, s.d + t.d, s.e + t.e, s.f + t.f, s.g + t.g, s.h + t.h⟩

def bigEndian (count n : Nat) : List UInt8 :=
  (List.range count).reverse.map fun i => .ofNat (n >>> (8 * i))

/-- The hash of the bytes from `start` up to `stop`. -/
def hash (bytes : ByteArray) (start stop : Nat) : ByteArray :=
  let size := stop - start
  let padding := 0x80 :: List.replicate ((119 - size % 64) % 64) 0 ++ bigEndian 8 (8 * size)
  let tail := bytes.extract (stop - size % 64) stop ++ padding.toByteArray
  let s := blocks tail (tail.size / 64) 0 (blocks bytes (size / 64) start initial)
  ([s.a, s.b, s.c, s.d, s.e, s.f, s.g, s.h].flatMap (bigEndian 4 ·.toNat)).toByteArray

end Certamen.Verified.Sha256
