"""Works out what a parameter takes where no type hint says."""
