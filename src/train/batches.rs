//! Batches of like length, in an order that the seed decides.

use super::data::Example;
use super::{Recipe, random};

/// Every example once, as indices. They are shuffled, cut into pools, and sorted within each pool.
pub fn epoch(examples: &[Example], recipe: &Recipe, epoch: usize) -> Vec<Vec<usize>> {
    let mut random = random(recipe.seed, [1, epoch, 0]);
    let mut order: Vec<usize> = (0..examples.len()).collect();
    random.shuffle(&mut order);
    let mut batches: Vec<Vec<usize>> = vec![];
    let mean_length = examples.iter().map(|each| each.target.len()).sum::<usize>() / examples.len();
    let pool_size = recipe.pool.saturating_mul(recipe.batch_tokens) / mean_length;
    let mut tokens = recipe.batch_tokens;
    for (index, pool) in order.chunks_mut(pool_size.max(1)).enumerate() {
        pool.sort_by_key(|&each| (examples[each].target.len() / 2, examples[each].source.len()));
        // Pools are sorted up and down in turn, so that a batch that spans two has similar lengths.
        if index % 2 == 1 {
            pool.reverse();
        }
        for &each in &*pool {
            if tokens >= recipe.batch_tokens {
                batches.push(vec![]);
                tokens = 0;
            }
            batches.last_mut().expect("there is an open batch").push(each);
            tokens += examples[each].target.len();
        }
    }
    random.shuffle(&mut batches);
    batches
}
