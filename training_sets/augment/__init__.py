"""Makes more drawings out of those at hand: changed, traced, dressed, or composed into scenes."""
