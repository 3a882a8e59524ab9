"""What skills and talents are used for, their picks, repair, and the Ark."""
