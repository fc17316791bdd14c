//! How serde writes and reads a tree.

mod options;
mod stored_form;

const DEPTH: usize = 1_000_000;

fn on_small_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}
