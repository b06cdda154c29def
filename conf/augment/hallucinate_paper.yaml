# As published: N fixed rows with random characters in the stem.
_target_: morphlab.learners.hallucination.paper.PaperHallucination
n: 2000
