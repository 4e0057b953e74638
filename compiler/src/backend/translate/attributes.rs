//! The attributes of functions, their arguments and calls.

use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::types::AnyType;
use terrace::{Attr, Op};
use terrace_dialects::llvm::{FramePointerKindAttr, TargetFeaturesAttr};

use super::{Outcome, Translator, unsupported};

/// Unit attributes, and LLVM's names for them.
const FLAGS: [(&str, &str); 7] = [
    ("no_inline", "noinline"),
    ("always_inline", "alwaysinline"),
    ("inline_hint", "inlinehint"),
    ("no_unwind", "nounwind"),
    ("will_return", "willreturn"),
    ("optimize_none", "optnone"),
    ("convergent", "convergent"),
];
const STRINGS: [&str; 5] =
    ["target_cpu", "tune_cpu", "prefer_vector_width", "denormal_fp_math", "denormal_fp_math_f32"];

/// Those of LLVM's attributes that hold a number, or a type.
const NUMBERS: [&str; 4] = ["align", "alignstack", "dereferenceable", "dereferenceable_or_null"];
const TYPES: [&str; 6] = ["sret", "byval", "byref", "inalloca", "preallocated", "elementtype"];
/// Promises that hold more than that. Leaving one out is always right.
const DROPPED: [&str; 5] = ["range", "initializes", "captures", "nofpclass", "memory"];

impl Translator<'_, '_> {
    /// One of LLVM's own attributes, if the name is that of one.
    fn known_attribute(&mut self, name: &str, value: Attr) -> Outcome<Option<Attribute>> {
        let kind = Attribute::get_named_enum_kind_id(name);
        let number = value.as_i64().or_else(|| value.as_str()?.parse().ok());
        Ok(Some(match (TYPES.contains(&name), value.as_type(), NUMBERS.contains(&name), number) {
            _ if kind == 0 || DROPPED.contains(&name) => return Ok(None),
            (true, Some(ty), ..) => self.context.create_type_attribute(kind, self.ty(ty)?.as_any_type_enum()),
            (.., true, Some(number @ 1..)) => self.context.create_enum_attribute(kind, number as u64),
            (false, _, false, None) => self.context.create_enum_attribute(kind, 0),
            _ => return unsupported(format_args!("the attribute '{name}' with the value {value}")),
        }))
    }

    /// `"name"` or `["name", "value"]`.
    fn passed_attribute(&mut self, entry: Attr) -> Outcome<Attribute> {
        let (name, value) =
            if let Some([name, value]) = entry.as_array() { (*name, *value) } else { (entry, Attr::unit()) };
        let Some(name) = name.as_str() else { return unsupported(format_args!("{entry} in 'passthrough'")) };
        let known = self.known_attribute(name, value)?;
        Ok(known.unwrap_or_else(|| self.context.create_string_attribute(name, value.as_str().unwrap_or(""))))
    }

    /// All that a function or a call has, each with its place.
    pub(super) fn attributes(&mut self, op: Op) -> Outcome<Vec<(AttributeLoc, Attribute)>> {
        let (ir, context, mut own) = (self.ir, self.context, Vec::new());
        for (_, name) in FLAGS.iter().filter(|(flag, _)| op.attr(ir, flag).is_some()) {
            own.extend(self.known_attribute(name, Attr::unit())?);
        }
        let strings =
            STRINGS.iter().filter_map(|name| Some((name.replace('_', "-"), op.attr(ir, name)?.as_str()?.to_owned())));
        let features = op.attr(ir, "target_features").and_then(Attr::cast::<TargetFeaturesAttr>);
        let frame = op.attr(ir, "frame_pointer").and_then(Attr::cast::<FramePointerKindAttr>);
        let strings = strings
            .chain(features.map(|features| ("target-features".into(), features.features().join(","))))
            .chain(frame.map(|kind| ("frame-pointer".into(), kind.value().to_string())));
        own.extend(strings.map(|(name, value)| context.create_string_attribute(&name, &value)));
        let list = |name: &str| op.attr(ir, name).and_then(Attr::as_array).unwrap_or(&[]);
        for entry in list("passthrough") {
            own.push(self.passed_attribute(*entry)?);
        }
        let mut all: Vec<_> = own.into_iter().map(|attribute| (AttributeLoc::Function, attribute)).collect();
        let arguments = (0..).map(AttributeLoc::Param).zip(list("arg_attrs"));
        for (place, attrs) in arguments.chain(list("res_attrs").first().map(|attrs| (AttributeLoc::Return, attrs))) {
            for (name, value) in attrs.as_dictionary().unwrap_or(&[]) {
                let Some(name) = name.strip_prefix("llvm.") else { continue };
                all.extend(self.known_attribute(name, *value)?.map(|attribute| (place, attribute)));
            }
        }
        Ok(all)
    }
}
