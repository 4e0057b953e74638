//! The attributes whose names start with a dialect's, which that dialect checks.

use crate::define::DialectDef;
use crate::{Attr, AttrSite, Ir, Name, Op, Result};

#[inline]
pub(super) fn check(ir: &Ir, op: Op, site: AttrSite, attrs: &[(Name, Attr)]) -> Result<()> {
    attrs.iter().try_for_each(|&(name, value)| {
        let verify = name.split_once('.').and_then(|(prefix, _)| DialectDef::named(prefix)?.hooks.verify_attr);
        verify.map_or(Ok(()), |verify| verify(ir, op, site, name, value))
    })
}
