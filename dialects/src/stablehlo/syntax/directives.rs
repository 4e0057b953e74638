//! The custom directives of the formats.

use itertools::{Itertools, izip};
use terrace::*;

use super::{parse_key, parse_numbers};
use crate::stablehlo::*;

/// One type for all operands and the result, or else a function type.
fn parse_types<const N: usize>(p: &mut OpParser) -> Result<[Type; N]> {
    if !p.sees("(") {
        return Ok([p.ty()?; N]);
    }
    let (loc, (inputs, results)) = (p.loc(), p.signature()?);
    let types = [&inputs[..], &results].concat().try_into().ok().filter(|_| results.len() == 1);
    types.ok_or_else(|| Error::new(loc, format!("expected the types of {} operands and one result", N - 1)))
}

fn print_types(p: &mut OpPrinter, inputs: &[Type], result: Type) {
    if inputs.iter().all(|input| *input == result) { p.print(result) } else { p.signature(inputs, &[result]) }
}

pub(crate) fn parse_unary_types(p: &mut OpParser) -> Result<(Type, Type)> {
    parse_types::<2>(p).map(Into::into)
}

pub(crate) fn print_unary_types(p: &mut OpPrinter, operand: Type, result: Type) {
    print_types(p, &[operand], result);
}

pub(crate) fn parse_binary_types(p: &mut OpParser) -> Result<(Type, Type, Type)> {
    parse_types::<3>(p).map(Into::into)
}

pub(crate) fn print_binary_types(p: &mut OpPrinter, lhs: Type, rhs: Type, result: Type) {
    print_types(p, &[lhs, rhs], result);
}

pub(crate) fn parse_ternary_types(p: &mut OpParser) -> Result<(Type, Type, Type, Type)> {
    parse_types::<4>(p).map(Into::into)
}

pub(crate) fn print_ternary_types(p: &mut OpPrinter, first: Type, second: Type, third: Type, result: Type) {
    print_types(p, &[first, second, third], result);
}

pub(crate) fn parse_select_types(p: &mut OpParser) -> Result<(Type, Type, Type, Type)> {
    if p.sees("(") {
        return parse_ternary_types(p);
    }
    let (pred, ty) = (p.ty()?, p.expect(",").and_then(|()| p.ty())?);
    Ok((pred, ty, ty, ty))
}

pub(crate) fn print_select_types(p: &mut OpPrinter, pred: Type, _: Type, _: Type, result: Type) {
    p.print((pred, ", ", result));
}

/// `e5m10`.
pub(crate) fn parse_float_format(p: &mut OpParser) -> Result<(Attr, Attr)> {
    let bits = |digits: &str| Some(Attr::int(digits.parse::<i32>().ok()?, Type::I32));
    let parts = p.peek_keyword().strip_prefix('e').and_then(|rest| rest.split_once('m'));
    let format = parts.and_then(|(exponent, mantissa)| bits(exponent).zip(bits(mantissa)));
    let format = format.ok_or_else(|| p.expected("a format such as 'e5m10'"))?;
    p.keyword().map(|_| format)
}

pub(crate) fn print_float_format(p: &mut OpPrinter, exponent: Attr, mantissa: Attr) {
    let [exponent, mantissa] = [exponent, mantissa].map(|bits| bits.as_i64().unwrap_or(0));
    p.display(format_args!("e{exponent}m{mantissa}"));
}

fn numbers(attr: Attr) -> &'static [i64] {
    attr.as_dense_array().unwrap_or(&[])
}

/// `[0:4, 1:8:2]`.
pub(crate) fn parse_ranges(p: &mut OpParser) -> Result<(Attr, Attr, Attr)> {
    let ranges = p.list("[", "]", |p| {
        let (start, limit) = (p.integer()?, p.expect(":").and_then(|()| p.integer())?);
        Ok([start, limit, if p.eat(":") { p.integer()? } else { 1 }])
    })?;
    let column = |part: usize| Attr::dense_array(Type::I64, &ranges.iter().map(|range| range[part]).collect_vec());
    Ok([0, 1, 2].map(column).into())
}

pub(crate) fn print_ranges(p: &mut OpPrinter, starts: Attr, limits: Attr, strides: Attr) {
    let ranges = izip!(numbers(starts), numbers(limits), numbers(strides)).map(|(start, limit, stride)| match stride {
        1 => format!("{start}:{limit}"),
        _ => format!("{start}:{limit}:{stride}"),
    });
    p.display(format_args!("[{}]", ranges.format(", ")));
}

/// `%a, %b,` with a comma after the last too.
pub(crate) fn parse_list_and_commas(p: &mut OpParser) -> Result<Vec<Operand>> {
    let mut operands = Vec::new();
    while p.sees("%") {
        operands.push(p.operand()?);
        p.expect(",")?;
    }
    Ok(operands)
}

pub(crate) fn print_list_and_commas(p: &mut OpPrinter, values: Vec<Value>) {
    p.print((&values[..], ","));
}

pub(crate) fn parse_operands_and_commas(p: &mut OpParser) -> Result<(Operand, Vec<Operand>)> {
    Ok((p.operand()?, p.expect(",").and_then(|()| parse_list_and_commas(p))?))
}

pub(crate) fn print_operands_and_commas(p: &mut OpPrinter, first: Value, rest: Vec<Value>) {
    print_list_and_commas(p, [vec![first], rest].concat());
}

pub(crate) fn parse_dot_clauses(p: &mut OpParser) -> Result<(Attr, Option<Attr>, Option<Attr>)> {
    let (mut pairs, mut precisions, mut algorithm, mut seen) =
        (<[[Vec<i64>; 2]; 2]>::default(), None, None, Vec::new());
    p.separated(|p| {
        let key =
            parse_key(p, &["batching_dims", "contracting_dims", "precision", "algorithm"], |it| seen.contains(&it))?;
        seen.push(key);
        match key {
            0 | 1 => pairs[key] = [parse_numbers(p)?, p.expect("x").and_then(|()| parse_numbers(p))?],
            2 => precisions = Some(Attr::array(&p.list("[", "]", |p| p.stripped_attr("stablehlo.precision"))?)),
            _ => algorithm = Some(p.stripped_attr("stablehlo.dot_algorithm")?),
        }
        Ok(())
    })?;
    let [batch, contracted] = &pairs;
    Ok((DotDimensionsAttr::get(&batch[0], &batch[1], &contracted[0], &contracted[1]).into(), precisions, algorithm))
}

pub(crate) fn print_dot_clauses(p: &mut OpPrinter, numbers: Attr, precisions: Option<Attr>, algorithm: Option<Attr>) {
    let numbers = DotDimensionsAttr::wrap(numbers);
    let (lhs, rhs) = (numbers.lhs_batching_dimensions(), numbers.rhs_batching_dimensions());
    if !lhs.is_empty() {
        p.display(format_args!("batching_dims = {lhs:?} x {rhs:?}, "));
    }
    let (lhs, rhs) = (numbers.lhs_contracting_dimensions(), numbers.rhs_contracting_dimensions());
    p.display(format_args!("contracting_dims = {lhs:?} x {rhs:?}"));
    if let Some(precisions) = precisions.and_then(Attr::as_array) {
        let names = precisions.iter().map(|precision| PrecisionAttr::wrap(*precision).value());
        p.display(format_args!(", precision = [{}]", names.format(", ")));
    }
    if let Some(algorithm) = algorithm {
        p.print(", algorithm = ");
        p.stripped_attr(algorithm);
    }
}

pub(crate) fn parse_layouts(p: &mut OpParser) -> Result<Attr> {
    ConvDimensionsAttr::parse_layouts(p).map(Attr::from)
}

pub(crate) fn print_layouts(p: &mut OpPrinter, layouts: Attr) {
    p.display(ConvDimensionsAttr::wrap(layouts).layouts_text());
}

const WINDOW_KEYS: [&str; 5] = ["stride", "pad", "lhs_dilate", "rhs_dilate", "reverse"];
type Maybe = Option<Attr>;

fn parse_edges(p: &mut Parser) -> Result<Attr> {
    let pairs = p.list("[", "]", |p| {
        let loc = p.loc();
        <[i64; 2]>::try_from(parse_numbers(p)?).map_err(|_| Error::new(loc, "expected a low and a high padding"))
    })?;
    let edges = pairs.iter().flatten().map(|edge| Attr::int(*edge, Type::I64));
    Ok(Dense::new(Type::tensor(&[pairs.len() as i64, 2], Type::I64), edges).into())
}

pub(crate) fn parse_window(p: &mut OpParser) -> Result<(Maybe, Maybe, Maybe, Maybe, Maybe)> {
    let mut parts = [None; 5];
    p.list("{", "}", |p| {
        let key = parse_key(p, &WINDOW_KEYS, |key| parts[key].is_some())?;
        parts[key] = Some(match WINDOW_KEYS[key] {
            "pad" => parse_edges(p)?,
            "reverse" => p.bracketed_array(Type::I1)?,
            _ => p.bracketed_array(Type::I64)?,
        });
        Ok(())
    })?;
    Ok(parts.into())
}

pub(crate) fn print_window(p: &mut OpPrinter, stride: Maybe, pad: Maybe, lhs: Maybe, rhs: Maybe, reverse: Maybe) {
    let text = |key: &str, attr: Attr| match attr.as_dense() {
        Some(edges) => {
            format!("{key} = {:?}", edges.iter().filter_map(Attr::as_i64).collect_vec().chunks(2).collect_vec())
        }
        None if key == "reverse" => format!("{key} = {:?}", numbers(attr).iter().map(|it| *it != 0).collect_vec()),
        None => format!("{key} = {:?}", numbers(attr)),
    };
    let parts = izip!(WINDOW_KEYS, [stride, pad, lhs, rhs, reverse]).filter_map(|(key, attr)| Some(text(key, attr?)));
    p.display(format_args!("{{{}}}", parts.format(", ")));
}

pub(crate) fn parse_target(p: &mut OpParser) -> Result<Attr> {
    p.symbol_name().map(|name| Attr::string(name.as_str()))
}

pub(crate) fn print_target(p: &mut OpPrinter, name: Attr) {
    p.print("@");
    match name.as_str() {
        Some(text) => p.keyword_or_string(text),
        None => p.string(name.as_bytes().unwrap_or_default()),
    }
}
