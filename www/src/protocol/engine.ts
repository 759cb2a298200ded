// Generated from the Rust types by src/protocol.rs.

export const MAX_CHARACTERS = 4000;
export const MAX_MODEL_BYTES = 268435456;
export const TRACE_FORMAT = 1;

/**
 * The recurrent cell, with PyTorch's formulas.
 */
export type CellKind = "rnn" | "gru" | "lstm";

/**
 * How the decoder sees the source.
 */
export type ContextKind = "initial" | "fixed" | "attention";

/**
 * Which member of the model family this is.
 */
export type Config = { source_vocab: number, target_vocab: number, cell: CellKind, 
/**
 * The same on both sides.
 */
layers: number, embedding: number, hidden: number, 
/**
 * The encoder also reads from right to left.
 */
bidirectional: boolean, context: ContextKind, 
/**
 * The output layer's matrix is the target embedding.
 */
tied: boolean, 
/**
 * The source's tokens are fed last to first; `<sos>` and `<eos>` stay in place.
 */
reversed: boolean, };

/**
 * What a model file says about itself.
 */
export type ModelInfo = { config: Config, 
/**
 * Free form: whatever the model's author recorded.
 */
card: unknown, 
/**
 * Eight hexadecimal digits that change with the tensors or the configuration.
 */
fingerprint: string, };

/**
 * Everything that decides a run of a given model.
 */
export type RunSpec = { 
/**
 * The source sentence, as typed.
 */
text: string, 
/**
 * How many hypotheses the search keeps. 1 is greedy.
 */
beam: number, };

/**
 * A vector. In JSON it is an array, and in the browser a `Float32Array`.
 */
export type Values = Float32Array;

/**
 * A whole run.
 */
export type Trace = { 
/**
 * The format's version.
 */
unrolled_trace: number, model: ModelInfo, spec: RunSpec, encoding: Encoding, 
/**
 * One for each output position.
 */
rounds: Array<Round>, 
/**
 * The final beam, best first.
 */
ranking: Array<Outcome>, };

/**
 * A part of a trace, as soon as it is known: the encoding, each round, and last the ranking.
 */
export type Event = { "encoding": Encoding } | { "round": Round } | { "ranking": Array<Outcome> };

/**
 * The encoder's work.
 */
export type Encoding = { 
/**
 * x_j, in the order in which it was fed.
 */
tokens: Array<SourceToken>, 
/**
 * By layer, then direction (forward first), then position.
 */
cells: Array<Array<Array<CellRecord>>>, 
/**
 * h_j: the top layer's state, or its two states side by side.
 */
annotations: Array<Values>, 
/**
 * s_0, by layer. It has no gates.
 */
handover: Array<CellRecord>, };

export type SourceToken = { id: number, 
/**
 * As the vocabulary spells it; `▁` marks the start of a word.
 */
text: string, 
/**
 * Its start and end in the sentence, in Unicode code points.
 */
span: [number, number] | null, embedding: Values, };

/**
 * One cell after one step.
 */
export type CellRecord = { state: Values, 
/**
 * An LSTM's memory.
 */
cell_state: Values | null, 
/**
 * None for an RNN. For a GRU: reset, update, candidate. For an LSTM: input, forget,
 * candidate, output.
 */
gates: Array<Values>, };

/**
 * One output position of the search.
 */
export type Round = { 
/**
 * The decoder's work for each hypothesis that was alive.
 */
steps: Array<Step>, 
/**
 * The hypotheses that this round made, those that narrowly missed the beam included.
 */
nodes: Array<Node>, 
/**
 * The ids of the nodes in the beam afterwards, by falling sum.
 */
beam: Array<number>, };

/**
 * One decoder step.
 */
export type Step = { 
/**
 * The id of the node whose token was fed in. Node 0 is `<sos>`.
 */
node: number, 
/**
 * embed(y_{i-1})
 */
embedding: Values, attention: Attention | null, 
/**
 * c_i
 */
context: Values | null, 
/**
 * s_i, by layer.
 */
cells: Array<CellRecord>, 
/**
 * The likeliest tokens, likeliest first.
 */
top: Array<Candidate>, 
/**
 * Of the whole distribution, in nats.
 */
entropy: number, };

/**
 * One value for each source token.
 */
export type Attention = { 
/**
 * e_ij
 */
scores: Values, 
/**
 * α_ij
 */
weights: Values, };

export type Candidate = { id: number, text: string, logit: number, log_p: number, };

/**
 * A hypothesis: its parent's tokens, and one more.
 */
export type Node = { id: number, parent: number, token: Candidate, 
/**
 * The summed log-probability of all its tokens.
 */
sum: number, fate: Fate, };

/**
 * What became of a hypothesis in the round that made it.
 */
export type Fate = "alive" | "pruned" | "finished" | "cut_off";

/**
 * A hypothesis of the final beam.
 */
export type Outcome = { node: number, ids: Array<number>, text: string, 
/**
 * The summed log-probability.
 */
sum: number, 
/**
 * What the ranking compares.
 */
score: number, };
