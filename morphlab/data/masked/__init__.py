"""From a corpus to batches for a masked language model."""
