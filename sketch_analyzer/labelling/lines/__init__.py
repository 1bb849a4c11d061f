"""From strokes to lines, each of which draws one part, wherever the pen was lifted.

`line` holds a line and the strokes behind it. `joining` and `cutting` propose revisions of a thing's lines,
and `scoring` keeps those that the SVM scores better. `fills` finds hatching and colouring-in.
"""
