"""The world outside the code under test: pinned, recorded, and put back after each input."""
