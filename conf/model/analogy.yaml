# Inflects as the most similar known lemmas do, with no training: see docs/completion.md.
_target_: morphlab.learners.analogy.analogy.Analogy
threads: 1
