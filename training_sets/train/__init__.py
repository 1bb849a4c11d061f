"""The scripts that train the bundled models. `make models` runs them all."""
