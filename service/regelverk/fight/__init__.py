"""What all three games' fights share. It knows no game: each one brings a `Referee`."""
