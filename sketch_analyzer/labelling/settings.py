METHODS = ("default", "paper")
