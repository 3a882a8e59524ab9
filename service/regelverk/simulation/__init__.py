"""Many runs of one fight, counted. It knows no game: the runs are played by the fight's own code."""
