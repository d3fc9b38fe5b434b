"""Lists edits of Python source: mutants, which may change behaviour, and decoys, which cannot."""
