//! Symbols and symbol tables.

use super::body::{Body, ROOT};
use super::{Ir, Op, Step};
use crate::define::Param;
use crate::schema::Traits;
use crate::{Attr, AttrKind, SymbolRef};

/// Who may refer to a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    /// Anyone, even from outside the IR.
    Public,
    /// Only the ops in its symbol table.
    Private,
    /// Any op of the IR, but nothing outside.
    Nested,
}

impl Body {
    fn symbol_name(&self, index: u32) -> Option<&'static str> {
        let data = self.op(index);
        match data.def?.slot_named("sym_name") {
            Some(slot) => self.slot(data, slot),
            None => data.extra?.entry("sym_name"),
        }?
        .as_str()
    }

    /// Keeps the table of symbols true, if the change `renames` the op.
    #[inline]
    pub(super) fn change_attribute(&mut self, index: u32, renames: bool, write: impl FnOnce(&mut Body)) {
        if !renames {
            return write(self);
        }
        self.note_symbol(index, false);
        write(self);
        self.note_symbol(index, true);
    }

    /// Keeps the table of symbols true as an op comes or goes.
    #[cold]
    pub(super) fn note_symbol(&mut self, index: u32, present: bool) {
        let at_root = self.block(self.op(index).block).region == ROOT;
        let (Some(name), Some(symbols)) = (self.symbol_name(index).filter(|_| at_root), self.symbols.get_mut()) else {
            return;
        };
        if present {
            symbols.insert(name, index);
        } else if symbols.get(name) == Some(&index) {
            symbols.remove(name);
        }
    }
}

impl Op {
    /// The name of the symbol that it defines.
    pub fn symbol_name(self, ir: &Ir) -> Option<&'static str> {
        ir.body(self.body).symbol_name(self.index)
    }

    /// Who may refer to its symbol.
    pub fn visibility(self, ir: &Ir) -> Visibility {
        match self.attr(ir, "sym_visibility").and_then(Attr::as_str) {
            Some("private") => Visibility::Private,
            Some("nested") => Visibility::Nested,
            _ => Visibility::Public,
        }
    }

    /// Says who may refer to its symbol.
    pub fn set_visibility(self, ir: &mut Ir, visibility: Visibility) {
        let name = match visibility {
            Visibility::Public => None,
            Visibility::Private => Some("private"),
            Visibility::Nested => Some("nested"),
        };
        self.set_attr(ir, "sym_visibility", name.map(Attr::string));
    }

    /// The nearest symbol table: this op, or one around it.
    pub fn symbol_table(self, ir: &Ir) -> Option<Op> {
        self.ancestors(ir).find(|op| op.has(ir, Traits::SYMBOL_TABLE))
    }

    /// A symbol directly in this symbol table.
    pub fn symbol(self, ir: &Ir, name: &str) -> Option<Op> {
        let region = *self.regions(ir).first()?;
        if region.index != ROOT {
            return region.ops(ir).find(|op| op.symbol_name(ir) == Some(name));
        }
        let named = || region.ops(ir).filter_map(|op| Some((op.symbol_name(ir)?, op.index))).collect();
        let index = *ir.body(region.body).symbols.get_or_init(named).get(name)?;
        Some(Op { body: region.body, index })
    }

    /// Visits each symbol reference on this op and inside it, except those inside other symbol tables.
    pub fn walk_symbol_uses(self, ir: &Ir, mut visit: impl FnMut(Op, SymbolRef)) {
        let mut pending = Vec::new();
        let mut look = |op: Op| {
            pending.extend(op.attrs(ir).map(|(_, attr)| Param::Attr(attr)));
            while let Some(part) = pending.pop() {
                match part {
                    Param::List(parts) => pending.extend(parts),
                    Param::Attr(attr) => match attr.kind() {
                        AttrKind::SymbolRef(root, nested) => visit(op, SymbolRef { root: *root, nested }),
                        AttrKind::Array(parts) => pending.extend(parts.iter().map(|attr| Param::Attr(*attr))),
                        AttrKind::Dictionary(parts) => pending.extend(parts.iter().map(|(_, attr)| Param::Attr(*attr))),
                        _ => pending.extend(attr.params()),
                    },
                    _ => {}
                }
            }
            if op.has(ir, Traits::SYMBOL_TABLE) { Step::Skip } else { Step::Enter }
        };
        if look(self) == Step::Enter {
            self.walk(ir, look);
        }
    }
}

impl Ir {
    /// What a symbol reference on `from` names.
    pub fn lookup_symbol(&self, from: Op, symbol: impl Into<SymbolRef>) -> Option<Op> {
        let symbol = symbol.into();
        let root = from.symbol_table(self)?.symbol(self, &symbol.root)?;
        symbol
            .nested
            .iter()
            .try_fold(root, |table, name| table.has(self, Traits::SYMBOL_TABLE).then(|| table.symbol(self, name))?)
    }
}
