//! A user's crate with one spec, built in cargo's dev profile, and CPU time.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Result;
use crate::measure::tool;

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
pub const MLIR_INCLUDES: &str = "/usr/lib/llvm-22/include";

/// The build script notes how long it took.
const BUILD: &str = r#"fn main() {
    let start = std::time::Instant::now();
    terrace_build::Spec::new("Big.td").generate();
    std::fs::write("seconds", start.elapsed().as_secs_f64().to_string()).unwrap();
}"#;

/// The user and system seconds of a command and all that it starts.
pub fn cpu_seconds(folder: &Path, command: &[&str]) -> Result<f64> {
    let output = Command::new("time").args(["-f", "%U %S"]).args(command).current_dir(folder).output()?;
    let report = String::from_utf8_lossy(&output.stderr);
    if !output.status.success() {
        return Err(format!("{command:?} failed: {report}").into());
    }
    report.split_whitespace().rev().take(2).map(|seconds| Ok(seconds.parse::<f64>()?)).sum()
}

pub struct Crate(PathBuf);

/// One build, in seconds.
pub struct Build {
    pub whole: f64,
    pub script: f64,
}

impl Crate {
    pub fn new(folder: &Path) -> Result<Crate> {
        let manifest = format!(
            "[package]\nname = 'big'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n[workspace]\n\
             [dependencies]\nterrace = {{ path = '{ROOT}/terrace', default-features = false }}\n\
             [build-dependencies]\nterrace-build.path = '{ROOT}/build'\n"
        );
        fs::write(folder.join("Cargo.toml"), manifest)?;
        fs::copy(format!("{ROOT}/Cargo.lock"), folder.join("Cargo.lock"))?;
        fs::write(folder.join("build.rs"), BUILD)?;
        fs::write(folder.join("lib.rs"), "terrace::include_spec!(\"Big\");")?;
        Ok(Crate(folder.to_owned()))
    }

    pub fn build(&self, spec: &str) -> Result<Build> {
        fs::write(self.0.join("Big.td"), spec)?;
        let target = tool("bench-crates")?.display().to_string();
        let whole = cpu_seconds(&self.0, &["cargo", "build", "--offline", "--quiet", "--target-dir", &target])?;
        Ok(Build { whole, script: fs::read_to_string(self.0.join("seconds"))?.parse()? })
    }
}
