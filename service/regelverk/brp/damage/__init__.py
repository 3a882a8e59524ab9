"""Armour, Shake It Off, hit points, critical injuries, rot, explosions and vehicles."""
