//! Follows includes and directives, drops comments, and joins what is left into one text.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Failure, Result, limits};
use crate::diagnostic::Diagnostic;
use crate::source::{Origin, SearchPath, SourceFile, Sources};

pub(super) fn run(
    file: SourceFile,
    search: &SearchPath,
    macros: &mut FxHashSet<&'static str>,
    sources: &mut Sources,
) -> Result<&'static str> {
    let file = sources.add(file);
    let (output, open, inactive) = Default::default();
    let mut state = Preprocessor { search, macros, sources, output, open, inactive, scanned: 0 };
    state.file(file)?;
    Ok(state.output.leak())
}

struct Preprocessor<'a> {
    search: &'a SearchPath,
    macros: &'a mut FxHashSet<&'static str>,
    sources: &'a mut Sources,
    output: String,
    /// The files being read, each with how many macros were defined when it was entered.
    open: Vec<(usize, usize)>,
    /// For a file and a place where inactive text began, the directive that ended it. A guarded file is included often.
    inactive: FxHashMap<(usize, usize), usize>,
    scanned: usize,
}

/// An `#ifdef` or `#ifndef` that is not closed yet.
struct Conditional {
    at: usize,
    taken: bool,
    in_else: bool,
}

struct Scan {
    file: usize,
    text: &'static str,
    at: usize,
    /// Where the text that is not copied yet begins.
    pending: usize,
    conditionals: Vec<Conditional>,
}

impl Scan {
    fn rest(&self) -> &'static str {
        &self.text[self.at..]
    }

    fn skip_while(&mut self, accept: impl Fn(u8) -> bool) -> &'static str {
        let (start, bytes) = (self.at, self.text.as_bytes());
        while self.at < bytes.len() && accept(bytes[self.at]) {
            self.at += 1;
        }
        &self.text[start..self.at]
    }

    fn word(&mut self) -> &'static str {
        self.skip_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    }

    fn skip_blanks(&mut self) {
        self.skip_while(|byte| byte == b' ' || byte == b'\t');
    }

    fn skip_line(&mut self) {
        self.at += self.rest().find('\n').unwrap_or(self.rest().len());
    }

    fn at_directive(&self) -> bool {
        let name = self.rest().strip_prefix('#').and_then(|rest| rest.split([' ', '\t', '\n', '/']).next());
        name.is_some_and(|name| ["define", "ifdef", "ifndef", "else", "endif"].contains(&name))
    }

    fn is_active(&self) -> bool {
        self.conditionals.last().is_none_or(|conditional| conditional.taken)
    }
}

impl Preprocessor<'_> {
    fn error(&mut self, scan: &Scan, at: usize, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.sources.extend(scan.file, at, 1), message)
    }

    fn fail<T>(&mut self, scan: &Scan, at: usize, message: impl Into<String>) -> Result<T> {
        Err(Failure::from(self.error(scan, at, message)))
    }

    /// Copies the pending text up to `end`, and a space that stands for what is dropped after it.
    fn copy(&mut self, scan: &Scan, end: usize) {
        self.sources.extend(scan.file, scan.pending, end - scan.pending + 1);
        self.output.push_str(&scan.text[scan.pending..end]);
        self.output.push(' ');
    }

    fn file(&mut self, file: usize) -> Result<()> {
        let text = self.sources.files()[file].text;
        let mut scan = Scan { file, text, at: 0, pending: 0, conditionals: Vec::new() };
        self.open.push((file, self.macros.len()));
        let (mut depth, mut starts_line) = (0usize, true);
        while let Some(&byte) = text.as_bytes().get(scan.at) {
            let start = scan.at;
            match byte {
                b' ' | b'\t' | b'\n' => {
                    starts_line |= byte == b'\n';
                    scan.at += 1;
                    continue;
                }
                b'/' if self.comment(&mut scan)? => {
                    self.copy(&scan, start);
                    scan.pending = scan.at;
                    continue;
                }
                b'#' if starts_line && scan.at_directive() => {
                    self.copy(&scan, start);
                    self.directive(&mut scan)?;
                    self.skip_inactive(&mut scan)?;
                    scan.pending = scan.at;
                }
                b'"' => drop(self.string(&mut scan)?),
                b'[' if scan.rest().starts_with("[{") => self.code(&mut scan)?,
                b'(' | b'[' | b'{' | b'<' => {
                    depth += 1;
                    if depth > limits::NESTING {
                        return self.fail(&scan, start, format!("nesting is deeper than {} levels", limits::NESTING));
                    }
                    scan.at += 1;
                }
                b')' | b']' | b'}' | b'>' => {
                    depth = depth.saturating_sub(1);
                    scan.at += 1;
                }
                b'$' => {
                    scan.at += 1;
                    scan.word();
                }
                _ => match scan.word() {
                    "include" => self.include(&mut scan, start)?,
                    "" => scan.at = text.ceil_char_boundary(start + 1),
                    _ => {}
                },
            }
            starts_line = false;
        }
        if let Some(conditional) = scan.conditionals.last() {
            return self.fail(&scan, conditional.at, "this conditional has no `#endif`");
        }
        self.copy(&scan, text.len());
        self.open.pop();
        Ok(())
    }

    fn comment(&mut self, scan: &mut Scan) -> Result<bool> {
        let start = scan.at;
        if scan.rest().starts_with("//") {
            scan.skip_line();
        } else if scan.rest().starts_with("/*") {
            let mut depth = 0;
            loop {
                match scan.text.as_bytes().get(scan.at..scan.at + 2) {
                    Some(b"/*") => (depth, scan.at) = (depth + 1, scan.at + 2),
                    Some(b"*/") => (depth, scan.at) = (depth - 1, scan.at + 2),
                    Some(_) => scan.at += 1,
                    None => return self.fail(scan, start, "this comment is never closed"),
                }
                if depth == 0 {
                    break;
                }
            }
        }
        Ok(scan.at > start)
    }

    fn string(&mut self, scan: &mut Scan) -> Result<&'static str> {
        let start = scan.at;
        scan.at += 1;
        loop {
            scan.skip_while(|byte| !matches!(byte, b'"' | b'\\' | b'\n'));
            match scan.rest().as_bytes() {
                [b'"', ..] => break,
                [b'\\', b'\\' | b'"' | b'\'' | b'n' | b't', ..] => scan.at += 2,
                [b'\\', ..] => {
                    return self.fail(scan, scan.at, r#"unknown escape; a string may use \\ \" \' \n and \t"#);
                }
                _ => return self.fail(scan, start, "this string is not closed on its line"),
            }
        }
        scan.at += 1;
        Ok(&scan.text[start + 1..scan.at - 1])
    }

    fn code(&mut self, scan: &mut Scan) -> Result<()> {
        let Some(length) = scan.rest().find("}]") else {
            return self.fail(scan, scan.at, "this code block has no closing `}]`");
        };
        scan.at += length + 2;
        Ok(())
    }

    fn directive(&mut self, scan: &mut Scan) -> Result<()> {
        let start = scan.at;
        scan.at += 1;
        let directive = scan.word();
        scan.skip_blanks();
        let active = scan.is_active();
        if let "else" | "endif" = directive {
            let Some(conditional) = scan.conditionals.pop() else {
                return self.fail(scan, start, format!("`#{directive}` has no `#ifdef` or `#ifndef`"));
            };
            if directive == "else" {
                if conditional.in_else {
                    return self.fail(scan, start, "this conditional already has an `#else`");
                }
                let taken = !conditional.taken && scan.is_active();
                scan.conditionals.push(Conditional { taken, in_else: true, ..conditional });
            }
        } else {
            let name = scan.word();
            if name.is_empty() {
                return self.fail(scan, scan.at, format!("`#{directive}` needs a macro name"));
            }
            if directive != "define" {
                let taken = active && self.macros.contains(name) == (directive == "ifdef");
                scan.conditionals.push(Conditional { at: start, taken, in_else: false });
            } else if active {
                self.macros.insert(name);
            }
        }
        scan.skip_blanks();
        while self.comment(scan)? {
            scan.skip_blanks();
        }
        if !scan.rest().is_empty() && !scan.rest().starts_with('\n') {
            return self.fail(scan, scan.at, format!("only a comment may follow `#{directive}`"));
        }
        Ok(())
    }

    fn skip_inactive(&mut self, scan: &mut Scan) -> Result<()> {
        let start = (scan.file, scan.at);
        if let Some(end) = self.inactive.get(&start).filter(|_| !scan.is_active()) {
            scan.at = *end;
        }
        while !scan.is_active() && !scan.rest().is_empty() {
            scan.skip_while(|byte| byte.is_ascii_whitespace());
            if scan.at_directive() {
                let end = scan.at;
                self.directive(scan)?;
                self.inactive.extend(scan.is_active().then_some((start, end)));
            } else if !self.comment(scan)? {
                scan.skip_line();
            }
        }
        Ok(())
    }

    fn include(&mut self, scan: &mut Scan, start: usize) -> Result<()> {
        self.copy(scan, start);
        scan.skip_while(|byte| byte.is_ascii_whitespace());
        if !scan.rest().starts_with('"') {
            return self.fail(scan, scan.at, "`include` needs a file name in quotes");
        }
        let at = scan.at;
        let name = self.string(scan)?;
        scan.pending = scan.at;
        let file = self.load(scan, at, name)?;
        // With no macro defined since the last entry, reading the file again takes the same way back here.
        if self.open.contains(&(file, self.macros.len())) || self.open.len() > limits::NESTING {
            let error = self.error(scan, at, format!("including \"{name}\" never ends: it includes itself"));
            return Err(error.help("guard the file with `#ifndef`, `#define` and `#endif`").into());
        }
        let text = self.sources.files()[file].text;
        self.scanned += text.len() + 64;
        if self.scanned > 4 * limits::TEXT || self.output.len() > limits::TEXT {
            return self.fail(scan, at, format!("the includes add up to more than {} MiB", limits::TEXT >> 20));
        }
        self.file(file)
    }

    fn load(&mut self, scan: &Scan, at: usize, name: &str) -> Result<usize> {
        let files = self.sources.files();
        if let Some(file) = self.search.find_built_in(name) {
            let known = files.iter().position(|known| known.is_library() && known.name == name);
            return Ok(known.unwrap_or_else(|| self.sources.add(file)));
        }
        let Some(path) = self.search.find_on_disk(name, &files[scan.file]) else {
            let error =
                self.error(scan, at, format!("cannot find \"{name}\"")).help("add its folder to the include path");
            return Err(error.suggest(name, self.search.built_in_names()).into());
        };
        let origin = path.canonicalize().map(Origin::Disk).ok();
        if let Some(known) = files.iter().position(|known| Some(&known.origin) == origin.as_ref()) {
            return Ok(known);
        }
        match SourceFile::read(&path) {
            Ok(file) => Ok(self.sources.add(file)),
            Err(error) => self.fail(scan, at, format!("cannot read {}: {error}", path.display())),
        }
    }
}
