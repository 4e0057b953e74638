//! The decision tree picks the rule that trying them in order would.

use std::cmp::Reverse;

use terrace::PatternSet;

use crate::rewritten;

/// So many negations of a number, or of something else.
type Term = (usize, Option<i64>);

/// As in `Rules.td`. Without a number, anything may follow the negations.
const SHAPES: [Term; 6] = [(0, None), (1, None), (0, Some(0)), (0, Some(1)), (1, Some(0)), (2, None)];

fn in_order(terms: [Term; 2]) -> Option<i64> {
    let fits = |shape: Term, term: Term| if shape.1.is_some() { shape == term } else { shape.0 <= term.0 };
    let ops = |shape: Term| shape.0 + usize::from(shape.1.is_some());
    let rules = (0..6)
        .flat_map(|left| (0..6).map(move |right| (left, right)))
        .filter(|(left, right)| (left + 2 * right) % 4 != 0);
    let matching = rules.filter(|&(left, right)| fits(SHAPES[left], terms[0]) && fits(SHAPES[right], terms[1]));
    let (left, right) = matching.min_by_key(|&(left, right)| Reverse(ops(SHAPES[left]) + ops(SHAPES[right])))?;
    Some((100 + 10 * left + right) as i64)
}

fn text(name: &str, (negations, number): Term) -> String {
    let leaf = number
        .map_or("\"other.value\"()".to_owned(), |number| format!("\"lab.number\"() <{{value = {number} : i32}}>"));
    let negate = |step| format!("%{name}{} = \"lab.neg\"(%{name}{step}) : (i32) -> i32\n", step + 1);
    format!("%{name}0 = {leaf} : () -> i32\n{}", (0..negations).map(negate).collect::<String>())
}

#[test]
fn on_every_pair_of_small_terms() {
    let set = PatternSet::named("tree");
    let terms = || (0..4).flat_map(|negations| [None, Some(0), Some(1), Some(2)].map(|number| (negations, number)));
    for (left, right) in terms().flat_map(|left| terms().map(move |right| (left, right))) {
        let root = format!("%p = \"lab.pick\"(%a{}, %b{}) : (i32, i32) -> i32", left.0, right.0);
        let (ir, module) = rewritten(&set, &(text("a", left) + &text("b", right) + &root));
        let last = module.region(&ir, 0).ops(&ir).last().unwrap();
        let picked = last.attr(&ir, "value").and_then(|number| number.as_i64());
        assert_eq!(picked, in_order([left, right]), "{left:?}, {right:?}");
    }
}
