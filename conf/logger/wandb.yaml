# Sends settings, curves, scores and predictions to Weights & Biases: see docs/wandb.md.
_target_: morphlab.runs.wandb.tracker.WandbTracker
project: ${oc.env:WANDB_PROJECT,morphlab}
entity: null  # a team or user; by default that of the login
group: null  # by default the sweep's name
offline: false  # true keeps everything in the run folder, for `wandb sync`
predictions: true  # false sends none of the data's text
