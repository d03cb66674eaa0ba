"""What the three text formats share: finding codes in text, sections, and mending pasted damage. Private.

A run of well-formed sections is one token, and goes straight to the format's decoder. Any other is
taken apart into records, and each is mended to its clean spelling, so a decoder only ever sees clean text.
"""
