"""Evaluating trees and reasoning about them. It works for any kind of leaf."""
