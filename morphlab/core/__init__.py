"""What every layer shares: errors, safe writing, tags, metrics, model folders, devices, the beam search."""
