# As published: N fixed rows with random characters in the stem.
_target_: morphlab.data.augment.paper.PaperHallucination
n: 2000
