"""A whole picture: its things are found and named, and each is given to its subject's labeller."""
