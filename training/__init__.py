"""Trains the shipped models in PyTorch. `scripts/train` runs it; see docs/training.md."""
