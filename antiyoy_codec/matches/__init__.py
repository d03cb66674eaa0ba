"""Replaying a saved HD match. The codec does not depend on this package."""
