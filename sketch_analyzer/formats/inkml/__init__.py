"""W3C Ink Markup Language."""
