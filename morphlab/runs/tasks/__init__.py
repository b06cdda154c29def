"""What each task does between its data and its scores."""
