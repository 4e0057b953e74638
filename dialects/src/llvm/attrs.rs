//! The hooks of the dialect's attributes.

use terrace::{Attr, DataSyntax, Error, Int, Parser, Printer, Result, VerifyData};

use super::*;

impl VerifyData for TargetFeaturesAttr {
    fn verify(self) -> Result<(), String> {
        let is_wrong = |feature: &&str| !feature.starts_with(['+', '-']) || feature.contains(',');
        let wrong = self.features().into_iter().find(is_wrong);
        wrong.map_or(Ok(()), |feature| Err(format!("a target feature is '+' or '-' and one name, not \"{feature}\"")))
    }
}

impl VerifyData for ModuleFlagAttr {
    fn verify(self) -> Result<(), String> {
        let value = self.value();
        let (fits, what) = match self.key() {
            "CG Profile" => (
                value.as_array().is_some_and(|list| list.iter().all(|it| it.is::<CallCountAttr>())),
                "an array of #llvm.cgprofile_entry",
            ),
            "ProfileSummary" => (value.is::<ProfileSummaryAttr>(), "a #llvm.profile_summary"),
            _ => (value.as_int().is_some() || value.as_bytes().is_some(), "an integer or a string"),
        };
        if fits { Ok(()) } else { Err(format!("the flag \"{}\" takes {what}", self.key())) }
    }
}

impl DataSyntax for ConstantRangeAttr {
    fn parse(p: &mut Parser) -> Result<Self> {
        p.expect("<")?;
        let (loc, ty) = (p.loc(), p.ty()?);
        let mut bound = || p.expect(",").and_then(|()| p.attr_of(Some(ty)));
        let (lower, upper) = (bound()?, bound()?);
        p.expect(">")?;
        if !ty.is_integer() || [lower, upper].map(Attr::ty) != [Some(ty); 2] {
            return Err(Error::new(loc, "expected an integer type, and two integers of it"));
        }
        ConstantRangeAttr::try_get(lower, upper).map_err(|cause| Error::new(loc, cause))
    }

    fn print(self, p: &mut Printer) {
        let [lower, upper] = [self.lower(), self.upper()].map(|bound| bound.as_int().unwrap_or(&Int::ZERO));
        p.print(("<", self.lower().ty()));
        p.display(format_args!(", {lower}, {upper}>"));
    }
}

fn parse_dwarf_name<E: std::str::FromStr<Err = String>>(p: &mut Parser) -> Result<E> {
    let loc = p.loc();
    p.keyword()?.parse().map_err(|cause| Error::new(loc, cause))
}

impl DataSyntax for DIExpressionElemAttr {
    fn parse(p: &mut Parser) -> Result<Self> {
        let opcode = parse_dwarf_name(p)?;
        let argument = |p: &mut Parser| match p.sees_number() {
            true => p.attr_of(Some(terrace::Type::I64)).map(|number| number.as_i64().unwrap_or(0) as u64),
            false => parse_dwarf_name(p).map(DwarfEncoding::bits),
        };
        Ok(DIExpressionElemAttr::get(opcode, &if p.sees("(") { p.list("(", ")", argument)? } else { Vec::new() }))
    }

    fn print(self, p: &mut Printer) {
        p.display(self.opcode());
        let encoding =
            |number| DwarfEncoding::from_bits(number).filter(|_| self.opcode() == DwarfOperation::LlvmConvert);
        match self.arguments()[..] {
            [] => {}
            [size, kind] if let Some(encoding) = encoding(kind) => p.display(format_args!("({size}, {encoding})")),
            ref arguments => p.print(("(", arguments, ")")),
        }
    }
}

impl DataSyntax for DIExpressionAttr {
    fn parse(p: &mut Parser) -> Result<Self> {
        p.expect("<")?;
        let operations = if p.sees("[") { p.list("[", "]", DIExpressionElemAttr::parse)? } else { Vec::new() };
        p.expect(">").map(|()| DIExpressionAttr::get(&operations))
    }

    fn print(self, p: &mut Printer) {
        let operations = self.operations();
        p.print("<");
        for (index, operation) in operations.iter().enumerate() {
            p.print(if index == 0 { "[" } else { ", " });
            operation.print(p);
        }
        p.print(if operations.is_empty() { ">" } else { "]>" });
    }
}
