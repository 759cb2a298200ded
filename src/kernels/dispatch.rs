//! The choice between a device's kernel and the plain expression.

/// `kernel!(name(arguments) on cpu, gpu)` calls `cpu::name`, and then `gpu::name`, until one has
/// an answer. A kernel answers `None` where the tensors are not on its device.
macro_rules! kernel {
    ($name:ident $arguments:tt on $($device:ident),+) => {
        None$(.or_else(|| kernel!(@$device $name $arguments)))+
    };
    (@cpu $name:ident $arguments:tt) => {
        super::dispatch::attempt(("cpu", stringify!($name)), || super::cpu::$name $arguments)
    };
    (@gpu $name:ident $arguments:tt) => {{
        #[cfg(feature = "webgpu")]
        let output =
            super::dispatch::attempt(("gpu", stringify!($name)), || super::gpu::$name $arguments);
        #[cfg(not(feature = "webgpu"))]
        let output = None;
        output
    }};
}

pub(super) use kernel;

/// A kernel's device and name.
pub type Label = (&'static str, &'static str);

#[cfg(test)]
thread_local! {
    /// A test sets this to turn every kernel off.
    pub static PLAIN: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
    /// The kernels that have run on this thread.
    pub static RAN: std::cell::RefCell<std::collections::BTreeSet<Label>> = Default::default();
}

/// Calls a kernel. In a test it can be turned off, and it notes that it ran.
#[inline(always)]
pub fn attempt<Output>(_label: Label, kernel: impl FnOnce() -> Option<Output>) -> Option<Output> {
    #[cfg(test)]
    let kernel = || {
        let output = (!PLAIN.get()).then(kernel)??;
        RAN.with_borrow_mut(|ran| ran.insert(_label));
        Some(output)
    };
    kernel()
}
