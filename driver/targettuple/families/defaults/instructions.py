"""A family whose instructions are not decoded."""

Decoder = None
