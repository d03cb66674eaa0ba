"""Evaluating trees and reasoning about them. Nothing here knows about VCMI."""
