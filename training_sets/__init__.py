"""The generator of drawings, the starter sets, and the scripts that train the bundled models."""
