_target_: morphlab.learners.hallucination.augmentation.NoAugmentation
n: 0
