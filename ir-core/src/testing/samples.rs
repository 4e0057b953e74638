//! Types and attributes to try: common builtin ones, seeded ones of each dialect, and those that a constraint names.

use std::hash::Hash;
use std::sync::{Arc, LazyLock, Mutex};

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::seeded;
use crate::define::{self, DataDef, IntoDatum, Param, Scope, registry};
use crate::schema::{Constraint, EnumSchema, ParamKind, ParamSchema, Term};
use crate::{Attr, Ir, ModuleOp, Op, Signedness, Type, TypeKind};

const SCALARS: &str = "i1 i8 i16 i32 i64 index f16 bf16 f32 f64 si32 ui8";
const CONTAINERS: &str = "tensor<4x_> tensor<2x3x_> tensor<?x_> tensor<*x_> tensor<_> vector<4x_> vector<2x3x_> \
    memref<4x_> memref<2x3x_> memref<?x_> memref<_> memref<*x_> complex<_> tuple<_,_>";
const OTHER_TYPES: &str = "none tuple<> ()->() (i32)->f32 (i64,f32)->(i1,i1)";
const ATTRS: &str = r#"unit; true; false; ""; "text"; "private"; "two \22words\22\0A"; @symbol; @symbol::@inner; []; {};
    ["a", "b"]; [1, 2]; [1 : i32]; [1.5 : f32]; [1.5]; [true]; [i32, f32]; [@symbol]; {test.key = 1}; array<i1: true>;
    array<i8: 1>; array<i16: 1>; array<i32>; array<i32: 0>; array<i32: 1, 0>; array<i64>; array<i64: 0>; array<i64: 4>;
    array<i64: 1, 0>; array<f32: 1.5>; array<f64: 1.5>; dense<1> : vector<1xi32>; dense<[1, 2]> : vector<2xi32>;
    dense<[1, 2]> : tensor<2xi64>; dense<[1, 2, 3, 4]> : tensor<4xi32>; dense<1.5> : tensor<2x3xf64>;
    dense<[0.5, 1.5]> : tensor<2xf32>; dense<1> : tensor<2xindex>; affine_map<() -> ()>; affine_map<() -> (4)>;
    affine_map<(d0) -> (d0)>; affine_map<()[s0] -> (s0)>; affine_map<(d0, d1) -> (d0, d1 + 1)>;
    affine_set<(d0) : (d0 >= 0)>; affine_set<() : (1 >= 0)>; strided<[1]>"#;

/// How many seeded instances of a dialect's type or attribute are made, and kept.
const DRAWS: usize = 200;
const KEPT: usize = 16;

#[derive(Clone, Default)]
pub(super) struct Samples {
    pub types: Vec<Type>,
    pub attrs: Vec<Attr>,
}

static ALL: LazyLock<Samples> = LazyLock::new(|| {
    let mut samples = Samples::default();
    SCALARS.split(' ').for_each(|name| samples.add_scalar(define::ty(name)));
    samples.types.extend(OTHER_TYPES.split(' ').map(define::ty));
    samples.attrs.extend(ATTRS.split(';').map(define::attr));
    (-2..=16).for_each(|number| samples.add_number(number));
    let types = registry::read().types.values().copied().sorted_by_key(|def| def.schema.name).collect_vec();
    let attrs = registry::read().attrs.values().copied().sorted_by_key(|def| def.schema.name).collect_vec();
    // The second round may take what the first one made as parameters.
    for _ in 0..2 {
        let new_types = types.iter().flat_map(|def| samples.instances(def, |params| def.get(params))).collect_vec();
        let new_attrs = attrs.iter().flat_map(|def| samples.instances(def, |params| def.get(params))).collect_vec();
        samples.types.extend(new_types);
        samples.attrs.extend(new_attrs);
    }
    samples.attrs.extend(samples.types.iter().map(|ty| Attr::of_type(*ty)));
    Samples { types: samples.types.into_iter().unique().collect(), attrs: samples.attrs.into_iter().unique().collect() }
});

/// Each case, and for a bit enum also all of them at once.
fn cases(schema: &EnumSchema) -> impl Iterator<Item = i64> {
    let each = schema.cases.iter().map(|(_, value)| *value as i64);
    each.clone().chain(schema.separator.map(|_| each.fold(0, |all, one| all | one))).unique()
}

impl Samples {
    pub fn all() -> &'static Samples {
        &ALL
    }

    /// The types that meet a constraint.
    pub fn types_for(constraint: &'static Constraint) -> Arc<[Type]> {
        static KNOWN: Known<Type> = LazyLock::new(Mutex::default);
        meeting(&KNOWN, constraint, |samples| &samples.types)
    }

    /// The attributes that meet a constraint.
    pub fn attrs_for(constraint: &'static Constraint) -> Arc<[Attr]> {
        static KNOWN: Known<Attr> = LazyLock::new(Mutex::default);
        meeting(&KNOWN, constraint, |samples| &samples.attrs)
    }

    /// Adds the types, attributes and numbers that a term names, and what is made of them.
    pub fn add_named(&mut self, term: &Term) {
        match *term {
            Term::Type(text) => self.add_scalar(define::ty(text)),
            Term::Attr(text) => self.attrs.push(define::attr(text)),
            Term::Str(text) => self.attrs.push(Attr::string(text)),
            Term::Int(number) => {
                (-1..=1).for_each(|step| self.add_number(number.saturating_add(step)));
                if let width @ 1..=256 = number {
                    for sign in [Signedness::Signless, Signedness::Signed, Signedness::Unsigned] {
                        let ty = Type::new(TypeKind::Integer(width as u32, sign));
                        self.types.push(ty);
                        self.attrs.push(Attr::int(1, ty));
                    }
                    for element in [Type::I1, Type::I32, Type::F32, Type::F64] {
                        for shape in [vec![width], vec![2; width.min(8) as usize]] {
                            self.types.extend([Type::vector, Type::tensor, Type::memref].map(|of| of(&shape, element)));
                        }
                    }
                }
            }
            Term::Apply(_, args) | Term::Native(_, args) => args.iter().for_each(|arg| self.add_named(arg)),
            _ => {}
        }
    }

    fn add_number(&mut self, number: i64) {
        self.attrs.extend([Type::I32, Type::I64].map(|ty| Attr::int(number, ty)));
    }

    fn add_scalar(&mut self, ty: Type) {
        let containers = CONTAINERS.split_whitespace().map(|text| text.replace('_', &ty.to_string()));
        self.types.extend([ty].into_iter().chain(containers.filter_map(|text| text.parse::<Type>().ok())));
        self.attrs.push(Attr::of_type(ty));
        self.attrs.extend(ty.int_width().into_iter().flat_map(|_| [0, 1, -3].map(|number| Attr::int(number, ty))));
        self.attrs.extend(ty.float_kind().into_iter().flat_map(|_| [0.0, -1.5].map(|number| Attr::float(number, ty))));
    }

    fn instances<T: Copy + Eq + Hash>(&self, def: &DataDef<T>, get: impl Fn(&[Param]) -> Result<T, String>) -> Vec<T> {
        if let [ParamSchema { kind: ParamKind::Enum(schema), .. }] = def.schema.params {
            return cases(schema).filter_map(|case| get(&[Param::Int(case)]).ok()).collect();
        }
        let mut rng = seeded(def.schema.name);
        let draw = |_| {
            let param = |param: &ParamSchema| match (param.optional || param.default.is_some()) && rng.bool() {
                true => Some(Param::Absent),
                false => self.param(param.kind, &mut rng),
            };
            get(&def.schema.params.iter().map(param).collect::<Option<Vec<_>>>()?).ok()
        };
        (0..DRAWS).filter_map(draw).unique().take(KEPT).collect()
    }

    fn param(&self, kind: ParamKind, rng: &mut Rng) -> Option<Param> {
        let is = |wanted: Option<&str>, name: &str| wanted.is_none_or(|wanted| wanted == name);
        Some(match kind {
            ParamKind::Bool => Param::Int(rng.i64(0..2)),
            ParamKind::Int { signed, .. } => {
                Param::Int(rng.choice([0, 1, 2, 3, 4, 8, 16, 32, 64, if signed { -5 } else { 5 }])?)
            }
            ParamKind::Float => Param::Float(rng.choice([0.0f64, 1.5, -0.25, 1e30])?.to_bits()),
            ParamKind::Str => Param::Str(rng.choice(["name", "two \"words\""])?.into()),
            ParamKind::Type(None) if rng.bool() => {
                Param::Type(rng.choice([Type::I8, Type::I32, Type::F32, Type::F64])?)
            }
            ParamKind::Type(name) => Param::Type(*pick(rng, self.types.iter().filter(|ty| is(name, ty.name())))?),
            ParamKind::Attr(name) => Param::Attr(*pick(rng, self.attrs.iter().filter(|attr| is(name, attr.name())))?),
            ParamKind::Enum(schema) => Param::Int(pick(rng, cases(schema))?),
            ParamKind::List(element) => {
                Param::list(&(0..rng.usize(1..3)).map(|_| self.param(*element, rng)).collect::<Option<Vec<_>>>()?)
            }
        })
    }
}

pub(super) fn pick<T>(rng: &mut Rng, items: impl IntoIterator<Item = T>) -> Option<T> {
    rng.choice(Vec::from_iter(items))
}

pub(super) fn meets(constraint: &Constraint, subject: impl IntoDatum) -> bool {
    thread_local! {
        /// A snippet may ask for the IR.
        static EMPTY: (Op, Ir) = {
            let mut ir = Ir::new();
            (*ModuleOp::empty(&mut ir), ir)
        };
    }
    EMPTY.with(|(op, ir)| Scope::reading(ir, *op).satisfies(subject.into_datum(), &constraint.holds))
}

/// By the address of a constraint.
type Known<T> = LazyLock<Mutex<FxHashMap<usize, Arc<[T]>>>>;

fn meeting<T>(known: &Known<T>, constraint: &'static Constraint, list: fn(&Samples) -> &Vec<T>) -> Arc<[T]>
where
    T: Copy + Eq + Hash + IntoDatum,
{
    let (known, key) =
        (|| known.lock().expect("nothing panics under this lock"), std::ptr::from_ref(constraint).addr());
    let found = known().get(&key).cloned();
    found.unwrap_or_else(|| {
        let mut named = Samples::default();
        named.add_named(&constraint.holds);
        let all = list(&ALL).iter().chain(list(&named)).copied().unique();
        let made: Arc<[T]> = all.filter(|sample| meets(constraint, *sample)).collect();
        known().insert(key, made.clone());
        made
    })
}
