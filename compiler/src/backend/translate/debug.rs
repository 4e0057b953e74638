//! Debug lines. Each function is a subprogram, and an op that was inlined has its calls as `inlinedAt`.

use inkwell::context::Context;
use inkwell::debug_info::{AsDIScope, DIFile, DIFlags, DIFlagsConstants, DILocation, DIScope, DISubprogram};
use inkwell::debug_info::{DWARFEmissionKind, DWARFSourceLanguage, DebugInfoBuilder, debug_metadata_version};
use inkwell::module::{FlagBehavior, Module};
use inkwell::values::FunctionValue;
use rustc_hash::FxHashMap;
use terrace::{Loc, Name, Position};

/// Of a longer chain of calls, the innermost ones and the outermost one are kept.
const MOST_CALLS: usize = 32;

pub(super) struct DebugLines<'c> {
    context: &'c Context,
    builder: DebugInfoBuilder<'c>,
    is_optimised: bool,
    /// The function that is being translated, and its file.
    function: Option<(DISubprogram<'c>, Name)>,
    /// For its ops that come from other files.
    scopes: FxHashMap<Name, DIScope<'c>>,
    /// A location does not name the function that it was inlined from, so each file has one subprogram for all.
    inlined: FxHashMap<Name, DIScope<'c>>,
    last: Option<(Loc, DILocation<'c>)>,
}

fn position(loc: Loc) -> Position {
    loc.position().unwrap_or_else(|| Position { file: "<unknown>".into(), line: 0, column: 0 })
}

impl<'c> DebugLines<'c> {
    pub fn new(context: &'c Context, module: &Module<'c>, loc: Loc, is_optimised: bool) -> Self {
        let version = context.i32_type().const_int(debug_metadata_version().into(), false);
        module.add_basic_value_flag("Debug Info Version", FlagBehavior::Warning, version);
        let (language, kind, file) = (DWARFSourceLanguage::C, DWARFEmissionKind::LineTablesOnly, position(loc).file);
        let (builder, _) = module.create_debug_info_builder(
            true,
            language,
            &file,
            "",
            "terrace",
            is_optimised,
            "",
            0,
            "",
            kind,
            0,
            false,
            false,
            "",
            "",
        );
        let (function, scopes, inlined, last) = Default::default();
        DebugLines { context, builder, is_optimised, function, scopes, inlined, last }
    }

    fn file(&self, name: Name) -> DIFile<'c> {
        self.builder.create_file(&name, "")
    }

    fn subprogram(&self, name: &str, at: Position) -> DISubprogram<'c> {
        let file = self.file(at.file);
        let (scope, ty) =
            (file.as_debug_info_scope(), self.builder.create_subroutine_type(file, None, &[], DIFlags::ZERO));
        self.builder.create_function(
            scope,
            name,
            None,
            file,
            at.line,
            ty,
            false,
            true,
            at.line,
            DIFlags::ZERO,
            self.is_optimised,
        )
    }

    /// Starts a function.
    pub fn enter(&mut self, function: FunctionValue<'c>, name: &str, loc: Loc) {
        let subprogram = self.subprogram(name, position(loc));
        function.set_subprogram(subprogram);
        (self.function, self.last) = (Some((subprogram, position(loc).file)), None);
        self.scopes.clear();
    }

    fn scope(&mut self, at: Position, is_inlined: bool) -> DIScope<'c> {
        let (function, own_file) = self.function.expect("a function was entered");
        let known = if is_inlined { &self.inlined } else { &self.scopes }.get(&at.file).copied();
        let scope = known.unwrap_or_else(|| match function.as_debug_info_scope() {
            _ if is_inlined => self.subprogram("<inlined>", Position { line: 0, ..at }).as_debug_info_scope(),
            outer if at.file == own_file || at.line == 0 => outer,
            outer => self.builder.create_lexical_block(outer, self.file(at.file), 0, 0).as_debug_info_scope(),
        });
        if is_inlined { &mut self.inlined } else { &mut self.scopes }.insert(at.file, scope);
        scope
    }

    fn frame(&mut self, loc: Loc, caller: Option<DILocation<'c>>) -> DILocation<'c> {
        let at = position(loc);
        let scope = self.scope(at, caller.is_some());
        self.builder.create_debug_location(self.context, at.line, at.column, scope, caller)
    }

    pub fn location(&mut self, loc: Loc) -> DILocation<'c> {
        if let Some((_, known)) = self.last.filter(|(last, _)| *last == loc) {
            return known;
        }
        let mut calls = loc.callers();
        if calls.len() > MOST_CALLS {
            calls.drain(MOST_CALLS - 1..calls.len() - 1);
        }
        let caller = calls.into_iter().rev().fold(None, |caller, call| Some(self.frame(call, caller)));
        let location = self.frame(loc, caller);
        self.last = Some((loc, location));
        location
    }

    pub fn finish(&self) {
        self.builder.finalize();
    }
}
