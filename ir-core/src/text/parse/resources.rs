//! The `{-# … #-}` section, which holds the blobs that `dense_resource` names. It is checked, and kept as written.

use super::Parser;
use crate::define::DialectDef;
use crate::text::Resource;
use crate::{Error, Result};

impl Parser {
    pub(super) fn resource_section(&mut self) -> Result<Resource> {
        let start = self.at;
        self.list("{-#", "#-}", |p| {
            let of_dialects = p.eat("dialect_resources");
            if !of_dialects && !p.eat("external_resources") {
                return Err(p.error("expected 'dialect_resources' or 'external_resources'"));
            }
            p.expect(":")?;
            p.list("{", "}", |p| p.resource_group(of_dialects))
        })?;
        Ok(&self.text[start..self.last_end])
    }

    fn resource_group(&mut self, of_dialect: bool) -> Result<()> {
        let (loc, owner) = (self.loc(), self.keyword()?);
        if of_dialect && DialectDef::named(owner).is_none() {
            return Err(Error::new(loc, format!("the dialect '{owner}' is unknown")));
        }
        self.expect(":")?;
        self.list("{", "}", |p| {
            p.keyword_or_string()?;
            p.expect(":")?;
            if !of_dialect && (p.eat("true") || p.eat("false")) {
                return Ok(());
            }
            let (loc, text) = (p.loc(), p.string_bytes()?);
            let is_blob =
                |digits: &[u8]| digits.len() >= 8 && digits.len().is_multiple_of(2) && const_hex::check_raw(digits);
            match of_dialect && !text.strip_prefix(b"0x").is_some_and(is_blob) {
                true => {
                    Err(Error::new(loc, "a blob is '0x', then four bytes of alignment and its data, in hexadecimal"))
                }
                false => Ok(()),
            }
        })
        .map(drop)
    }
}
