_target_: suffixes.Suffixes
letters: 1
