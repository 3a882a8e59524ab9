"""A whole Noir fight."""
