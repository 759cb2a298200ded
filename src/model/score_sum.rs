//! A long sum as the inspector shows it: its largest products, and the rest together.

/// How many products of a sum are listed.
const LISTED: usize = 5;

records! {
    /// The listed products and the rest add up to e_ij.
    pub struct ScoreSum {
        /// The largest in size, largest first.
        pub terms: Vec<ScoreTerm>,
        pub rest: f64,
        /// How many products `rest` holds.
        pub rest_count: usize,
        pub score: f64,
    }

    /// One unit's share of a score: query × key, or v × tanh(query + key) for the additive score.
    pub struct ScoreTerm {
        pub index: usize,
        /// This unit of s, of W s for the additive score, or of a head's query.
        pub query: f32,
        /// This unit of h_j (dot; the sum of both directions), W h_j (general), U h_j + b (additive),
        /// or a head's key.
        pub key: f32,
        pub v: Option<f32>,
        pub product: f64,
    }
}

impl ScoreSum {
    pub fn of(mut terms: Vec<ScoreTerm>) -> Self {
        let score = terms.iter().map(|term| term.product).sum();
        let (rest, rest_count) = keep_largest(&mut terms, |term| term.product);
        Self { terms, rest, rest_count, score }
    }
}

/// Leaves the largest of `terms`, largest first. Returns the sum of the others, and their number.
pub fn keep_largest<Term>(terms: &mut Vec<Term>, product: impl Fn(&Term) -> f64) -> (f64, usize) {
    terms.sort_by(|a, b| product(b).abs().total_cmp(&product(a).abs()));
    let rest = terms.split_off(LISTED.min(terms.len()));
    (rest.iter().map(product).sum(), rest.len())
}
