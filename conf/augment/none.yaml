_target_: morphlab.data.augment.base.NoAugmentation
n: 0
