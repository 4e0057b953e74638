//! `affine.dma_start` and `affine.dma_wait`: memrefs, each with its subscripts, and then counts.

use terrace::*;

use super::access::{print_subscripts, verify_access};
use super::{AffineDmaStartOp, AffineDmaWaitOp, BoundMap};

fn parse_transfer(p: &mut OpParser, maps: &[&str]) -> Result<()> {
    let mut places = Vec::new();
    for name in maps {
        let (memref, (map, indices)) = (p.operand()?, p.affine_operands("[", "]")?);
        p.state.set_attr(name, map.into());
        places.push((memref, indices));
        p.expect(",")?;
    }
    let mut counts = vec![p.operand()?];
    while p.eat(",") && p.sees("%") {
        counts.push(p.operand()?);
    }
    p.attr_dict()?;
    p.expect(":")?;
    let types = p.types()?;
    let memrefs = p.values(&places.iter().map(|(memref, _)| *memref).collect::<Vec<_>>(), &types)?;
    for (memref, (_, indices)) in memrefs.into_iter().zip(places) {
        let indices = p.values_of(&indices, Type::INDEX)?;
        p.state.operands.extend(std::iter::once(memref).chain(indices));
    }
    let counts = p.values_of(&counts, Type::INDEX)?;
    p.state.operands.extend(counts);
    Ok(())
}

/// Each memref with its subscripts, and the counts.
pub(super) type Parts = (Vec<(Value, BoundMap)>, List<Value>);

pub(super) fn parts(ir: &Ir, op: Op, maps: &[&str]) -> Option<Parts> {
    let mut operands = op.iter_operands(ir);
    let place = |name: &&str| {
        let (memref, map) =
            (operands.next().filter(|memref| memref.ty(ir).is_memref())?, op.attr(ir, name)?.as_affine_map()?);
        Some((memref, BoundMap { map, operands: operands.by_ref().take(map.inputs()).collect() }))
    };
    Some((maps.iter().map(place).collect::<Option<_>>()?, operands.collect()))
}

macro_rules! transfers {
    ($($op:ident $maps:expr, $counts:expr;)*) => {$(
        impl $op {
            pub(super) const MAPS: &[&str] = &$maps;
        }

        impl Syntax for $op {
            fn parse(p: &mut OpParser) -> Result<()> {
                parse_transfer(p, Self::MAPS)
            }

            fn print(self, p: &mut OpPrinter) {
                let (ir, (places, counts)) = (p.ir(), parts(p.ir(), *self, Self::MAPS).unwrap_or_default());
                for (memref, subscripts) in &places {
                    p.print((" ", *memref));
                    print_subscripts(p, subscripts.operands.clone(), subscripts.map);
                    p.print(",");
                }
                p.print((" ", counts));
                p.attr_dict(Self::MAPS);
                p.print((" : ", places.iter().map(|(memref, _)| memref.ty(ir)).collect::<List<_>>()));
            }
        }

        impl Verify for $op {
            fn verify(self, ir: &Ir) -> Result<()> {
                let (places, counts) = parts(ir, *self, Self::MAPS).ok_or_else(|| self.error(ir, "needs memrefs, each with its map"))?;
                let are_indices = counts.iter().all(|count| count.ty(ir) == Type::INDEX);
                ensure!(ir, self, are_indices && $counts.contains(&counts.len()), "has the wrong operands after its memrefs");
                places.iter().try_for_each(|(memref, at)| verify_access(ir, *self, *memref, at.map, &at.operands))
            }
        }
    )*};
}
transfers! {
    AffineDmaStartOp ["src_map", "dst_map", "tag_map"], [1, 3];
    AffineDmaWaitOp ["tag_map"], [1];
}
