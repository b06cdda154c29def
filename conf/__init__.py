"""The Hydra configs, installed as `morphlab.conf`."""
