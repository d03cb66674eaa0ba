"""Condition trees."""
