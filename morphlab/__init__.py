"""Inflection, reinflection, analysis and frame filling for any language."""
