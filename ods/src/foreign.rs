//! Which specs hold code that cannot run here: C++, or any code at all if nothing is compiled.

use std::path::PathBuf;

use crate::schema::Link;
use crate::source::{Origin, SourceFile};

/// What the specs are read for.
#[derive(Clone, Copy, Debug, Default)]
pub enum Purpose {
    /// To generate Rust. Only the files of a [`Port`] are foreign.
    #[default]
    Build,
    /// To say what a port has left to do.
    Report,
    /// To use the tables at once. `compiled` finds a snippet of a bundled spec by [`crate::model::Snippet::key`].
    Load { compiled: fn(&str) -> Option<Link>, skips_code: bool },
}

/// Specs that were written for C++, in a crate that is taking them over.
#[derive(Clone, Debug)]
pub struct Port {
    /// Its files are directly in the first of these, or anywhere under the others. With none, all files are.
    pub folders: Vec<PathBuf>,
    /// The Rust that the crate has so far, each as `impl Verify for AddOp` or `fn parse_percent`.
    pub supplied: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Foreign {
    pub purpose: Purpose,
    pub ports: Vec<Port>,
}

impl Foreign {
    /// If the file is foreign, the Rust that stands in for its code.
    pub(crate) fn supplied_for(&self, file: &SourceFile) -> Option<&[String]> {
        let port = |port: &&Port| match (&file.origin, port.folders.split_first()) {
            (Origin::Disk(path), Some((own, others))) => {
                path.parent() == Some(own) || others.iter().any(|folder| path.starts_with(folder))
            }
            (_, None) => !file.is_library(),
            _ => false,
        };
        let is_everywhere = !matches!(self.purpose, Purpose::Build) && !file.is_library();
        self.ports.iter().find(port).map(|port| &port.supplied[..]).or(is_everywhere.then_some(&[]))
    }

    /// Whether foreign files are held only to MLIR's checks.
    pub(crate) fn is_lenient(&self) -> bool {
        !matches!(self.purpose, Purpose::Load { skips_code: false, .. })
    }
}
