//! Users' text, made safe to show.

pub(crate) use crate::checker::visible;
