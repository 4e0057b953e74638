//! The syntax that function-like ops share: `private @name(%a: T {attrs}) -> R attributes {…} {body}`.

use super::{Argument, OpParser, OpPrinter};
use crate::{Attr, Op, Result, Type};

/// An array of dictionaries, unless all are empty.
fn attr_list(dictionaries: impl Iterator<Item = Option<Attr>> + Clone) -> Option<Attr> {
    let any = dictionaries.clone().flatten().any(|attrs| attrs.as_dictionary() != Some(&[]));
    any.then(|| {
        Attr::array(&dictionaries.map(|attrs| attrs.unwrap_or_else(|| Attr::dictionary([]))).collect::<Vec<_>>())
    })
}

/// Reads a function into `sym_name`, `sym_visibility`, `function_type`, `arg_attrs`, `res_attrs` and one region.
/// `make_type` gets the inputs, the results, and whether the inputs end in `...`.
pub fn parse_function(
    p: &mut OpParser,
    make_type: impl FnOnce(&[Type], &[Type], bool) -> Result<Type, String>,
) -> Result<()> {
    if let Some(visibility) = ["public", "private", "nested"].into_iter().find(|keyword| p.eat(keyword)) {
        p.state.set_attr("sym_visibility", Attr::string(visibility));
    }
    let arguments = parse_function_header(p, make_type)?;
    let (attrs_loc, visibility) = (p.loc(), p.state.attr("sym_visibility"));
    parse_function_body(p, &arguments)?;
    if p.state.attr("sym_visibility") != visibility {
        return Err(crate::Error::new(attrs_loc, "the visibility is a keyword before the function's name"));
    }
    Ok(())
}

/// Reads the name and the signature, and gives the arguments if they are named.
pub fn parse_function_header(
    p: &mut OpParser,
    make_type: impl FnOnce(&[Type], &[Type], bool) -> Result<Type, String>,
) -> Result<Vec<Argument>> {
    let name = p.symbol_name()?;
    p.state.set_attr("sym_name", Attr::string(name.as_str()));
    let (start, mut variadic, mut named) = (p.loc(), false, Vec::<Argument>::new());
    let mut inputs: Vec<(Type, Option<Attr>)> = Vec::new();
    p.list("(", ")", |p| {
        if variadic {
            return Err(p.error("'...' must come last"));
        } else if p.eat("...") {
            variadic = true;
        } else if p.sees("%") && named.len() == inputs.len() {
            let argument = p.argument()?;
            inputs.push((argument.ty, argument.attrs));
            named.push(argument);
        } else if named.is_empty() {
            inputs.push((p.ty()?, p.maybe_dictionary()?));
            p.maybe_location()?;
        } else {
            return Err(p.error("expected an argument's name, as the others have one"));
        }
        Ok(())
    })?;
    let results = match p.eat("->") {
        false => Vec::new(),
        true if p.sees("(") => p.list("(", ")", |p| Ok((p.ty()?, p.maybe_dictionary()?)))?,
        true => vec![(p.ty()?, None)],
    };
    let types = |list: &[(Type, Option<Attr>)]| list.iter().map(|(ty, _)| *ty).collect::<Vec<_>>();
    let ty = make_type(&types(&inputs), &types(&results), variadic).map_err(|cause| crate::Error::new(start, cause))?;
    p.state.set_attr("function_type", Attr::of_type(ty));
    for (name, list) in [("arg_attrs", &inputs), ("res_attrs", &results)] {
        attr_list(list.iter().map(|(_, attrs)| *attrs)).into_iter().for_each(|attrs| p.state.set_attr(name, attrs));
    }
    Ok(named)
}

/// Reads the attributes and the body, if there is one.
pub fn parse_function_body(p: &mut OpParser, arguments: &[Argument]) -> Result<()> {
    p.attr_dict_with_keyword()?;
    let (body_loc, has_body) = (p.loc(), p.sees("{"));
    let body = if has_body { p.region(arguments)? } else { p.empty_region() };
    if has_body && body.is_empty(p.ir()) {
        return Err(crate::Error::new(body_loc, "a function's body cannot be empty"));
    }
    p.state.regions.push(body);
    Ok(())
}

/// Prints what [`parse_function`] reads. `shown` names more attributes that the caller has printed.
pub fn print_function(p: &mut OpPrinter, op: Op, inputs: &[Type], results: &[Type], variadic: bool, shown: &[&str]) {
    if let Some(visibility) = op.attr(p.ir(), "sym_visibility").and_then(Attr::as_str) {
        p.print((" ", visibility));
    }
    print_function_header(p, op, inputs, results, variadic);
    print_function_body(p, op, &[&["sym_visibility"], shown].concat());
}

/// Prints what [`parse_function_header`] reads.
pub fn print_function_header(p: &mut OpPrinter, op: Op, inputs: &[Type], results: &[Type], variadic: bool) {
    let (ir, body) = (p.ir(), op.region(p.ir(), 0));
    let attrs = |list: &str, index: usize| {
        op.attr(ir, list)?.as_array()?.get(index).copied().filter(|attrs| attrs.as_dictionary() != Some(&[]))
    };
    p.print(" ");
    p.symbol_name(op.symbol_name(ir).unwrap_or(""));
    p.print("(");
    for (index, ty) in inputs.iter().enumerate() {
        p.print(if index > 0 { ", " } else { "" });
        match body.entry(ir) {
            Some(entry) => p.argument(entry.argument(ir, index), attrs("arg_attrs", index)),
            None => p.print((*ty, attrs("arg_attrs", index).map(|attrs| (" ", attrs)))),
        }
    }
    p.print((variadic.then_some(if inputs.is_empty() { "..." } else { ", ..." }), ")"));
    if (0..results.len()).any(|index| attrs("res_attrs", index).is_some()) {
        let result = |(index, ty): (usize, &Type)| (*ty, attrs("res_attrs", index).map(|attrs| (" ", attrs)));
        p.print((" -> (", &results.iter().enumerate().map(result).collect::<Vec<_>>()[..], ")"));
    } else {
        p.arrow_types(results);
    }
}

/// Prints what [`parse_function_body`] reads. `shown` names the attributes that were printed beside the header.
pub fn print_function_body(p: &mut OpPrinter, op: Op, shown: &[&str]) {
    let body = op.region(p.ir(), 0);
    p.attr_dict_with_keyword(&[&["sym_name", "function_type", "arg_attrs", "res_attrs"], shown].concat());
    if !body.is_empty(p.ir()) {
        p.print(" ");
        p.region_body(body, true);
    }
}
