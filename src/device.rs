use crate::fault::Result;

/// What a model computes on. All give the same numbers, to about four digits.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Device {
    /// The CPU, which multiplies matrices of integers as they are stored
    #[default]
    Cpu,
    /// The CPU, with every matrix as 32-bit floats; several times slower
    CpuF32,
    /// The first adapter that wgpu finds
    #[cfg(feature = "webgpu")]
    Gpu,
}

impl Device {
    pub(crate) async fn start(self) -> Result<burn::tensor::Device> {
        #[cfg(feature = "webgpu")]
        if self == Self::Gpu {
            // Burn refuses to start a device twice.
            static GPU: async_lock::OnceCell<burn::tensor::Device> = async_lock::OnceCell::new();
            let started = GPU.get_or_try_init(|| burn::tensor::Device::wgpu_options().init_async());
            return started
                .await
                .cloned()
                .map_err(|error| crate::fault::Fault::Device { detail: error.to_string() });
        }
        Ok(burn::tensor::Device::flex())
    }
}
