//! Padded batches, which the public interface shows only through their translations; and what
//! the other tests of the tiny models share.

use pollster::block_on;

use super::*;
use crate::kernels::readback::READS;
use crate::kernels::tests::expecting;
use crate::model::Prediction;
use crate::text::{EOS, PAD};

pub const TEXT: &str = "ab ba c";

/// A whole run of `spec`, whose text is [`TEXT`] unless it has one.
pub fn run(translator: &Translator, spec: serde_json::Value) -> Trace {
    let mut spec: RunSpec = serde_json::from_value(spec).unwrap();
    if spec.text.is_empty() {
        spec.text = TEXT.into();
    }
    block_on(translator.trace(spec)).unwrap()
}

#[track_caller]
pub fn assert_near(ours: &[f32], expected: &[f32], name: &str) {
    let near = ours.len() == expected.len()
        && ours.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4);
    assert!(near, "{name}: {ours:?} is not {expected:?}");
}

/// The tiny recurrent models.
pub fn tiny_models() -> Vec<(String, Translator, serde_json::Value)> {
    models_in("tests/golden/tiny", 28)
}

/// The `count` models in `folder`, each with the path of its record and with that record.
pub fn models_in(folder: &str, count: usize) -> Vec<(String, Translator, serde_json::Value)> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut models: Vec<_> = (paths.filter(|path| path.extension().unwrap() == "json"))
        .map(|path| {
            let bytes = std::fs::read(path.with_extension("safetensors")).unwrap();
            let golden = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
            let translator = block_on(Translator::on_device(&bytes, Device::CpuF32)).unwrap();
            (path.display().to_string(), translator, golden)
        })
        .collect();
    models.sort_by(|a, b| a.0.cmp(&b.0));
    assert_eq!(models.len(), count);
    models
}

/// For each step, the log-probabilities of a batch that is fed `targets`.
fn forced(translator: &Translator, sources: &[&str], targets: &[Vec<u32>]) -> Vec<Prediction> {
    let model = &translator.0.model;
    let sources: Vec<_> = sources.iter().map(|text| translator.tokens(text).unwrap()).collect();
    let mut state = model.encode(crate::model::Input::Tokens(&sources), &mut ());
    let step = |i: usize| {
        let fed: Vec<u32> = targets.iter().map(|target| *target.get(i).unwrap_or(&PAD)).collect();
        let (next, prediction) = block_on(model.step(&state, &fed, &mut ())).unwrap();
        state = next;
        prediction
    };
    (0..targets.iter().map(Vec::len).max().unwrap() - 1).map(step).collect()
}

#[test]
fn padding_and_batch_mates_change_no_probability() {
    for (name, translator, _) in tiny_models() {
        let target = vec![2, 7, 9, 4, EOS];
        let alone = forced(&translator, &["ba c"], std::slice::from_ref(&target));
        let mates = ["ab ab ba c c ba", "ba c", "c"];
        let together = forced(&translator, &mates, &[target.clone(), target.clone(), target]);
        for (alone, together) in alone.iter().zip(&together) {
            for (a, b) in alone.log_p(0).iter().zip(together.log_p(1)) {
                assert!((a - b).abs() < 1e-5, "{name}: {a} and {b}");
            }
        }
    }
}

#[test]
fn a_beam_over_a_padded_batch_finds_what_it_finds_alone() {
    let texts = ["ab ab ba c c ba", "c", "ba c"];
    for (name, translator, _) in tiny_models() {
        for (text, together) in texts.iter().zip(block_on(translator.translate(&texts, 3))) {
            let alone = run(&translator, serde_json::json!({"text": text, "beam": 3}));
            assert_eq!(together.unwrap(), alone.translation(), "{name}");
        }
    }
}

#[test]
fn a_trace_takes_one_read_for_the_encoder_and_one_a_round() {
    for (name, translator, _) in tiny_models() {
        READS.set(0);
        let trace = run(&translator, serde_json::json!({"beam": 3}));
        assert_eq!(READS.get(), 1 + trace.rounds.len(), "{name}");
    }
}

#[test]
fn a_shipped_model_runs_on_the_kernels() {
    let bytes = std::fs::read("models/de-en-attention.safetensors").unwrap();
    let devices = [
        ("cpu", Device::Cpu),
        #[cfg(feature = "webgpu")]
        ("gpu", Device::Gpu),
    ];
    for (label, device) in devices {
        let translator = block_on(Translator::on_device(&bytes, device)).unwrap();
        for kernel in ["gru", "additive_scores", "softmax", "weighted_sum"] {
            expecting((label, kernel), true, || {
                run(&translator, serde_json::json!({"text": "ja"}))
            });
        }
    }
}

/// A server that spawns these futures on a pool of threads must keep compiling.
#[test]
fn the_librarys_futures_can_cross_threads() {
    fn on_another_thread<Output: Send>(future: impl Future<Output = Output> + Send) -> Output {
        std::thread::scope(|scope| scope.spawn(|| block_on(future)).join().unwrap())
    }
    let translator = &tiny_models()[0].1;
    let trace = on_another_thread(translator.trace(RunSpec::new(TEXT))).unwrap();
    let texts = on_another_thread(translator.translate(&[TEXT], 1));
    assert_eq!(texts[0].as_deref().unwrap(), trace.translation());
}
