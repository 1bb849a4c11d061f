"""Trains what finds the things in a picture: the recogniser and the grouper. It needs the `train` extra."""
