//! A token's embedding, and the tokens whose embeddings point most nearly the same way.

use crate::Translator;
use crate::fault::{QueryFault, Result};
use crate::kernels::{affine, readback};
use crate::model::Side;
use crate::search::largest;
use crate::trace::Values;

const NEIGHBOURS: usize = 8;

questions! {
    pub struct TokenQuery {
        pub side: Side,
        pub id: u32,
    }
}

records! {
    pub struct TokenFacts {
        pub embedding: Values,
        /// Nearest first.
        pub neighbours: Vec<Neighbour>,
    }

    pub struct Neighbour {
        pub id: u32,
        pub text: String,
        pub cosine: f32,
    }
}

impl TokenQuery {
    pub async fn answer(self, translator: &Translator) -> Result<TokenFacts> {
        let file = translator.file();
        let embeddings = file.model.embeddings(self.side).ok_or(QueryFault::NoSuchToken)?;
        let vocabulary = match self.side {
            Side::Encoder => &file.source.text()?.vocabulary,
            Side::Decoder => &file.target,
        };
        let [size, _] = embeddings.shape();
        if self.id as usize >= size {
            return Err(QueryFault::NoSuchToken.into());
        }
        let table = embeddings.rows(&Vec::from_iter(0..size));
        let row = embeddings.rows(&[self.id as usize]);
        let products = affine(row.clone(), table.clone(), None);
        let lengths = (table.clone() * table).sum_dim(1).sqrt().transpose();
        let [row, products, lengths] = readback::read([row, products, lengths]).await?;

        let own_length = lengths.row(0)[self.id as usize];
        let mut cosines: Vec<f32> = products
            .row(0)
            .iter()
            .zip(lengths.row(0))
            .map(|(dot, length)| dot / (length * own_length))
            .collect();
        cosines[self.id as usize] = f32::NEG_INFINITY;
        let nearest = largest(&cosines, NEIGHBOURS);
        let neighbour = |(id, cosine)| Neighbour { id, text: vocabulary.spelling(id), cosine };
        Ok(TokenFacts {
            embedding: Values(row.row(0).to_vec()),
            neighbours: nearest.into_iter().map(neighbour).collect(),
        })
    }
}
