//! What ledgers can say of Sylver Coinage.

mod family;

pub(crate) use family::FamilyClaim;
