"""The `Roller`, who rolls alone, opposed or helped, and all that a roll leaves behind."""
