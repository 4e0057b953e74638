//! The threads on which a program in the JIT runs its parallel loops and tasks.
//!
//! A thread that waits for a task which has not begun runs it itself, and runs nothing else meanwhile. So tasks that wait
//! for each other cannot use up the pool.

#![allow(unsafe_code)]

use std::cell::UnsafeCell;
use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicI64, AtomicPtr, Ordering};
use std::sync::{Arc, Condvar, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError, mpsc};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Compiled code keeps buffers on the stack.
const STACK_BYTES: usize = 64 << 20;

/// A loop has up to this many parts for each thread, so that one that is held up does not hold up the rest.
const PARTS_PER_THREAD: i64 = 8;

static THREADS: OnceLock<NonZeroUsize> = OnceLock::new();

/// The threads beside the one that calls the program. Nothing if there is to be only that, or the system gives no more.
static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let count = THREADS.get_or_init(|| std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)).get();
    (count > 1).then(|| ThreadPoolBuilder::new().num_threads(count - 1).stack_size(STACK_BYTES).build().ok())?
});

/// The tasks of all programs, from the first that has not ended.
static STARTED: Mutex<VecDeque<Arc<Task>>> = Mutex::new(VecDeque::new());

/// Sets how many threads the programs of this process run on; otherwise there is one for each core. It says whether it
/// came in time, before a program needed them.
pub fn set_threads(count: NonZeroUsize) -> bool {
    *THREADS.get_or_init(|| count) == count
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

type Entry = unsafe extern "C" fn(*const u8);

/// A call, with a copy of the record that has its arguments.
struct Task {
    call: Mutex<Option<(Entry, Vec<u8>)>>,
    ended: OnceLock<()>,
}

impl Task {
    fn run_unless_begun(&self) {
        let Some((function, record)) = lock(&self.call).take() else { return };
        // SAFETY: the program gave both, and its code stays until `wait_for_tasks` has returned.
        stacker::maybe_grow(STACK_BYTES / 16, STACK_BYTES, || unsafe { function(record.as_ptr()) });
        _ = self.ended.set(());
    }
}

/// The first task that has not ended.
fn oldest_task() -> Option<Arc<Task>> {
    let mut started = lock(&STARTED);
    while started.pop_front_if(|task| task.ended.get().is_some()).is_some() {}
    started.front().cloned()
}

/// Returns once no task is left, which a program need not have waited for.
pub(super) fn wait_for_tasks() {
    while let Some(task) = oldest_task() {
        task.run_unless_begun();
        task.ended.wait();
    }
}

/// A token, a value or a group. The program holds it as an `Arc`'s pointer.
#[derive(Default)]
struct Promise {
    state: Mutex<State>,
    changed: Condvar,
    /// Only the program touches these bytes.
    storage: Storage,
}

#[derive(Default)]
struct Storage(Box<[UnsafeCell<u8>]>);

// SAFETY: the program writes a value before it makes it ready, and reads it only afterwards.
unsafe impl Sync for Storage {}

#[derive(Default)]
struct State {
    /// How many more times it must be finished, or be given a member.
    missing: i64,
    has_failed: bool,
    members: Vec<Arc<Promise>>,
    /// What will finish it, if that is known.
    task: Option<Arc<Task>>,
}

impl Promise {
    fn new(missing: i64, bytes: usize) -> *const Promise {
        let (state, storage) =
            (State { missing, ..State::default() }, (0..bytes).map(|_| UnsafeCell::new(0)).collect());
        Arc::into_raw(Arc::new(Promise { state: state.into(), changed: Condvar::new(), storage: Storage(storage) }))
    }

    fn update<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let outcome = change(&mut lock(&self.state));
        self.changed.notify_all();
        outcome
    }
}

extern "C" fn create(bytes: usize) -> *const Promise {
    Promise::new(1, bytes)
}

extern "C" fn create_group(size: i64) -> *const Promise {
    Promise::new(size, 0)
}

extern "C" fn storage(promise: &Promise) -> *mut u8 {
    UnsafeCell::raw_get(promise.storage.0.as_ptr())
}

unsafe extern "C" fn count_references(promise: *const Promise, change: i64) {
    let count = if change > 0 { Arc::increment_strong_count } else { Arc::decrement_strong_count };
    // SAFETY: the program passes a promise, and drops only the references that it has.
    (0..change.unsigned_abs()).for_each(|_| unsafe { count(promise) });
}

unsafe extern "C" fn add_to_group(member: *const Promise, group: &Promise) -> usize {
    // SAFETY: the program passes a promise, of which the group now has a reference too.
    let member = unsafe { (Arc::increment_strong_count(member), Arc::from_raw(member)).1 };
    group.update(|state| {
        state.missing -= 1;
        state.members.push(member);
        state.members.len() - 1
    })
}

extern "C" fn finish(promise: &Promise, has_failed: i64) {
    promise.update(|state| (state.missing, state.has_failed, state.task) = (0, has_failed != 0, None));
}

extern "C" fn is_error(promise: &Promise) -> bool {
    let state = lock(&promise.state);
    state.has_failed || state.members.iter().any(|member| is_error(member))
}

extern "C" fn wait(promise: &Promise) {
    let task = lock(&promise.state).task.clone();
    task.inspect(|task| task.run_unless_begun());
    for place in 0.. {
        let state =
            promise.changed.wait_while(lock(&promise.state), |state| state.missing > 0 && state.members.len() == place);
        let Some(member) = state.unwrap_or_else(PoisonError::into_inner).members.get(place).cloned() else { return };
        wait(&member);
    }
}

/// Starts a task, whose record begins with the promises that it will finish.
unsafe extern "C" fn start(function: Entry, record: *const u8, bytes: usize, promises: usize) {
    // SAFETY: the program passes such a record.
    let (copy, promises) = unsafe {
        (std::slice::from_raw_parts(record, bytes), std::slice::from_raw_parts(record.cast::<&Promise>(), promises))
    };
    let task = Arc::new(Task { call: Mutex::new(Some((function, copy.to_vec()))), ended: OnceLock::new() });
    let Some(pool) = &*POOL else { return task.run_unless_begun() };
    promises.iter().for_each(|promise| lock(&promise.state).task = Some(task.clone()));
    oldest_task();
    lock(&STARTED).push_back(task.clone());
    pool.spawn_fifo(move || task.run_unless_begun());
}

/// Calls the function on parts of a range, each with the `least` length or more, and returns when all have ended.
unsafe extern "C" fn share_out(
    function: unsafe extern "C" fn(i64, i64, *const u8),
    record: *mut u8,
    from: i64,
    to: i64,
    least: i64,
    most: i64,
) {
    let length = i128::from(to) - i128::from(from);
    let count = (length / i128::from(least.max(1))).clamp(1, most.max(1).into()) as i64;
    // SAFETY: the program passes a function for this record.
    let Some(pool) = (count > 1).then(|| POOL.as_ref()).flatten() else { return unsafe { function(from, to, record) } };
    let (record, count) = (AtomicPtr::new(record), count.min(threads() * PARTS_PER_THREAD));
    let edge = move |part: i64| (i128::from(from) + length * i128::from(part) / i128::from(count)) as i64;
    let (next, (report, reports)) = (AtomicI64::new(0), mpsc::channel());
    let work = Arc::new(move || {
        for part in std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|part| *part < count) {
            // SAFETY: the same. The record is there until the last part is reported.
            unsafe { function(edge(part), edge(part + 1), record.load(Ordering::Relaxed)) };
            _ = report.send(());
        }
    });
    for work in std::iter::repeat_n(work.clone(), count.min(threads()) as usize - 1) {
        pool.spawn(move || work());
    }
    work();
    reports.iter().take(count as usize).for_each(drop);
}

extern "C" fn threads() -> i64 {
    POOL.as_ref().map_or(0, ThreadPool::current_num_threads) as i64 + 1
}

/// The address of a function that the lowering of `async` calls.
pub(super) fn find(name: &str) -> Option<*const ()> {
    Some(match name.strip_prefix("terrace_async_")? {
        "create" => create as _,
        "create_group" => create_group as _,
        "storage" => storage as _,
        "count_references" => count_references as _,
        "add_to_group" => add_to_group as _,
        "finish" => finish as _,
        "is_error" => is_error as _,
        "await" => wait as _,
        "start" => start as _,
        "share_out" => share_out as _,
        "threads" => threads as _,
        _ => return None,
    })
}
