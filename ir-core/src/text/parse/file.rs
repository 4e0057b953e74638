//! A whole file: aliases, ops and resources.

use std::ops::Range;

use super::op::Located;
use super::parallel::Ahead;
use super::{Alias, OpParser, ParseOptions, Parser};
use crate::define::{Datum, OpType};
use crate::{Cursor, Error, Ir, Loc, ModuleOp, OpState, Region, Result, Source, limits};

impl Ir {
    /// Reads and verifies a file. Ops that are not in one module are put into one.
    pub fn parse(&mut self, source: &'static Source, options: ParseOptions) -> Result<ModuleOp> {
        let module = self.parse_unverified(source, 0..source.text().len(), options)?;
        self.verify(*module)?;
        Ok(module)
    }

    pub(crate) fn parse_unverified(
        &mut self,
        source: &'static Source,
        range: Range<usize>,
        options: ParseOptions,
    ) -> Result<ModuleOp> {
        if source.text().starts_with("ML\u{fffd}R") {
            return Err(Error::new(source.loc(0), "this is MLIR bytecode; only the text form can be read"));
        }
        let mut state = OpState::new(ModuleOp::def());
        let region = self.new_region(state.def);
        self.at(Cursor::End(self.top()), |ir| {
            let mut parser = OpParser::new(Parser::for_source(source, range, options), ir);
            parser.inside(region, state.def, |p| p.top_level(region))?;
            parser.read_locations()?;
            ir.set_loc(Loc::file(&source.name(), 0, 0));
            let only = region.ops(ir).next().filter(|op| op.next(ir).is_none() && op.is::<ModuleOp>(ir));
            match only.filter(|op| op.operand_count(ir) + op.successor_count(ir) == 0) {
                Some(module) => {
                    ir.set_loc(module.loc(ir));
                    state = OpState::like(ir, module);
                    state.regions = (0..module.region_count(ir)).map(|index| ir.take_region(module, index)).collect();
                }
                None => state.regions.push(region),
            }
            Ok(ModuleOp::wrap(ir.insert_exactly(&state)))
        })
    }
}

impl OpParser<'_> {
    fn top_level(&mut self, region: Region) -> Result<()> {
        let block = self.ir.add_block(region, &[]);
        self.ir.set_cursor(Cursor::End(block));
        let mut ahead = Ahead::default();
        while !self.at_end() {
            match self.peek() {
                b'#' | b'!' => self.alias_definition()?,
                b'{' if self.sees("{-#") => {
                    let section = self.resource_section()?;
                    self.ir.resources.push(section);
                }
                _ => self.outermost_op(&mut ahead)?,
            }
        }
        Ok(())
    }

    fn alias_definition(&mut self) -> Result<()> {
        let (loc, prefix) = (self.loc(), self.peek());
        let name = self.prefixed(prefix, "")?;
        if name.contains('.') {
            return Err(Error::new(loc, "a name with a '.' belongs to a dialect, and cannot be an alias"));
        } else if self.aliases.contains_key(name) {
            return Err(Error::new(loc, format!("redefinition of alias '{name}'")));
        }
        self.expect("=")?;
        (self.parser.parts, self.parser.deepest) = (0, 0);
        let value = if prefix == b'#' { Datum::Attr(self.attr()?) } else { Datum::Type(self.ty()?) };
        let alias = Alias { value, parts: self.parts, depth: self.deepest.saturating_sub(1) };
        if alias.parts > limits::EXPANDED_PARTS {
            return Err(Error::new(
                loc,
                format!("written out, '{name}' is past the limit of {} parts", limits::EXPANDED_PARTS),
            ));
        }
        self.aliases.insert(name, alias);
        Ok(())
    }

    fn read_locations(&mut self) -> Result<()> {
        for (owner, at) in std::mem::take(&mut self.locations) {
            (self.parser.at, self.parser.last_end) = (at, at);
            let loc = self.parenthesized_location()?;
            match owner {
                Located::Op(op) => op.set_loc(self.ir, loc),
                Located::Argument(value) => value.set_loc(self.ir, loc),
            }
        }
        Ok(())
    }
}
