//! Queries that feed the decoder given tokens, in place of a search.

use crate::decode::record::StepReading;
use crate::decode::{ids, readback};
use crate::fault::{Fault, QueryFault, Result};
use crate::model::cell::State;
use crate::model::decoder::Memory;
use crate::search::likeliest;
use crate::search::sampling::draw;
use crate::text::EOS;
use crate::trace::{Candidate, Values};
use crate::{RunSpec, Translator};

questions! {
    /// How likely is this word, as the next after `prefix`?
    pub struct WordQuery {
        pub spec: RunSpec,
        pub prefix: Vec<u32>,
        pub word: String,
    }

    /// How does `output` fare without each of these source positions, one at a time?
    pub struct DeletionQuery {
        pub text: String,
        pub output: Vec<u32>,
        pub sources: Vec<usize>,
    }

    /// What would training see, with this as the right translation?
    pub struct TeachingQuery {
        pub spec: RunSpec,
        pub reference: String,
        /// The chance, at each step, of being fed the reference's last token and not the model's.
        pub ratio: f64,
        pub seed: u32,
    }
}

records! {
    pub struct Word {
        /// Each as predicted after those before it.
        pub pieces: Vec<Candidate>,
        /// Of all of them together.
        pub log_p: f32,
    }

    /// One probability for each output token.
    pub struct Deletions {
        /// With the whole source.
        pub whole: Values,
        /// For each deleted position: the probabilities, and how far each fell.
        pub without: Vec<Values>,
        pub falls: Vec<Values>,
    }

    pub struct Teaching {
        pub steps: Vec<TaughtStep>,
        /// The mean of −log P over the reference's tokens, `<eos>` included.
        pub loss: f32,
        pub perplexity: f32,
    }

    pub struct TaughtStep {
        /// The reference's token. Its −`log_p` is this step's loss.
        pub reference: Candidate,
        /// The model's own: its likeliest token, or the one that is forced here.
        pub choice: Candidate,
        /// Whether the next step is fed `reference`; otherwise it is fed `choice`.
        pub feeds_reference: bool,
    }
}

/// One sentence's decoder, under a run's changes, fed by the caller.
struct Feeder<'a> {
    translator: &'a Translator,
    spec: &'a RunSpec,
    memory: Memory,
    state: Vec<State>,
}

impl<'a> Feeder<'a> {
    fn new(translator: &'a Translator, spec: &'a RunSpec) -> Result<Self> {
        spec.check(translator.info().config.target_vocab)?;
        let encoded = translator.encode(&ids(&translator.source(&spec.text)?), &spec.changes)?;
        let memory = translator.file().model.decoder.memory(&encoded);
        Ok(Self { translator, spec, memory, state: encoded.handover })
    }

    /// The next step. `prefix` is one token longer at each call.
    async fn step(&mut self, prefix: &[u32]) -> Result<StepReading> {
        let decoder = &self.translator.file().model.decoder;
        let step =
            self.spec.changes.step(decoder, &[prefix.to_vec()], &self.state, &self.memory).await?;
        self.state = step.state();
        StepReading::new(&step).await
    }
}

fn check_tokens(translator: &Translator, tokens: &[u32]) -> Result<()> {
    let known =
        tokens.iter().all(|&token| (token as usize) < translator.info().config.target_vocab);
    known.then_some(()).ok_or(QueryFault::NoSuchToken.into())
}

impl WordQuery {
    pub async fn answer(self, translator: &Translator) -> Result<Word> {
        check_tokens(translator, &self.prefix)?;
        let target = &translator.file().target;
        // Punctuation, `<eos>` and `·ing` name one token; a word is cut up as it would be in a text.
        let word = self.word.trim();
        let named =
            word.strip_prefix('·').or((!word.starts_with(char::is_alphanumeric)).then_some(word));
        let tokens = match named.and_then(|spelling| target.id(spelling)) {
            Some(token) => vec![token],
            None => ids(&target.pieces(word)?),
        };
        let output = [&self.prefix[..], &tokens].concat();
        let mut feeder = Feeder::new(translator, &self.spec)?;
        let mut pieces = vec![];
        for (i, &token) in output.iter().enumerate() {
            let reading = feeder.step(&output[..i]).await?;
            if i >= self.prefix.len() {
                pieces.push(reading.candidate(0, token, target));
            }
        }
        Ok(Word { log_p: pieces.iter().map(|piece| piece.log_p).sum(), pieces })
    }
}

impl TeachingQuery {
    pub async fn answer(self, translator: &Translator) -> Result<Teaching> {
        let target = &translator.file().target;
        let pieces = target
            .pieces(&self.reference)
            .map_err(|error| QueryFault::InReference { cause: error.into() })?;
        let mut feeder = Feeder::new(translator, &self.spec)?;
        let (mut fed, mut steps) = (vec![], vec![]);
        for (i, wanted) in ids(&pieces).into_iter().chain([EOS]).enumerate() {
            let reading = feeder.step(&fed).await?;
            let likeliest = likeliest(reading.log_p().row(0), 1).first().map(|&(token, _)| token);
            let own = self.spec.changes.required(&fed).or(likeliest).ok_or(Fault::Overflow)?;
            let feeds_reference = draw(self.seed, i) < self.ratio;
            fed.push(if feeds_reference { wanted } else { own });
            let [reference, choice] =
                [wanted, own].map(|token| reading.candidate(0, token, target));
            steps.push(TaughtStep { reference, choice, feeds_reference });
        }
        let loss = -steps.iter().map(|step| step.reference.log_p).sum::<f32>() / steps.len() as f32;
        Ok(Teaching { steps, loss, perplexity: loss.exp() })
    }
}

impl DeletionQuery {
    /// The whole source and each shortened one are the rows of one batch.
    pub async fn answer(self, translator: &Translator) -> Result<Deletions> {
        check_tokens(translator, &self.output)?;
        let whole = ids(&translator.source(&self.text)?);
        if self.sources.iter().any(|&j| j == 0 || j + 1 >= whole.len()) {
            return Err(QueryFault::NotDeletable.into());
        }
        let shortened = self.sources.iter().map(|&j| [&whole[..j], &whole[j + 1..]].concat());
        let sources: Vec<Vec<u32>> = [whole.clone()].into_iter().chain(shortened).collect();
        let model = &translator.file().model;
        let encoded = model.encoder.forward(&sources, &mut ());
        let memory = model.decoder.memory(&encoded);
        let (mut state, unchanged) = (encoded.handover, RunSpec::default().changes);
        let mut rows = vec![vec![]; sources.len()];
        for (i, &token) in self.output.iter().enumerate() {
            let prefixes = vec![self.output[..i].to_vec(); sources.len()];
            let step = unchanged.step(&model.decoder, &prefixes, &state, &memory).await?;
            let [logits] = readback::read([step.logits.clone()]).await?;
            let log_p = logits.log_softmax().0;
            rows.iter_mut()
                .enumerate()
                .for_each(|(row, held)| held.push(log_p.row(row)[token as usize].exp()));
            state = step.state();
        }
        let whole = rows.remove(0);
        let fall = |row: &Vec<f32>| {
            Values(whole.iter().zip(row).map(|(whole, without)| whole - without).collect())
        };
        Ok(Deletions {
            falls: rows.iter().map(fall).collect(),
            without: rows.into_iter().map(Values).collect(),
            whole: Values(whole),
        })
    }
}
