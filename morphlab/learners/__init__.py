"""The models of morphology, one in each folder. `learner.py` says what they have in common."""
