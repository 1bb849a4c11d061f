"""The window itself: its loop, its events, its layout and its toolbar."""
