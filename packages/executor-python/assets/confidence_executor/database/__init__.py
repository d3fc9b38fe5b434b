"""The throw-away database that the code's drivers are given in place of the one that its settings name."""
