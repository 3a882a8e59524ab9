"""The d100 itself, and the chance that a sheet gives. What a roll leaves behind is in `rolls`."""
