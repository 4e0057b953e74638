//! The attributes with which a program steers the passes. One that is misspelt would be ignored, and a buffer overwritten.

use terrace::*;

use super::BufferizationDialect;

impl VerifyAttrs for BufferizationDialect {
    fn verify_attr(ir: &Ir, op: Op, site: AttrSite, name: Name, value: Attr) -> Result<()> {
        let (holds, needs) = match (site, name.as_str()) {
            (AttrSite::Argument(_), "bufferization.access") => (
                matches!(value.as_str(), Some("none" | "read" | "write" | "read-write")),
                r#""none", "read", "write" or "read-write""#,
            ),
            (AttrSite::Argument(_), "bufferization.buffer_layout") => {
                (matches!(value.kind(), AttrKind::AffineMap(_) | AttrKind::Strided { .. }), "a layout")
            }
            (AttrSite::Argument(_), "bufferization.writable") => {
                let has_body = op.regions(ir).iter().any(|region| !region.is_empty(ir));
                (value.as_bool().is_some() && has_body, "a boolean, and a function with a body")
            }
            (AttrSite::Op, "bufferization.manual_deallocation") => {
                let manages = |access: &Access| matches!(access.kind, AccessKind::Allocate | AccessKind::Free);
                (op.own_effects(ir).is_none_or(|all| all.iter().any(manages)), "an op that may allocate or free")
            }
            (AttrSite::Result(_), _) => return Ok(()),
            _ => return Err(op.error(ir, format_args!("has '{name}', which means nothing there"))),
        };
        ensure!(ir, op, holds, "has '{name}', which needs {needs}");
        Ok(())
    }
}
