"""The commands and the Hydra entry: the only place that prints or exits."""
