//! The Rust for each piece of C++ in `td/Gain.td`, under the names that `terrace-tblgen --port-report` gives.

use terrace::prelude::*;

include_spec!("Gain");

const LOUDEST: i64 = 96;

fn level(attr: Attr) -> i64 {
    attr.as_i64().unwrap_or(0)
}

fn stereo(ty: Type) -> bool {
    ty.cast::<SignalType>().is_some_and(|signal| signal.channels() == 2)
}

fn parse_decibels(p: &mut OpParser) -> Result<Attr> {
    let level = p.attr_of(Some(Type::I32))?;
    p.expect("dB").map(|()| level)
}

fn print_decibels(p: &mut OpPrinter, level: i64) {
    p.print((level, " dB"));
}

impl BoostOp {
    pub fn is_neutral(self, ir: &Ir) -> bool {
        self.level(ir) == 0
    }
}

impl Verify for BoostOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        ensure!(ir, self, i64::from(self.level(ir)).abs() <= LOUDEST, "goes past {LOUDEST} dB");
        Ok(())
    }
}

impl Fold for BoostOp {
    fn fold(self, ir: &Ir, _: &[Option<Attr>]) -> Option<Folded> {
        self.is_neutral(ir).then(|| self.input(ir).into())
    }
}

fn same_sign(_: &Ir, a: Attr, b: Attr) -> bool {
    (level(a) < 0) == (level(b) < 0)
}

fn are_mild(_: &Ir, a: Attr, b: Attr) -> bool {
    (level(a) + level(b)).abs() <= LOUDEST
}

fn add_levels(_: &mut Ir, a: Attr, b: Attr) -> Attr {
    Attr::int(level(a) + level(b), Type::I32)
}
