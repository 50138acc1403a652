//! The algorithms that a user can ask for, by their names on the command line.

/// A way to find the winning regions. All give the same statement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Algorithm {
    /// Zielonka's algorithm briefly, and then four of these in turns
    #[default]
    #[value(alias = "default")]
    Auto,
    /// Zielonka's recursive algorithm
    #[value(aliases = ["zlk", "recursive"])]
    Zielonka,
    /// Priority promotion
    #[value(aliases = ["promotion", "pp", "npp"])]
    PriorityPromotion,
    /// Tangle learning
    #[value(aliases = ["tangle", "tangles", "tl"])]
    TangleLearning,
    /// Tangle learning that also looks inside each region
    #[value(aliases = ["recursive-tangles", "rtl"])]
    RecursiveTangleLearning,
    /// Strategy improvement
    #[value(aliases = ["improvement", "si", "psi"])]
    StrategyImprovement,
    /// Jurdziński's small progress measures
    #[value(aliases = ["progress-measures", "measures", "spm"])]
    SmallProgressMeasures,
}
