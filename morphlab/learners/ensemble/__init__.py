"""Analogy and the Transformer together, weighed by how each does on the table's own hidden forms."""
