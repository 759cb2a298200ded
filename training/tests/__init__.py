"""These need neither PyTorch nor the corpora."""
