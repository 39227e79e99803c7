"""What a source is made of: formats, steps, pagers and the registry."""
