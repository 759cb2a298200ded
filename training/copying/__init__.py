"""How a model that copies learns: with a faster forward pass, and with a sampled softmax."""
