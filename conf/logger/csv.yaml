_target_: morphlab.workflows.tracking.Tracker
