//! A lack of memory ends in a verdict, never in an abort.
//!
//! Whatever grows with the input is allocated in one of two ways. A list or a table grows
//! by [`Grow::grow`], which can fail. Anything else is first announced to [`expect`].
//! Both see to it that a margin stays free for the small allocations that cannot fail.

use super::{Rejection, Result, Rule};
use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};
use std::cell::Cell;
use std::collections::{BinaryHeap, HashMap, HashSet, TryReserveError};
use std::hash::Hash;
use std::{fmt, hint, marker::PhantomData};

/// This many bytes must be free. That is tested each time an eighth of it may be gone.
const MARGIN: usize = 4 << 20;

/// A thread's stack and its allocator's arena take up to so much address space.
pub(super) const THREAD_SPACE: usize = 136 << 20;

/// The most that an allocator adds to a small block.
const OVERHEAD: usize = 32;

thread_local! {
    /// The bytes that have been taken since the margin was last tested.
    static TAKEN: Cell<usize> = const { Cell::new(MARGIN) };
    /// Whether decoding has failed for lack of memory. serde's errors carry only text.
    static DECODING_RAN_OUT: Cell<bool> = const { Cell::new(false) };
}

fn shortage() -> Rejection {
    Rejection::new(Rule::Memory, "checking needs more memory than the system grants")
}

/// `memory`: the system grants what the checker asks for.
fn memory(attempt: Result<(), TryReserveError>) -> Result {
    attempt.map_err(|_| shortage())
}

/// Takes note of a block that has been allocated already.
pub fn taken(bytes: usize) -> Result {
    keep_margin(bytes, 0)
}

/// Makes sure that there is room for some items of at most so many bytes each.
pub(super) fn expect(items: usize, bytes_each: usize) -> Result {
    let bytes = items.saturating_mul(bytes_each);
    keep_margin(bytes, bytes)
}

/// Makes sure that so many bytes are within a limit, and that the system would grant them
/// with a third to spare. They are asked for in one block, because a system that grants
/// more than it has still refuses a block larger than the machine.
pub(super) fn foresee(bytes: usize, limit: usize) -> Result {
    let is_granted = bytes <= limit && expect(bytes / 3, 4).is_ok();
    within(bytes, if is_granted { limit } else { 0 })
}

/// Makes sure that so many bytes are within a limit.
pub(super) fn within(bytes: usize, limit: usize) -> Result {
    require!(
        bytes <= limit,
        Rule::Memory,
        "checking needs at least {} MiB, which is more than it may have",
        bytes.div_ceil(1 << 20)
    );
    Ok(())
}

/// Counts `taken` bytes, and now and then tests that `wanted` and the margin are free.
fn keep_margin(taken: usize, wanted: usize) -> Result {
    TAKEN.set(TAKEN.get().saturating_add(taken).saturating_add(OVERHEAD));
    if TAKEN.get() < MARGIN / 8 {
        return Ok(());
    }
    let mut trial = Vec::<u8>::new();
    memory(trial.try_reserve_exact(wanted.saturating_add(MARGIN)))?;
    // The compiler would drop a block that is never used, and call it a success.
    hint::black_box(trial);
    TAKEN.set(0);
    Ok(())
}

/// Judges an attempt to allocate room for some items.
fn granted<T>(attempt: Result<(), TryReserveError>, items: usize) -> Result {
    memory(attempt)?;
    taken(items.saturating_mul(size_of::<T>()))
}

/// A collection whose growth can fail.
pub(super) trait Grow {
    /// Makes room for so many more items.
    fn grow(&mut self, more: usize) -> Result<&mut Self>;
}

macro_rules! grow {
    ($item:ty, $($collection:tt)+) => {
        impl $($collection)+ {
            #[inline]
            fn grow(&mut self, more: usize) -> Result<&mut Self> {
                if self.capacity().saturating_sub(self.len()) < more {
                    granted::<$item>(self.try_reserve(more), self.capacity())?;
                }
                Ok(self)
            }
        }
    };
}

grow!(T, <T> Grow for Vec<T>);
grow!(T, <T: Ord> Grow for BinaryHeap<T>);
grow!(T, <T: Eq + Hash> Grow for HashSet<T>);
grow!((K, V), <K: Eq + Hash, V> Grow for HashMap<K, V>);

/// A list of so many copies of an item.
pub(super) fn filled<T: Clone>(item: T, length: usize) -> Result<Vec<T>> {
    let mut list = Vec::new();
    list.grow(length)?.resize(length, item);
    Ok(list)
}

/// A copy of a list.
pub(super) fn copied<T: Copy>(items: &[T]) -> Result<Vec<T>> {
    let mut list = Vec::new();
    list.grow(items.len())?.extend_from_slice(items);
    Ok(list)
}

/// The items in a list, or else the first rejection among them.
pub(super) fn collected<T>(items: impl Iterator<Item = Result<T>>) -> Result<Vec<T>> {
    let mut list = Vec::new();
    list.grow(items.size_hint().0)?;
    for item in items {
        list.grow(1)?.push(item?);
    }
    Ok(list)
}

/// The shortage that stopped the last decoding on this thread, if one did.
pub(super) fn shortage_in_decoding() -> Option<Rejection> {
    DECODING_RAN_OUT.take().then(shortage)
}

/// A shortage as an error of serde's.
fn while_decoding<E: Error>(shortage: Rejection) -> E {
    DECODING_RAN_OUT.set(true);
    E::custom(shortage.detail)
}

/// Decodes a list. Every list of a certificate is read by this or by the next two.
pub(super) fn list<'a, D: Deserializer<'a>, T: Deserialize<'a>>(
    source: D,
) -> Result<Vec<T>, D::Error> {
    source.deserialize_seq(Items { convert: |item: T| item, read: PhantomData })
}

/// Decodes a list of lists.
pub(super) fn lists<'a, D: Deserializer<'a>, T: Deserialize<'a>>(
    source: D,
) -> Result<Vec<Vec<T>>, D::Error> {
    source.deserialize_seq(Items { convert: |List(list)| list, read: PhantomData })
}

/// Decodes an optional list.
pub(super) fn optional_list<'a, D: Deserializer<'a>, T: Deserialize<'a>>(
    source: D,
) -> Result<Option<Vec<T>>, D::Error> {
    Ok(Option::deserialize(source)?.map(|List(list)| list))
}

/// Decodes text. The binary form is borrowed first, so a stated length allocates nothing.
pub(super) fn text<'a, D: Deserializer<'a>>(source: D) -> Result<String, D::Error> {
    if source.is_human_readable() {
        return String::deserialize(source);
    }
    let text = <&str>::deserialize(source)?;
    expect(text.len(), 1).map_err(while_decoding)?;
    Ok(text.to_owned())
}

#[derive(serde::Deserialize)]
#[serde(transparent, bound = "T: Deserialize<'de>")]
struct List<T>(#[serde(deserialize_with = "list")] Vec<T>);

/// Reads items of type `R`, and collects what `convert` makes of them.
struct Items<R, F> {
    convert: F,
    read: PhantomData<R>,
}

impl<'a, R: Deserialize<'a>, T, F: Fn(R) -> T> Visitor<'a> for Items<R, F> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_seq<S: SeqAccess<'a>>(self, mut source: S) -> Result<Vec<T>, S::Error> {
        let mut list = Vec::new();
        while let Some(item) = source.next_element()? {
            if list.len() == list.capacity() {
                // A stated length is believed only as far as items really arrive.
                let stated = source.size_hint().map(|rest| rest.saturating_add(1));
                let more =
                    stated.map_or(list.len().max(4), |stated| stated.min(list.len().max(4096)));
                let attempt = list.try_reserve_exact(more);
                granted::<T>(attempt, list.capacity()).map_err(while_decoding)?;
            }
            list.push((self.convert)(item));
        }
        Ok(list)
    }
}
