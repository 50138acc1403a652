//! The names of the rules, in the order of `SPEC.md`.

use std::fmt;

macro_rules! rules {
    ($($variant:ident = $name:literal,)+) => {
        /// A rule of `SPEC.md`. A rejection names one, and a verdict lists those that it
        /// rests on.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = concat!("`", $name, "`")] $variant,)+
        }

        impl Rule {
            /// Every rule, in the order of `SPEC.md`.
            pub const ALL: &[Rule] = &[$(Rule::$variant,)+];

            /// The name in `SPEC.md` and in messages.
            pub fn name(self) -> &'static str {
                match self {
                    $(Rule::$variant => $name,)+
                }
            }
        }
    };
}

rules! {
    // Certificates
    SameGame = "same-game",
    LemmaVerified = "lemma-verified",
    WorkBudget = "work-budget",
    Memory = "memory",
    Against = "against",
    Lean = "lean",

    // Bytes
    Magic = "magic",
    Checksum = "checksum",
    Version = "version",
    Encoding = "encoding",
    TrailingBytes = "trailing-bytes",
    ShortestIntegers = "shortest-integers",

    // Parity games
    OnePerVertex = "one-per-vertex",
    GameForm = "game-form",
    HasSuccessor = "has-successor",
    OrderComplete = "order-complete",
    StrategyMove = "strategy-move",
    RegionClosed = "region-closed",
    OrderProgress = "order-progress",
    RegionsProved = "regions-proved",
    AttractorRank = "attractor-rank",
    MeasureBounds = "measure-bounds",
    MeasureProgress = "measure-progress",
    AuditForm = "audit-form",
    AuditHolds = "audit-holds",
    AuditWitness = "audit-witness",

    // Specifications and controllers
    AutomatonForm = "automaton-form",
    CircuitForm = "circuit-form",
    PositionForm = "position-form",
    StepTarget = "step-target",
    FirstPosition = "first-position",
    VariableOrder = "variable-order",
    InputsAnswered = "inputs-answered",
    GuardsDisjoint = "guards-disjoint",
    OutputsAnswered = "outputs-answered",

    // Sylver Coinage
    ClaimsAscending = "claims-ascending",
    MinimalGenerators = "minimal-generators",
    NumbersAscending = "numbers-ascending",
    FamilyMembers = "family-members",
    ClaimProved = "claim-proved",
    ContainsOne = "contains-one",
    Lemma = "lemma",
    Hutchings = "hutchings",
    Pairing = "pairing",
    BasePositive = "base-positive",
    ContainsBase = "contains-base",
    NumberRange = "number-range",
    MoveAnswered = "move-answered",
    RepliesUsed = "replies-used",
    Reply = "reply",
    OneLoses = "one-loses",
    Ender = "ender",
    QuietEnd = "quiet-end",
    Periodic = "periodic",
    LemmaUnfolded = "lemma-unfolded",
    Family = "family",
    SieveRow = "sieve-row",
    SieveChild = "sieve-child",
    SieveFold = "sieve-fold",
    Sieve = "sieve",
    Absorbed = "absorbed",

    // Domineering, which has a `number-range` too
    CellOrder = "cell-order",
    FormOrder = "form-order",
    StarterOrder = "starter-order",
    Frame = "frame",
    Form = "form",
    EarlierForm = "earlier-form",
    Undominated = "undominated",
    Irreversible = "irreversible",
    FormDepth = "form-depth",
    Add = "add",
    EarlierSum = "earlier-sum",
    Piece = "piece",
    EarlierPiece = "earlier-piece",
    Mean = "mean",
    EarlierMean = "earlier-mean",
    Win = "win",
    Loss = "loss",
    WinnersTurn = "winners-turn",
    LegalReply = "legal-reply",
    EarlierWin = "earlier-win",
    ListedCut = "listed-cut",
    Cut = "cut",
    Sum = "sum",
    Relation = "relation",
    LegalOpening = "legal-opening",
    Winner = "winner",
    Strip = "strip",
    LeastTemperature = "least-temperature",
    Census = "census",
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
