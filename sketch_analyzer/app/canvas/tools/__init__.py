"""What a press on the canvas does. Each tool is an object with the interface of `Tool`."""
