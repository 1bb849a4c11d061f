"""The user's own 3D character: reading glTF and VRM, posing it, drawing it, and writing its animation.

Nothing is imported here, so that the window can name the suffixes without loading OpenGL.
"""

SUFFIXES = (".glb", ".gltf", ".vrm")
