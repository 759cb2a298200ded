//! Brings the model files of older formats up to date. Each later format only added settings, so
//! most need nothing.

use serde_json::{Map, Value};

use super::fingerprint::UNHASHED;

/// Format 1 had only the settings that a fingerprint leaves out, and ignored any other key.
pub fn updated_config(mut fields: Map<String, Value>, format: u32) -> Map<String, Value> {
    fields.retain(|key, _| format > 1 || UNHASHED.contains(&key.as_str()));
    fields
}
