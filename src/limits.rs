//! The largest inputs that the engine takes. Past one of these it refuses before computing.

/// Characters in a source text.
pub const MAX_CHARACTERS: usize = 4000;
/// Tokens in a source text, not counting `<sos>` and `<eos>`.
pub const MAX_TOKENS: usize = 256;
/// Hypotheses in a beam.
pub const MAX_BEAM: usize = 100;
/// Bytes in a model file.
pub const MAX_MODEL_BYTES: usize = 256 << 20;
