//! A module has few types and attributes, and uses each many times, so their texts are kept.

use rustc_hash::FxHashMap;

use super::Printer;
use super::output::Done;
use crate::{Attr, Type, with_stack};

const MOST_KEPT: usize = 1 << 14;
const LONGEST_KEPT: usize = 256;

/// A type or attribute in one of its forms.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Part {
    Type(Type),
    StrippedType(Type),
    /// Without its `: type`.
    Attr(Attr),
    StrippedAttr(Attr),
    /// The dictionary of a region's argument.
    ArgumentAttrs(Attr),
}

#[derive(Default)]
pub(super) struct Parts {
    pub texts: FxHashMap<Part, Box<str>>,
    /// Whether a part is being printed. Those inside it are just its text.
    pub is_inside: bool,
    /// Whether it has an alias or a `distinct` number, which depend on all that was printed before.
    pub is_numbered: bool,
    /// Whether this printer has only a stretch of the output, and so leaves gaps for numbered parts.
    pub is_worker: bool,
}

impl Printer {
    pub(super) fn part(&mut self, part: Part) {
        if self.parts.is_inside {
            return self.write_part(part);
        } else if let Some(text) = self.parts.texts.get(&part) {
            return self.out.push_str(text);
        }
        let start = self.out.len();
        (self.parts.is_inside, self.parts.is_numbered) = (true, false);
        self.write_part(part);
        self.parts.is_inside = false;
        let text = &self.out[start..];
        if self.parts.is_numbered && self.parts.is_worker {
            self.out.truncate(start);
            self.interrupt(Done::Gap(part, self.indent));
        } else if !self.parts.is_numbered && text.len() <= LONGEST_KEPT && !text.contains('\n') {
            if self.parts.texts.len() == MOST_KEPT {
                self.parts.texts.clear();
            }
            self.parts.texts.insert(part, text.into());
        }
    }

    fn write_part(&mut self, part: Part) {
        with_stack(|| match part {
            Part::Type(ty) => self.other_type(ty),
            Part::StrippedType(ty) => self.type_body(ty),
            Part::Attr(attr) => self.alias_or(attr, |p| p.other_attr(attr)),
            Part::StrippedAttr(attr) => self.attr_body(attr),
            Part::ArgumentAttrs(attrs) => self.without_new_aliases(attrs),
        });
    }
}
