//! The derives that the types between engine and page share.

/// What the engine gives out. A record only ever gains fields, so each is non-exhaustive.
macro_rules! records {
    ($($record:item)*) => {$(
        #[derive(Debug, Clone, serde::Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[non_exhaustive]
        $record
    )*};
}

/// What the page sends to the engine.
#[cfg(any(test, all(feature = "web", target_arch = "wasm32")))]
macro_rules! questions {
    ($($question:item)*) => {$(
        #[derive(Debug, serde::Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        $question
    )*};
}
