"""What `morphlab.load` returns. The commands are thin layers over these objects."""
