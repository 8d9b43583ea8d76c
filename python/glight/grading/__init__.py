"""Assignments in notebooks."""
