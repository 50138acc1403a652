//! The rules by which a statement has one way to be written.

use super::{Cell, Form, Rejection, Result, Rule, Start, memory};

/// `cell-order`: the cells of a board increase strictly.
pub(super) fn cell_order(board: &[Cell]) -> Result {
    let increase = board.is_sorted_by(|a, b| a < b);
    require!(increase, Rule::CellOrder, "the cells are not in increasing order");
    Ok(())
}

/// `form-order`: a value lists its followers only, each as early as its options allow.
///
/// `earlier-form` makes each option an earlier form, so n − 1 distinct options are all
/// the forms but the last. `undominated` refuses an option that is repeated.
pub(super) fn form_order(forms: &[Form]) -> Result {
    let sides = || forms.iter().flat_map(|form| [&form.left, &form.right]);
    let mut options = memory::collected(sides().flatten().copied().map(Ok))?;
    options.sort_unstable();
    options.dedup();
    let all_used = forms.len().checked_sub(1) == Some(options.len());
    let sides_sorted = sides().all(|side| side.is_sorted());
    let forms_increase = forms.is_sorted_by(|a, b| rank(a) < rank(b));
    require!(
        all_used && sides_sorted && forms_increase,
        Rule::FormOrder,
        "the value is listed out of order"
    );
    Ok(())
}

/// Forms are ranked by greatest option, then by Left's options, then by Right's.
fn rank(form: &Form) -> (Option<&u32>, &[u32], &[u32]) {
    let greatest = form.left.last().max(form.right.last());
    (greatest, &form.left, &form.right)
}

/// `starter-order`: the starters are Left, or Right, or Left and then Right.
pub(super) fn starter_order(starts: &[Start]) -> Result {
    require!(
        !starts.is_empty() && starts.is_sorted_by(|a, b| a.starter < b.starter),
        Rule::StarterOrder,
        "the starters are not Left, Right or both"
    );
    Ok(())
}
