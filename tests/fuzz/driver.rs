//! Runs a target, and makes what it finds small.

use std::cell::RefCell;
use std::collections::HashSet;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Once};
use std::time::Duration;
use std::{env, fs, process, thread};

use fastrand::Rng;

/// Of the processor's time, so that a busy machine is not taken for a hang.
const HANG_SECONDS: u64 = 30;
const MOST_SHRINKS: usize = 300;

pub struct Fault {
    /// What is the same for all faults of one cause, as far as can be told.
    pub kind: String,
    pub details: String,
    /// A pass left what does not verify. That is shown, but fails no test, since it may be the input that has no lowering.
    pub is_doubtful: bool,
}

impl Fault {
    pub fn new(kind: String, details: String) -> Fault {
        Fault { kind, details, is_doubtful: false }
    }
}

pub trait Target {
    fn input(&mut self, rng: &mut Rng) -> String;

    /// Whether the input is accepted.
    fn check(&mut self, input: &str) -> Result<bool, Fault>;
}

thread_local! {
    /// While a panic is expected, the place for it.
    static PANIC: RefCell<Option<Option<Fault>>> = const { RefCell::new(None) };
}

fn catch_panics() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let kind = format!("a panic at {}", info.location().unwrap());
        let fault = Fault::new(kind, info.payload_as_str().unwrap_or_default().to_owned());
        PANIC.with_borrow_mut(|place| place.as_mut().map_or_else(|| usual(info), |place| *place = Some(fault)));
    }));
}

fn seconds_used() -> u64 {
    cpu_time::ProcessTime::now().as_duration().as_secs()
}

struct Runner<T> {
    target: T,
    /// Holds the input being tried, for when the process does not survive it.
    last: PathBuf,
    /// The processor's seconds when that was written.
    started: Arc<AtomicU64>,
}

impl<T: Target> Runner<T> {
    fn check(&mut self, input: &str) -> Result<bool, Fault> {
        fs::write(&self.last, input).unwrap();
        self.started.store(seconds_used(), Relaxed);
        PANIC.set(Some(None));
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| self.target.check(input)));
        let elsewhere = Fault::new("a panic on another thread".to_owned(), String::new());
        let panic = PANIC.take().flatten().unwrap_or(elsewhere);
        outcome.unwrap_or(Err(panic))
    }

    /// Drops lines for as long as the fault stays.
    fn shrink(&mut self, input: &str, mut fault: Fault) -> (String, Fault) {
        let (mut lines, mut tries) = (input.split_inclusive('\n').collect::<Vec<_>>(), 0..MOST_SHRINKS);
        for size in [32, 8, 3, 2, 1, 1] {
            for end in (size..=lines.len()).rev().step_by(size).zip(&mut tries).map(|(end, _)| end) {
                let fewer = [&lines[..end - size], &lines[end..]].concat();
                if let Some(same) = self.check(&fewer.concat()).err().filter(|other| other.kind == fault.kind) {
                    (lines, fault) = (fewer, same);
                }
            }
        }
        (lines.concat(), fault)
    }

    /// Starts a thread that counts the seconds left down to 0, and ends the process if an input hangs.
    fn watch(&self, seconds: u64) -> Arc<AtomicU64> {
        let (left, started, last) = (Arc::new(AtomicU64::new(seconds)), self.started.clone(), self.last.clone());
        let watched = Arc::downgrade(&left);
        thread::spawn(move || {
            while let Some(left) = watched.upgrade() {
                thread::sleep(Duration::from_secs(1));
                left.store(left.load(Relaxed).saturating_sub(1), Relaxed);
                if seconds_used() > started.load(Relaxed) + HANG_SECONDS {
                    eprintln!("the input in {} hangs", last.display());
                    process::exit(1);
                }
            }
        });
        left
    }
}

/// Tries `count` inputs, or as many as `FUZZ_SECONDS` allow, and fails if any shows a fault.
pub fn fuzz(name: &str, count: usize, target: impl Target) {
    static HOOK: Once = Once::new();
    HOOK.call_once(catch_panics);
    let number = |variable| env::var(variable).ok().map(|text| text.parse::<u64>().expect(variable));
    let last = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("last-{name}"));
    let mut runner = Runner { target, last, started: Arc::new(seconds_used().into()) };
    let (left, mut rng) =
        (number("FUZZ_SECONDS").map(|it| runner.watch(it)), Rng::with_seed(number("FUZZ_SEED").unwrap_or(0)));
    let (mut tried, mut accepted, mut kinds, mut faults) = (0, 0, HashSet::new(), Vec::new());
    while left.as_ref().map_or(tried < count, |left| left.load(Relaxed) > 0) {
        let input = runner.target.input(&mut rng);
        match runner.check(&input) {
            Ok(is_accepted) => accepted += usize::from(is_accepted),
            Err(fault) if kinds.insert(fault.kind.clone()) => {
                let (input, Fault { kind, details, is_doubtful }) = runner.shrink(&input, fault);
                println!("==== {kind}\n{input}\n---- {details}\n");
                faults.extend((!is_doubtful).then_some(kind));
            }
            Err(_) => {}
        }
        tried += 1;
    }
    println!("{name}: {tried} inputs, {accepted} accepted, {} kinds of fault", faults.len());
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(0 < accepted && accepted < tried, "the mutations must give both valid and invalid inputs");
}
