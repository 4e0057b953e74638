//! `memref.prefetch` and `memref.dma_start`.

use terrace::*;

use super::DmaStartOp;

/// Which of two keywords comes next.
fn parse_choice(p: &mut OpParser, no: &str, yes: &str) -> Result<Attr> {
    let choice = [no, yes].into_iter().position(|keyword| p.eat(keyword));
    choice.map(|choice| Attr::bool(choice == 1)).ok_or_else(|| p.error(format!("expected '{no}' or '{yes}'")))
}

/// `read, locality<3>, data`.
pub(crate) fn parse_hint(p: &mut OpParser) -> Result<(Attr, Attr, Attr)> {
    let is_write = parse_choice(p, "read", "write")?;
    [",", "locality"].into_iter().try_for_each(|token| p.expect(token))?;
    let locality = p.angled(|p| p.attr_of(Some(Type::I32)))?;
    p.expect(",")?;
    Ok((is_write, locality, parse_choice(p, "instr", "data")?))
}

pub(crate) fn print_hint(p: &mut OpPrinter, is_write: bool, locality: i64, is_data: bool) {
    p.print((
        if is_write { "write" } else { "read" },
        ", locality<",
        locality,
        ">, ",
        if is_data { "data" } else { "instr" },
    ));
}

/// The operands of a copy: the source, the target and the tag, each a memref and its indices; then the count and any strides.
struct Parts<'a> {
    places: [&'a [Value]; 3],
    count: Value,
    strides: &'a [Value],
}

fn parts<'a>(ir: &Ir, operands: &'a [Value]) -> Option<Parts<'a>> {
    let place =
        |rest: &'a [Value]| rest.split_at_checked(1 + Some(rest.first()?.ty(ir)).filter(|ty| ty.is_memref())?.rank()?);
    let (source, rest) = place(operands)?;
    let (target, rest) = place(rest)?;
    let (count, rest) = rest.split_first()?;
    let (tag, strides) = place(rest)?;
    let mut indices = [source, target, tag].into_iter().flat_map(|place| &place[1..]).chain([count]).chain(strides);
    let is_whole = matches!(strides.len(), 0 | 2) && indices.all(|index| index.ty(ir) == Type::INDEX);
    is_whole.then_some(Parts { places: [source, target, tag], count: *count, strides })
}

impl Syntax for DmaStartOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        let items = p.separated(|p| Ok((p.operand()?, p.sees("[").then(|| p.operands_in("[", "]")).transpose()?)))?;
        p.attr_dict()?;
        p.expect(":")?;
        let mut types = p.types()?.into_iter();
        for (first, indices) in items {
            let ty = if indices.is_some() { types.next() } else { Some(Type::INDEX) };
            let first = p.value(
                first,
                ty.ok_or_else(|| Error::new(first.loc, "expected a type for each of the three memrefs"))?,
            )?;
            let indices = p.values_of(&indices.unwrap_or_default(), Type::INDEX)?;
            p.state.operands.extend(std::iter::once(first).chain(indices));
        }
        types.next().map_or(Ok(()), |_| {
            Err(Error::new(p.op_loc(), "expected a type for each of the three memrefs, and no more"))
        })
    }

    fn print(self, p: &mut OpPrinter) {
        let (ir, operands) = (p.ir(), Op::operands(*self, p.ir()));
        let Some(Parts { places, count, strides }) = parts(ir, &operands) else { return };
        let [source, target, tag] = places.map(|place| (place[0], "[", &place[1..], "]"));
        p.print((
            (" ", source, ", ", target),
            (", ", count, ", ", tag),
            (!strides.is_empty()).then_some((", ", strides)),
        ));
        p.attr_dict(&[]);
        p.print((" : ", &places.map(|place| place[0].ty(ir))[..]));
    }
}

impl Verify for DmaStartOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let is_whole = parts(ir, &Op::operands(*self, ir)).is_some();
        ensure!(
            ir,
            self,
            is_whole,
            "needs a source, a target, a count and a tag, each memref with its indices, and then no or two strides"
        );
        Ok(())
    }
}
