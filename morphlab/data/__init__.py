"""Tables, corpora and frames, and the datamodules that batch them."""
