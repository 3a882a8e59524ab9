"""The sheet that every operation takes and returns: its types, filling one in, and what follows from it."""
