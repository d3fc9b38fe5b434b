"""The outside tools that get each Python mutant."""
