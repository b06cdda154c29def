"""What the page may ask of the server, a module for each screen."""
