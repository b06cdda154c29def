"""Raw text in, a cleaned and split training corpus out."""
