//! Whole-process time and memory.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::Result;

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub mebibytes: f64,
}

/// One of Terrace's tools, which are built beside this program.
pub fn tool(name: &str) -> Result<PathBuf> {
    Ok(std::env::current_exe()?.with_file_name(name))
}

fn once(command: &[&str]) -> Result<Cost> {
    let start = Instant::now();
    let output = Command::new("time").args(["-f", "%M"]).args(command).stdout(Stdio::null()).output()?;
    let (seconds, report) = (start.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stderr));
    if !output.status.success() {
        return Err(format!("{command:?} failed: {report}").into());
    }
    Ok(Cost { seconds, mebibytes: report.split_whitespace().last().unwrap_or("").parse::<f64>()? / 1024.0 })
}

/// Each command's least time and memory, in runs that alternate. Other load only ever adds to them.
pub fn best<const N: usize>(rounds: usize, commands: [&[&str]; N]) -> Result<[Cost; N]> {
    let mut least = [Cost { seconds: f64::MAX, mebibytes: f64::MAX }; N];
    for _ in 0..rounds {
        for (least, command) in least.iter_mut().zip(commands) {
            let cost = once(command)?;
            *least = Cost { seconds: least.seconds.min(cost.seconds), mebibytes: least.mebibytes.min(cost.mebibytes) };
        }
    }
    Ok(least)
}
