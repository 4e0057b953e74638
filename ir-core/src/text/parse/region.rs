//! Regions and blocks.

use rustc_hash::FxHashMap;

use super::op::Located;
use super::parallel::Ahead;
use super::{OpParser, Operand, nested};
use crate::define::{OpDef, OpType};
use crate::schema::Traits;
use crate::{Attr, Block, Cursor, Error, Loc, ModuleOp, OpState, Region, Result, Type};

/// An argument of a region's entry block that is written before the region.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    name: Operand,
    /// Its type.
    pub ty: Type,
    /// The dictionary after the type, if there was one.
    pub attrs: Option<Attr>,
    location: Option<usize>,
}

impl Argument {
    /// An argument with no attributes, located at its name.
    pub fn new(name: Operand, ty: Type) -> Self {
        Argument { name, ty, attrs: None, location: None }
    }
}

/// Each label's block, and its first use if it is not defined yet.
pub(super) type Labels = FxHashMap<&'static str, (Block, Option<Loc>)>;

impl OpParser<'_> {
    /// `%name: type {attributes} loc(…)`.
    pub fn argument(&mut self) -> Result<Argument> {
        let (name, ty) = (self.operand()?, self.colon_type()?);
        Ok(Argument { name, ty, attrs: self.maybe_dictionary()?, location: self.skip_location()? })
    }

    /// `%name loc(…)`, for an argument whose type is not written.
    pub fn typeless_argument(&mut self, ty: Type) -> Result<Argument> {
        Ok(Argument { name: self.operand()?, ty, attrs: None, location: self.skip_location()? })
    }

    /// A region with no block, for the op being read.
    pub fn empty_region(&mut self) -> Region {
        self.ir.new_region(self.state.def)
    }

    /// `{ … }`, for the op being read. The caller adds it to `state.regions`.
    pub fn region(&mut self, arguments: &[Argument]) -> Result<Region> {
        let (region, def) = (self.empty_region(), self.state.def);
        // Reading ahead in each of many modules would be quadratic.
        let is_outermost = def == ModuleOp::def() && !std::mem::replace(&mut self.has_met_module, true);
        nested(self, |p| {
            p.expect("{")?;
            p.inside(region, def, |p| p.blocks(region, arguments, is_outermost))?;
            p.expect("}")
        })?;
        Ok(region)
    }

    /// Gives the region a block that ends in the op's implicit terminator, unless it has one.
    pub fn ensure_terminator(&mut self, region: Region) {
        let block = region.blocks(self.ir).last().unwrap_or_else(|| self.ir.add_block(region, &[]));
        let def = self.state.def.schema.implicit_terminator.and_then(OpDef::named);
        if let Some(def) = def.filter(|_| block.terminator(self.ir).is_none()) {
            self.ir.set_loc(self.op_loc);
            self.ir.at(Cursor::End(block), |ir| ir.insert(OpState::new(def)));
        }
    }

    /// Reads with the scope of a region of an op of kind `def`.
    pub(super) fn inside(
        &mut self,
        region: Region,
        def: &OpDef,
        read: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let isolated = def.schema.traits.contains(Traits::ISOLATED_FROM_ABOVE);
        let outer_names =
            isolated.then(|| std::mem::replace(&mut self.names, self.spare_names.pop().unwrap_or_default()));
        let outer_state = std::mem::replace(&mut self.state, OpState::new(OpParser::no_op()));
        let (mark, labels) = (self.names.mark(), std::mem::take(&mut self.labels));
        let outer = (self.ir.cursor(), self.op_loc, self.default_dialect);
        self.default_dialect = def.schema.default_dialect.or(self.default_dialect);
        read(self)?;
        let undefined = self.labels.iter().filter_map(|(name, (_, used_at))| Some((name, (*used_at)?)));
        if let Some((name, loc)) = undefined.min_by_key(|(_, loc)| loc.0) {
            return Err(Error::new(loc, format!("reference to an undefined block '{name}'")));
        }
        match outer_names {
            Some(outer) => {
                self.names.finish()?;
                self.spare_names.push(std::mem::replace(&mut self.names, outer));
                self.ir.shrink(region);
            }
            None => self.names.drop_since(mark),
        }
        (self.state, self.labels, self.op_loc, self.default_dialect) = (outer_state, labels, outer.1, outer.2);
        self.ir.set_cursor(outer.0);
        Ok(())
    }

    fn add_argument(&mut self, block: Block, argument: Argument) -> Result<()> {
        if argument.name.number.is_some() {
            return Err(Error::new(argument.name.loc, "an argument's name has no result number"));
        }
        let value = self.ir.add_argument(block, argument.ty, argument.name.loc);
        self.locations.extend(argument.location.map(|at| (Located::Argument(value), at)));
        self.define(argument.name.name, argument.name.loc, value, 1)
    }

    fn blocks(&mut self, region: Region, arguments: &[Argument], is_outermost: bool) -> Result<()> {
        if self.sees("^") && !arguments.is_empty() {
            return Err(self.error("the entry block has no label where its arguments are named before the region"));
        } else if !(self.sees("^") || self.sees("}") && arguments.is_empty()) {
            let entry = self.ir.add_block(region, &[]);
            arguments.iter().try_for_each(|argument| self.add_argument(entry, *argument))?;
            self.ir.set_cursor(Cursor::End(entry));
        }
        let mut ahead = is_outermost.then(Ahead::default);
        while !self.sees("}") {
            match &mut ahead {
                _ if self.sees("^") => self.label(region)?,
                Some(ahead) => self.outermost_op(ahead)?,
                None => self.op()?,
            }
        }
        Ok(())
    }

    fn label(&mut self, region: Region) -> Result<()> {
        let (loc, name) = (self.loc(), self.prefixed(b'^', "")?);
        let (block, used_at) = self.labels.entry(name).or_insert_with(|| (self.ir.add_block(region, &[]), Some(loc)));
        if used_at.take().is_none() {
            return Err(Error::new(loc, format!("redefinition of block '{name}'")));
        }
        let block = *block;
        self.ir.move_block(block, region, None);
        self.ir.set_cursor(Cursor::End(block));
        if self.sees("(") {
            self.list("(", ")", |p| p.argument().and_then(|argument| p.add_argument(block, argument)))?;
        }
        self.expect(":")
    }

    /// `^name`.
    pub fn successor(&mut self) -> Result<Block> {
        let (loc, name) = (self.loc(), self.prefixed(b'^', "a block's name")?);
        let region = self.ir.cursor().block(self.ir).region(self.ir);
        Ok(self.labels.entry(name).or_insert_with(|| (self.ir.add_block(region, &[]), Some(loc))).0)
    }
}
