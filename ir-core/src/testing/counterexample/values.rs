//! The scalar types that rewrites are tried at, and their values.

use std::sync::{Arc, LazyLock, Mutex};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::define::{DialectDef, ty};
use crate::testing::samples::Samples;
use crate::testing::seeded;
use crate::{Attr, AttrKind, Int, Ir, Type, Value};

const BUILTIN: &str = "i1 i2 i3 i8 i32 i64 index f8E5M2 f16 f32 f64";
/// How many types are tried of each kind that a dialect has.
const PER_KIND: usize = 8;

pub(super) static TYPES: LazyLock<Vec<Type>> = LazyLock::new(|| {
    let own = Samples::all().types.iter().copied().filter(|ty| !ty.name().starts_with("builtin."));
    let kinds = own.filter(|ty| !values(*ty).is_empty()).sorted_by_key(|ty| ty.name()).chunk_by(|ty| ty.name());
    // The few with the fewest values can be tried in full.
    let own = kinds.into_iter().flat_map(|(_, kind)| {
        let kind = kind.sorted_by_key(|ty| values(*ty).len()).collect_vec();
        let ends = kind.iter().take(PER_KIND / 2).chain(kind.iter().rev().take(PER_KIND / 2));
        ends.copied().unique().collect_vec()
    });
    BUILTIN.split(' ').map(ty).chain(own).collect()
});

/// The attribute of a constant that is poison, if a dialect has one.
pub(super) static POISON: LazyLock<Option<Attr>> =
    LazyLock::new(|| Samples::all().attrs.iter().copied().rfind(|attr| is_poison(*attr)));

pub(super) fn is_poison(attr: Attr) -> bool {
    attr.name().ends_with(".poison")
}

/// Makes a constant op at the cursor, with the first of these dialects that can.
pub(super) fn materialize(ir: &mut Ir, dialects: [&str; 2], attr: Attr, ty: Type) -> Option<Value> {
    let hooks = dialects.into_iter().filter_map(|name| DialectDef::named(name)?.hooks.materialize_constant);
    hooks.into_iter().find_map(|materialize| materialize(ir, attr, ty))
}

pub(super) fn dialect_of(ty: Type) -> &'static str {
    ty.name().split('.').next().unwrap_or_default()
}

/// Every value of a small type; of any other, the edge values and a few seeded ones.
pub(super) fn values(ty: Type) -> Arc<[Attr]> {
    static KNOWN: LazyLock<Mutex<FxHashMap<Type, Arc<[Attr]>>>> = LazyLock::new(Mutex::default);
    let known = || KNOWN.lock().expect("nothing panics under this lock");
    let found = known().get(&ty).cloned();
    found.unwrap_or_else(|| {
        let made: Arc<[Attr]> = list(ty).into_iter().unique().collect();
        known().insert(ty, made.clone());
        made
    })
}

fn list(ty: Type) -> Vec<Attr> {
    let mut rng = seeded(&ty.to_string());
    match (ty.int_width(), ty.float_kind()) {
        (Some(width @ ..=4), _) => (0..1 << width).map(|number| Attr::int(number, ty)).collect(),
        (Some(width), _) => {
            let (least, half) = (&Int::ONE << (width - 1), &Int::ONE << (width / 2));
            let ends = [&least - &Int::ONE, &least + &Int::ONE, least, half];
            let plain =
                [0, 1, -1, 2, -2, i64::from(width) - 1, width.into(), rng.i64(..), rng.i64(..), rng.i64(3..100)];
            plain.map(Int::from).into_iter().chain(ends).map(|number| Attr::int(number, ty)).collect()
        }
        (_, Some(kind)) => {
            let bits = |bits: u128| Attr::new(AttrKind::Float(bits, ty));
            let plain = [0.0, -0.0, 1.0, -1.0, 2.0, 0.1, 3.0, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
            let (sign, largest) = (1 << (kind.width() - 1), kind.encode(f64::INFINITY).saturating_sub(1));
            let rare = match kind.width() {
                ..=8 => (0..sign * 2).collect(),
                _ => vec![1, largest, sign | largest, rng.u128(..sign), sign | rng.u128(..sign)],
            };
            plain.map(|number| Attr::float(number, ty)).into_iter().chain(rare.into_iter().map(bits)).collect()
        }
        _ => constants(ty),
    }
}

/// The values of a dialect's type are the attributes of which its dialect makes a valid constant of that type.
fn constants(ty: Type) -> Vec<Attr> {
    let powers = [7, 15, 31].into_iter().flat_map(|bits| [-(1i64 << bits), (1 << bits) - 1]);
    let numbers = (-8..=8).chain([16, 256, 1 << 16]).chain(powers).map(|number| Attr::int(number, Type::I64));
    let is_value = |attr: &Attr| {
        let mut ir = Ir::new();
        let made = materialize(&mut ir, [dialect_of(ty), ""], *attr, ty).filter(|value| value.ty(&ir) == ty);
        made.is_some_and(|value| {
            value.constant(&ir) == Some(*attr) && ir.top().ops(&ir).all(|op| ir.verify(op).is_ok())
        })
    };
    numbers.chain(Samples::all().attrs.iter().copied()).filter(is_value).collect()
}
