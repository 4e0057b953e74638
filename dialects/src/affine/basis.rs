//! `affine.linearize_index` and `affine.delinearize_index`.

use itertools::Itertools;
use terrace::*;

use super::{AffineDelinearizeIndexOp as Delinearize, AffineLinearizeIndexOp as Linearize};
use crate::memref::{Mixed, fills};

fn verify_basis(ir: &Ir, op: Op, statics: &[i64], values: &[Value], digits: usize) -> Result<()> {
    let fits = digits > 0 && (digits == statics.len() || digits == statics.len() + 1);
    ensure!(ir, op, fits, "needs an index for each element of its basis, and at most one more");
    ensure!(ir, op, fills(statics, values), "needs an operand for each dynamic element of its basis");
    Ok(())
}

impl Verify for Delinearize {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_basis(ir, *self, self.static_basis(ir), &self.dynamic_basis(ir), self.result_count(ir))?;
        ensure!(
            ir,
            self,
            self.static_basis(ir).iter().all(|size| *size > 0 || *size == DYNAMIC),
            "needs a positive basis"
        );
        Ok(())
    }
}

impl Verify for Linearize {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_basis(ir, *self, self.static_basis(ir), &self.dynamic_basis(ir), self.multi_index(ir).len())
    }
}

/// The bound of each digit; the first may have none.
pub(super) type Basis = Vec<Option<Mixed>>;

fn padded(statics: &[i64], values: &[Value], digits: usize) -> Basis {
    std::iter::repeat_n(None, digits - statics.len()).chain(Mixed::zip(statics, values).into_iter().map(Some)).collect()
}

fn unzip(basis: &[Option<Mixed>]) -> (List<i64>, List<Value>) {
    Mixed::unzip(&basis.iter().flatten().copied().collect_vec())
}

impl Delinearize {
    pub(super) fn basis(self, ir: &Ir) -> Basis {
        padded(self.static_basis(ir), &self.dynamic_basis(ir), self.result_count(ir))
    }

    fn digits(ir: &mut Ir, index: Value, basis: &[Option<Mixed>]) -> List<Value> {
        let (statics, values) = unzip(basis);
        match basis.len() {
            0 => List::new(),
            count => Delinearize::create(ir, &vec![Type::INDEX; count], index, &values, &statics).results(ir),
        }
    }
}

/// As in MLIR's generic form, `disjoint` is either `unit` or `false`.
fn disjoint_attr(disjoint: bool) -> Attr {
    if disjoint { Attr::unit() } else { Attr::bool(false) }
}

pub(super) fn parse_disjoint(p: &mut OpParser) -> Result<Attr> {
    Ok(disjoint_attr(p.eat("disjoint")))
}

pub(super) fn print_disjoint(p: &mut OpPrinter, disjoint: Attr) {
    p.print((disjoint.as_bool() != Some(false)).then_some("disjoint "));
}

impl Linearize {
    /// Whether each digit is promised to be below its size.
    pub fn is_disjoint(self, ir: &Ir) -> bool {
        self.disjoint(ir).as_bool() != Some(false)
    }

    pub(super) fn basis(self, ir: &Ir) -> Basis {
        padded(self.static_basis(ir), &self.dynamic_basis(ir), self.multi_index(ir).len())
    }

    fn index(ir: &mut Ir, digits: &[Value], basis: &[Option<Mixed>], disjoint: bool) -> Value {
        let (statics, values) = unzip(basis);
        match digits {
            [] => Mixed::Static(0).to_value(ir),
            [only] => *only,
            _ => Linearize::builder()
                .multi_index(digits)
                .dynamic_basis(&values)
                .static_basis(&statics)
                .disjoint(disjoint_attr(disjoint))
                .build(ir)
                .linear_index(ir),
        }
    }
}

fn resolved(ir: &Ir, basis: &[Option<Mixed>]) -> Basis {
    basis.iter().map(|size| size.map(|size| size.resolved(ir, 1))).collect()
}

/// The sizes after the first, if all are constant.
fn constant_sizes(basis: &[Option<Mixed>]) -> Option<Vec<i64>> {
    basis[1..].iter().map(|size| Some((*size)?.or_dynamic()).filter(|size| *size != DYNAMIC)).collect()
}

/// Uses constant sizes, and drops the digits that can only be zero.
fn simplify_delinearize(op: Delinearize, ir: &mut Ir) -> Option<()> {
    let (old, index) = (op.basis(ir), op.linear_index(ir));
    let basis = resolved(ir, &old);
    if basis.len() == 1 {
        ir.replace(op, &[index]);
        return Some(());
    } else if let Some((mut rest, sizes)) = index.constant_int(ir).zip(constant_sizes(&basis)) {
        let low =
            sizes.iter().rev().map(|size| (rest.rem_euclid(*size), rest = rest.div_euclid(*size)).0).collect_vec();
        let digits = std::iter::once(rest)
            .chain(low.into_iter().rev())
            .map(|digit| Mixed::Static(digit).to_value(ir))
            .collect_vec();
        ir.replace(op, &digits);
        return Some(());
    }
    let is_unit = |size: &Option<Mixed>| *size == Some(Mixed::Static(1));
    (basis != old || basis.iter().any(is_unit)).then_some(())?;
    let mut kept =
        Delinearize::digits(ir, index, &basis.iter().copied().filter(|size| !is_unit(size)).collect_vec()).into_iter();
    let digits = basis
        .iter()
        .filter_map(|size| if is_unit(size) { Some(Mixed::Static(0).to_value(ir)) } else { kept.next() })
        .collect_vec();
    ir.replace(op, &digits);
    Some(())
}

/// The last digits of a disjoint index come back as they went in, for as long as the two bases agree.
fn cancel_linearize(op: Delinearize, ir: &mut Ir) -> Option<()> {
    let inner = op.linear_index(ir).defined_by::<Linearize>(ir).filter(|inner| inner.is_disjoint(ir))?;
    let (own, other, digits) = (op.basis(ir), inner.basis(ir), inner.multi_index(ir));
    if own[1..] == other[1..] {
        ir.replace(op, &digits);
        return Some(());
    }
    let shared = own[1..].iter().rev().zip(other[1..].iter().rev()).take_while(|(a, b)| a == b).count();
    let (own_head, head) = (own.len() - Some(shared).filter(|shared| *shared > 0)?, other.len() - shared);
    let index = Linearize::index(ir, &digits[..head], &other[..head], true);
    let all = [&Delinearize::digits(ir, index, &own[..own_head])[..], &digits[head..]].concat();
    ir.replace(op, &all);
    Some(())
}

fn simplify_linearize(op: Linearize, ir: &mut Ir) -> Option<()> {
    let (old, digits, disjoint) = (op.basis(ir), op.multi_index(ir), op.is_disjoint(ir));
    let basis = resolved(ir, &old);
    let constants: Option<Vec<i64>> = digits.iter().map(|digit| digit.constant_int(ir)).collect();
    if let Some((constants, sizes)) = constants.zip(constant_sizes(&basis)) {
        let index = constants[1..]
            .iter()
            .zip(sizes)
            .fold(constants[0], |high, (digit, size)| high.wrapping_mul(size).wrapping_add(*digit));
        let index = Mixed::Static(index).to_value(ir);
        ir.replace(op, &[index]);
        return Some(());
    }
    let is_zero = |digit: &Value| digit.constant_int(ir) == Some(0);
    let counts =
        |(digit, size): &(Value, Option<Mixed>)| *size != Some(Mixed::Static(1)) || !disjoint && !is_zero(digit);
    let (new_digits, new_basis): (List<_>, Basis) =
        digits.iter().copied().zip(basis).skip_while(|(digit, _)| is_zero(digit)).filter(counts).unzip();
    (new_basis != old || digits.len() == 1).then_some(())?;
    let index = Linearize::index(ir, &new_digits, &new_basis, disjoint);
    ir.replace(op, &[index]);
    Some(())
}

/// All the digits of an index, in the same basis, are that index again. They may be a run among others.
fn cancel_delinearize(op: Linearize, ir: &mut Ir) -> Option<()> {
    let (mut digits, mut basis) = (op.multi_index(ir).into_vec(), op.basis(ir));
    let is_whole_run = |start: usize| {
        let inner = digits[start].defined_by::<Delinearize>(ir)?;
        let run = start..start + inner.result_count(ir);
        let agrees = run.len() > 1
            && digits.get(run.clone())? == &inner.results(ir)[..]
            && basis[run.clone()][1..] == inner.basis(ir)[1..];
        let size = basis[run.clone()].iter().try_fold(1i64, |size, part| {
            size.checked_mul(Some((*part)?.or_dynamic()).filter(|part| *part != DYNAMIC)?)
        });
        (agrees && (start == 0 || size.is_some())).then(|| (run, inner.linear_index(ir), size.map(Mixed::Static)))
    };
    let (run, whole, size) = (0..digits.len()).find_map(is_whole_run)?;
    digits.splice(run.clone(), [whole]);
    basis.splice(run, [size]);
    let index = Linearize::index(ir, &digits, &basis, op.is_disjoint(ir));
    ir.replace(op, &[index]);
    Some(())
}

impl Canonicalize for Delinearize {
    fn patterns(set: &mut PatternSet) {
        set.add(cancel_linearize).add(simplify_delinearize);
    }
}

impl Canonicalize for Linearize {
    fn patterns(set: &mut PatternSet) {
        set.add(cancel_delinearize).add(simplify_linearize);
    }
}
