//! Ops.

use std::ops::{Deref, DerefMut};

use rustc_hash::FxHashMap;

use super::Parser;
use super::data::unregistered_dialect;
use super::region::Labels;
use super::values::Names;
use crate::define::{DialectDef, OpDef, OpHooks, registry};
use crate::error::suggestion;
use crate::schema::{OpSchema, Traits};
use crate::{Error, Ir, List, Loc, Op, OpState, Result, Value, limits};

/// What a `loc(…)` belongs to.
pub(super) enum Located {
    Op(Op),
    Argument(Value),
}

/// Reads an op's custom syntax into `state`. It has all the methods of [`Parser`] too.
pub struct OpParser<'a> {
    pub(super) parser: Parser,
    pub(super) ir: &'a mut Ir,
    /// The op so far.
    pub state: OpState,
    pub(super) op_loc: Loc,
    pub(super) names: Names,
    pub(super) spare_names: Vec<Names>,
    pub(super) labels: Labels,
    pub(super) default_dialect: Option<&'static str>,
    pub(super) has_met_module: bool,
    /// Each `loc(…)` that is still to be read, by its offset.
    pub(super) locations: Vec<(Located, usize)>,
    /// Ops by their full names, so that the registry is asked once for each.
    known: FxHashMap<&'static str, &'static OpDef>,
    /// Ops by their default dialect and short name.
    known_short: FxHashMap<(Option<&'static str>, &'static str), &'static OpDef>,
}

impl Deref for OpParser<'_> {
    type Target = Parser;

    fn deref(&self) -> &Parser {
        &self.parser
    }
}

impl DerefMut for OpParser<'_> {
    fn deref_mut(&mut self) -> &mut Parser {
        &mut self.parser
    }
}

impl AsMut<Parser> for OpParser<'_> {
    fn as_mut(&mut self) -> &mut Parser {
        &mut self.parser
    }
}

impl<'a> OpParser<'a> {
    pub(super) fn new(parser: Parser, ir: &'a mut Ir) -> Self {
        let (names, spare_names, labels, locations, known, known_short) = Default::default();
        let (state, op_loc, default_dialect) = (OpState::new(OpParser::no_op()), Loc::UNKNOWN, None);
        OpParser {
            parser,
            ir,
            state,
            op_loc,
            names,
            spare_names,
            labels,
            default_dialect,
            has_met_module: false,
            locations,
            known,
            known_short,
        }
    }

    /// What `state` holds between ops.
    pub(super) fn no_op() -> &'static OpDef {
        static NO_OP: OpDef = OpDef::new(OpSchema::EMPTY, OpHooks::NONE, &[]);
        &NO_OP
    }

    /// The IR that is being read.
    pub fn ir(&self) -> &Ir {
        self.ir
    }

    /// For syntax that makes blocks or ops which the text leaves out.
    pub fn ir_mut(&mut self) -> &mut Ir {
        self.ir.set_loc(self.op_loc);
        self.ir
    }

    /// The place of the op's name.
    pub fn op_loc(&self) -> Loc {
        self.op_loc
    }

    /// `open item, item close`, with any number of items.
    pub fn list<T>(&mut self, open: &str, close: &str, item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        super::list(self, open, close, item)
    }

    /// One item or more, with commas between.
    pub fn separated<T>(&mut self, item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        super::separated(self, item)
    }

    /// Reads `{name = value, …}` into the op's attributes, if it comes next.
    #[inline]
    pub fn attr_dict(&mut self) -> Result<()> {
        if !self.sees("{") {
            return Ok(());
        }
        let loc = self.loc();
        for (name, attr) in self.entries()? {
            if self.state.def.slot_named(&name).is_some_and(|slot| self.state.slots[slot].is_some()) {
                return Err(Error::new(loc, format!("the attribute '{name}' is given twice")));
            }
            self.state.set_attr(&name, attr);
        }
        Ok(())
    }

    /// The same, after the keyword `attributes`.
    pub fn attr_dict_with_keyword(&mut self) -> Result<()> {
        match self.eat("attributes") {
            true if !self.sees("{") => Err(self.expected("'{' after 'attributes'")),
            true => self.attr_dict(),
            false => Ok(()),
        }
    }

    /// `<{…}>`, if it comes next.
    pub(super) fn properties(&mut self) -> Result<()> {
        if !self.sees("<") {
            return Ok(());
        }
        let (loc, properties) = (self.loc(), self.angled(Parser::attr)?);
        if self.state.def.schema.traits.contains(Traits::UNREGISTERED) {
            self.state.set_slot(0, properties);
            return Ok(());
        }
        for (name, attr) in properties.as_dictionary().ok_or_else(|| Error::new(loc, "properties are a dictionary"))? {
            let unknown =
                || Error::new(self.op_loc, format!("'{}' op has no property '{name}'", self.state.def.schema.name));
            let slot = self.state.def.slot_named(name).ok_or_else(unknown)?;
            self.state.set_slot(slot, *attr);
        }
        Ok(())
    }

    pub(super) fn op(&mut self) -> Result<()> {
        let (start, mut results) = (self.loc(), List::<(&'static str, Loc, u32)>::new());
        while if results.is_empty() { self.sees("%") } else { self.eat(",") } {
            let (loc, name) = (self.loc(), self.prefixed(b'%', "a result's name")?);
            let count = if self.eat(":") { self.integer()? } else { 1 };
            if !(1..=limits::RESULTS as i64).contains(&count) {
                return Err(Error::new(loc, format!("a name stands for 1 to {} results", limits::RESULTS)));
            }
            results.push((name, loc, count as u32));
        }
        if !results.is_empty() {
            self.expect("=")?;
        }
        self.op_loc = self.loc();
        if self.sees("\"") {
            self.generic_op()?
        } else {
            self.custom_op()?
        }
        self.ir.set_loc(self.op_loc);
        let op = self.ir.insert_exactly(&self.state);
        if let Some(at) = self.skip_location()? {
            self.locations.push((Located::Op(op), at));
        }
        let (named, count) =
            (results.iter().map(|(.., count)| *count as usize).sum::<usize>(), op.result_count(self.ir));
        if named != count && named != 0 {
            return Err(Error::new(start, format!("the op has {count} results, but {named} are named")));
        }
        let mut position = 0;
        for (name, loc, count) in results {
            self.define(name, loc, op.result(self.ir, position), count)?;
            position += count as usize;
        }
        Ok(())
    }

    fn unknown_op(&self, name: &str) -> Error {
        let dialect = name.split_once('.').map(|(dialect, _)| dialect);
        match dialect.filter(|dialect| DialectDef::named(dialect).is_none()) {
            Some(dialect) => unregistered_dialect(self.op_loc, dialect),
            None => Error::new(
                self.op_loc,
                format!("unknown op '{name}'{}", suggestion(name, registry::read().ops.keys().copied())),
            ),
        }
    }

    #[inline]
    fn find(&mut self, name: &str) -> Option<&'static OpDef> {
        self.known
            .get(name)
            .copied()
            .or_else(|| OpDef::named(name).inspect(|def| _ = self.known.insert(def.schema.name, def)))
    }

    fn custom_op(&mut self) -> Result<()> {
        let name = self.peek_keyword();
        if name.is_empty() {
            return Err(if self.at_end() { self.expected("'}'") } else { self.error("expected an op's name") });
        }
        let key = (self.default_dialect, name);
        let def = match self.known.get(name).or_else(|| self.known_short.get(&key)) {
            Some(def) => *def,
            None if name.contains('.') => self.find(name).ok_or_else(|| self.unknown_op(name))?,
            None => {
                let found = [key.0, Some("builtin")]
                    .into_iter()
                    .find_map(|dialect| OpDef::named(&format!("{}.{name}", dialect?)));
                let def = found.ok_or_else(|| self.unknown_op(name))?;
                *self.known_short.entry(key).or_insert(def)
            }
        };
        self.advance(name.len());
        self.state = OpState::new(def);
        match (&def.schema.format, def.hooks.parse) {
            (Some(format), _) => self.formatted(format)?,
            (None, Some(parse)) => parse(self)?,
            (None, None) => return Err(Error::new(self.op_loc, format!("'{name}' has only the generic form"))),
        }
        self.state.fill_slots();
        Ok(())
    }

    fn generic_op(&mut self) -> Result<()> {
        let bytes = self.string_bytes()?;
        let name = str::from_utf8(&bytes).ok().filter(|name| !name.is_empty() && !name.contains('\0'));
        let name = name.ok_or_else(|| Error::new(self.op_loc, "this is not a valid op name"))?;
        let def = match self.find(name) {
            Some(def) => def,
            None => match DialectDef::named(name.split('.').next().unwrap_or(name)) {
                Some(dialect) if dialect.schema.allows_unknown_ops => registry::unregistered(name),
                None if self.options.allow_unregistered => registry::unregistered(name),
                _ => return Err(self.unknown_op(name)),
            },
        };
        self.state = OpState::new(def);
        let operands = self.operands_in("(", ")")?;
        if self.sees("[") {
            self.state.successors = self.list("[", "]", Self::successor)?.into();
        }
        self.properties()?;
        if self.sees("(") {
            self.state.regions = self.list("(", ")", |p| p.region(&[]))?.into();
        }
        self.attr_dict()?;
        self.expect(":")?;
        let (inputs, results) = self.signature()?;
        (self.state.operands, self.state.result_types) = (self.values(&operands, &inputs)?, results);
        self.state.fill_defaults();
        Ok(())
    }
}
