//! A token's embedding, and the tokens whose embeddings point most nearly the same way.

use super::Side;
use crate::Translator;
use crate::decode::readback;
use crate::fault::{QueryFault, Result};
use crate::model::matrix::affine;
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
        let (embedding, vocabulary) = match self.side {
            Side::Encoder => (&file.model.encoder.embedding, &file.source),
            Side::Decoder => (&file.model.decoder.embedding, &file.target),
        };
        let [size, _] = embedding.weight.shape();
        if self.id as usize >= size {
            return Err(QueryFault::NoSuchToken.into());
        }
        let table = embedding.weight.rows(&Vec::from_iter(0..size));
        let row = embedding.forward(&[self.id]);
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
            embedding: row.vector(0),
            neighbours: nearest.into_iter().map(neighbour).collect(),
        })
    }
}
