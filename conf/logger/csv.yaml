_target_: morphlab.runs.tracking.Tracker
