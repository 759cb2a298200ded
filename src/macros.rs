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

/// An option with named values, which are written in lower case in files and flags.
macro_rules! choices {
    ($($choice:item)*) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[cfg_attr(feature = "cli", derive(clap::ValueEnum), value(rename_all = "snake_case"))]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        $choice
    )*};
}

/// A part of a model's architecture. The page gets it with the model's description.
macro_rules! designs {
    ($($design:item)*) => {$(
        #[derive(Debug, Clone, PartialEq, serde::Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        $design
    )*};
}
