//! Pipelines as text: `builtin.module(inline, func.func(canonicalize{top-down=false}, cse))`.

use super::{Pass, PassManager};
use crate::define::{OpDef, registry};
use crate::error::suggestion;
use crate::schema::{Anchor, Traits};
use crate::{Error, Loc, Result};

const DEEPEST: usize = 64;

/// Splits at each separator that is outside brackets and quotes.
fn split(text: &str, is_separator: impl Fn(char) -> bool) -> Result<Vec<&str>, String> {
    let (mut depth, mut quote) = (0i32, None);
    let parts = text.split(|character| {
        match (quote, character) {
            (Some(open), _) => quote = Some(open).filter(|open| *open != character),
            (None, '"' | '\'') => quote = Some(character),
            (None, '(' | '{') => depth += 1,
            (None, ')' | '}') => depth -= 1,
            _ => return depth == 0 && is_separator(character),
        }
        false
    });
    let parts = parts.map(str::trim).filter(|part| !part.is_empty()).collect();
    if depth == 0 && quote.is_none() {
        Ok(parts)
    } else {
        Err(format!("the brackets or quotes in '{text}' are not balanced"))
    }
}

fn create(name: &str, options: &str) -> Result<Box<dyn Pass>, String> {
    let def = registry::read().passes.get(name).copied();
    let def = def
        .ok_or_else(|| format!("unknown pass '{name}'{}", suggestion(name, registry::read().passes.keys().copied())))?;
    let mut pass = (def.create)();
    for option in split(options, char::is_whitespace)? {
        let (key, value) = option.split_once('=').unwrap_or((option, ""));
        let names = || def.schema.options.iter().map(|option| option.argument);
        let index = names().position(|known| known == key);
        let index =
            index.ok_or_else(|| format!("the pass '{name}' has no option '{key}'{}", suggestion(key, names())))?;
        let unwrapped = [('"', '"'), ('\'', '\''), ('{', '}')]
            .iter()
            .find_map(|(open, close)| value.strip_prefix(*open)?.strip_suffix(*close));
        pass.set_option(index, unwrapped.unwrap_or(value))
            .map_err(|why| format!("option '{key}' of '{name}': {why}"))?;
    }
    Ok(pass)
}

fn anchor(name: &str) -> Result<Anchor, String> {
    match OpDef::named(name) {
        _ if name == "any" => Ok(Anchor::Any),
        Some(def) if def.schema.traits.contains(Traits::ISOLATED_FROM_ABOVE) => Ok(Anchor::Op(def.schema.name)),
        Some(_) => Err(format!("passes cannot run on '{name}', which is not isolated from above")),
        None => Err(format!("unknown op '{name}'{}", suggestion(name, registry::read().ops.keys().copied()))),
    }
}

/// `name(…)` or `name{…}`, as the name, the bracket and what is inside.
fn element(text: &str) -> Result<(&str, char, &str), String> {
    let Some(start) = text.find(['(', '{']) else { return Ok((text, '{', "")) };
    let (open, close) = if text[start..].starts_with('(') { ('(', ')') } else { ('{', '}') };
    let inside =
        text[start + 1..].strip_suffix(close).ok_or_else(|| format!("expected ',' after the '{close}' in '{text}'"))?;
    Ok((text[..start].trim(), open, inside))
}

impl PassManager {
    /// Reads a whole pipeline, which starts with the op that it runs on.
    pub fn parse(text: &str) -> Result<PassManager> {
        let read = || {
            let (name, '(', inside) = element(text.trim())? else {
                return Err(format!("a pipeline is wrapped in the op that it runs on, as in 'builtin.module({text})'"));
            };
            let mut manager = PassManager { anchor: anchor(name)?, stages: Vec::new() };
            manager.read(inside, 0).map(|()| manager)
        };
        read().map_err(|why| Error::new(Loc::UNKNOWN, why))
    }

    /// Adds passes and nested pipelines, written with commas between.
    pub fn add_pipeline(&mut self, text: &str) -> Result<&mut Self> {
        self.read(text, 0).map_err(|why| Error::new(Loc::UNKNOWN, why))?;
        Ok(self)
    }

    fn read(&mut self, text: &str, depth: usize) -> Result<(), String> {
        if depth > DEEPEST {
            return Err(format!("the pipeline is nested past the limit of {DEEPEST} levels"));
        }
        for part in split(text, |character| character == ',')? {
            match element(part)? {
                (name, '(', inside) => self.nested(anchor(name)?).read(inside, depth + 1)?,
                (name, _, options) => self.add_boxed(create(name, options)?),
            }
        }
        Ok(())
    }
}
