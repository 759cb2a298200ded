"""Prepares the data of `de-en`, `en-de` and `zh-en`, and trains them. `scripts/train` runs it."""
