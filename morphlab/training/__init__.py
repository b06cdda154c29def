"""The Lightning modules, with their optimisers, schedules and callbacks."""
