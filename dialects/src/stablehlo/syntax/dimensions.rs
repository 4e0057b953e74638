//! The attributes that say what each dimension is for.

use itertools::Itertools;
use terrace::*;

use super::{parse_key, parse_numbers};
use crate::stablehlo::*;

/// `<name = [1, 2], …>`, where an empty list or a zero is left out.
macro_rules! records {
    ($($attr:ident $($list:ident)+ $(, $number:ident)?;)*) => {$(
        impl DataSyntax for $attr {
            fn parse(p: &mut Parser) -> Result<Self> {
                let (keys, mut seen) = ([$(stringify!($list),)+ $(stringify!($number))?], Vec::new());
                $(let mut $list = Vec::new();)+
                $(let mut $number = 0;)?
                p.list("<", ">", |p| {
                    let key = parse_key(p, &keys, |key| seen.contains(&key))?;
                    seen.push(key);
                    $(if keys[key] == stringify!($list) { $list = parse_numbers(p)?; })+
                    $(if keys[key] == stringify!($number) { $number = p.integer()?; })?
                    Ok(())
                })?;
                Ok($attr::get($(&$list,)+ $($number)?))
            }

            fn print(self, p: &mut Printer) {
                let fields = [
                    $((!self.$list().is_empty()).then(|| format!("{} = {:?}", stringify!($list), self.$list())),)+
                    $((self.$number() != 0).then(|| format!("{} = {}", stringify!($number), self.$number())))?
                ];
                p.display(format_args!("<{}>", fields.iter().flatten().format(", ")));
            }
        }
    )*};
}
records! {
    DotDimensionsAttr lhs_batching_dimensions rhs_batching_dimensions lhs_contracting_dimensions rhs_contracting_dimensions;
    GatherDimensionsAttr offset_dims collapsed_slice_dims operand_batching_dims start_indices_batching_dims start_index_map,
        index_vector_dim;
    ScatterDimensionsAttr update_window_dims inserted_window_dims input_batching_dims scatter_indices_batching_dims
        scatter_dims_to_operand_dims, index_vector_dim;
}

/// `[b, 0, 1, f]`.
fn parse_layout(p: &mut Parser, letters: [&str; 2]) -> Result<Vec<i64>> {
    let loc = p.loc();
    let roles = p.list("[", "]", |p| match letters.iter().position(|letter| p.eat(letter)) {
        Some(role) => Ok(role as i64 - 2),
        None if p.sees_number() && !p.sees("-") => p.integer(),
        None => {
            Err(p.expected(format_args!("'{}', '{}' or the number of a spatial dimension", letters[0], letters[1])))
        }
    })?;
    let (roles, places): (Vec<i64>, Vec<i64>) = roles.into_iter().zip(0..).sorted().unzip();
    let is_whole = roles.iter().copied().eq(-2..(roles.len() as i64 - 2).max(0));
    is_whole.then_some(places).ok_or_else(|| Error::new(loc, "a layout names each of its dimensions once"))
}

fn layout_text(places: &[i64], letters: [&str; 2]) -> String {
    let name = |role: usize| letters.get(role).map_or_else(|| (role - 2).to_string(), ToString::to_string);
    format!("[{}]", (0..places.len()).sorted_by_key(|role| places[*role]).map(name).format(", "))
}

impl ConvDimensionsAttr {
    pub(super) fn parse_layouts(p: &mut Parser) -> Result<Self> {
        let (loc, input) = (p.loc(), parse_layout(p, ["b", "f"])?);
        let kernel = p.expect("x").and_then(|()| parse_layout(p, ["o", "i"]))?;
        let output = p.expect("->").and_then(|()| parse_layout(p, ["b", "f"]))?;
        ConvDimensionsAttr::try_get(&input, &kernel, &output).map_err(|mistake| Error::new(loc, mistake))
    }

    pub(super) fn layouts_text(self) -> String {
        let [input, output] = [self.input(), self.output()].map(|places| layout_text(&places, ["b", "f"]));
        format!("{input}x{}->{output}", layout_text(&self.kernel(), ["o", "i"]))
    }
}

impl DataSyntax for ConvDimensionsAttr {
    fn parse(p: &mut Parser) -> Result<Self> {
        p.angled(Self::parse_layouts)
    }

    fn print(self, p: &mut Printer) {
        p.display(format_args!("<{}>", self.layouts_text()));
    }
}
