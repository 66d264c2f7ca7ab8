"""Tone of voice, told."""
