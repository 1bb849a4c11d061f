"""Finding the lines that form a part.

`structural` and `overlap` link lines by their geometry, and `parts` clusters linked lines of one label.
`semantic` merges the parts of a label that does not repeat, and `ranking` searches for the best grouping.
"""
