"""Masked language models: training zulBERTa, and filling frames with it or a pretrained one."""
