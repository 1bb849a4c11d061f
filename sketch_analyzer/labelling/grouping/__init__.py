"""Finding the strokes that belong together.

`structural`, `overlap` and `semantic` propose groups, `wholes` describes them to an SVM, `parts` joins
labelled strokes into parts, and `ranking` searches for the best of the groupings that the evidence allows.
"""
