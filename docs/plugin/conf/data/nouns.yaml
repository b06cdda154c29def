_target_: suffixes.nouns
