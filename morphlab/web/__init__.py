"""The workbench: a web application on loopback, over the Python interface."""
