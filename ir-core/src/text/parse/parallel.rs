//! Reading the ops of a large module on all threads.
//!
//! The text is cut where it looks as if an op ends, and each stretch is read on that guess. A stretch counts only if
//! the main parser arrives exactly at its start, and nothing in it depends on the others. Otherwise the main parser
//! reads it again, so the result, and any error, is that of reading on one thread.

use itertools::Itertools;
use rayon::prelude::*;

use super::op::Located;
use super::{OpParser, Parser};
use crate::{Ir, Result};

/// In bytes. Below this, starting the threads costs more than it saves.
const SHORTEST: usize = 1 << 15;
const STRETCHES_PER_THREAD: usize = 8;

struct Stretch {
    start: usize,
    /// The parser's `at` and `last_end` after it.
    end: (usize, usize),
    ir: Ir,
    locations: Vec<(Located, usize)>,
}

/// The stretches that are still ahead, the nearest last.
#[derive(Default)]
pub(super) struct Ahead {
    stretches: Vec<Stretch>,
    is_tried: bool,
}

impl OpParser<'_> {
    /// Reads an op of the file or of its outermost module, or all of those that were read ahead from here.
    pub(super) fn outermost_op(&mut self, ahead: &mut Ahead) -> Result<()> {
        // A module that holds all the rest is cut from the inside.
        let is_module = || {
            !self.has_met_module
                && ["module", "builtin.module", "\"builtin.module\""].iter().any(|name| self.sees(name))
        };
        if !is_module() && !std::mem::replace(&mut ahead.is_tried, true) {
            ahead.stretches = self.read_ahead();
        }
        while ahead.stretches.pop_if(|stretch| stretch.start < self.at).is_some() {}
        let Some(stretch) = ahead.stretches.pop_if(|stretch| stretch.start == self.at) else { return self.op() };
        let moved = self.ir.absorb(stretch.ir);
        self.locations.extend(stretch.locations.into_iter().map(|(owner, at)| match owner {
            Located::Op(op) => (Located::Op(moved.op(op)), at),
            Located::Argument(value) => (Located::Argument(moved.value(value)), at),
        }));
        (self.parser.at, self.parser.last_end) = stretch.end;
        Ok(())
    }

    fn read_ahead(&self) -> Vec<Stretch> {
        let (bytes, length) = (self.text.as_bytes(), self.text.len() - self.at);
        if !self.ir.threads || length < 2 * SHORTEST || rayon::current_num_threads() == 1 {
            return Vec::new();
        }
        let line_start = memchr::memrchr(b'\n', &bytes[..self.at]).map_or(0, |newline| newline + 1);
        let closer = [b"\n", &bytes[line_start..self.at], b"}"].concat();
        let step = SHORTEST.max(length / (STRETCHES_PER_THREAD * rayon::current_num_threads()));
        let next_cut = |from: &usize| {
            let brace = from + step + memchr::memmem::find(bytes.get(from + step..)?, &closer)? + closer.len();
            Some(brace + memchr::memchr(b'\n', &bytes[brace..])?)
        };
        let cuts = std::iter::successors(Some(self.at), next_cut).chain([bytes.len()]).tuple_windows().collect_vec();
        let (parser, default_dialect) = (&self.parser, self.default_dialect);
        let read = |&(start, limit): &(usize, usize)| {
            let own = Parser::new(parser.text, start, parser.start, parser.options);
            read_stretch(Parser { aliases: parser.aliases.clone(), depth: parser.depth, ..own }, default_dialect, limit)
        };
        if cuts.len() < 2 { Vec::new() } else { cuts.par_iter().rev().filter_map(read).collect() }
    }
}

fn read_stretch(parser: Parser, default_dialect: Option<&'static str>, limit: usize) -> Option<Stretch> {
    let (start, mut ir) = (parser.at, Ir::new());
    ir.set_threading(false);
    let mut p = OpParser::new(parser, &mut ir);
    p.default_dialect = default_dialect;
    while p.at < limit && !matches!(p.peek(), b'}' | b'#' | b'!' | b'{' | b'^') {
        p.op().ok()?;
    }
    let is_independent = p.at > start && p.distinct.is_empty() && p.named_types.is_empty() && p.labels.is_empty();
    let (end, locations) = ((p.at, p.last_end), p.locations);
    (is_independent && ir.is_movable()).then_some(Stretch { start, end, ir, locations })
}
