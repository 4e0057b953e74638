//! Whether linear constraints have an integer solution, by Pugh's Omega test.

use num_integer::Integer;

/// How many rows may be made before the test gives up.
const BUDGET: usize = 20_000;

/// A constant, then a coefficient for each variable. Missing ones are zero.
pub(super) type Row = Vec<i128>;

/// Rows that equal zero, and rows that are at least zero.
#[derive(Clone, Debug, Default)]
pub(super) struct System {
    pub equalities: Vec<Row>,
    pub inequalities: Vec<Row>,
}

/// `a * left + b * right`, unless it overflows.
pub(super) fn combine(a: i128, left: &[i128], b: i128, right: &[i128]) -> Option<Row> {
    let at = |row: &[i128], index: usize| row.get(index).copied().unwrap_or(0);
    let sum = |index| {
        a.checked_mul(at(left, index))?.checked_add(b.checked_mul(at(right, index))?).filter(|sum| *sum != i128::MIN)
    };
    (0..left.len().max(right.len())).map(sum).collect()
}

fn divisor(row: &[i128]) -> i128 {
    row[1..].iter().fold(0, |all, coefficient| all.gcd(coefficient))
}

impl System {
    /// Nothing if the numbers or the work grow too large.
    pub fn has_solution(mut self) -> Option<bool> {
        let width = self.equalities.iter().chain(&self.inequalities).map(Vec::len).max().unwrap_or(1);
        self.equalities.iter_mut().chain(&mut self.inequalities).for_each(|row| row.resize(width, 0));
        self.solve(&mut { BUDGET })
    }

    /// Substitutes the equalities away. It says whether they can hold.
    fn remove_equalities(&mut self) -> Option<bool> {
        while let Some(mut row) = self.equalities.pop() {
            let divisor = divisor(&row);
            if divisor == 0 && row[0] == 0 {
                continue;
            } else if divisor == 0 || row[0] % divisor != 0 {
                return Some(false);
            }
            row.iter_mut().for_each(|entry| *entry /= divisor);
            let pivot = (1..row.len()).filter(|column| row[*column] != 0).min_by_key(|column| row[*column].abs())?;
            // With a unit pivot this eliminates the variable. Otherwise it is a step of Euclid's algorithm.
            let mut change: Row = row.iter().map(|entry| entry.div_euclid(row[pivot])).collect();
            if row[pivot].abs() != 1 {
                change[pivot] = 0;
                self.equalities.push(row);
            }
            for other in self.equalities.iter_mut().chain(&mut self.inequalities) {
                *other = combine(1, other, -other[pivot], &change)?;
            }
        }
        Some(true)
    }

    /// Rounds each inequality to the integers, and drops those that others imply. It says whether they can hold.
    fn tighten(&mut self) -> bool {
        for row in &mut self.inequalities {
            match divisor(row) {
                0 if row[0] < 0 => return false,
                0 => {}
                divisor => row.iter_mut().for_each(|entry| *entry = entry.div_euclid(divisor)),
            }
        }
        self.inequalities.retain(|row| divisor(row) != 0);
        self.inequalities.sort_by(|a, b| (&a[1..], a[0]).cmp(&(&b[1..], b[0])));
        self.inequalities.dedup_by(|later, first| later[1..] == first[1..]);
        true
    }

    fn bounds(&self, column: usize, sign: i128) -> impl Iterator<Item = &Row> + Clone {
        self.inequalities.iter().filter(move |row| row[column].signum() == sign)
    }

    /// The system without a variable. A solution of the dark shadow always extends to an integer for it.
    fn shadow(&self, column: usize, dark: bool, budget: &mut usize) -> Option<System> {
        let mut inequalities: Vec<Row> = self.bounds(column, 0).cloned().collect();
        for (lower, upper) in itertools::iproduct!(self.bounds(column, 1), self.bounds(column, -1)) {
            *budget = budget.checked_sub(1)?;
            let (a, b) = (lower[column], -upper[column]);
            let slack = if dark { (a - 1).checked_mul(b - 1)? } else { 0 };
            inequalities.push(combine(1, &combine(b, lower, a, upper)?, -1, &[slack])?);
        }
        Some(System { equalities: Vec::new(), inequalities })
    }

    fn solve(mut self, budget: &mut usize) -> Option<bool> {
        *budget = budget.checked_sub(1)?;
        if !self.remove_equalities()? || !self.tighten() {
            return Some(false);
        }
        let Some(first) = self.inequalities.first() else { return Some(true) };
        let is_exact =
            |column| [1, -1].into_iter().any(|sign| self.bounds(column, sign).all(|row| row[column] == sign));
        let cost =
            |column: &usize| (!is_exact(*column), self.bounds(*column, 1).count() * self.bounds(*column, -1).count());
        let column =
            (1..first.len()).filter(|column| self.inequalities.iter().any(|row| row[*column] != 0)).min_by_key(cost)?;
        let is_possible = terrace::with_stack(|| self.shadow(column, false, budget)?.solve(budget))?;
        if !is_possible || is_exact(column) || self.shadow(column, true, budget)?.solve(budget)? {
            return Some(is_possible);
        }
        // Any solution that is left lies close to one of the variable's lower bounds.
        let largest = self.bounds(column, -1).map(|row| -row[column]).max()?;
        for lower in self.bounds(column, 1) {
            for distance in 0..=(largest.checked_mul(lower[column])? - largest - lower[column]) / largest {
                let equalities = vec![combine(1, lower, -1, &[distance])?];
                if (System { equalities, inequalities: self.inequalities.clone() }).solve(budget)? {
                    return Some(true);
                }
            }
        }
        Some(false)
    }
}

#[test]
fn agrees_with_trying_every_point() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut outcomes = [0, 0];
    for _ in 0..1500 {
        let mut rows = |count| (0..count).map(|_| (0..4).map(|_| random.i128(-7..=7)).collect()).collect::<Vec<Row>>();
        let mut system = System { equalities: rows(outcomes[0] % 2), inequalities: rows(4) };
        for (column, sign) in itertools::iproduct!(1..4, [1, -1]) {
            system
                .inequalities
                .push((0..4).map(|at| if at == 0 { 3 } else { sign * i128::from(at == column) }).collect());
        }
        let holds = |(x, y, z): (i128, i128, i128)| {
            let value = |row: &Row| row[0] + row[1] * x + row[2] * y + row[3] * z;
            system.equalities.iter().all(|row| value(row) == 0) && system.inequalities.iter().all(|row| value(row) >= 0)
        };
        let expected = itertools::iproduct!(-3..=3, -3..=3, -3..=3).any(holds);
        assert_eq!(system.clone().has_solution(), Some(expected), "{system:?}");
        outcomes[usize::from(expected)] += 1;
    }
    assert!(outcomes.iter().all(|count| *count > 200), "{outcomes:?}");
}
