//! FileCheck's directives.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::{Regex, escape};
use rustc_hash::FxHashMap;

/// `{{regex}}`, `[[NAME]]` or `[[NAME:regex]]`.
static SPECIAL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\{\{(.*?\}*)\}\}|\[\[([A-Za-z_]\w*)(?::(.*?\]*))?\]\]").expect("the expression is valid")
});
static SPACE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[ \t]+").expect("the expression is valid"));

struct Directive<'a> {
    line: usize,
    kind: &'a str,
    pattern: &'a str,
}

struct Matcher<'a> {
    output: &'a str,
    variables: FxHashMap<String, String>,
}

impl Matcher<'_> {
    /// The first match in that range, which defines the pattern's variables.
    fn find(&mut self, directive: &Directive, range: Range<usize>) -> Result<Option<Range<usize>>, String> {
        let (pattern, mut regex, mut end) = (SPACE.replace_all(directive.pattern, " "), "(?m)".to_owned(), 0);
        let mut defined = Vec::new();
        for parts in SPECIAL.captures_iter(&pattern) {
            let (whole, part) = (parts.get(0).map_or(0..0, |it| it.range()), |at| parts.get(at).map(|it| it.as_str()));
            regex += &escape(&pattern[end..whole.start]);
            end = whole.end;
            regex += &match (part(2), part(3)) {
                (None, _) => format!("(?:{})", &parts[1]),
                (Some(name), _) if defined.contains(&name) => {
                    return Err(format!("`{name}` cannot be used again on the line that defines it"));
                }
                (Some(name), None) => escape(self.variables.get(name).ok_or(format!("`{name}` is not defined"))?),
                (Some(name), Some(inner)) => {
                    defined.push(name);
                    format!("(?P<{name}>{inner})")
                }
            };
        }
        let regex = Regex::new(&(regex + &escape(&pattern[end..]))).map_err(|error| error.to_string())?;
        let Some(found) = regex.captures_at(&self.output[..range.end], range.start) else { return Ok(None) };
        self.variables.extend(defined.into_iter().map(|name| (name.to_owned(), found[name].to_owned())));
        Ok(found.get(0).map(|whole| whole.range()))
    }

    fn failure(&self, directive: &Directive, at: usize, why: &str) -> String {
        let line = self.output[..at].matches('\n').count() + 1;
        format!("{}: `{}`: {why} (from line {line} of the output)", directive.line, directive.pattern)
    }

    fn need(&mut self, directive: &Directive, range: Range<usize>) -> Result<Range<usize>, String> {
        let found = self.find(directive, range.clone()).and_then(|found| found.ok_or("it is not found".to_owned()));
        found.map_err(|why| self.failure(directive, range.start, &why))
    }

    fn refuse(&mut self, directives: &mut Vec<&Directive>, range: Range<usize>) -> Result<(), String> {
        directives.drain(..).try_for_each(|directive| match self.find(directive, range.clone()) {
            Ok(None) => Ok(()),
            Ok(Some(found)) => Err(self.failure(directive, found.start, "it must not be there")),
            Err(why) => Err(self.failure(directive, range.start, &why)),
        })
    }

    /// Checks the directives between two labels against the output between them.
    fn section(&mut self, directives: &[Directive], Range { start: mut at, end }: Range<usize>) -> Result<(), String> {
        let (mut refused, mut unordered) = (Vec::new(), Vec::<Range<usize>>::new());
        for (index, directive) in directives.iter().enumerate() {
            match directive.kind {
                "-NOT" => refused.push(directive),
                "-DAG" => {
                    let mut found = self.need(directive, at..end)?;
                    while let Some(taken) = unordered.iter().find(|it| it.start < found.end && found.start < it.end) {
                        found = self.need(directive, taken.end..end)?;
                    }
                    unordered.push(found);
                    if directives.get(index + 1).is_none_or(|next| next.kind != "-DAG") {
                        self.refuse(&mut refused, at..unordered.iter().map(|it| it.start).min().unwrap_or(at))?;
                        at = unordered.drain(..).map(|it| it.end).max().unwrap_or(at);
                    }
                }
                "" | "-NEXT" | "-SAME" => {
                    let found = self.need(directive, at..end)?;
                    match (directive.kind, self.output[at..found.start].matches('\n').count()) {
                        ("-NEXT", 0 | 2..) => return Err(self.failure(directive, at, "it is not on the next line")),
                        ("-SAME", 1..) => return Err(self.failure(directive, at, "it is not on the same line")),
                        _ => self.refuse(&mut refused, at..found.start)?,
                    }
                    at = found.end;
                }
                other => return Err(format!("{}: the directive `{other}` is not supported", directive.line)),
            }
        }
        self.refuse(&mut refused, at..end)
    }
}

/// Checks `output` against the directives in `checks`, as LLVM's FileCheck does: `CHECK:`, and `CHECK-NEXT`, `-SAME`,
/// `-NOT`, `-DAG` and `-LABEL`, with `{{regex}}`, `[[NAME:regex]]` and `[[NAME]]`.
///
/// The error starts with the line of the directive that failed.
pub fn file_check(checks: &str, prefix: &str, output: &str) -> Result<(), String> {
    let syntax = Regex::new(&format!(r"(?:^|[^\w-]){}((?:-[A-Z0-9]+)*(?:\{{\w+\}})?):(.*)", escape(prefix)));
    let syntax = syntax.map_err(|error| error.to_string())?;
    let directive = |(text, line)| {
        let parts = syntax.captures(text)?;
        Some(Directive { line, kind: parts.get(1)?.as_str(), pattern: parts.get(2)?.as_str().trim() })
    };
    let directives: Vec<_> = checks.lines().zip(1..).filter_map(directive).collect();
    if directives.is_empty() {
        return Err(format!("1: there is no `{prefix}:` directive"));
    } else if let Some(empty) = directives.iter().find(|directive| directive.pattern.is_empty()) {
        return Err(format!("{}: a directive needs a pattern", empty.line));
    }
    let output = SPACE.replace_all(output, " ").replace('\r', "");
    let (mut matcher, mut at) = (Matcher { output: &output, variables: FxHashMap::default() }, 0);
    let labels = directives.iter().filter(|directive| directive.kind == "-LABEL").map(Some).chain([None]);
    for (section, label) in directives.split(|directive| directive.kind == "-LABEL").zip(labels) {
        let next = label.map_or(Ok(output.len()..output.len()), |label| matcher.need(label, at..output.len()))?;
        matcher.section(section, at..next.start)?;
        at = next.end;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_directive_passes_and_fails() {
        let output = "func @f\n  %0 = a   %x\n  b %0\nfunc @g\n  c\n";
        let check = |checks: &str| super::file_check(&checks.replace("; ", "\n"), "C", output);
        for right in [
            "C: %[[V:[0-9]+]] = a %x; C-NEXT: b %[[V]]",
            "C: a; C-SAME: {{%.}}; C-NOT: a",
            "C-DAG: b; C-DAG: = a; C: @g",
            "C-LABEL: @f; C-NOT: {{^ c$}}; C-LABEL: @g; C-NEXT: c",
        ] {
            assert_eq!(check(right), Ok(()), "{right}");
        }
        for (wrong, why) in [
            ("C: b; C: a", "2: `a`: it is not found"),
            ("C: @f; C-NEXT: b", "not on the next line"),
            ("C: a; C-SAME: b", "not on the same line"),
            ("C: @f; C-NOT: b; C: @g", "must not be there"),
            ("C-DAG: b; C-DAG: b", "not found"),
            ("C-LABEL: @f; C: {{^ c}}; C-LABEL: @g", "not found"),
            ("C: a %[[V:.]]; C: b %[[V]]", "not found"),
            ("C: [[V]]", "not defined"),
            ("C-COUNT-2: func", "not supported"),
            ("OTHER: a", "no `C:`"),
        ] {
            assert!(check(wrong).is_err_and(|error| error.contains(why)), "{wrong}: {:?}", check(wrong));
        }
    }
}
